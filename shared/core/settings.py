"""One typed schema for every environment, read from `DAYKEEPER_*` variables."""

import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from shared.core import cron
from shared.core.clock import zone_named
from shared.core.errors import Misconfigured
from shared.core.vocabulary import Environment, Job

Minutes = Annotated[int, Meta(ge=0, le=24 * 60)]


class AttendanceRules(msgspec.Struct, frozen=True, kw_only=True):
    """The settings that decide a day. Changing one recomputes all history that is not closed."""

    epoch: date = date(2019, 1, 1)
    repeat_minutes: Annotated[int, Meta(ge=0, le=30)] = 2
    # The upper bound keeps a punch near its date, which `reading.badge` relies on.
    unbroken_hours: Annotated[int, Meta(ge=1, le=20)] = 18
    long_day_minutes: Minutes = 720
    long_remote_day_minutes: Minutes = 600
    short_day_minutes: Minutes = 240
    short_half_day_minutes: Minutes = 120


Count = Annotated[int, Meta(ge=1, le=1_000_000)]
DayCount = Annotated[int, Meta(ge=1, le=3650)]
WebAddress = Annotated[str, Meta(pattern=r"^https?://[^/\s]\S*$")]
SafeAddress = Annotated[str, Meta(pattern=r"^(https://\S+|http://127\.0\.0\.1:\d+/?)$")]
IdentityProvider = Annotated[
    str,
    Meta(pattern=r"(^|/)projects/\d+/locations/\w+/workloadIdentityPools/[^/]+/providers/[^/]+$"),
]

GMAIL, LOCAL_ADDRESS = "https://gmail.googleapis.com/", "http://127.0.0.1:7071"
SECRETS = frozenset(
    {"database_url", "link_secret", "smtp_url", "gmail_key", "ping_url", "oidc_client_secret"}
)
_UNRESOLVED = "@Microsoft.KeyVault("
_MAIL_NEEDS = {
    Environment.LOCAL: (),
    Environment.STAGING: ("base_url", "link_secret", "smtp_url"),
    Environment.PRODUCTION: ("base_url", "link_secret", "gmail_sender"),
}
_CURES = {
    "env": f"use one of {', '.join(Environment)}",
    "epoch": "write it like 2026-01-01",
    "base_url": "it must begin with https:// or http://",
    "smtp_url": "it must begin with smtp://, smtps:// or smtp+starttls://",
    "gmail_identity_provider": "write it like "
    "projects/NUMBER/locations/global/workloadIdentityPools/POOL/providers/NAME",
    "link_secret": "it must be at least 16 characters long",
}
_LOCAL_DEFAULTS = {"base_url": LOCAL_ADDRESS, "link_secret": "signs-local-links-only"}


class _ServiceAccount(msgspec.Struct):
    client_email: str
    private_key: str
    token_uri: str


class Settings(AttendanceRules, frozen=True, kw_only=True):
    env: Environment = Environment.LOCAL
    home: str = ".daykeeper"
    database_url: str = ""
    database_ca_file: str = ""
    database_timeout_seconds: Count = 120
    database_retry_seconds: Annotated[int, Meta(ge=0)] = 90
    migration_lock_seconds: Count = 3
    timezone: str = "UTC"
    production_site: str = ""

    swipe_out_schedule: str = cron.DEFAULTS[Job.SWIPE_OUT]
    gap_fill_schedule: str = cron.DEFAULTS[Job.GAP_FILL]
    follow_ups_schedule: str = cron.DEFAULTS[Job.FOLLOW_UPS]

    chunk_days: Count = 40_000
    inline_chunks: Count = 10
    backfill_concurrency: Annotated[int, Meta(ge=1, le=64)] = 4
    chunk_lost_minutes: Count = 35
    feed_history_days: DayCount = 14
    terminal_silent_minutes: Annotated[int, Meta(ge=15, le=100_000)] = 30

    reminder_minutes: Minutes = 600
    lapse_days: Annotated[int, Meta(ge=0, le=3650)] = 14
    digests: bool = True
    digest_stale_hours: Count = 48

    base_url: WebAddress | None = None
    link_secret: Annotated[str, Meta(min_length=16)] | None = None
    timer_link_days: DayCount = 14
    board_link_days: DayCount = 30
    unsubscribe_link_days: DayCount = 365

    smtp_url: Annotated[str, Meta(pattern=r"^smtp(s|\+starttls)?://.")] | None = None
    sandbox_address: str = "sandbox@daykeeper.invalid"
    gmail_key: str = ""
    gmail_service_account: str = ""
    gmail_identity_provider: IdentityProvider | None = None
    gmail_token_audience: str = "api://AzureADTokenExchange"
    gmail_sender: str = ""
    gmail_endpoint: SafeAddress = GMAIL
    gmail_per_minute: Count = 60
    gmail_per_day: Count = 2000
    reminder_share: Annotated[float, Meta(ge=0, lt=1)] = 0.25
    link_share: Annotated[float, Meta(gt=0, le=1)] = 0.25
    link_reply_seconds: Annotated[float, Meta(ge=0, le=30)] = 2
    sender_name: str = "Daykeeper"
    send_timeout_seconds: Count = 30
    lease_seconds: Count = 180
    drain_seconds: Count = 240
    backoff_seconds: Count = 60
    backoff_max_seconds: Count = 3600
    mail_stuck_minutes: Count = 60
    retention_days: DayCount = 30

    hr_addresses: str = ""
    session_days: Annotated[int, Meta(ge=1, le=365)] = 7
    oidc_issuer: SafeAddress | None = None
    oidc_client_id: str = ""
    oidc_client_secret: str = ""
    nudges: bool = False

    ping_url: WebAddress | None = None
    overdue_minutes: Count = 30
    pdf_seconds: Annotated[float, Meta(gt=0)] = 60

    def __repr__(self) -> str:
        return f"Settings({self.shown()})"

    @property
    def home_folder(self) -> Path:
        return Path(self.home).expanduser().absolute()

    @property
    def attendance_rules(self) -> AttendanceRules:
        return msgspec.convert(self, AttendanceRules, from_attributes=True)

    @property
    def has_console(self) -> bool:
        return self.env is Environment.LOCAL or "@" in self.hr_addresses

    def schedule(self, job: Job) -> str:
        return str(getattr(self, f"{job.name.lower()}_schedule"))

    def shown(self) -> dict[str, str]:
        """Every setting that has a value, with secrets hidden."""
        return {
            variable(name): "(set)" if name in SECRETS else str(value)
            for name, value in msgspec.structs.asdict(self).items()
            if value not in ("", None)
        }

    def require(self, *names: str) -> None:
        if missing := [variable(name) for name in names if not getattr(self, name)]:
            raise Misconfigured(f"Set {', '.join(missing)}: {self.env} has no default.")

    def require_for_mail(self) -> None:
        self.require(*_MAIL_NEEDS[self.env])
        if self.env is Environment.PRODUCTION:
            self._require_for_gmail()

    def _require_for_gmail(self) -> None:
        keyless = "DAYKEEPER_GMAIL_SERVICE_ACCOUNT and DAYKEEPER_GMAIL_IDENTITY_PROVIDER"
        if bool(self.gmail_key) == bool(self.gmail_identity_provider):
            ways = "two ways" if self.gmail_key else "no way"
            raise Misconfigured(
                f"Production has {ways} to sign in to Gmail.",
                f"set either DAYKEEPER_GMAIL_KEY, or {keyless}",
            )
        if not self.gmail_key:
            self.require("gmail_service_account")
            return
        try:
            msgspec.json.decode(self.gmail_key, type=_ServiceAccount)
        except msgspec.DecodeError:
            raise Misconfigured(
                "DAYKEEPER_GMAIL_KEY is not a service account's key.",
                "give the contents of its JSON file",
            ) from None


def variable(name: str) -> str:
    return f"DAYKEEPER_{name.upper()}"


_BY_VARIABLE = {variable(name): name for name in Settings.__struct_fields__}


def unknown_variables(environ: Mapping[str, str]) -> list[str]:
    return sorted(
        name for name in environ.keys() - _BY_VARIABLE.keys() if name.startswith(variable(""))
    )


def load(environ: Mapping[str, str]) -> Settings:
    given = {
        name: value
        for key in environ
        if (name := _BY_VARIABLE.get(key)) and (value := environ[key].strip())
    }
    if unresolved := [variable(name) for name in given if given[name].startswith(_UNRESOLVED)]:
        raise Misconfigured(
            f"{', '.join(unresolved)}: the Key Vault reference was not resolved.",
            "in Azure, let the app's identity read the secret; "
            "elsewhere, give the value or unset it",
        )
    if given.get("env", Environment.LOCAL) == Environment.LOCAL:
        given = _LOCAL_DEFAULTS | given
    try:
        settings = msgspec.convert(given, Settings, strict=False)
    except msgspec.ValidationError as error:
        cause, name = re.split(r" - at `\$\.(\w+)`", str(error))[:2]
        cause = _CURES.get(name) or re.sub(r"Expected `(int|float|bool)`(,.*)?", _wanted, cause)
        raise Misconfigured(f"{variable(name)} is not valid: {cause}.") from None
    _check(settings, given)
    return settings


def _wanted(found: re.Match[str]) -> str:
    words = {"int": "a whole number", "float": "a number", "bool": "true or false"}
    return f"give {words[found[1]]}"


def _check(settings: Settings, given: Mapping[str, str]) -> None:
    if settings.env is Environment.PRODUCTION:
        if "epoch" not in given:
            raise Misconfigured(
                "Set DAYKEEPER_EPOCH to the first day of attendance: production must state it, "
                "or the first night would invent years of absence."
            )
        settings.require("database_url")
        if str(settings.base_url).startswith("http://"):
            raise Misconfigured(
                "DAYKEEPER_BASE_URL must begin with https:// in production, or the links that act "
                "for people would cross the network unencrypted."
            )
    if not date(1971, 1, 1) <= settings.epoch <= date(2200, 1, 1):
        raise Misconfigured("DAYKEEPER_EPOCH is not valid: use a date from 1971 to 2200.")
    try:
        zone_named(settings.timezone)
    except ValueError as error:
        raise Misconfigured(f"DAYKEEPER_TIMEZONE is not valid: {error}.") from None
    for job in Job:
        if not cron.is_valid(settings.schedule(job)):
            raise Misconfigured(
                f"DAYKEEPER_{job.name}_SCHEDULE is not valid: give six fields, "
                f"such as {cron.DEFAULTS[job]!r}."
            )
    # One send can wait for a token, a connection and a reply.
    if settings.lease_seconds <= 4 * settings.send_timeout_seconds:
        raise Misconfigured(
            "DAYKEEPER_LEASE_SECONDS must be over four times DAYKEEPER_SEND_TIMEOUT_SECONDS, "
            "or a slow mail could be sent twice."
        )
