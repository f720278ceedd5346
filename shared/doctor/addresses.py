"""The web addresses that people are sent to: this site's own, and the sign-in provider's."""

from http import HTTPStatus
from typing import Any

import msgspec
import requests

from shared.app import App
from shared.doctor.ailment import TIMEOUT_SECONDS, Ailment
from shared.links import Purpose
from shared.mail import addresses
from shared.settings import LOCAL_ADDRESS
from shared.vocabulary import Environment

_BASE = "Set DAYKEEPER_BASE_URL to this app's own address, without /api."
_ISSUER = (
    "Set DAYKEEPER_OIDC_ISSUER to the provider's issuer, such as https://accounts.google.com or "
    "https://login.microsoftonline.com/TENANT_ID/v2.0."
)


class _Provider(msgspec.Struct):
    issuer: str
    token_endpoint: str


def base(app: App) -> str:
    """Only this site opens a link that this site signed, and refuses one that it did not."""
    link = app.links.make(Purpose.UNSUBSCRIBE, "doctor@daykeeper.invalid")
    address = app.settings.base_url
    if app.settings.env is Environment.LOCAL and address == LOCAL_ADDRESS:
        return f"It was not tried: links point at {address}, and work while `daykeeper serve` runs."
    forged, signed = (_ask("GET", each, _BASE).status_code for each in (f"{link}x", link))
    if forged != HTTPStatus.FORBIDDEN:
        raise Ailment(f"{address} answers {forged} where Daykeeper's pages should be.", _BASE)
    if signed == HTTPStatus.FORBIDDEN:
        cure = f"{_BASE} If it is that, give both the same DAYKEEPER_LINK_SECRET and DAYKEEPER_ENV."
        raise Ailment(f"{address} refuses the links that are made here.", cure)
    if signed >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise Ailment(f"{address} answers a link with {signed}.", "Read that app's log.")
    return f"{address} opens the links that are made here."


def sign_in(app: App) -> str:
    settings = app.settings
    hr = addresses.split(settings.hr_addresses)
    if bad := [each for each in hr if not addresses.is_valid(each)]:
        cure = "Give DAYKEEPER_HR_ADDRESSES as plain addresses, with commas between them."
        raise Ailment(f"HR's address {bad[0]!r} is not one.", cure)
    if not hr and settings.env is not Environment.LOCAL:
        return "The console is off, because DAYKEEPER_HR_ADDRESSES is not set."
    if not settings.oidc_issuer:
        return "It is by mailed link, so it works when mail and the base address do."
    settings.require("oidc_client_id", "oidc_client_secret")
    _try_secret(app, _provider(settings.oidc_issuer))
    return f"{settings.oidc_issuer} answers. Only a real sign-in can prove the registration there."


def _provider(issuer: str) -> _Provider:
    reply = _ask("GET", f"{issuer.rstrip('/')}/.well-known/openid-configuration", _ISSUER)
    try:
        provider = msgspec.json.decode(reply.content, type=_Provider)
    except (msgspec.DecodeError, UnicodeDecodeError):
        detail = f"{issuer} is not an OpenID Connect provider: it answered {reply.status_code}."
        raise Ailment(detail, _ISSUER) from None
    if provider.issuer.rstrip("/") != issuer.rstrip("/"):
        raise Ailment(f"{issuer} says that its issuer is {provider.issuer}.", _ISSUER)
    return provider


def _try_secret(app: App, provider: _Provider) -> None:
    """With a made-up code. A provider that looks at the client first says if that is wrong."""
    login = app.settings.oidc_client_id, app.settings.oidc_client_secret
    code = {"grant_type": "authorization_code", "code": "-", "redirect_uri": app.settings.base_url}
    if (
        "invalid_client"
        in _ask("POST", provider.token_endpoint, _ISSUER, data=code, auth=login).text
    ):
        raise Ailment(
            f"{provider.issuer} does not accept the client's id and secret.",
            "Check DAYKEEPER_OIDC_CLIENT_ID, and whether DAYKEEPER_OIDC_CLIENT_SECRET has expired.",
        )


def _ask(method: str, url: str, cure: str, **more: Any) -> requests.Response:
    try:
        return requests.request(method, url, timeout=TIMEOUT_SECONDS, **more)
    except requests.RequestException as error:
        host = "/".join(url.split("/")[:3])
        raise Ailment(f"{host} did not answer ({type(error).__name__}).", cure) from None
