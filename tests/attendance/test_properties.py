"""Seeded histories of arrivals, edits and runs, made by plain SQL."""

import random
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

import pytest

from shared.clock import DAY, HOUR, iso, utc_date
from shared.db import bulk
from shared.db import tables as t
from tests.support.oracle import rebuilt, stored

START = int(datetime(2026, 2, 10, tzinfo=UTC).timestamp())
ZONES = ["Asia/Kolkata", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago"]
PEOPLE, PLACES, SHIFTS = ["a", "b", "c", "d"], ["X", "Y"], ["One", "Two"]


class History:
    def __init__(self, site, seed):
        self.site, self.chance, self.now = site, random.Random(seed), START + 70 * DAY
        site.at(iso(self.now))
        for name in PLACES:
            site.sql(t.locations.insert().values(name=name, timezone=self.pick(ZONES)))
        for name in SHIFTS:
            site.sql(t.shifts.insert().values(name=name, **self.hours()))
        for who in PEOPLE:
            site.sql(t.employees.insert().values(id=who, name=who, joined=date(2026, 2, 20)))
            site.sql(t.assignments.insert().values(employee=who, **self.posting()))
            self.add_punches(who, START, self.chance.choice([3, 40, 150]))

    def pick(self, choices):
        return self.chance.choice(choices)

    def day(self):
        return utc_date(self.chance.randint(START, self.now + 3 * DAY))

    def hours(self):
        start = self.chance.randrange(24)
        return {"start": time(start), "end": time((start + self.chance.randint(6, 12)) % 24)}

    def posting(self):
        return {"location": self.pick(PLACES), "shift": self.pick([None, None, *SHIFTS])}

    def add_punches(self, who, at, count):
        """Often with no rest between them, so that one change can move many."""
        gaps = self.pick([[8], [0.02, 4, 9, 13], [9, 15], [24], [1, 9, 15, 60, 400]])
        ways = self.pick([[None], ["in", "out"], ["out"], ["in", "out", None]])
        sources = self.pick([["badge"], ["badge"], ["remote"], ["badge", "badge", "remote"]])
        rows = []
        for _ in range(count):
            at += int(self.pick(gaps) * HOUR * self.chance.uniform(0.9, 1.1))
            rows.append((who, at, self.pick(ways), self.pick(sources)))
        self.site.write(bulk.insert_missing, t.punches, t.punches.c.keys()[:4], rows)

    def edit(self):
        who, day, sql = self.pick(PEOPLE), self.day(), self.site.sql
        theirs = t.punches.c.employee == who
        times = sorted(at for _, at, *_ in sql(t.punches.select().where(theirs)))
        one = theirs & (t.punches.c.time == self.pick(times or [0]))
        person = t.employees.update().where(t.employees.c.id == who)
        row = (t.attendance.c.employee == who) & (t.attendance.c.date == day)
        match self.chance.randrange(18):
            case 0 | 1 | 2 | 3:
                self.add_punches(who, self.chance.randint(START, self.now), self.pick([1, 1, 6]))
            case 4 | 5 | 6:
                sql(t.punches.delete().where(one))
            case 7 | 8:
                sql(t.punches.update().where(one).values(direction=self.pick(["in", "out", None])))
            case 9:
                span = {"from": day, "to": day + timedelta(self.chance.randrange(5))}
                kind = {"type": "Sick", "status": "applied", "half": self.pick([None, "first"])}
                id_ = str(self.chance.random())
                sql(t.leaves.insert().values(id=id_, employee=who, **span, **kind))
            case 10:
                status = self.pick(["approved", "cancelled"])
                sql(t.leaves.update().where(t.leaves.c.employee == who).values(status=status))
            case 11:
                sql(t.holidays.delete().where(t.holidays.c.date <= day))
                sql(t.holidays.insert().values(date=day, name="H", location=self.pick([None, "X"])))
            case 12:
                status = self.pick(["present", "leave", "clear"])
                sql(t.decisions.insert().values(employee=who, date=day, status=status, by="hr"))
            case 13:
                sql(person.values(joined=day, left=self.pick([None, day + timedelta(30)])))
            case 14:
                mine, since = t.assignments.c.employee == who, t.assignments.c["from"]
                sql(
                    t.assignments.delete().where(
                        mine, (since == day) | self.pick([since.is_(None), since > day])
                    )
                )
                sql(t.assignments.insert().values({"employee": who, "from": day, **self.posting()}))
            case 15:
                sql(t.shifts.update().where(t.shifts.c.name == "One").values(self.hours()))
            case 16:
                changed = {
                    "timezone": self.pick(ZONES),
                    "directions": self.pick(["trust", "ignore"]),
                }
                sql(t.locations.update().where(t.locations.c.name == "X").values(changed))
            case 17:
                sql(
                    self.pick(
                        [t.attendance.delete(), t.attendance.update().values(note="x")]
                    ).where(row)
                )

    def wait(self):
        self.now += self.pick([0, 1, 7, 24, 24, 100]) * HOUR
        self.site.at(iso(self.now))


@pytest.mark.parametrize("seed", range(10))
def test_every_night_ends_in_the_table_that_a_rebuild_gives(site, seed):
    history = History(site, seed)
    for _ in range(10):
        for _ in range(history.pick([1, 1, 3])):
            history.edit()
        if history.chance.random() < 0.2:
            site.run(f"backfill --from {history.day()} --employee {history.pick(PEOPLE)}")
        history.wait()
        site.run("run gap-fill")
        assert stored(site) == rebuilt(site)
    assert "written 0" in site.run("run gap-fill")
    assert site.sql(t.changes.select()) == []
    for who, _, _, joined, left, _ in site.sql(t.employees.select()):
        dates = [day for whose, day, *_ in stored(site) if whose == who]
        assert dates == [joined + timedelta(n) for n in range(len(dates))]
        assert abs((dates or [joined])[-1] - min(left or date.max, utc_date(history.now))).days <= 3


@pytest.mark.parametrize("seed", range(100, 104))
def test_any_cut_into_chunks_gives_the_same_table(site, seed):
    history = History(site, seed)
    for _ in range(12):
        history.edit()
    site.set(DAYKEEPER_CHUNK_DAYS=history.pick([1, 200]))
    cuts = [date(2026, 1, 1), *sorted(history.day() for _ in range(4)), date(2027, 1, 1)]
    pieces = [(first, last - timedelta(1)) for first, last in pairwise(cuts) if first < last]
    history.chance.shuffle(pieces)
    for first, last in pieces:
        site.run(f"backfill --from {first} --to {last}")
    assert stored(site) == rebuilt(site)
    site.set(DAYKEEPER_CHUNK_DAYS=None)
    assert "wrote 0 rows" in site.run("backfill")
