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
from google.auth.exceptions import GoogleAuthError, TransportError
from google.auth.transport.requests import AuthorizedSession
from googleapiclient.discovery import build
from googleapiclient.errors import HttpError

from shared.clock import Seconds
from shared.mail.quota import Quota
from shared.mail.transports.contract import Deferred, Held, Outage, Outgoing, Rejected
from shared.mail.transports.google_account import Account
from shared.managed_identity import ManagedIdentity
from shared.settings import Settings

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
        self._account, self._mailbox = Account(settings, identity), settings.gmail_sender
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
        return f"Google gave a token to send as {self._mailbox}."

    def close(self) -> None:
        self._http.close()


class _SingleAttempt:
    """Stands in for httplib2, which by itself repeats a POST whose reply was lost."""

    def __init__(self, account: Account, timeout: Seconds) -> None:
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
