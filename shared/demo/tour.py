"""Builds the demo in a new folder, runs the real jobs on it, and shows what they did."""

import email
import email.policy
import io
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from shared import exports, jobs
from shared.app import App
from shared.attendance import requests, wording
from shared.attendance.days import fresh
from shared.attendance.rules.figures import number
from shared.core.clock import days
from shared.core.settings import Settings
from shared.core.spans import Span
from shared.core.vocabulary import Job
from shared.db.closed import DEFAULT_GROUP
from shared.db.rows import Filter
from shared.demo import job_search, plant
from shared.demo.story import HR, OFFICE, PLANNER, Story
from shared.follow_ups import tasks
from shared.pay import explanation, payroll
from shared.people import teams
from shared.reports.month import LEGEND, MARKS, Report
from shared.reports.report import Format, gather, render
from shared.telemetry import heartbeats

_PAY = {
    "paid_days": "Paid",
    "unpaid_days": "Unpaid",
    "pending_days": "Pending",
    "late_marks": "Late",
    "arrears_paid_days": "Arrears, days",
    "arrears_overtime_minutes": "Arrears, overtime",
}


def new_site(home: str | None, port: int) -> dict[str, str]:
    """Its settings. It has none of the user's, so it cannot reach their database or their mail."""
    parent = Path(home or Settings().home).expanduser()
    parent.mkdir(parents=True, exist_ok=True)
    # Never an old folder: somebody may have put their own data in it.
    folder = next(each for n in count(1) if not (each := parent / f"demo-{n}").exists())
    folder.mkdir()
    (folder / "input").mkdir()
    return {
        "DAYKEEPER_HOME": str(folder),
        "DAYKEEPER_HR_ADDRESSES": HR,
        "DAYKEEPER_BASE_URL": f"http://127.0.0.1:{port}",
    }


def run(environ: Mapping[str, str], *, is_served: bool) -> None:
    app, folder = App.start(environ), Path(environ["DAYKEEPER_HOME"])
    story = Story(app)
    story.tell()
    for job in (Job.GAP_FILL, Job.SWIPE_OUT, Job.FOLLOW_UPS):
        jobs.run(job, lambda: App.start(environ, app.now))
    report = gather(app, story.closed)
    (folder / "report.html").write_bytes(render(app, report, Format.HTML))
    for group, layout in ((DEFAULT_GROUP, OFFICE), (plant.GROUP, plant.GROUP)):
        path = folder / f"payroll-{layout.lower()}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            exports.write(app, "payroll", Filter(group=group, closing="last", layout=layout), file)

    console = Console(highlight=False, markup=False, emoji=False)
    if not is_served:
        _show_month(console, report)
        _show_what_waits(console, app, story)
        _show_pay(console, app, Span(story.closed.last.replace(day=26), story.today - days(1)))
        _show_reminder(console, folder)
        _show_board(console, app)
        console.rule("Heartbeats")
        console.print((folder / heartbeats.FILE_NAME).read_text("utf-8"), soft_wrap=True)
    console.rule("Where to look")
    console.print(
        f"The closed month's report   {folder / 'report.html'}\n"
        f"The office's payroll        {folder / 'payroll-office.csv'}\n"
        f"The plant's, to the 25th    {folder / 'payroll-plant.csv'}\n"
        f"The mails                   {folder / 'mail'}\n"
        f"The input files             {folder / 'input'}\n\n"
        f"To try other commands on this company, set DAYKEEPER_HOME={folder}",
        soft_wrap=True,
    )
    if not is_served:
        console.print("To use its console and the board, run `daykeeper demo --serve`.")


def _show_what_waits(console: Console, app: App, story: Story) -> None:
    console.rule("A day that waits for a person, explained")
    console.print(explanation.of(app, plant.CREWS[1].id, story.no_out).as_text(), "")
    console.rule(f"Requests that wait for {plant.SUPERVISOR.name}")
    for each in app.database.read(requests.matching, requests.is_waiting):
        console.print(f"{each.employee:5} {each.date}  {wording.asked(each)}.  {each.reason}")
    console.rule(f"The leave balances of {PLANNER.name}")
    exports.write(app, "balances", Filter(employees=[PLANNER.id]), text := io.StringIO())
    console.print(text.getvalue())


def _show_pay(console: Console, app: App, span: Span) -> None:
    """A doctor's note and an overtime slip came after the closing."""
    table = Table("Employee", *_PAY.values(), box=None)
    ids = [each.id for each in app.database.read(teams.under, plant.SUPERVISOR.id)]
    for line in payroll.lines(fresh(app), ids, span):
        table.add_row(line.name, *(number(n) if n else "" for n in map(line.figure, _PAY)))
    console.rule(f"The team's pay since the closing, {span.first} to {span.last}")
    console.print(table, "")


def _show_month(console: Console, report: Report) -> None:
    console.rule(report.title)
    console.print(" " * 5 + "".join(f"{day.day % 10:<2}" for day in report.dates), soft_wrap=True)
    for person in report.people:
        line = Text(f"{person.id:5}")
        for cell in person.cells:
            style = f"black on {MARKS[cell.status].fill}" if cell else ""
            line.append(f"{cell.letter if cell else '':2}", style)
        console.print(line.append(f" {person.name}"), soft_wrap=True)
    console.print(f"{LEGEND}\n")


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
