"""Whatever the order of input, new rules, closings and undos, everything is paid once."""

import random
from collections import Counter, defaultdict
from datetime import date, timedelta
from functools import partial

import pytest
import sqlalchemy as sa

from shared.attendance import days
from shared.attendance.healing import versions
from shared.attendance.rules import pay
from shared.attendance.rules.figures import FIGURES, is_minutes
from shared.core.spans import ALWAYS, Span
from shared.db import tables
from shared.db.closed import last_closed_days
from shared.pay import arrears
from tests.support import oracle
from tests.support.people import new_rules, office

PEOPLE = {"E1": 31, "E2": 25}  # with the day on which each one's month ends
DAYS = list(Span(date(2026, 6, 22), date(2026, 7, 12)).dates())
POLICY = "name,from,late_marks_per_half_day,daily_overtime_minutes,weekly_overtime_minutes"


class Story:
    def __init__(self, site, seed, monkeypatch):
        self.site, self.dice, self.step = site, random.Random(seed), 0
        self.monkeypatch, self.files = monkeypatch, {}
        # By a closed day's first version: what new rules made of it, and so left unpaid.
        self.exempt, self.ever_closed = defaultdict(Counter), set()
        self.unknown = set()  # where new rules alone made a day wait, or no longer wait
        site.at("2026-07-15T12:00+05:30")
        office(site, *PEOPLE, shift="Day")
        site.sql(tables.employees.update().values(joined=DAYS[0]))
        site.load("pay_groups", "name,period\nPlant,month to 25")
        site.load("employees", "id,pay_group\nE2,Plant")
        site.load("policies", f"{POLICY}\ndefault,,2,540,1800")
        self.work([(who, day) for who in PEOPLE for day in DAYS if self.dice.random() < 0.8])

    def go_on(self):
        self.step += 1
        deeds = [self.punch, self.leave, self.decide, self.decide, self.policy, self.holiday]
        deeds += [self.employment, self.edit, self.settings, self.rules, self.rules, self.night]
        deeds += [self.close, self.close, self.close, self.close, self.reopen, self.undo, self.undo]
        self.dice.choice(deeds)(self.dice.choice(list(PEOPLE)), self.dice.choice(DAYS))
        self.ever_closed.update(self.closed_days().values())
        for id_ in self.site.export("closings", "id"):
            file = self.site.run(f"export payroll --closing {id_}")
            assert self.files.setdefault(id_, file) == file

    def work(self, worked):
        rows = []
        for who, day in worked:
            source = self.dice.choice(["badge", "badge", "remote"])
            rows.append((who, f"{day} {self.dice.choice(['08:55', '09:30'])}", "in", source))
            rows.append((who, f"{day} {self.dice.choice(['17:00', '18:50'])}", "out", source))
        self.site.load_rows("punches", "employee,time,direction,source", rows)

    def punch(self, who, day):
        self.work([(who, day)])

    def leave(self, who, day):
        kind, status = self.dice.choice(["Sick", "LOP"]), self.dice.choice(["approved", "applied"])
        row = f"{who}-{self.step % 3},{who},{day},{day + timedelta(1)},{kind},{status}"
        self.site.load("leaves", f"id,employee,from,to,type,status\n{row}")

    def decide(self, who, day):
        status = self.dice.choice(["present", "absent", "half day", "clear"])
        row = f"{who},{day},{status},hr@example.com,step {self.step}"
        # One for a day after they left is refused.
        self.site.call("import decisions", self.site.file(f"employee,date,status,by,reason\n{row}"))

    def policy(self, _, day):
        row = f"default,{day},{self.dice.choice([1, 3])},{self.dice.choice([480, 'shift'])},1500"
        self.site.load("policies", f"{POLICY}\n{row}")

    def edit(self, *_):
        self.site.load("shifts", f"name,start,end\nDay,09:{self.dice.choice(['00', '25'])},18:00")

    def holiday(self, _, day):
        self.site.load("holidays", f"date,name\n{day},Feast")

    def employment(self, who, day):
        file = self.site.file(f"id,left\n{who},{self.dice.choice([day, '2026-12-31'])}")
        self.site.call("import employees", file)

    def night(self, *_):
        self.site.run("run gap-fill")

    def settings(self, *_):
        self.change(lambda: self.site.set(DAYKEEPER_LONG_DAY_MINUTES=self.dice.choice([570, 720])))

    def rules(self, *_):
        self.change(lambda: new_rules(self.monkeypatch, self.dice.choice([-20, 15])))

    def change(self, make):
        """No night comes after it, so the next input and the new rules arrive together."""
        self.night()
        before = self.rebuilt()
        make()
        after, closed = self.rebuilt(), self.closed_days()
        for day, key in closed.items():
            old, new = before.get(day, {}), after.get(day, {})
            if old.get("waits") != new.get("waits"):
                self.unknown.add(key)
            self.exempt[key].update(old)
            self.exempt[key].subtract(new)
        self.unknown |= self.ever_closed - set(closed.values())  # They are thawed just now.

    def close(self, who, _):
        last = self.through().get(who, DAYS[0])
        whose = self.dice.choice(["", "", f"--employee {who}", "--group Plant", "--group default"])
        self.site.run(f"close {min(last + timedelta(self.dice.randint(1, 9)), DAYS[-1])} {whose}")

    def reopen(self, _, day):
        self.site.run(f"reopen {day} --unpaid {self.dice.choice(['', '--group Plant'])}")

    def undo(self, *_):
        moves = self.site.sql(sa.select(sa.func.max(tables.closing_moves.c.entry)))[0][0]
        if moves and self.dice.random() < 0.6:
            self.site.run(f"undo {moves} --unpaid")
        elif self.site.export("history", "kind")[-1] in ("leaves", "decisions", "holidays"):
            self.site.run("undo last")

    def through(self):
        return self.site.app.database.read(last_closed_days, PEOPLE)

    def closed_days(self):
        known = self.site.app.database.read(versions.load, ALWAYS.of_each(PEOPLE))
        return {
            (who, day): (who, day, known[who][day][0].id if day in known[who] else None)
            for who, last in self.through().items()
            for day in DAYS
            if day <= last
        }

    def rebuilt(self):
        """From one plain reading of the inputs, as if nothing had ever been closed."""
        rows, found = oracle.rows(self.site), {}
        policies = oracle.policies(self.site)
        for who, ends in PEOPLE.items():
            policy_on, ends_on = partial(policies.named, None), dict.fromkeys(rows[who], ends).get
            for day, figures in pay.reckon(rows[who], policy_on, ends_on).items():
                found[who, day] = figures | {"waits": rows[who][day].approval == "pending"}
        return found


def paid_by_day(site):
    """What was frozen, what was settled, what is due, and what open days pay."""
    fresh, found = days.fresh(site.app), defaultdict(Counter)

    def read(db):
        through = last_closed_days(db, PEOPLE)
        for who, theirs in versions.load(db, ALWAYS.of_each(PEOPLE)).items():
            for day, (first, *_) in theirs.items():
                found[who, day].update(first.worth.pay if first.cause == "frozen" else {})
        for each in arrears.adjustments(db, fresh, PEOPLE, ALWAYS):
            for part in each.parts:
                found[each.employee, each.day].update(part.figures)
        for who, theirs in fresh.pay(db, {who: Span.after(through.get(who)) for who in PEOPLE}):
            for day, worth in theirs.items():
                found[who, day].update(worth.pay)

    site.app.database.read(read)
    return found


def told(site, *exports):
    """Each person's figures in these payroll files, with their arrears."""
    found = Counter()
    for row in (row for each in exports for row in site.export(f"payroll {each}")):
        for name in FIGURES:
            found[row["employee"], name] += float(row[name]) + float(row[f"arrears_{name}"])
    return {key: value for key, value in found.items() if value}


@pytest.mark.parametrize("seed", range(8))
def test_the_closings_with_their_arrears_add_up_to_a_rebuild(site, seed, monkeypatch):
    story = Story(site, seed, monkeypatch)
    for _ in range(25):
        story.go_on()
    paid, closed, truth = paid_by_day(site), story.closed_days(), story.rebuilt()
    for day in ((who, each) for who in PEOPLE for each in DAYS):
        key, now = closed.get(day), truth.get(day)
        if key not in story.unknown and not (now and now["waits"]):
            for name in FIGURES:
                owed = max(0, now.get(name, 0) + story.exempt[key][name]) if now else 0
                assert paid[day][name] == (owed if is_minutes(name) else min(owed, 1)), (day, name)

    sums = Counter()
    for (who, _), figures in paid.items():
        sums.update({(who, name): value for name, value in figures.items() if name in FIGURES})
    sums = {key: value for key, value in sums.items() if value}
    cut = story.dice.choice(DAYS)
    assert told(site, f"--to {cut}", f"--from {cut + timedelta(1)}") == sums
    site.run("close 2026-07-13")
    rows = site.export("closings")
    files = [f"--closing {row['id']}" for row in rows if row["state"] != "reopened"]
    assert told(site, *files, "--from 2026-07-14") == sums
