"""Payroll beside the attendance export, and what a late correction costs."""

from benchmarks.rig import ENGINES, Installation, installation, median, report

AUGUST = "--from 2026-08-01 --to 2026-08-31"
POLICIES = [
    ("name", "late_marks_per_half_day", "daily_overtime_minutes", "weekly_overtime_minutes"),
    ("default", 3, 540, 2700),
    ("Plant", 3, "shift", 2880),
]


def payroll(size: int = 10_000) -> None:
    for engine in ENGINES:
        with installation(engine) as site:
            _company(site, size, 60)
            site.run("close 2026-07")
            floor = _seconds(site, f"export attendance {AUGUST}")
            for state in ("open", "closed"):
                ours = _seconds(site, f"export payroll {AUGUST}")
                beside = f"{ours / floor:.2f}x the attendance export's {floor:.2f} s"
                report(f"Payroll, {size:,} people, {state}, {engine}", f"{ours:.2f} s", beside)
                if state == "open":
                    report(f"Closing that month, {engine}", site.run("close 2026-08"))


def arrears(size: int = 1000, days: int = 730) -> None:
    for engine in ENGINES:
        short, long = (_after_corrections(engine, size, each) for each in (80, days))
        for work, seconds in long.items():
            beside = f"{seconds / short[work]:.2f}x the {short[work]:.2f} s with one month"
            title = f"{work}, {size:,} people, {days} days of history, {engine}"
            report(title, f"{seconds:.2f} s", beside)


def _after_corrections(engine: str, size: int, days: int) -> dict[str, float]:
    with installation(engine) as site:
        ids = _company(site, size, days)
        site.run("close 2026-07")
        site.analyze()
        commands = {
            "Adjustments after 50 corrections": "export adjustments",
            "Payroll with their arrears": f"export payroll {AUGUST}",
            "Closing with their arrears": "close 2026-08",
        }
        found = {}
        for day, (work, command) in enumerate(commands.items(), 14):
            late = [(who, f"2026-07-{day}", "half day", "hr@example.com") for who in ids[:50]]
            site.load("decisions", [("employee", "date", "status", "by"), *late])
            found[work] = site.run(command).seconds
        return found


def _company(site: Installation, size: int, days: int) -> list[str]:
    """Half of them have a policy of their own."""
    site.load("punches", site.staff(size, days))
    ids = [f"E{number:03}" for number in range(1, size + 1)]
    site.load("policies", POLICIES)
    site.load(
        "employees", [("id", "policy", "from"), *((who, "Plant", "2026-07-01") for who in ids[::2])]
    )
    site.run("backfill")
    site.analyze()
    return ids


def _seconds(site: Installation, command: str) -> float:
    return median(lambda: site.run(command).seconds, 3)
