"""Builds the demo in a new folder, runs the real jobs on it, and shows what they did."""

import csv
import email
import email.policy
import re
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from shared import jobs
from shared.app import App
from shared.clock import HOUR, MINUTE, Instant, days, local, zone_named
from shared.demo import job_search
from shared.demo.company import Company, Rows
from shared.follow_ups import owners, tasks
from shared.history.entries import Actor
from shared.imports import importer
from shared.imports.request import Kind, Options, Upload
from shared.reports import reporting
from shared.reports.month import LEGEND, MARKS, Report
from shared.reports.reporting import Format
from shared.settings import Settings
from shared.spans import Span
from shared.telemetry import heartbeats
from shared.vocabulary import Job, Via

_PEOPLE, _HISTORY_DAYS = 24, 730
_INDIA = zone_named("Asia/Kolkata")


def run(home: str | None) -> None:
    folder = _new_folder(Path(home or Settings().home).expanduser())
    # None of the user's settings: this cannot reach their database or their mail.
    app = App.start({"DAYKEEPER_HOME": str(folder)})
    today = local(app.now, _INDIA).date()
    for kind, rows in (_company(app.now) | job_search.tables(today)).items():
        path = folder / "input" / f"{kind}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        importer.load(app, Actor("demo", Via.COMMAND), kind, [Upload.of_path(path)], Options())
    for job in (Job.GAP_FILL, Job.SWIPE_OUT, Job.FOLLOW_UPS):
        jobs.run(job, lambda: App.start({"DAYKEEPER_HOME": str(folder)}, app.now))
    report = reporting.gather(app, Span.month(f"{today.replace(day=1) - days(1):%Y-%m}"))
    (folder / "report.html").write_bytes(reporting.render(app, report, Format.HTML))

    console = Console(highlight=False, markup=False, emoji=False)
    _show_month(console, report)
    _show_reminder(console, folder)
    _show_board(console, app)
    console.rule("Heartbeats")
    console.print((folder / heartbeats.FILE_NAME).read_text("utf-8"), soft_wrap=True)
    console.rule("Where to look")
    link = app.database.read(owners.named, job_search.OWNER).board_link(app.links)
    console.print(
        f"The month's report   {folder / 'report.html'}\n"
        f"The mails            {folder / 'mail'}\n"
        f"The input files      {folder / 'input'}\n\n"
        f"To use the mails' links, set DAYKEEPER_HOME={folder} and run `daykeeper serve`.\n"
        f"The board is then at {link}",
        soft_wrap=True,
    )


def _new_folder(home: Path) -> Path:
    """Never an old one: somebody may have put their own data in it."""
    home.mkdir(parents=True, exist_ok=True)
    folder = next(each for n in count(1) if not (each := home / f"demo-{n}").exists())
    folder.mkdir()
    (folder / "input").mkdir()
    return folder


def _company(now: Instant) -> dict[Kind, Rows]:
    """With its first employee's timer started ten and a half hours ago."""
    company = Company(_PEOPLE, _HISTORY_DAYS, now)
    tables, who = company.tables(), company.people[0].id
    started = local(now - 10 * HOUR - 30 * MINUTE, _INDIA).replace(tzinfo=None)
    quiet = str(started - days(1))
    punches = [row for row in tables[Kind.PUNCHES] if row[0] != who or str(row[1]) < quiet]
    return tables | {Kind.PUNCHES: iter([*punches, (who, started, "in", "remote")])}


def _show_month(console: Console, report: Report) -> None:
    console.rule(report.title)
    console.print(" " * 5 + "".join(f"{day.day % 10:<2}" for day in report.dates), soft_wrap=True)
    for person in report.people:
        line = Text(f"{person.id} ")
        for cell in person.cells:
            style = f"black on {MARKS[cell.status].fill}" if cell else ""
            line.append(f"{cell.letter if cell else '':2}", style)
        console.print(line.append(f" {person.name}"), soft_wrap=True)
    console.print(f"{LEGEND}\n{len(report.waiting)} days wait for a decision.\n")


def _show_reminder(console: Console, folder: Path) -> None:
    path = min(folder.glob("mail/*reminder*.eml"))
    mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
    text = next(part for part in mail.walk() if part.get_content_type() == "text/plain")
    body = re.sub(r"token=[\w.-]+", "token=...", text.get_content().strip())
    console.rule("The swipe-out reminder")
    console.print(Panel(f"To: {mail['To']}\nSubject: {mail['Subject']}\n\n{body}"), "")


def _show_board(console: Console, app: App) -> None:
    table = Table("Due", "Task", "Note", show_lines=True)
    for task in app.database.read(tasks.load):
        table.add_row(str(task.due), task.title, task.note)
    console.rule(f"The follow-up board of {job_search.OWNER}")
    console.print(table, "")
