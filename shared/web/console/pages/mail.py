"""The mail templates: their words, with a preview."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from flask import Blueprint, request
from markupsafe import escape
from sqlalchemy import Connection
from werkzeug import Response

from shared.core.errors import Refusal
from shared.core.vocabulary import Environment, MailKind
from shared.history.entries import Entry
from shared.mail import templates
from shared.mail.templates import SAMPLES, Template
from shared.web import current, forms
from shared.web.console.access import Who, allow
from shared.web.rendering import render
from shared.web.saving import change

routes = Blueprint("mail", __name__)

_ABOUT = {
    MailKind.REMINDER: ("Timer reminder", "To somebody whose timer has run too long."),
    MailKind.TIMER_LINK: ("Timer link", "To somebody who asks for a new link to their timer."),
    MailKind.NUDGE: ("Days that wait", "To an employee, about their pending days."),
    MailKind.QUEUE: ("Queue", "To a manager, about what waits for them."),
    MailKind.ANSWER: ("Answer", "To an employee whose request has been answered."),
    MailKind.SIGN_IN: ("Sign-in link", "To somebody who asks to sign in."),
    MailKind.DIGEST: ("Follow-ups", "To a job seeker, about their new tasks."),
    MailKind.BOARD_LINK: ("Board link", "To a job seeker who asks for a new link."),
}
_MAIL = f"/mail/<any({', '.join(repr(str(kind)) for kind in MailKind)}):name>"
# A mail has styles of its own. It runs nothing, loads nothing, and has no part in our origin.
_PREVIEW_POLICY = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)
_SUBJECT = (
    '<p style="margin: 0; padding: 12px; border-bottom: 1px solid #ccc; background: #fff; '
    'color: #111; font: 15px sans-serif">Subject: <b>{}</b></p>'
)


@routes.get("/mail")
@allow(Who.HR)
def index() -> Response:
    found = current.read(lambda db: [_in_force(db, kind) for kind in _ABOUT])
    return render("console/mail/list.html", templates=found, about=_ABOUT, is_edited=_is_edited)


@routes.get(_MAIL)
@allow(Who.HR)
def edit(name: str) -> Response:
    template = current.read(_in_force, MailKind(name))
    return render(
        "console/mail/edit.html",
        template=template,
        head=(head := _head(template.html)),
        body=template.html.removeprefix(head),
        about=_ABOUT[template.name],
        is_edited=_is_edited(template),
        placeholders=list(_placeholders(SAMPLES[template.name])),
    )


@routes.post(_MAIL)
@allow(Who.HR)
def save(name: str) -> Response:
    kind, wanted = MailKind(name), _edit()

    def write(entry: Entry) -> None:
        templates.save(entry, kind, _scope(entry.db, kind), wanted)

    links = " It has a Cc, so it carries no links." if request.form.get("cc", "").strip() else ""
    return change(templates.KIND, write, f"The mail is saved.{links}")


@routes.post(f"{_MAIL}/reset")
@allow(Who.HR)
def reset(name: str) -> Response:
    def write(entry: Entry) -> None:
        forms.expect(_in_force(entry.db, MailKind(name)))
        for environment in (current.app().settings.env, None):
            templates.reset(entry, MailKind(name), environment)

    return change(templates.KIND, write, "The mail has its standard words again.")


@routes.route(f"{_MAIL}/preview", methods=["GET", "POST"])
@allow(Who.HR)
def preview(name: str) -> Response:
    """As it is saved or, when the form is posted, as it is typed."""
    template = current.read(_in_force, MailKind(name))
    try:
        template = templates.edited(template, _edit()) if request.form else template
        html, (subject, _) = templates.preview(template), template.render(SAMPLES[template.name])
        html = _head(html) + _SUBJECT.format(escape(subject)) + html.removeprefix(_head(html))
    except Refusal as error:
        html = f'<p role="alert" style="font: 16px sans-serif; color: #a3241c">{escape(error)}</p>'
    return Response(
        html, mimetype="text/html", headers={"Content-Security-Policy": _PREVIEW_POLICY}
    )


def _edit() -> templates.Edit:
    """Only what was changed. A browser sends every line's end as CR LF."""
    form, edited = request.form, forms.edited(["subject", "head", "html", "cc"])
    html = form.get("head", "") + form["html"] if edited.keys() & {"head", "html"} else None
    images = {
        each.filename: each.read() for each in request.files.getlist("images") if each.filename
    }
    html = html and html.replace("\r\n", "\n")
    return templates.Edit(edited.get("subject"), html, edited.get("cc"), images)


def _head(html: str) -> str:
    """All that comes before the words, which is kept out of the way of whoever edits them."""
    opening = re.match(r".*?<body\b[^>]*>\n?", html, re.DOTALL | re.IGNORECASE)
    return opening[0] if opening else ""


def _in_force(db: Connection, kind: MailKind) -> Template:
    return templates.in_force(db, kind, current.app().settings.env)


def _scope(db: Connection, kind: MailKind) -> Environment | None:
    """This environment, if it has a template of its own. An edit for all would not show here."""
    has_own = _in_force(db, kind) != templates.in_force(db, kind, None)
    return current.app().settings.env if has_own else None


def _is_edited(template: Template) -> bool:
    return template != templates.built_in(template.name)


def _placeholders(model: Mapping[str, Any], path: str = "Model") -> Iterator[tuple[str, object]]:
    for name, value in model.items():
        if isinstance(value, dict):
            yield from _placeholders(value, f"{path}.{name}")
        else:
            sample = f"A list, each with {', '.join(value[0])}" if type(value) is list else value
            yield f"{path}.{name}", sample
