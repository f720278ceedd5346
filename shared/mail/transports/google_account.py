"""Becoming the service account that acts for the mailbox: by its key, or with none.

With no key, Google exchanges a token of the app's managed identity for one of its own, and with
that signs what the key would have signed.
"""

import json
import re
from typing import Any

from google.auth import identity_pool, impersonated_credentials
from google.auth.credentials import Credentials
from google.auth.exceptions import GoogleAuthError, TransportError
from google.auth.transport.requests import Request
from google.oauth2 import service_account

from shared.errors import Refusal
from shared.mail.transports.contract import Held, Outage
from shared.managed_identity import ManagedIdentity, NoToken
from shared.settings import GMAIL, Settings

SCOPE = "https://www.googleapis.com/auth/gmail.send"
_CALLS_WITHOUT_KEY = 4
_DELEGATION = (
    f"In the Workspace admin console, delegate {SCOPE} to the service account, and check that "
    "DAYKEEPER_GMAIL_SENDER is a mailbox of that domain."
)
# By the service that refused.
_CURES = {
    "sts": "Check DAYKEEPER_GMAIL_IDENTITY_PROVIDER, and that the provider trusts your Entra "
    "tenant and allows DAYKEEPER_GMAIL_TOKEN_AUDIENCE.",
    "iamcredentials": "Give the managed identity the role Service Account Token Creator on "
    "DAYKEEPER_GMAIL_SERVICE_ACCOUNT, and enable the IAM Service Account Credentials API.",
    "oauth2": _DELEGATION,
}
_IDENTITY_CURE = (
    "Check the app's identity, AZURE_CLIENT_ID and DAYKEEPER_GMAIL_TOKEN_AUDIENCE, "
    "or else set DAYKEEPER_GMAIL_KEY."
)


class Account:
    def __init__(self, settings: Settings, identity: ManagedIdentity) -> None:
        self._has_key = bool(settings.gmail_key)
        # All the calls for one token must be over well inside a mail's lease.
        timeout = settings.send_timeout_seconds / (1 if self._has_key else _CALLS_WITHOUT_KEY)
        self.request = _TokenRequest(settings.gmail_endpoint, timeout)
        self.credentials = (
            _from_key(settings) if self._has_key else _from_identity(settings, identity, timeout)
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
        cause = f"Google gave no token for the service account: {words[:400].rstrip('.')}."
        if error.retryable or self.request.last_status == 429 or self.request.last_status >= 500:
            return Held(cause)
        if self._has_key:
            return Outage(cause, f"Check DAYKEEPER_GMAIL_KEY. {_DELEGATION}")
        return Outage(cause, _CURES.get(self.request.last_service, _DELEGATION))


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

    def get_subject_token(self, context: object, request: object) -> str:
        return self._identity.token(self._audience, self._timeout).access_token


def _from_key(settings: Settings) -> Credentials:
    try:
        made: Credentials = service_account.Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
            json.loads(settings.gmail_key), scopes=[SCOPE], subject=settings.gmail_sender
        )
    except ValueError:
        raise Refusal("The private key in DAYKEEPER_GMAIL_KEY is damaged. Set it again.") from None
    return made


def _from_identity(settings: Settings, identity: ManagedIdentity, timeout: float) -> Credentials:
    provider = settings.gmail_identity_provider or ""
    federated = identity_pool.Credentials(  # type: ignore[no-untyped-call]
        audience=f"//iam.googleapis.com/{provider[provider.index('projects/') :]}",
        subject_token_type="urn:ietf:params:oauth:token-type:jwt",
        subject_token_supplier=_AzureToken(identity, settings.gmail_token_audience, timeout),
    )
    return impersonated_credentials.Credentials(  # type: ignore[no-untyped-call]
        federated, settings.gmail_service_account, [SCOPE], subject=settings.gmail_sender
    )
