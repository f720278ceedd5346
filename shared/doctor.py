"""Tries each real part from where this process runs, and names the cure for each that fails."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from html import unescape
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urljoin

import msgspec
import requests
import sqlalchemy as sa
from azure.core.credentials import AccessToken
from azure.core.exceptions import AzureError, HttpResponseError
from azure.storage.queue import QueueClient
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from shared.app import App
from shared.core.clock import DAY, days, iso, utc_date
from shared.core.errors import BadField, Refusal, Unavailable
from shared.core.host import QUEUE, STORAGE, ManagedIdentity, NoToken
from shared.core.links import Purpose
from shared.core.settings import LOCAL_ADDRESS, unknown_variables, variable
from shared.core.vocabulary import Environment, MailKind, Via
from shared.db import faults, locks
from shared.db.database import Database
from shared.db.locks import Lock
from shared.history.entries import Actor
from shared.imports import importer
from shared.imports.kinds import Kind
from shared.imports.options import Options, Upload
from shared.mail import addresses, composer, transports
from shared.mail.templates import Template
from shared.mail.transports import Outgoing, Undelivered
from shared.people import sessions

_TIMEOUT_SECONDS = 15
_CORRECT = "Correct that setting."
_LATER = "Try again in a minute. If it lasts, check that this machine can reach the mail service."
_NO_CURE = "Check this part's settings, and that this machine can reach it."


class Failure(Exception):
    """What was found, and its cure."""


class Check(NamedTuple):
    part: str
    ok: bool
    detail: str
    cure: str | None = None


class Diagnosis(NamedTuple):
    checks: list[Check]

    @property
    def healthy(self) -> bool:
        return all(each.ok for each in self.checks)


def examine(environ: Mapping[str, str] = os.environ, send_to: str | None = None) -> Diagnosis:
    """No mail is sent, unless `send_to` asks for one."""
    if send_to is not None and not addresses.is_valid(send_to):
        raise BadField("send_to", f"{send_to!r} is not a mail address.")
    # Somebody is waiting to hear of the very faults that a job would sit out.
    environ = {**environ, variable("database_retry_seconds"): "0"}
    checks = {"settings": _tried("settings", lambda: _settings(environ))}
    if not checks["settings"].ok:
        return Diagnosis([*checks.values()])
    app = App.start(environ)
    # Each part, with those that must work before it can be tried.
    trials: dict[str, tuple[Callable[[], str], list[str]]] = {
        "database": (lambda: _database(app), []),
        "schema": (lambda: _schema(app), ["database"]),
        "import": (lambda: _import(app), ["database", "schema"]),
        "queue": (lambda: _queue(app, environ), []),
        "mail": (lambda: _mail(app, send_to), []),
        "base address": (lambda: _base_address(app, checks["database"].ok), []),
        "sign-in": (lambda: _sign_in(app), ["database", "schema", "base address"]),
    }
    for part, (trial, needs) in trials.items():
        if failed := [each for each in needs if not checks[each].ok]:
            checks[part] = Check(part, False, "It was not tried.", f"Mend the {failed[0]} first.")
        else:
            checks[part] = _tried(part, trial)
    return Diagnosis([*checks.values()])


def _settings(environ: Mapping[str, str]) -> str:
    app, unknown = App.start(environ), ", ".join(unknown_variables(environ))
    where = f"in slot {app.host.slot} of {app.host.site}" if app.host.site else "outside Azure"
    ignored = f" These are not settings, and are ignored: {unknown}." if unknown else ""
    return f"This is {app.settings.env}, {where}.{ignored}"


def _tried(part: str, trial: Callable[[], str]) -> Check:
    try:
        return Check(part, True, trial())
    except Failure as error:
        return Check(part, False, *error.args)
    except Undelivered as error:
        return Check(part, False, error.cause, error.cure or _LATER)
    except (DBAPIError, Unavailable) as error:
        fault = faults.describe((isinstance(error, Unavailable) and error.__cause__) or error)
        cure = next(cure for words, cure in _CURES.items() if re.search(words, fault))
        return Check(part, False, fault, cure)
    except Refusal as error:
        cure = error.problems[-1].advice()
        return Check(part, False, str(error).removesuffix(cure), cure.strip() or _CORRECT)
    except Exception as error:  # One part's surprise must not hide the others.
        return Check(part, False, faults.describe(error), _NO_CURE)


_NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL", "mssql": "SQL Server"}
# By words in the fault. The first that fits.
_CURES = {
    "connection policy": "In Azure, set the SQL server's connection policy to Proxy. Elsewhere, "
    "name the certificate's authority in DAYKEEPER_DATABASE_CA_FILE.",
    "certificate": "Name the certificate's authority in DAYKEEPER_DATABASE_CA_FILE, and use the "
    "host name that the certificate has.",
    "is not allowed to access|pg_hba": "Let this machine's address through the server's firewall.",
    "not currently available|the database system is": "It is starting or waking. Try again in a "
    "minute.",
    'Login failed|authentication failed|" does not exist|Cannot open database': "Correct the user, "
    "password or database name in DAYKEEPER_DATABASE_URL.",
    "permission|readonly|read-only": "Let this login read and write Daykeeper's tables.",
    "database is locked": "Another process is holding it. Let that finish, or stop it.",
    "": "Check that the server is running, that DAYKEEPER_DATABASE_URL names it, and that this "
    "machine can reach it.",
}


def _database(app: App) -> str:
    engine = app.database.engine
    app.database.unchecked(lambda db: db.scalar(sa.select(1)), writing=False)
    where = f" on {engine.url.host}" if engine.url.host else ""
    return f"{_NAMES[engine.dialect.name]} answers: {engine.url.database}{where}."


def _schema(app: App) -> str:
    def write_nothing(db: Connection) -> None:
        locks.take(db, Lock.INCIDENTS)
        db.rollback()

    app.database.write(write_nothing)
    stamp = app.database.stamp
    return f"It is at version {stamp.version}, is stamped {stamp.environment}, and can be written."


def _import(app: App) -> str:
    name, joined = "Daykeeper doctor", utc_date(app.now) - days(30)
    files = {
        Kind.LOCATIONS: f"name,timezone\n{name},UTC",
        Kind.EMPLOYEES: f"id,name,location,joined\n{name},{name},{name},{joined}",
        Kind.PUNCHES: f"employee,time\n{name},{iso(app.now - DAY)}",
    }

    def load(database: Database) -> None:
        for kind, text in files.items():
            file = Upload.of_bytes(f"{kind}.csv", text.encode())
            trial = replace(app, database=database)
            importer.load(trial, Actor(name, Via.COMMAND), kind, [file], Options())

    try:
        app.database.rehearse(load)
    except DBAPIError as error:
        cure = "If the login may write, this is a fault in Daykeeper. Report these words."
        raise Failure(faults.describe(error), cure) from None
    return "A location, an employee and a punch were imported, and then rolled back."


_TEST = Template(
    MailKind.REMINDER,
    "A test from Daykeeper",
    "<p>Somebody asked Daykeeper's doctor for this mail. It arrived, so mail works.</p>",
)


def _mail(app: App, send_to: str | None) -> str:
    if send_to or app.host.in_azure:
        app.check_may_mail()
    app.settings.require_for_mail()
    with closing(transports.for_app(app)) as way_out:
        found = way_out.check()
        if not send_to:
            return f"{found} Nothing was sent."
        text = composer.as_message(_TEST, {}, "", send_to, app.settings, app.now)
        receipt = transports.attempt(way_out, send_to, Outgoing(f"doctor-{app.now}", text.encode()))
    return f"{found} A mail for {send_to} was accepted as {receipt}."


_ONE_TRY: dict[str, Any] = {
    "retry_total": 0,
    "connection_timeout": _TIMEOUT_SECONDS,
    "read_timeout": _TIMEOUT_SECONDS,
}
_SETTINGS = f"Check the {STORAGE} settings, and the storage account's network rules."
_ACCESS = (
    "Give the app's identity the role Storage Queue Data Contributor, which takes minutes to "
    f"apply, or correct the key in {STORAGE}."
)


def _queue(app: App, environ: Mapping[str, str]) -> str:
    client = _client(app, {name.lower(): value for name, value in environ.items()})
    if client is None:
        if app.host.in_azure:
            raise Failure(f"{STORAGE} is not set.", "Name the app's storage account in it.")
        return f"It was not tried: {STORAGE} is not set here, and commands need no queue."
    try:
        with client:
            waiting = client.get_queue_properties().approximate_message_count
    except NoToken as error:
        raise Failure(f"{error}.", f"Check the app's identity and {STORAGE}__clientId.") from None
    except HttpResponseError as error:
        code = getattr(error, "error_code", None)
        if code == "QueueNotFound":
            return f"Storage answers. The host will make {QUEUE} when it first needs it."
        cure = _ACCESS if error.status_code in (401, 403) else _SETTINGS
        raise Failure(f"Storage answered {error.status_code} {error.reason}.", cure) from None
    except AzureError as error:
        raise Failure(f"Storage did not answer ({type(error).__name__}).", _SETTINGS) from None
    return f"{QUEUE} can be read. Messages on it: {waiting}."


def _client(app: App, environ: Mapping[str, str]) -> QueueClient | None:
    def setting(part: str = "") -> str | None:
        return environ.get(f"{STORAGE}{part}".lower())

    if text := setting():
        try:
            return QueueClient.from_connection_string(text, QUEUE, **_ONE_TRY)
        except (ValueError, KeyError):
            cure = "Copy it again from the storage account."
            raise Failure(f"{STORAGE} is not a connection string.", cure) from None
    account = setting("__accountName")
    url = setting("__queueServiceUri") or (account and f"https://{account}.queue.core.windows.net")
    identity = replace(app.host.identity, client_id=setting("__clientId"))
    return QueueClient(url, QUEUE, _Credential(identity), **_ONE_TRY) if url else None  # type: ignore[arg-type]


class _Credential:
    def __init__(self, identity: ManagedIdentity) -> None:
        self._identity = identity

    def get_token(self, scope: str, **_: object) -> AccessToken:
        token = self._identity.token(scope.removesuffix(".default"), _TIMEOUT_SECONDS)
        return AccessToken(token.access_token, token.expires_on)


_BASE = "Set DAYKEEPER_BASE_URL to this app's own address, without /api."
_ISSUER = (
    "Set DAYKEEPER_OIDC_ISSUER to the provider's issuer, such as https://accounts.google.com or "
    "https://login.microsoftonline.com/TENANT_ID/v2.0."
)


class _Provider(msgspec.Struct):
    issuer: str
    token_endpoint: str


def _base_address(app: App, has_database: bool) -> str:
    """Only this site opens a link that this site signed, and refuses one that it did not."""
    link = app.links.make(Purpose.UNSUBSCRIBE, "doctor@daykeeper.invalid")
    address = app.settings.base_url
    if _may_not_be_served(app):
        return f"It was not tried: links point at {address}, and work while `daykeeper serve` runs."
    if (forged := _ask("GET", f"{link}x", _BASE).status_code) != HTTPStatus.FORBIDDEN:
        raise Failure(f"{address} answers {forged} where Daykeeper's pages should be.", _BASE)
    if not has_database:  # The site would wait for it before it answered a signed link.
        return f"{address} refuses a forged link. A signed one needs the database."
    if (signed := _ask("GET", link, _BASE).status_code) == HTTPStatus.FORBIDDEN:
        cure = f"{_BASE} If it is that, give both the same DAYKEEPER_LINK_SECRET and DAYKEEPER_ENV."
        raise Failure(f"{address} refuses the links that are made here.", cure)
    if signed >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise Failure(f"{address} answers a link with {signed}.", "Read that app's log.")
    return f"{address} opens the links that are made here."


def _sign_in(app: App) -> str:
    settings = app.settings
    hr = addresses.split(settings.hr_addresses)
    if bad := [each for each in hr if not addresses.is_valid(each)]:
        cure = "Give DAYKEEPER_HR_ADDRESSES as plain addresses, with commas between them."
        raise Failure(f"HR's address {bad[0]!r} is not one.", cure)
    if not hr and settings.env is not Environment.LOCAL:
        return "The console is off, because DAYKEEPER_HR_ADDRESSES is not set."
    found = []
    if settings.oidc_issuer:
        settings.require("oidc_client_id", "oidc_client_secret")
        _try_secret(app, _provider(settings.oidc_issuer))
        found.append(
            f"{settings.oidc_issuer} answers. Only a person can prove the registration there."
        )
    if not hr or _may_not_be_served(app):
        return " ".join([*found, "No link was tried, since this is a laptop."])
    if admitted := next((each for each in hr if _enters(app, each.lower())), None):
        return " ".join([*found, f"A link signed {admitted} in, and that session was ended."])
    cure = "Name somebody who has not left in DAYKEEPER_HR_ADDRESSES."
    raise Failure("The console is open to none of HR's addresses.", cure)


def _enters(app: App, address: str) -> bool:
    """As a browser would, through the host and its worker. False if the address is turned away."""
    url, cure = app.database.write(sessions.new_link, app, address), "Read the function app's log."
    try:
        with requests.Session() as browser:
            page = _ask("GET", url, _BASE, browser)
            if page.ok:
                hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.text)
                form = {name: unescape(value) for name, value in hidden}
                page = _ask("POST", url, _BASE, browser, data=form, allow_redirects=False)
            if page.status_code == HTTPStatus.FORBIDDEN:
                return False
            if page.ok:
                page = _ask("GET", urljoin(url, "account"), _BASE, browser, allow_redirects=False)
    finally:
        app.database.write(sessions.forget_link, app, url.partition("token=")[2])
    if page.status_code != HTTPStatus.OK:
        raise Failure(f"Signing in by a link ended in status {page.status_code}.", cure)
    return True


def _may_not_be_served(app: App) -> bool:
    return app.settings.env is Environment.LOCAL and app.settings.base_url == LOCAL_ADDRESS


def _provider(issuer: str) -> _Provider:
    reply = _ask("GET", f"{issuer.rstrip('/')}/.well-known/openid-configuration", _ISSUER)
    try:
        provider = msgspec.json.decode(reply.content, type=_Provider)
    except (msgspec.DecodeError, UnicodeDecodeError):
        detail = f"{issuer} is not an OpenID Connect provider: it answered {reply.status_code}."
        raise Failure(detail, _ISSUER) from None
    if provider.issuer.rstrip("/") != issuer.rstrip("/"):
        raise Failure(f"{issuer} says that its issuer is {provider.issuer}.", _ISSUER)
    return provider


def _try_secret(app: App, provider: _Provider) -> None:
    """With a made-up code. A provider that looks at the client first says if that is wrong."""
    login = app.settings.oidc_client_id, app.settings.oidc_client_secret
    code = {"grant_type": "authorization_code", "code": "-", "redirect_uri": app.settings.base_url}
    answer = _ask("POST", provider.token_endpoint, _ISSUER, data=code, auth=login)
    if "invalid_client" in answer.text:
        raise Failure(
            f"{provider.issuer} does not accept the client's id and secret.",
            "Check DAYKEEPER_OIDC_CLIENT_ID, and whether DAYKEEPER_OIDC_CLIENT_SECRET has expired.",
        )


def _ask(
    method: str, url: str, cure: str, browser: requests.Session | None = None, **more: Any
) -> requests.Response:
    try:
        return (browser or requests).request(method, url, timeout=_TIMEOUT_SECONDS, **more)
    except requests.RequestException as error:
        host = "/".join(url.split("/")[:3])
        raise Failure(f"{host} did not answer ({type(error).__name__}).", cure) from None
