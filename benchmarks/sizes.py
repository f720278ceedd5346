"""One site's month-end through every entrance: by its size, its age and its database's distance."""

import random
from collections.abc import Iterator, Sequence

from benchmarks import console
from benchmarks.rig import ENGINES, HR, NOW, POSTGRESQL, Installation, installation, side_by_side
from shared.core.clock import DAY, HOUR, days, iso, utc_date

Costs = Iterator[tuple[str, object]]

_AUGUST = "--from 2026-08-01 --to 2026-08-31"
_SETTINGS = {
    "policies": [
        (
            "name",
            "late_marks_per_half_day",
            "weekly_overtime_minutes",
            "approve_overtime",
            "rest_day_work",
        ),
        ("default", 3, 2700, "", ""),
        ("Plant", 3, 2400, "yes", "time off"),
    ],
    "pay_groups": [("name", "period"), ("Plant", "month to 25")],
    "layouts": [
        ("name", "header", "value"),
        ("Bureau", "No", "employee"),
        ("Bureau", "Days", "paid_days + arrears_paid_days"),
    ],
    "allowances": [
        ("type", "from", "days", "accrual"),
        ("Annual", "2022-01-01", 60, "yearly"),
        ("Sick", "2022-01-01", 12, "monthly"),
    ],
    "terminals": [("serial", "location"), ("G1", "Pune")],
}
_COMMANDS = (
    "import overtime overtime.csv",
    "run gap-fill",
    f"export attendance {_AUGUST}",
    f"export summary {_AUGUST}",
    f"export payroll {_AUGUST}",
    f"export pay {_AUGUST}",
    "export arrears",
    "export balances",
    "report 2026-08 --output r.html",
    "report 2026-08 --output r.xlsx",
    "report 2026-08 --output r.pdf --manager E002",
    "close 2026-08 --group Plant",
    "reopen 2026-08 --group Plant --unpaid",
    "undo last",
    "export payroll --closing last --layout Bureau",
    "suggest shifts",
    "explain E005 2026-09-10",
    "import employees teams.csv",
    "employee erase E007 --yes",
)


def sizes() -> None:
    wanted = [("SQLite", 50), ("SQLite", 500), *((engine, 5000) for engine in ENGINES)]
    side_by_side({f"{size:,}, {engine}": dict(_month_end(engine, size)) for engine, size in wanted})


def _month_end(engine: str, people: int) -> Costs:
    with installation(engine) as site:
        yield from _fill(site, people, 90)
        with console.serving(site):
            yield from console.reading()
            yield from console.writing()
        yield from _late_input(site, people)
        yield from ((f"`{each}`", site.run(each)) for each in _COMMANDS)
        yield from _long_requests(site)


def history() -> None:
    side_by_side({f"{n:,} days, {e}": dict(_aged(e, n)) for e in ENGINES for n in (90, 1461)})


def _aged(engine: str, length: int, people: int = 500) -> Costs:
    with installation(engine) as site:
        yield from _fill(site, people, length)
        yield from _late_input(site, people)
        for each in ("run gap-fill", f"export payroll {_AUGUST}", "export balances"):
            yield f"`{each}`", site.run(each)
        yield from _long_requests(site)


def largest_site() -> None:
    side_by_side({engine: dict(_largest(engine)) for engine in ENGINES})


def _largest(engine: str, people: int = 5000) -> Costs:
    with installation(engine) as site:
        yield from _load(site, people, 1461)
        with console.serving(site):
            hr = console.Visitor(HR)
            # Half of the people for a year is about the most that a page closes or reopens.
            first = "month-end?group=default&through=2023-09-30"
            yield "Month end, with nothing closed", console.once(hr.page("month-end"))
            yield "Closing a year on its page", console.once(hr.button(first, "Close through"))
            reopen = hr.button("month-end?group=default", "Reopen", since="2022-01-01")
            yield "Reopening it", console.once(reopen)
            yield "Undoing that", console.once(hr.button("my-changes", "Undo"))
        yield from _close_july(site)
        with console.serving(site):
            yield from console.reading()
            yield from console.writing()
            yield from console.downloading()
        yield from _late_input(site, people)
        yield "`run gap-fill`", site.run("run gap-fill")
        yield from _long_requests(site)
        yield "The most memory of any request", console.peak_memory()


def balances(people: int = 10_000) -> None:
    side_by_side({f"{n:,}, {e}": dict(_balances(e, n)) for e in ENGINES for n in (100, people)})


def _balances(engine: str, people: int) -> Costs:
    """With a year of history."""
    with installation(engine) as site:
        log = site.staff(people, 365)
        for kind in ("policies", "pay_groups", "allowances"):
            site.load(kind, _SETTINGS[kind])
        site.run("import employees", site.write("teams", _teams(people)))
        site.run("import punches", log)
        for each in ("backfill", "run gap-fill"):
            site.run(each)
        site.analyze()
        with console.serving(site):
            page = console.Visitor("e005@example.com").page("people/E005/time-away")
            yield "An employee's balances", min(console.once(page) for _ in range(15))
        for each in (f"export attendance {_AUGUST}", "export balances"):
            yield f"`{each}`", min(site.run(each) for _ in range(3))


def distance() -> None:
    if POSTGRESQL:
        with installation("PostgreSQL") as site:
            list(_fill(site, 500, 90))
            with site.at_a_distance(), console.serving(site):
                side_by_side({"5 ms a round trip": dict([*console.reading(), *console.writing()])})


def _fill(site: Installation, people: int, length: int) -> Costs:
    """The morning after a night's gap-fill, with July closed."""
    yield from _load(site, people, length)
    yield from _close_july(site)


def _load(site: Installation, people: int, length: int) -> Costs:
    log = site.staff(people, length)
    for kind, rows in _SETTINGS.items():
        site.load(kind, rows)
    site.run("import employees", site.write("teams", _teams(people)))
    site.write("applications", _applications(people * 10, people // 2))
    yield "`import punches`", site.run("import punches", log)
    for each in ("import applications applications.csv", "backfill"):
        site.analyze()
        yield f"`{each}`", site.run(each)
    site.analyze()


def _close_july(site: Installation) -> Costs:
    for each in ("close 2026-07", "run follow-ups"):
        yield f"`{each}`", site.run(each)
    for hours_ago in (60, 36, 12, 0):  # So that every forgotten timer has had its reminder.
        site.now = NOW - hours_ago * HOUR
        site.run("run swipe-out")
    site.analyze()


def _late_input(site: Installation, people: int) -> Costs:
    """A day passes, in which everybody punches and one in ten has a closed day corrected."""
    ids = [f"E{number + 1:03}" for number in range(people)]
    site.now += DAY
    punches = [(who, iso(site.now - hours * HOUR)) for who in ids for hours in (12, 4)]
    site.load("punches", [("employee", "time"), *punches])
    site.write("overtime", [("employee", "date", "minutes"), *((w, "2026-08-14", 60) for w in ids)])
    late = [(who, "2026-07-14", "half day", HR) for who in ids[::10]]
    yield (
        "`import decisions`",
        site.load("decisions", [("employee", "date", "status", "by"), *late]),
    )


def _long_requests(site: Installation) -> Costs:
    """The last two leave all history to be healed."""
    with console.serving(site):
        hr = console.Visitor(HR)
        yield (
            "Closing a month on its page",
            console.once(hr.button("month-end?group=default", "Close through")),
        )
        site.load("shifts", [("name", "start", "end"), ("Evening", "14:00", "22:00")])
        yield "Month end after a new shift", console.once(hr.page("month-end"))
        site.sql("UPDATE attendance_progress SET rules = 'earlier'")
        yield "The queue after an upgrade", console.once(hr.page("queue"))


def _teams(people: int) -> Iterator[Sequence[object]]:
    """Of twenty. Every second person is paid by the plant's policy and calendar."""
    yield "id", "badge", "manager", "policy", "pay_group"
    for number in range(1, people + 1):
        leader, plant = (number - 2) // 21 * 21 + 2, "Plant" * (number % 2)
        manager = f"E{1 if number == leader else leader:03}" if number > 1 else ""
        yield f"E{number:03}", number, manager, plant, plant


def _applications(count: int, owners: int) -> Iterator[Sequence[object]]:
    chance, zones = random.Random(count), ("Asia/Kolkata", "Europe/London", "America/Denver")
    yield "id", "owner", "company", "role", "applied", "timezone"
    for number in range(count):
        owner, applied = number % owners, utc_date(NOW) - days(chance.randrange(35))
        yield number, f"o{owner}@example.com", f"Firm {number}", "Chef", applied, zones[owner % 3]
