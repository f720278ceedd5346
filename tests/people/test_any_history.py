"""Whatever is done to people and schedules can be undone, and exported."""

import random
from datetime import date, timedelta

import pytest

from shared.db import rows, tables

KINDS = ("locations", "shifts", "patterns", "employees", "rosters", "holidays")
TABLES = (*KINDS, "weekends", "assignments", "past_employments")


def edits(chance, count):
    def day():
        return str(date(2026, 3, 1) + timedelta(chance.randrange(0, 40, 3)))

    def some(*options):
        return lambda: chance.choice(options)

    def since():
        return chance.choice(["", day(), day()])

    who, place = some("E1", "E2", "E3"), some("Pune", "Goa")
    terms = {
        "location": place,
        "shift": some("", "A", "B", "Crew"),
        "badge": some("", "1", "2", "3"),
        "weekend": some("", "Tue", "none"),
        "exempt": some("true", "false"),
        "manager": some("", "E1", "E2"),
    }
    for _ in range(count):
        named = dict(chance.sample(list(terms.items()), chance.randint(1, 3)))
        kind, columns = chance.choice([
            *[("employees", {"id": who, "from": since, **named})] * 4,
            ("employees", {"id": who, "left": since}),
            ("employees", {"id": who, "left": day}),
            ("employees", {"id": who, "joined": day, **named}),
            ("employees", {"id": who, "joined": day, "left": since}),
            ("employees --remove", {"id": who, "from": day}),
            ("locations", {"name": place, "weekend": some("Sun", "Fri Sat"), "from": since}),
            ("patterns", {"name": some("Crew"), "days": some("A B off", "B off"), "start": day}),
            ("rosters", {"employee": who, "date": day, "shift": some("A", "off"), "to": since}),
            ("rosters --remove", {"employee": who, "date": day, "to": since}),
            ("holidays", {"date": day, "name": some("Fair"), "kind": some("", "half", "working")}),
        ])  # fmt: skip
        lines = [",".join(make() for make in columns.values()) for _ in range(chance.randint(1, 2))]
        yield kind, "\n".join([",".join(columns), *lines])


def inputs(site):
    every = [tables.metadata.tables[name] for name in TABLES]
    found = {
        t.name: site.sql(t.select().with_only_columns(*t.c[rows.column_names(t)])) for t in every
    }
    return {name: sorted(each, key=repr) for name, each in found.items()}


def attendance(site):
    site.run("run gap-fill")
    return site.export("attendance")


@pytest.mark.parametrize("seed", range(3))
def test_it_undoes_exactly_and_its_exports_make_the_same_site(site, seed):
    site.at("2026-03-25T12:00+05:30")
    states = [inputs(site)]
    start = [
        ("locations", "name,timezone\nPune,Asia/Kolkata\nGoa,Asia/Dubai"),
        ("shifts", "name,start,end\nA,06:00,14:00\nB,22:00,06:00"),
        ("patterns", "name,days,start\nCrew,A off,2026-03-02"),
        ("employees", "id,name,location,joined,from\nE1,A,Pune,2026-03-01,\n"
         "E2,B,Goa,2026-03-01,2026-03-10\nE3,C,Goa,2026-03-07,"),
    ]  # fmt: skip
    for kind, content in [*start, *edits(random.Random(seed), 40)]:
        result = site.call(f"import {kind}", site.file(content))
        if (now := inputs(site)) != states[-1]:
            assert result.exit_code == 0
            states.append(now)
            assert site.call(f"import {kind}", site.file(content)).exit_code == 0
            assert inputs(site) == now, content
    assert len(states) > 15
    days, files = attendance(site), {kind: site.run(f"export {kind}") for kind in KINDS}

    for kind, content in files.items():
        assert "0 added, 0 changed" in site.load(kind, content)
    assert inputs(site) == states.pop()
    while states:
        site.run("undo last")
        assert inputs(site) == states.pop()
    assert not attendance(site)

    for kind, content in files.items():
        site.load(kind, content)
    assert attendance(site) == days
