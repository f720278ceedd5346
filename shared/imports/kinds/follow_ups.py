"""Files of applications, interviews, cadences, and tasks from an earlier tracker.

Applications come in a tracker's export, a job seeker's own sheet, or LinkedIn's.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import blake2s
from typing import Any

from sqlalchemy import Connection

from shared.core.errors import BadField, Problem, Use
from shared.core.vocabulary import ApplicationStatus as Status
from shared.core.vocabulary import Cadence, TaskState
from shared.db import tables
from shared.db.rows import Filter
from shared.follow_ups import applications, interviews, matching, notes, steps, tasks, tracker
from shared.imports import values
from shared.imports.columns import DATE, KEY, NEW, OPTIONAL, Column
from shared.imports.headers import Header, match
from shared.imports.kind import FileKind, every_row
from shared.imports.options import DateOrder
from shared.imports.table import FileRow, Table, Written
from shared.imports.values import identifier, one_of, text, whole_number

# How a sheet says that something has not happened, as in `No answer` or `Still waiting`.
_NOT_YET = re.compile(
    r"\b(no|not|none|nope|nothing|nil|never|\w+n\Wt|a?wait\w*|pending|ghost\w*|silen\w+|crickets"
    r"|ignored|unanswered|unknown|outstanding|yet|false|tb[acd]|auto\w*\W*(reply|response))\b"
    r"|^(n|na|0|\W+)$",
    re.IGNORECASE,
)
_YES = re.compile(
    r"(yes|rejected)\b.*|y|x|true|done|ok|scheduled|booked|completed?|[✓✔✅☑]\W*", re.IGNORECASE
)

_status = one_of(Status, {
    Status.SAVED: "wishlist, wish list, bookmarked, interested, to apply, to do, applying, draft, "
    "not applied, not started, not yet applied, planning to apply, preparing, researching",
    Status.APPLIED: "submitted, sent, application sent, application submitted, pending, waiting, "
    "awaiting response, awaiting reply, waiting for response, no response, no reply, no answer, "
    "no update, ghosted, in review, under review, in progress, open, active, viewed, received, "
    "followed up, follow up, referred, under consideration",
    Status.INTERVIEWING: "interview, interviewed, interview scheduled, interviews, phone screen, "
    "phone interview, screen, screening, recruiter screen, recruiter call, hr screen, assessment, "
    "online assessment, oa, take home, technical, technical interview, onsite, on site interview, "
    "first round, second round, third round, final round, 1st round, 2nd round, 3rd round, "
    "first interview, second interview, 1st interview, 2nd interview, final interview, shortlisted",
    Status.OFFER: "offered, offer received, received offer, job offer, negotiating, accepted, "
    "offer accepted, hired",
    Status.REJECTED: "reject, rejection, not selected, unsuccessful, denied, declined, no offer, "
    "not moving forward, not proceeding, turned down, closed, position closed, position filled, "
    "filled, expired, cancelled, canceled, rejected after interview, no longer under consideration",
    Status.WITHDRAWN: "withdrew, i withdrew, withdraw, offer declined, declined offer, "
    "not interested, archived",
})  # fmt: skip


def _contact_email(cell: str) -> str | None:
    """Such a column also holds `TBD` and links, which are nobody's address."""
    if "@" in cell and not notes.address_in(cell):
        raise ValueError(f"{cell!r} is not a mail address")
    return (found := notes.address_in(cell)) and text(254)(found)


def _is_tick(cell: str) -> bool:
    """A remark such as `Asked for my portfolio` is one. `No answer` and `Under review` are not."""
    if _status.knows(cell):
        return _status(cell) not in (Status.SAVED, Status.APPLIED) or cell.lower() == "received"
    return bool(_YES.fullmatch(cell) or not _NOT_YET.search(cell))


def _date_or_tick(read_date: Callable[[str], object], cell: str) -> object:
    """People use a column of dates as a tick box too. True stands for a day that is not known."""
    try:
        return read_date(cell)
    except ValueError:
        is_word = _status.knows(cell) or _YES.fullmatch(cell) or _NOT_YET.search(cell)
        if not is_word or re.search(r"\d\W*\d", cell):
            raise
        return _is_tick(cell) or None


COLUMNS = (
    Column("id", OPTIONAL, identifier, "application id, application"),
    Column("owner", NEW, values.owner, "owner email, applicant email"),
    Column("company", NEW, text(200), "company name, employer, employer name, organisation, "
           "organization, firm"),
    Column("role", NEW, text(200), "job title, position, position title, job position, job role, "
           "role title, title, job, designation, position applied for"),
    Column("applied", OPTIONAL, DATE, "application date, date applied, applied on, applied date, "
           "applied at, date of application, date submitted, submitted, submission date, "
           "date sent, *, date", guarded=True),
    Column("status", OPTIONAL, _status, "application status, *, current status, job status, stage, "
           "application stage, outcome, result, list name, list", guarded=True,
           hints="status, progress, outcome, verdict"),
    Column("replied", OPTIONAL, DATE, "reply date, replied on, date replied, response date, "
           "date of response, responded on, date heard back, heard back on", guarded=True),
    Column("contact", OPTIONAL, text(400), "contact name, contact person, recruiter, "
           "recruiter name, hiring manager, point of contact, poc, contact info"),
    Column("timezone", OPTIONAL, values.zone, "zone, tz"),
    Column("owner_name", OPTIONAL, text(200), "applicant name"),
    Column("contact_email", OPTIONAL, _contact_email, "contact email address, contact address, "
           "contact mail, recruiter email, hiring manager email, hr email, email, email address"),
    Column("muted", OPTIONAL, values.flag),
    Column("interview", OPTIONAL, DATE, "interview date, date of interview, interview on, "
           "next interview"),
    # A sheet's tick boxes.
    Column("heard_back", OPTIONAL, _is_tick, "response, responded, response received, reply, "
           "got reply"),
    Column("rejected", OPTIONAL, _is_tick, "rejection, rejection date, rejected on, "
           "date rejected"),
)  # fmt: skip

# LinkedIn's export has no ids. Its contact is the applicant and its answers are private, so
# neither is read.
_LINKEDIN_HEADERS = {"applicationdate", "companyname", "jobtitle", "joburl"}
_LINKEDIN = (
    Column("applied", KEY, DATE, "application date"),
    Column("company", OPTIONAL, text(200), "company name"),
    Column("role", OPTIONAL, text(200), "job title"),
    Column("job_url", OPTIONAL, text(2000)),
    # An owner may keep it as their sheet.
    *(c._replace(guarded=False, hints="") for c in COLUMNS if c.name in ("status", "replied")),
)


def _as_linkedin(header: Header) -> Header | None:
    if "id" in header.places or not _LINKEDIN_HEADERS.issubset(map(values.folded, header.cells)):
        return None
    note = "Read as LinkedIn's export. Its contacts and answers are not stored."
    return header._replace(
        grid=replace(header.grid, notes=[note, *header.grid.notes]),
        columns=_LINKEDIN,
        options=replace(header.options, date_order=header.options.date_order or DateOrder.MDY),
        places=match(header.cells, _LINKEDIN, {}),
    )


def _read(table: Table) -> list[FileRow]:
    for name in (
        each.name for each in table.header.columns if (each.need, each.read) == (OPTIONAL, DATE)
    ):
        table.readers[name] = lru_cache(partial(_date_or_tick, table.readers[name]))
    is_sheet = "company" in table.header.places and not table.options.remove
    if table.header.columns is _LINKEDIN:
        records = list(_from_linkedin(table))
    else:  # A sheet's spare lines may have their number and first status filled in.
        records = table.records(_read_ticks, {"id", "status"} if is_sheet else frozenset())
    if undated := sum(bool(row.get("heard_back") and not row.get("replied")) for _, row in records):
        table.receipt.notes.append(f"Replies with no date, dated as their applications: {undated}.")
    given = table.options.defaults.get("owner", "")
    owner, name = given and values.owner(given), notes.without_address(given)
    for line, row in records if owner or table.options.own_rows_only else ():
        row.setdefault("owner", owner)  # also for `--remove`, which fills in no new row's column
        if name and row["owner"] == owner:
            row["owner_name"] = row.get("owner_name") or name[:200]
        if table.options.own_rows_only and row["owner"] != owner:
            table.reject(line, Problem(f"this board is {owner}'s", "owner"))
    return records


def _read_ticks(table: Table, row: dict[str, Any], written: Written) -> None:
    if row.get("applied") is True:
        del row["applied"]
    if row.get("replied") is True:
        row |= {"replied": None, "heard_back": True}
    if row.get("interview") is True:
        del row["interview"]
        if row.get("status") in (None, Status.APPLIED):
            row["status"] = Status.INTERVIEWING
    if row.pop("rejected", None):
        row["status"] = Status.REJECTED


def _from_linkedin(table: Table) -> Iterator[FileRow]:
    """The rows as plain applications, with ids that a newer export will give again."""
    defaults = table.options.defaults
    if "owner" not in defaults:
        raise BadField(
            "owner", "LinkedIn's export does not say whose it is.", Use("owner", "ADDRESS")
        )
    given = {"owner": values.owner(defaults["owner"])}
    if "timezone" in defaults:
        given["timezone"] = values.zone(defaults["timezone"])
    seen = set()
    for line, row in table.records(_read_ticks):
        if not (row.get("company") and row.get("role")):
            table.receipt.skipped += 1
            table.receipt.notes.append(f"Line {line} is skipped: LinkedIn no longer names the job.")
            continue
        job = (row.pop("job_url", None) or "").partition("?")[0].rstrip("/").rpartition("/")[2]
        identity = f"{given['owner']}|{job or (row['company'], row['role'])}|{row['applied']}"
        id_ = matching.LINKEDIN + blake2s(identity.encode(), digest_size=8).hexdigest()
        table.receipt.unchanged += id_ in seen
        if id_ not in seen:
            seen.add(id_)
            yield FileRow(line, {"linkedin_id": id_, **row, **given})


def _export(db: Connection, only: Filter) -> list[dict[str, Any]]:
    found = applications.load(db, *only.where(owner=tables.applications.c.owner))
    return [found[key]._asdict() for key in sorted(found)]


APPLICATIONS = FileKind(
    COLUMNS,
    tracker.save,
    tracker.remove,
    _export,
    exported="id, owner, company, role, applied, status, replied, contact, timezone, owner_name, "
    "contact_email, muted",
    filters="owner",
    recognise=_as_linkedin,
    read=_read,
    harmless="follow followup deadline posted posting saved updated update created added next "
    "closing start modified reminder priority source type",
)


_APPLICATION = Column("application", KEY, identifier, "application id")
_OWNER = Column("owner", OPTIONAL, values.owner, "owner email, applicant email")
_state = one_of(TaskState, {
    TaskState.OPEN: "to do, pending, not started, in progress, no, false",
    TaskState.DONE: "complete, completed, closed, finished, sent, yes, true",
})  # fmt: skip


def _interviews(db: Connection, only: Filter) -> list[dict[str, Any]]:
    where = only.where(owner=tables.interviews.c.owner, date=tables.interviews.c.date)
    return [each._asdict() for each in interviews.load(db, *where)]


INTERVIEWS = FileKind(
    [
        Column("id", OPTIONAL, identifier, "interview id"),
        _APPLICATION._replace(need=NEW),
        Column("date", NEW, DATE, "interview date"),
        _OWNER,
    ],
    interviews.save,
    interviews.remove,
    _interviews,
    filters="dates, owner",
)

CADENCES = FileKind(
    [
        Column("cadence", KEY, one_of(Cadence)),
        Column("step", KEY, whole_number(3650), "days, step days"),
        Column("title", NEW, lambda cell: notes.check(text(200)(cell))),
        Column("note", NEW, lambda cell: notes.check(text(20_000)(cell)), "message, body"),
    ],
    steps.save,
    steps.remove,
    every_row(tables.cadences, "cadence", "step"),
)

TASKS = FileKind(
    [
        _APPLICATION,
        Column("title", KEY, text(1000), "task"),
        Column("due", KEY, DATE, "due date"),
        _OWNER,
        Column("state", OPTIONAL, _state, "status, done, completed", TaskState.OPEN),
        Column("note", OPTIONAL, text(20_000)),
    ],
    tasks.save_imported,
    tasks.remove_imported,
)
