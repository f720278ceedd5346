"""Templates: rows that people edit, over built-in defaults. A change is an entry of the history."""

import base64
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.errors import Refusal
from shared.core.vocabulary import Environment, MailKind
from shared.db.tables import template_images, templates
from shared.history.entries import Entry
from shared.mail import addresses
from shared.mail.placeholders import BrokenTemplate, Model, fill
from shared.telemetry import incidents

SAMPLES: dict[MailKind, dict[str, Any]] = {
    MailKind.REMINDER: {
        "Employee": {"Id": "E1", "Name": "Asha Rao", "Email": "asha@example.com"},
        "Timer": {
            "Date": "Wednesday 4 March 2026",
            "Started": "09:00",
            "Zone": "Asia/Kolkata",
            "Hours": "10 h 05 min",
        },
        "Link": "https://example.com/api/timer",
    },
    MailKind.DIGEST: {
        "Owner": {"Name": "Kim Lee", "Email": "kim@example.com"},
        "Count": 1,
        "More": 0,
        "Tasks": [
            {
                "Title": "Check in with Acme",
                "Company": "Acme",
                "Role": "Analyst",
                "Due": "Monday 8 June 2026",
                "To": "ana@example.com",
                "Note": "Hello,\n\nI applied for the Analyst role at Acme last week.",
            }
        ],
        "Link": "https://example.com/api/board",
        "UnsubscribeLink": "https://example.com/api/unsubscribe",
    },
    MailKind.NUDGE: {
        "Employee": {"Id": "E1", "Name": "Asha Rao", "Email": "asha@example.com"},
        "Count": 1,
        "Days": [{"Date": "Wednesday 4 March 2026", "Why": "There is no out."}],
        "Link": "https://example.com/console",
    },
    MailKind.QUEUE: {
        "Manager": {"Id": "E7", "Name": "Ravi Menon", "Email": "ravi@example.com"},
        "Count": 4,
        "PendingDays": 2,
        "OvertimeDays": 1,
        "Requests": 1,
        "Link": "https://example.com/console/queue",
    },
    MailKind.ANSWER: {
        "Employee": {"Id": "E1", "Name": "Asha Rao", "Email": "asha@example.com"},
        "Request": "Annual, Mon 8 Jun to Wed 10 Jun 2026",
        "State": "approved",
        "By": "ravi@example.com",
        "Note": "Enjoy the wedding.",
        "Link": "https://example.com/console/me/requests",
    },
    MailKind.SIGN_IN: {"Name": "Asha Rao", "Minutes": 15, "Link": "https://example.com/console"},
    MailKind.BOARD_LINK: {"Name": "Kim Lee", "Days": 30, "Link": "https://example.com/api/board"},
    MailKind.TIMER_LINK: {
        "Name": "Asha Rao",
        "Date": "Wednesday 4 March 2026",
        "Days": 14,
        "Link": "https://example.com/api/timer",
    },
}


KIND = "templates"
MOST_BYTES = 1_000_000
_MOST_CC = 99
_LONGEST_LINE = 1000
_SUBJECTS = {
    MailKind.REMINDER: "Your work timer is still running",
    MailKind.DIGEST: "#{Model.Count} follow-up#{'s' if Model.Count > 1 else ''} to send",
    MailKind.NUDGE: "#{Model.Count} of your days #{'are' if Model.Count > 1 else 'is'} not settled",
    MailKind.QUEUE: "#{Model.Count} item#{'s' if Model.Count > 1 else ''} in your attendance queue",
    MailKind.ANSWER: "Your request is #{Model.State}: #{Model.Request}",
    MailKind.SIGN_IN: "Your link to sign in",
    MailKind.BOARD_LINK: "A new link to your board",
    MailKind.TIMER_LINK: "A new link to your timer",
}


class Image(NamedTuple):
    cid: str
    content_type: str
    base64: str


@dataclass(frozen=True)
class Template:
    name: MailKind
    subject: str
    html: str
    cc: str | None = None
    images: list[Image] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.html) + sum(len(image.base64) for image in self.images)

    def render(self, model: Model) -> tuple[str, str]:
        """The subject and the HTML."""
        if self.cc:  # A link acts for its owner, so nobody else may be sent one.
            model = {**model, "Link": "", "UnsubscribeLink": ""}
        return fill(self.subject, model), fill(self.html, model, html=True)

    def check(self) -> None:
        subject, html = self.render(SAMPLES[self.name])
        if not (subject.strip() and html.strip()):
            raise BrokenTemplate("it needs both a subject and a body")
        if self.name.is_asked_for:
            self._check_link(html)
        if max(len(self.subject), len(self.cc or "")) > _LONGEST_LINE:
            raise BrokenTemplate(f"its subject and its Cc may each be {_LONGEST_LINE:,} characters")
        if "\0" in self.subject + self.html:
            raise BrokenTemplate("it is not text")
        if bad := [each for each in addresses.split(self.cc) if not addresses.is_valid(each)]:
            raise BrokenTemplate(f"{bad[0]!r} in Cc is not an address")
        if len(addresses.split(self.cc)) > _MOST_CC:
            raise BrokenTemplate(f"Gmail takes at most {_MOST_CC} addresses in Cc")
        if missing := cids(html) - {image.cid for image in self.images}:
            raise BrokenTemplate(f"it has no image for cid:{min(missing)}")
        if self.size > MOST_BYTES:
            raise BrokenTemplate(f"with its images it is over {MOST_BYTES:,} bytes")
        for image in self.images:
            _check_image(image)

    def checked(self, outcome: str = "") -> "Template":
        """For a person, to whom a broken one is a refusal."""
        try:
            self.check()
        except BrokenTemplate as error:
            if outcome:
                raise Refusal(f"{outcome}: {error}.") from None
            raise Refusal(f"The {self.name} template is broken: {error}.", "set it again") from None
        return self

    def _check_link(self, html: str) -> None:
        if self.cc:
            raise BrokenTemplate("its link is for one person only, so it cannot have a Cc")
        if SAMPLES[self.name]["Link"] not in html:
            raise BrokenTemplate("it is sent for its link, so it must show #{Model.Link}")


def cids(html: str) -> set[str]:
    return set(re.findall(r"""(?<=["'(=])cid:([^"')\s>]+)""", html))


@cache
def built_in(name: MailKind) -> Template:
    folder = files("shared.mail") / "defaults"
    layout, body = ((folder / f"{each}.html").read_text("utf-8") for each in ("layout", name))
    return Template(name, _SUBJECTS[name], layout.replace("<!-- body -->\n", body))


def in_force(db: Connection, name: MailKind, environment: Environment | None) -> Template:
    """This environment's active row, or else the one for all, or else the built-in template."""
    general = sa.case((templates.c.environment.is_(None), 1), else_=0)
    query = (
        sa.select(templates)
        .where(templates.c.name == name, templates.c.active == sa.true())
        .where(templates.c.environment.is_(None) | (templates.c.environment == environment))
        .order_by(general, templates.c.id.desc())
    )
    row = db.execute(query.limit(1)).first()
    if row is None:
        return built_in(name)
    return Template(name, row.subject, row.html, row.cc, images_of(db, row.id))


def images_of(db: Connection, id_: int) -> list[Image]:
    query = sa.select(*template_images.c[Image._fields]).where(template_images.c.template == id_)
    return [Image(*image) for image in db.execute(query.order_by("cid"))]


def listing(db: Connection) -> list[tuple[str, str, str, str]]:
    query = sa.select(*templates.c["name", "environment", "subject", "cc"])
    stored = db.execute(query.where(templates.c.active == sa.true()).order_by(templates.c.id))
    return [
        *((name, where or "all", subject, cc or "") for name, where, subject, cc in stored),
        *((name, "built in", subject, "") for name, subject in _SUBJECTS.items()),
    ]


def _check_image(image: Image) -> None:
    if not re.fullmatch(r"[\w.@-]{1,100}", image.cid, re.ASCII):
        raise BrokenTemplate(f"{image.cid!r} cannot be a cid; use letters, digits, dots and dashes")
    if not re.fullmatch(r"image/[\w.+-]+", image.content_type, re.ASCII):
        raise BrokenTemplate(f"{image.cid} is not an image")
    try:
        base64.b64decode(image.base64)
    except ValueError:
        raise BrokenTemplate(f"the image {image.cid} is not valid base64") from None


class Edit(NamedTuple):
    """What is not given stays as it is."""

    subject: str | None = None
    html: str | None = None
    cc: str | None = None
    images: Mapping[str, bytes] = {}  # by the name of the file


def save(entry: Entry, name: MailKind, environment: Environment | None, edit: Edit) -> Template:
    """With no environment, it is for all that have none of their own."""
    old = in_force(entry.db, name, environment)
    new = edited(old, edit)
    if new == old:
        return new
    values = {"subject": new.subject, "html": new.html, "cc": new.cc}
    if ids := _active(entry.db, name, environment):
        id_ = max(ids)
        entry.save(templates, [{"id": id_, **values}], counted=False)
        entry.tally.changed += 1
    else:
        row = {"name": name, "environment": environment, **values}
        id_ = entry.append(templates, [row])[0]["id"]
    _save_images(entry, id_, new.images)
    incidents.recover(entry.db, f"template/{name}", entry.app.now)
    return new


def reset(entry: Entry, name: MailKind, environment: Environment | None) -> None:
    """Back to the template underneath: the one for all environments, or the built-in one."""
    ids = _active(entry.db, name, environment)
    entry.save(templates, [{"id": id_, "active": False} for id_ in ids])
    incidents.recover(entry.db, f"template/{name}", entry.app.now)


def edited(old: Template, edit: Edit) -> Template:
    """Checked, and not saved."""
    subject, html, cc = (
        before if now is None else now
        for before, now in zip((old.subject, old.html, old.cc or ""), edit[:3], strict=True)
    )
    used = cids(html)
    images = {image.cid: image for image in old.images if image.cid in used}
    added = (_image(name, content, used) for name, content in edit.images.items())
    images |= {image.cid: image for image in added}
    new = Template(old.name, subject, html, cc.strip() or None, sorted(images.values()))
    return new.checked("The template was not set")


def preview(template: Template) -> str:
    """Its HTML, filled with sample values, with its images inside it."""
    _, html = template.checked().render(SAMPLES[template.name])
    for image in sorted(template.images, key=lambda each: -len(each.cid)):
        html = html.replace(f"cid:{image.cid}", f"data:{image.content_type};base64,{image.base64}")
    return html


def _active(db: Connection, name: MailKind, environment: Environment | None) -> list[int]:
    row = templates.c
    mine = row.name == name, row.environment == environment, row.active == sa.true()
    return list(db.scalars(sa.select(row.id).where(*mine)))


def _image(name: str, content: bytes, used: set[str]) -> Image:
    cid = next((each for each in (name, PurePath(name).stem) if each in used), None)
    if cid is None:
        raise Refusal(f'The template does not use {name}. Add <img src="cid:{name}">.')
    return Image(cid, mimetypes.guess_type(name)[0] or "", base64.b64encode(content).decode())


def _save_images(entry: Entry, id_: int, images: list[Image]) -> None:
    kept = {image.cid for image in images}
    unused = [each for each in images_of(entry.db, id_) if each.cid not in kept]
    for write, these in ((entry.remove, unused), (entry.save, images)):
        rows = [{"template": id_, **each._asdict()} for each in these]
        write(template_images, rows, counted=False)
