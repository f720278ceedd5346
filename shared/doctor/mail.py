"""The way out for mail: Gmail's token, the sandbox's login, or the local folder."""

from contextlib import closing

from shared.app import App
from shared.doctor.ailment import Ailment
from shared.errors import BadField
from shared.mail import addresses, message, transports
from shared.mail.templates import Template
from shared.mail.transports.contract import Outgoing, Transport, Undelivered
from shared.vocabulary import MailKind

_TEST = Template(
    MailKind.REMINDER,
    "A test from Daykeeper",
    "<p>Somebody asked Daykeeper's doctor for this mail. It arrived, so mail works.</p>",
)
_LATER = "Try again in a minute. If it lasts, check that this machine can reach the mail service."


def transport(app: App, send_to: str | None) -> str:
    if send_to or app.host.in_azure:
        app.check_may_mail()
    app.settings.require_for_mail()
    try:
        with closing(transports.for_app(app)) as way_out:
            found = way_out.check()
            return f"{found} {_send(app, way_out, send_to) if send_to else 'Nothing was sent.'}"
    except Undelivered as error:
        raise Ailment(error.cause, error.cure or _LATER) from None


def check_address(send_to: str | None) -> None:
    if send_to is not None and not addresses.is_valid(send_to):
        raise BadField("send_to", f"{send_to!r} is not a mail address.")


def _send(app: App, way_out: Transport, address: str) -> str:
    text = message.compose(_TEST, {}, "", address, app.settings, app.now)
    receipt = transports.attempt(way_out, address, Outgoing(f"doctor-{app.now}", text.encode()))
    return f"A mail for {address} was accepted as {receipt}."
