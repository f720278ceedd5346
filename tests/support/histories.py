"""Seeded histories of arrivals and edits, made by plain SQL."""

import random
from datetime import UTC, date, datetime, time, timedelta

import sqlalchemy as sa

from shared.core.clock import DAY, HOUR, iso, midnight, utc_date
from shared.db import bulk, rows
from shared.db import tables as t
from shared.people import staff

START = int(datetime(2026, 2, 10, tzinfo=UTC).timestamp())
ZONES = ["Asia/Kolkata", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago"]
PEOPLE, PLACES, SHIFTS = ["a", "b", "c", "d"], ["X", "Y"], ["One", "Two", "Night"]
WEEKENDS = ["Sun", "Fri Sat", "Sat Sun"]


class History:
    def __init__(self, site, seed):
        self.site, self.chance, self.now = site, random.Random(seed), START + 90 * DAY
        self.sql, self.edits = site.sql, [*EDITS, *UNDATED]
        site.at(iso(self.now))
        for name in PLACES:
            self.add(t.locations, name=name, timezone=self.pick(ZONES))
        for name in SHIFTS[:2]:
            self.add(t.shifts, name=name, **self.hours())
        self.add(t.shifts, name="Night", start=time(22), end=time(6))
        self.add(t.patterns, name="Turns", **self.pattern())
        for who in PEOPLE:
            self.hire(who)

    def pick(self, choices):
        return self.chance.choice(choices)

    def day(self):
        return utc_date(self.chance.randint(START, self.now + 3 * DAY))

    def add(self, table, **values):
        self.sql(table.insert().values(values))

    def hours(self):
        start = self.chance.randrange(24)
        return {"start": time(start), "end": time((start + self.chance.randint(6, 12)) % 24)}

    def pattern(self):
        return {"days": " ".join(self.chance.choices([*SHIFTS, "off"], k=5)), "start": self.day()}

    def terms(self):
        return {
            "location": self.pick(PLACES),
            "shift": self.pick([None, "Turns", *SHIFTS]),
            "weekend": self.pick([None, None, "", *WEEKENDS]),
            "policy": self.pick([None, "", "strict"]),
            "exempt": self.pick([None, None, False, True]),
        }

    def hire(self, who):
        self.add(t.employees, id=who, name=who, joined=date(2026, 2, 20))
        self.add(t.assignments, employee=who, **self.terms())
        self.add_punches(who, START, self.pick([3, 40, 180]))

    def add_punches(self, who, at, count):
        """Often with no rest or no directions, so that one change can move many."""
        gaps = self.pick([[8], [8, 16], [0.02, 4, 9, 13], [12], [24], [1, 9, 15, 60, 400]])
        ways = self.pick([[None], [None], ["in", "out"], ["out"], ["in", "out", None]])
        sources = self.pick([["badge"], ["badge"], ["remote"], ["badge", "badge", "remote"]])
        new = []
        for number in range(count):
            gap = gaps[number % 2] if len(gaps) == 2 else self.pick(gaps)
            at += int(gap * HOUR * self.chance.uniform(0.95, 1.05))
            new.append((who, at, self.pick(ways), self.pick(sources)))
        self.site.write(bulk.insert_missing, t.punches, t.punches.c.keys()[:4], new)

    def wait(self):
        self.now += self.pick([0, 1, 7, 24, 24, 100]) * HOUR
        self.site.at(iso(self.now))

    def edit(self):
        self.pick(self.edits)(self, self.pick(PEOPLE), self.day())


def add_punches(h, who, day):
    h.add_punches(who, h.chance.randint(START, h.now), h.pick([1, 1, 6]))


def add_punches_to_come(h, who, day):
    h.add_punches(who, h.now - 20 * HOUR, 4)


def work_nights(h, who, day):
    """A fortnight by the roster, with no directions, a few swapped for days and a punch lost."""
    h.sql(t.rosters.delete().where(t.rosters.c.employee == who))
    h.add(t.rosters, employee=who, date=day, shift="Night", to=day + timedelta(13))
    zone = h.site.app.database.read(staff.load, [who]).employees[who].terms_on(day).location.zone
    starts = (
        midnight(day + timedelta(n), zone) + h.pick([22, 22, 22, 6]) * HOUR for n in range(14)
    )
    times = [
        start + hours * HOUR + h.chance.randint(-900, 900) for start in starts for hours in (0, 8)
    ]
    theirs = t.punches.c.employee == who, t.punches.c.time.between(times[0] - DAY, times[-1] + DAY)
    h.sql(t.punches.delete().where(*theirs))
    kept = [(who, at, "badge") for at in set(h.chance.sample(times, len(times) - 1))]
    h.site.write(bulk.insert_missing, t.punches, ["employee", "time", "source"], kept)


def change_a_punch(h, who, day):
    theirs = t.punches.c.employee == who
    times = sorted(h.sql(sa.select(t.punches.c.time).where(theirs)))
    turned = t.punches.update().values(direction=h.pick(["in", "out", None]))
    one = t.punches.c.time == h.pick(times or [(0,)])[0]
    h.sql(h.pick([turned, t.punches.delete()]).where(theirs, one))


def apply_for_leave(h, who, day):
    span = {"from": day, "to": day + timedelta(h.chance.randrange(5))}
    kind = {"type": h.pick(["Sick", "Unpaid"]), "half": h.pick([None, "first"])}
    h.add(t.leaves, id=str(h.chance.random()), employee=who, status="applied", **span, **kind)


def answer_leave(h, who, day):
    answered = t.leaves.update().values(status=h.pick(["approved", "cancelled"]))
    h.sql(h.pick([answered, answered, t.leaves.delete()]).where(t.leaves.c.employee == who))


def move_a_holiday(h, who, day):
    h.sql(t.holidays.delete().where(t.holidays.c.date <= day))
    h.add(t.holidays, date=day, name="H", location=h.pick([None, "X"]))


def change_holidays_kind(h, who, day):
    h.sql(t.holidays.update().values(kind=h.pick(["public", "optional", "half", "working"])))


def decide(h, who, day):
    h.add(t.decisions, employee=who, date=day, status=h.pick(["present", "leave", "clear"]), by="")


def move_employment(h, who, day):
    h.sql(t.past_employments.delete().where(t.past_employments.c.employee == who))
    employed = {"joined": day, "left": h.pick([None, day + timedelta(30)])}
    h.sql(t.employees.update().where(t.employees.c.id == who).values(employed))
    if h.chance.random() < 0.5:
        left = day - timedelta(h.pick([2, 25]))
        h.add(t.past_employments, employee=who, joined=left - timedelta(20), left=left)


def delete_and_hire_again(h, who, day):
    def delete(db):
        with rows.unlocked(db, t.decisions):
            for table in (t.punches, t.leaves, t.decisions):
                db.execute(table.delete().where(table.c.employee == who))
        db.execute(t.employees.delete().where(t.employees.c.id == who))

    h.site.write(delete)
    h.site.run("run gap-fill")
    h.hire(who)


def hire_or_delete_a_visitor(h, who, day):
    if h.sql(t.employees.select().where(t.employees.c.id == "visitor")):
        h.sql(t.employees.delete().where(t.employees.c.id == "visitor"))
    else:
        h.add(t.employees, id="visitor", name="V", joined=date(2026, 2, 20))
        h.add(t.assignments, employee="visitor", **h.terms())


def reassign(h, who, day):
    mine, since = t.assignments.c.employee == who, t.assignments.c["from"]
    h.sql(
        t.assignments.delete().where(mine, (since == day) | h.pick([since.is_(None), since > day]))
    )
    h.add(t.assignments, employee=who, **{"from": day}, **h.terms())


def change_a_term(h, who, day):
    term = dict([h.pick(list(h.terms().items()))])
    h.sql(t.assignments.update().where(t.assignments.c.employee == who).values(term))


def swap_shifts(h, who, day):
    h.sql(t.rosters.delete().where(t.rosters.c.date.between(day - timedelta(9), day)))
    for each, shift in zip(
        h.chance.sample(PEOPLE, 2), ["Night", "One", "off"][h.pick([0, 1]) :], strict=False
    ):
        h.add(
            t.rosters, employee=each, date=day, shift=shift, to=h.pick([None, day + timedelta(6)])
        )


def change_the_pattern(h, who, day):
    h.sql(t.patterns.update().values(h.pattern()))


def change_a_shift(h, who, day):
    h.sql(t.shifts.update().where(t.shifts.c.name == "One").values(h.hours()))


def change_a_location(h, who, day):
    changed = {"timezone": h.pick(ZONES), "directions": h.pick(["trust", "ignore"])}
    h.sql(t.locations.update().where(t.locations.c.name == "X").values(changed))


def change_a_weekend(h, who, day):
    h.sql(t.weekends.delete().where(t.weekends.c["from"] >= day))
    h.add(t.weekends, location=h.pick(PLACES), weekend=h.pick(WEEKENDS), **{"from": day})


def change_a_policy(h, who, day):
    name = h.pick(["default", "strict"])
    h.sql(t.policies.delete().where(t.policies.c.name == name, t.policies.c["from"] >= day))
    breaks = {"break_minutes": h.pick([20, 60]), "break_after_minutes": 300}
    overtime = {"daily_overtime_minutes": "400", "approve_overtime": h.pick([False, True])}
    h.add(t.policies, name=name, **{"from": day}, **breaks, **overtime)


def tamper(h, who, day):
    """With open days only: a closed one is whatever the table says."""
    closed = h.sql(sa.select(sa.func.max(t.closings.c.kept_through)))
    if closed and closed[0][0] and day <= closed[0][0]:
        return
    row = (t.attendance.c.employee == who) & (t.attendance.c.date == day)
    h.sql(h.pick([t.attendance.delete(), t.attendance.update().values(note="x")]).where(row))
    if not h.sql(t.attendance.select().where(row)) and h.chance.random() < 0.7:
        words = {"status": "present", "approval": "auto", "source": "system", "location": "X"}
        h.add(t.attendance, employee=who, date=day, leave_days=0, remote=False, **words)


EDITS = [
    *[add_punches, change_a_punch] * 4,
    *[work_nights, swap_shifts, tamper, move_employment] * 2,
    *(add_punches_to_come, apply_for_leave, answer_leave, move_a_holiday, change_holidays_kind),
    *(decide, delete_and_hire_again, hire_or_delete_a_visitor, reassign, change_a_term),
    *(change_a_weekend, change_a_policy),
]
UNDATED = [change_the_pattern, change_a_shift, change_a_location]  # They move no closed day.
