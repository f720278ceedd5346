"""HR's settings tables. One list and one form serve them all."""

from flask import Blueprint, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance import suggestions
from shared.core.clock import days
from shared.core.errors import NotFound, Refusal
from shared.core.phrases import count, plain_date
from shared.core.spans import Span
from shared.db import rows as stored
from shared.db.closed import latest_closed_day
from shared.db.rows import Filter, Values
from shared.history.entries import Entry
from shared.history.submissions import Reply
from shared.imports.kinds import Kind
from shared.people import teams
from shared.web import current, forms, paging
from shared.web.console import menu, rows
from shared.web.console.access import Who, allow, viewer
from shared.web.console.sheets import SHEETS, Sheet
from shared.web.paging import Page
from shared.web.rendering import render
from shared.web.saving import change, go

routes = Blueprint("tables", __name__)

_TABLE = f"/settings/<any({', '.join(SHEETS)}):table>"
_RECENT_DAYS = 45


@routes.get("/settings")
@allow(Who.HR)
def index() -> Response:
    return go(url_for(".listing", table=Kind.LOCATIONS))


@routes.get(_TABLE)
@allow(Who.HR)
def listing(table: str) -> Response:
    return current.read(_listing, SHEETS[table])


@routes.get(f"{_TABLE}/new")
@allow(Who.HR)
def new(table: str) -> Response:
    """The query may give values to begin with."""
    sheet = SHEETS[table]
    given = {field.name: request.args.get(field.name, field.default) for field in sheet.fields}
    return current.read(_form, sheet, given, is_new=True)


@routes.post(f"{_TABLE}/new")
@allow(Who.HR)
def add(table: str) -> Response:
    sheet = SHEETS[table]
    row = rows.read(sheet.kind, rows.sent(field.name for field in sheet.fields))
    set_up = menu.onward()

    def write(entry: Entry) -> Reply:
        sheet.save(entry, row)
        if entry.tally.changed:
            raise Refusal(f"That {sheet.one} is there already. Open it in the list to change it.")
        who = min(entry.written.whose[sheet.table], default=None)  # The form may have had a name.
        return Reply(f"The {sheet.one} is added.", set_up or _list_of(sheet, who))

    return change(table, write)


@routes.get(f"{_TABLE}/edit")
@allow(Who.HR)
def edit(table: str) -> Response:
    sheet, database = SHEETS[table], current.app().database
    return database.read(lambda db: _form(db, sheet, rows.texts(_find(db, sheet)), is_new=False))


@routes.post(f"{_TABLE}/edit")
@allow(Who.HR)
def save(table: str) -> Response:
    sheet = SHEETS[table]
    names = (field.name for field in sheet.fields if field.name not in sheet.keys)
    changes = rows.read(sheet.kind, forms.edited(names))

    def write(entry: Entry) -> str:
        key, said = sheet.key(_find(entry.db, sheet)), f"The {sheet.one} is changed."
        closed = (
            latest_closed_day(entry.db)
            if sheet.is_dated and changes and sheet.table.info["affects_pay"]
            else None
        )
        if closed and key["from"] and key["from"] <= closed:  # Nobody gave that date just now.
            key["from"] = closed + days(1)
            said += f" That holds from {plain_date(key['from'])}, so closed days stay as they were."
        sheet.save(entry, key | changes)
        return said

    return change(table, write, to=_list_of(sheet, request.form.get("employee")))


@routes.post(f"{_TABLE}/remove")
@allow(Who.HR)
def remove(table: str) -> Response:
    sheet = SHEETS[table]

    def write(entry: Entry) -> None:
        sheet.remove(entry, _find(entry.db, sheet))

    said = f"The {sheet.one} is removed."
    return change(table, write, said, to=_list_of(sheet, request.form.get("employee")))


@routes.post("/settings/shifts/suggested")
@allow(Who.HR)
def add_suggested() -> Response:
    def write(entry: Entry) -> str:
        found = _suggested(entry.db)
        forms.expect(list(map(str, found)))
        suggestions.add(entry, found)
        return f"Added {count(len(found), 'shift')}."

    return change(Kind.SHIFTS, write)


def _suggested(db: Connection) -> list[suggestions.Suggestion]:
    return suggestions.lacking(db, current.app(), most_people=suggestions.SAMPLE)


def _listing(db: Connection, sheet: Sheet) -> Response:
    if sheet.is_personal:
        page = _recent(db, sheet, request.args.get("employee", "").strip())
    else:
        every = sheet.rows(db)
        page = paging.of(every[::-1] if sheet.kind is Kind.HOLIDAYS else every)
    ids = {row["employee"] for row in page.rows if "employee" in row}
    fields = {field.name: field for field in sheet.fields}
    listed = [fields[name] for name in sheet.listed]
    return render(
        "console/tables/list.html",
        sheets=SHEETS,
        sheet=sheet,
        listed=listed,
        page=page,
        words={name: dict(each) for name, each in rows.choices(db, listed).items()},
        names={person.id: person.name for person in teams.people(db, ids)},
        key_of=lambda row: rows.texts(sheet.key(row)),
        as_text=rows.as_text,
        recent_days=_RECENT_DAYS,
        suggested=_suggested(db) if sheet.kind is Kind.SHIFTS else [],
    )


def _recent(db: Connection, sheet: Sheet, employee: str) -> Page[Values]:
    """All of one person's rows, or everybody's recent and coming ones."""
    recently = Span.between(viewer().today - days(_RECENT_DAYS), None)
    only = Filter(employees=[employee]) if employee else Filter(recently)
    found = stored.latest_first(db, sheet.table, only, paging.skipped(), paging.SIZE + 1)
    return paging.fetched(found)


def _form(db: Connection, sheet: Sheet, values: dict[str, str], *, is_new: bool) -> Response:
    return render(
        "console/tables/form.html",
        sheet=sheet,
        values=values,
        is_new=is_new,
        key={} if is_new else sheet.key(values),
        choices=rows.choices(db, sheet.fields),
    )


def _find(db: Connection, sheet: Sheet) -> Values:
    """The row that the query names."""
    key = {name: request.args.get(name, "") for name in sheet.keys}
    if sheet.is_personal:
        wanted = stored.key_of(sheet.table, rows.read(sheet.kind, key))
        found = list(stored.stored(db, sheet.table, [wanted]).values())
    else:
        found = [row for row in sheet.rows(db) if rows.texts(sheet.key(row)) == key]
    if not found:
        raise NotFound(f"That {sheet.one} is not there any more. The history says who removed it.")
    return found[0]


def _list_of(sheet: Sheet, employee: str | None) -> str:
    return url_for(".listing", table=sheet.kind, employee=employee or None)
