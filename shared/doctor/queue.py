"""The Storage queue, reached by the settings that the Functions host reaches it by."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from azure.core.credentials import AccessToken
from azure.core.exceptions import AzureError, HttpResponseError
from azure.storage.queue import QueueClient

from shared.app import App
from shared.bindings import QUEUE, STORAGE
from shared.doctor.ailment import TIMEOUT_SECONDS, Ailment
from shared.managed_identity import ManagedIdentity, NoToken

_ONE_TRY: dict[str, Any] = {
    "retry_total": 0,
    "connection_timeout": TIMEOUT_SECONDS,
    "read_timeout": TIMEOUT_SECONDS,
}
_SETTINGS = f"Check the {STORAGE} settings, and the storage account's network rules."
_ACCESS = (
    "Give the app's identity the role Storage Queue Data Contributor, which takes minutes to "
    f"apply, or correct the key in {STORAGE}."
)


def storage(app: App, environ: Mapping[str, str]) -> str:
    client = _client(app, {name.lower(): value for name, value in environ.items()})
    if client is None:
        if app.host.in_azure:
            raise Ailment(f"{STORAGE} is not set.", "Name the app's storage account in it.")
        return f"It was not tried: {STORAGE} is not set here, and commands need no queue."
    try:
        with client:
            waiting = client.get_queue_properties().approximate_message_count
    except NoToken as error:
        raise Ailment(f"{error}.", f"Check the app's identity and {STORAGE}__clientId.") from None
    except HttpResponseError as error:
        code = getattr(error, "error_code", None)
        if code == "QueueNotFound":
            return f"Storage answers. The host will make {QUEUE} when it first needs it."
        cure = _ACCESS if error.status_code in (401, 403) else _SETTINGS
        raise Ailment(f"Storage answered {error.status_code} {error.reason}.", cure) from None
    except AzureError as error:
        raise Ailment(f"Storage did not answer ({type(error).__name__}).", _SETTINGS) from None
    return f"{QUEUE} can be read. Messages on it: {waiting}."


def _client(app: App, environ: Mapping[str, str]) -> QueueClient | None:
    def setting(part: str = "") -> str | None:
        return environ.get(f"{STORAGE}{part}".lower())

    if text := setting():
        try:
            return QueueClient.from_connection_string(text, QUEUE, **_ONE_TRY)
        except (ValueError, KeyError):
            cure = "Copy it again from the storage account."
            raise Ailment(f"{STORAGE} is not a connection string.", cure) from None
    account = setting("__accountName")
    url = setting("__queueServiceUri") or (account and f"https://{account}.queue.core.windows.net")
    identity = replace(app.host.identity, client_id=setting("__clientId"))
    return QueueClient(url, QUEUE, _Credential(identity), **_ONE_TRY) if url else None  # type: ignore[arg-type]


class _Credential:
    def __init__(self, identity: ManagedIdentity) -> None:
        self._identity = identity

    def get_token(self, scope: str, **_: object) -> AccessToken:
        token = self._identity.token(scope.removesuffix(".default"), TIMEOUT_SECONDS)
        return AccessToken(token.access_token, token.expires_on)
