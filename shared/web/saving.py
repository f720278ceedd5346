"""The one way in which a page saves: once, only over what it showed, and with a way back.

    return change("holidays", lambda entry: holidays.save(entry, [row]), "The holiday is added.")

A form is known by a digest of all that it sends, which includes a number that only its page has.
Its answer is stored under that key in the transaction that saves it. The browser is then sent to
an address that holds the key, and a repeat is sent to the same one.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus
from io import BytesIO
from typing import TypeVar
from urllib.parse import unquote, urlsplit, urlunsplit

from flask import Flask, current_app, g, redirect, request
from sqlalchemy import Connection
from werkzeug import Response
from werkzeug.datastructures import ImmutableMultiDict

from shared.core.errors import NotFound, Refusal
from shared.history import entries, listing, submissions, wording
from shared.history.entries import Actor, Entry
from shared.history.own_changes import set_aside
from shared.history.submissions import Repeat, Reply
from shared.history.undo import Blocked, take_back
from shared.pay.reopening import UNPAID, AlreadyTaken
from shared.web import current, forms, rendering
from shared.web.failures import (
    DATABASE_FAULTS,
    Forged,
    NotAllowed,
    Question,
    Stale,
    page_voice,
    status_of,
)
from shared.web.fields import optional, row_id

T = TypeVar("T")


def install(flask: Flask) -> None:
    flask.jinja_env.globals["form_answer"] = answered
    flask.before_request(_before)
    flask.after_request(_after)
    flask.register_error_handler(Refusal, _refused)


def begin(actor: Actor) -> None:
    """An entrance calls this once it knows who is asking, and before it reads what it will show."""
    g.actor = actor
    if request.method != "POST":
        g.since = current.read(submissions.newest_entry)


def change(
    kind: str,
    write: Callable[[Entry], object],
    said: str = "",
    *,
    to: str | None = None,
    unchanged: str = "That was already so. Nothing changed.",
    swipe: bool = False,
    undoable: bool = True,
) -> Response:
    """One entry of the history. It leads back to the form's page, or `to`.

    With no `said`, `write` returns the message, or a `Reply` that also says where to go. With an
    empty `unchanged`, that message also serves when nothing changed.
    """
    app, since = current.app(), optional(request.form, forms.SINCE, row_id)

    def save(db: Connection) -> Reply:
        if not swipe:
            entries.take_turn(db)
        done = entries.record_in(db, app, g.actor, kind, write, swipe=swipe)
        told = done.result if isinstance(done.result, Reply) else Reply(said or str(done.result))
        if done.id is None:
            return told._replace(text=unchanged or told.text, to=told.to or to)
        has_news = since is not None and done.id > since + 1 and not swipe
        if has_news and submissions.saves_over_unseen(db, done.id, since or 0):
            raise Stale
        ask_first(effect.text for effect in done.tally.effects)
        text = " ".join([told.text, *done.tally.notes])
        return told._replace(text=text, to=told.to or to, entry=done.id if undoable else None)

    return once(save)


def once(work: Callable[[Connection], Reply]) -> Response:
    """For a write that is no entry of the history. A repeat rolls back."""
    app = current.app()

    def save(db: Connection) -> Reply:
        answer = _addressed(work(db))
        submissions.keep(db, _key(), answer, app.now)
        return answer

    return _answer(save)


def say(
    text: str, entry: int | None = None, *, to: str | None = None, way_back: str = "undo"
) -> Response:
    """The answer to a form whose work has transactions of its own, and is harmless to do twice."""
    answer = _addressed(Reply(text, to, entry, way_back))
    keep = submissions.replace_empty if entry else submissions.keep

    def save(db: Connection) -> Reply:
        keep(db, _key(), answer, current.app().now)
        return answer

    return _answer(save)


def undo(entry: int, *, names_others: bool = False, said: str = "") -> Response:
    """Of an entry that the caller has found to be this person's to take back.

    Only with `names_others` are they told of a later change that stands in the way.
    """
    app = current.app()
    chain = app.database.read(lambda db: listing.chain(db, listing.one(db, entry)))
    if chain[0].undone:
        return say("That is already undone.")
    try:
        done = if_unpaid(
            lambda unpaid: take_back(app, g.actor, entry, [UNPAID] * unpaid, set_aside)
        )
    except Blocked as error:
        if not names_others:
            raise Refusal("That cannot be undone, because it has been changed since.") from None
        later = app.database.read(wording.titles, [error.later])[error.later.id]
        raise Refusal(
            f"That cannot be undone until this later change by {error.later.by} is: {later}"
        ) from None
    usual, way_back = ("Undone.", "redo") if len(chain) % 2 else ("Done again.", "undo")
    effects = (effect.text for effect in done.tally.effects)
    return say(" ".join([said or usual, *done.tally.notes, *effects]), done.id, way_back=way_back)


def ask_first(consequences: Iterable[str]) -> None:
    """Within a write: nothing is saved until the person has read these sentences, and said yes."""
    question, agreed = Question(list(consequences)), request.form.get(forms.AGREED, "").split()
    if question.consequences and forms.digest(str(question)) not in agreed:
        raise question


def if_unpaid(reopen: Callable[[bool], T]) -> T:
    """A closing that payroll has taken is thawed only after a question."""
    try:
        return reopen(False)
    except AlreadyTaken as taken:
        ask_first([taken.worded(page_voice), "Go on only if nobody has been paid by them."])
        return reopen(True)


def go(address: str) -> Response:
    """Redirected, so that reloading the page repeats nothing. An answer goes along."""
    if key := g.get("done"):
        parts = urlsplit(address)
        query = "&".join(filter(None, [parts.query, f"{forms.DONE}={key}"]))
        address = urlunsplit(parts._replace(query=query))
    return redirect(address, HTTPStatus.SEE_OTHER)


def answered(key: str | None = None) -> Reply | None:
    """What this person's form was told: by default, the one that led to this page."""
    key = key or g.get("done")
    found = current.read(submissions.find, key) if key else None
    return found if found and "actor" in g and found.by == g.actor.by else None


def form_id() -> str:
    """The same for a form and its repeats. Unlike its key, it may be stored."""
    return sha256(_key().encode()).hexdigest()[:16]


def _addressed(answer: Reply) -> Reply:
    return answer._replace(to=answer.to or forms.back(), by=g.actor.by if "actor" in g else None)


def _answer(save: Callable[[Connection], Reply]) -> Response:
    try:
        return _lead_to(current.app().database.write(save))
    except Repeat:
        return _first_answer() or go(forms.back())


def _first_answer() -> Response | None:
    if request.method != "POST" or not (forms.PAGE in request.form or "key" in g):
        return None
    found = current.read(submissions.find, _key())
    return _lead_to(found) if found else None


def _lead_to(answer: Reply) -> Response:
    g.done = _key()
    return go(answer.to or forms.back())


def _key() -> str:
    """What is sent without a page of ours is never taken for a repeat."""
    if "key" not in g:
        sent = [each for each in request.form.items(multi=True) if each[0] != forms.AGREED]
        page = request.form.get(forms.PAGE) or forms.page_number()
        whole = sha256(repr((page, request.full_path, sent)).encode())
        for _, file in request.files.items(multi=True):
            whole.update(file.read())
            file.seek(0)
        g.key = urlsafe_b64encode(whole.digest()).decode().rstrip("=")
    return str(g.key)


def _before() -> Response | None:
    """A repeat is answered before any gate, since the first may have shut it, as erasing does."""
    if forms.DONE in request.args:
        args = request.args.copy()
        g.done = args.pop(forms.DONE)
        request.args = ImmutableMultiDict(args)  # So that no link or form passes the answer on.
    if request.method == "POST":
        g.pop("done", None)
    return _first_answer()


def _after(response: Response) -> Response:
    """A tap that came while the first was being saved may have been refused because of it."""
    is_refused = HTTPStatus.BAD_REQUEST <= response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
    if is_refused and "key" in g:
        with suppress(*DATABASE_FAULTS):
            return _first_answer() or response
    return response


def _refused(error: Refusal) -> Response:
    """A form that is turned down comes back on its own page, with the cause and all as typed."""
    status = status_of(error)
    is_just_removed = isinstance(error, NotFound) and request.method == "GET" and g.get("done")
    if is_just_removed and forms.here() != forms.home():
        return go(forms.home())
    from_a_page = forms.BACK in forms.sent() and not forms.refused()
    if not from_a_page or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return rendering.failure(error)
    forms.refuse(error, keep_typed=not isinstance(error, Forged | NotAllowed))
    page = _page_at(forms.back())
    if page.status_code != HTTPStatus.OK or page.mimetype != "text/html":
        g.pop("refused")
        return rendering.failure(error)
    page.status_code = status
    return page


def _page_at(address: str) -> Response:
    """As if the browser had asked for it, so it passes its gate too."""
    parts = urlsplit(address)
    environ = request.environ | {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": unquote(parts.path, "latin-1"),
        "QUERY_STRING": parts.query,
        "CONTENT_TYPE": "",
        "CONTENT_LENGTH": "0",
        "wsgi.input": BytesIO(),
    }
    with current_app.request_context(environ):
        return current_app.full_dispatch_request()
