"""A step's words, filled in for one application. Pure."""

import re
from datetime import date

from shared.follow_ups.built_in import BUILT_IN
from shared.follow_ups.cadences import Application, Owed, Step
from shared.follow_ups.contacts import Contact
from shared.mail.placeholders import BrokenTemplate, fill
from shared.vocabulary import Cadence

_SAMPLE = Application("kim@example.com", "A1", "Acme", "Analyst")
_TWO_STOPS = re.compile(r"(?<!\.)\.\.(?=\s|$)")  # as after "Acme, Inc."


def write(owed: Owed, application: Application, signature: str) -> tuple[str, str]:
    """The task's title and note. Raises `BrokenTemplate`."""
    contact = contact_of(application)
    model = {
        "Company": application.company,
        "Role": application.role,
        "Date": f"{owed.anchor.day} {owed.anchor:%B}",
        "Contact": {"Name": contact.name, "Email": contact.address or ""},
        "Owner": {"Name": signature, "Email": application.owner},
    }
    title, note = (fill(text, model) for text in (owed.step.title, owed.step.note))
    return " ".join(title.split())[:1000], _TWO_STOPS.sub(".", note)


def write_anyhow(owed: Owed, application: Application, signature: str) -> tuple[str, str]:
    """With the nearest built-in words, if the site's own are broken."""
    try:
        return write(owed, application, signature)
    except BrokenTemplate:
        nearest = min(BUILT_IN[owed.cadence], key=lambda step: abs(step.days - owed.step.days))
        return write(owed._replace(step=nearest), application, signature)


def contact_of(application: Application) -> Contact:
    return Contact.of(application.contact, application.contact_email, application.company)


def check(text: str) -> str:
    try:
        write(Owed(Cadence.APPLIED, date.min, Step(0, "", text)), _SAMPLE, "")
    except BrokenTemplate as error:
        raise ValueError(f"a placeholder is wrong: {error}") from None
    return text
