"""Production mail: the Gmail API, as a service account that acts for one mailbox."""

import base64
import json
import re
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from math import ceil
from typing import Annotated, Any

import httplib2
import msgspec
import requests
from google.auth import identity_pool, impersonated_credentials, jwt
from google.auth.credentials import Credentials
from google.auth.exceptions import GoogleAuthError, TransportError
from google.auth.transport.requests import AuthorizedSession, Request
from google.oauth2 import service_account
from googleapiclient.discovery import build
from googleapiclient.errors import HttpError

from shared.core.clock import Seconds
from shared.core.errors import Refusal
from shared.core.host import ManagedIdentity, NoToken
from shared.core.settings import GMAIL, Settings
from shared.mail.outbox import Quota
from shared.mail.transports import Deferred, Held, Outage, Outgoing, Rejected

SCOPE = "https://www.googleapis.com/auth/gmail.send"
_CALLS_WITHOUT_KEY = 4
_DELEGATION = (
    f"In the Workspace admin console, delegate {SCOPE} to the service account, and check that "
    "DAYKEEPER_GMAIL_SENDER is a mailbox of that domain."
)
# By the service that refused.
_CURES = {
    "sts": "The provider in DAYKEEPER_GMAIL_IDENTITY_PROVIDER must have that iss as its issuer, "
    "and that aud among its allowed audiences.",
    "iamcredentials": "Give that sub the role Service Account Token Creator on "
    "DAYKEEPER_GMAIL_SERVICE_ACCOUNT, and enable the IAM Service Account Credentials API.",
    "oauth2": _DELEGATION,
}
_IDENTITY_CURE = (
    "Check the app's identity, AZURE_CLIENT_ID and DAYKEEPER_GMAIL_TOKEN_AUDIENCE, "
    "or else set DAYKEEPER_GMAIL_KEY."
)


class ServiceAccount:
    """The service account that acts for the mailbox.

    With no key, Google exchanges a token of the app's managed identity for one of its own, and
    with that signs what the key would have signed.
    """

    def __init__(self, settings: Settings, identity: ManagedIdentity) -> None:
        self._has_key = bool(settings.gmail_key)
        # All the calls for one token must be over well inside a mail's lease.
        timeout = settings.send_timeout_seconds / (1 if self._has_key else _CALLS_WITHOUT_KEY)
        self.request = _TokenRequest(settings.gmail_endpoint, timeout)
        self.azure = _AzureToken(identity, settings.gmail_token_audience, timeout)
        self.credentials = (
            _from_key(settings) if self._has_key else _from_identity(settings, self.azure)
        )

    def sign_in(self) -> None:
        """Fetch a token, unless there is a good one. No mail has gone if this fails."""
        if self.credentials.valid:
            return
        try:
            self.credentials.refresh(self.request)  # type: ignore[no-untyped-call]
        except NoToken as error:
            raise (
                Held(f"{error}.") if error.may_pass else Outage(f"{error}.", _IDENTITY_CURE)
            ) from None
        except TransportError:
            raise Held("Google's token service did not answer.") from None
        except GoogleAuthError as error:
            raise self.refused(error) from None
        except (ValueError, TypeError, LookupError, AttributeError):
            raise Held("The answer of Google's token service could not be understood.") from None

    def refused(self, error: GoogleAuthError) -> Held:
        words = " ".join(" ".join(each for each in error.args if isinstance(each, str)).split())
        cause = f"Google gave no token for the service account: {words[:300].rstrip('.')}."
        if error.retryable or self.request.last_status == 429 or self.request.last_status >= 500:
            return Held(cause)
        if self._has_key:
            return Outage(cause, f"Check DAYKEEPER_GMAIL_KEY. {_DELEGATION}")
        return Outage(cause + self.azure.claims, _CURES.get(self.request.last_service, _DELEGATION))


class _TokenRequest(Request):
    """Remembers which service it last asked, because the library's errors do not say."""

    def __init__(self, endpoint: str, timeout: float) -> None:
        super().__init__()
        self._endpoint, self._timeout = endpoint, timeout
        self.last_service, self.last_status = "", 0

    def __call__(self, url: str, *args: Any, **options: Any) -> Any:
        if found := re.match(r"https://(\w+)\.googleapis\.com/(.*)", url):
            self.last_service = found[1]
            if self._endpoint != GMAIL:
                url = f"{self._endpoint.rstrip('/')}/{found[2]}"
        reply = super().__call__(url, *args, **options | {"timeout": self._timeout})  # type: ignore[no-untyped-call]
        self.last_status = reply.status
        return reply


class _AzureToken(identity_pool.SubjectTokenSupplier):
    def __init__(self, identity: ManagedIdentity, audience: str, timeout: float) -> None:
        self._identity, self._audience, self._timeout = identity, audience, timeout
        self.claims = ""  # as a sentence. Its `aud` is not the audience that was asked for.

    def get_subject_token(self, context: object, request: object) -> str:
        token = self._identity.token(self._audience, self._timeout).access_token
        found = jwt.decode(token, verify=False)  # type: ignore[no-untyped-call]
        shown = ", ".join(f"{name} {found.get(name)}" for name in ("iss", "aud", "sub"))
        self.claims = f" The managed identity's token has {shown}."
        return token


def _from_key(settings: Settings) -> Credentials:
    try:
        made: Credentials = service_account.Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
            json.loads(settings.gmail_key), scopes=[SCOPE], subject=settings.gmail_sender
        )
    except ValueError:
        raise Refusal(
            "The private key in DAYKEEPER_GMAIL_KEY is damaged.", "set it again"
        ) from None
    return made


def _from_identity(settings: Settings, azure: _AzureToken) -> Credentials:
    provider = settings.gmail_identity_provider or ""
    federated = identity_pool.Credentials(  # type: ignore[no-untyped-call]
        audience=f"//iam.googleapis.com/{provider[provider.index('projects/') :]}",
        subject_token_type="urn:ietf:params:oauth:token-type:jwt",
        subject_token_supplier=azure,
    )
    return impersonated_credentials.Credentials(  # type: ignore[no-untyped-call]
        federated, settings.gmail_service_account, [SCOPE], subject=settings.gmail_sender
    )


_THROTTLED = {"rateLimitExceeded", "userRateLimitExceeded"}
_MESSAGE_FAULTS = (400, 413)


class _Accepted(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"^[!-~]+$")]


class Gmail:
    def __init__(self, settings: Settings, identity: ManagedIdentity) -> None:
        self.quota: Quota | None = Quota(
            settings.gmail_sender,
            settings.gmail_per_minute,
            settings.gmail_per_day,
            settings.reminder_share,
            kept_for_links=settings.gmail_per_minute // 10 if settings.hr_addresses else 0,
        )
        self._account, self._mailbox = ServiceAccount(settings, identity), settings.gmail_sender
        self._http = _SingleAttempt(self._account, settings.send_timeout_seconds)
        options = {"api_endpoint": settings.gmail_endpoint}
        service = build("gmail", "v1", http=self._http, client_options=options)
        self._messages = service.users().messages()

    def send(self, mail: Outgoing) -> str:
        self._account.sign_in()
        body = {"raw": base64.urlsafe_b64encode(mail.message).decode()}
        request = self._messages.send(userId="me", body=body)
        request.postproc = _receipt
        try:
            return str(request.execute())
        except HttpError as error:
            raise _as_fault(error) from None
        except (TransportError, requests.RequestException) as error:
            raise Deferred(f"Gmail did not answer ({type(error).__name__}).") from None
        except GoogleAuthError as error:  # Gmail refused the token, and then Google a new one.
            raise self._account.refused(error) from None

    def check(self) -> str:
        self._account.sign_in()
        return f"Google gave a token to send as {self._mailbox}.{self._account.azure.claims}"

    def close(self) -> None:
        self._http.close()


class _SingleAttempt:
    """Stands in for httplib2, which by itself repeats a POST whose reply was lost."""

    def __init__(self, account: ServiceAccount, timeout: Seconds) -> None:
        self._timeout = timeout
        self._session = AuthorizedSession(  # type: ignore[no-untyped-call]
            account.credentials, max_refresh_attempts=1, auth_request=account.request
        )

    def request(
        self, uri: str, method: str, body: str, headers: dict[str, str], **_: Any
    ) -> tuple[httplib2.Response, bytes]:
        # Token retries included, the call must be over well inside the mail's lease.
        limits = {"timeout": self._timeout, "max_allowed_time": 2 * self._timeout}
        reply = self._session.request(method, uri, body, headers, **limits)  # type: ignore[no-untyped-call]
        return httplib2.Response({**reply.headers, "status": reply.status_code}), reply.content

    def close(self) -> None:
        self._session.close()  # type: ignore[no-untyped-call]


def _receipt(_: httplib2.Response, content: bytes) -> str:
    """Gmail replaces Message-ID, so its own id is the one to keep. The status says that it went."""
    try:
        return msgspec.json.decode(content, type=_Accepted).id
    except (msgspec.DecodeError, UnicodeDecodeError):
        return "(not given)"


def _as_fault(error: HttpError) -> Exception:
    status, reasons = error.status_code, _reasons(error)
    cause = f"Gmail answered {' '.join([str(status), *sorted(reasons)])}: {error.reason}."
    if status == 429 or (status == 403 and reasons & _THROTTLED):
        return Held(cause, seconds=_pause(error))
    if status >= 500 or status == 408:
        return Deferred(cause)
    # failedPrecondition is a 400 about the mailbox, and would set every mail aside in turn.
    if status in _MESSAGE_FAULTS and "failedPrecondition" not in reasons:
        return Rejected(cause)
    return Outage(cause, "Check that the Gmail API is enabled, and that the mailbox may send.")


def _pause(error: HttpError) -> int:
    """Gmail names the time to retry in its message. A proxy may use the header."""
    with suppress(TypeError, ValueError):
        if found := re.search(r"Retry after (\S+Z)", error.reason):
            answered = parsedate_to_datetime(error.resp.get("date"))
            return ceil((datetime.fromisoformat(found[1]) - answered).total_seconds())
        return int(error.resp.get("retry-after"))
    return 0


def _reasons(error: HttpError) -> set[str]:
    """`error_details` would give `details` in place of `errors` when a reply has both."""
    try:
        return {each["reason"] for each in json.loads(error.content)["error"]["errors"]}
    except (ValueError, KeyError, TypeError):
        return set()
