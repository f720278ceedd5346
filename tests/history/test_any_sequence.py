"""Random imports and edits. Some are refused, and those must change nothing."""

import random

import pytest

KINDS = "locations shifts patterns policies employees rosters holidays leaves punches decisions"
START = [
    ("locations", "name,timezone\nKochi,Asia/Kolkata\nLeeds,Europe/London"),
    ("shifts", "name,start,end\nA,06:00,14:00\nC,22:00,06:00"),
    ("patterns", "name,days,start\nP,A A C C off,2026-06-01"),
    ("policies", "name,grace_minutes\nplant,5"),
    ("employees", "id,name,location,joined\na,Al,Kochi,2026-06-01\nb,Bo,Leeds,2026-06-03"),
]


def edit(chance):
    pick = chance.choice
    who, place = pick("aabbc"), pick(["Kochi", "Leeds"])
    first = chance.randint(1, 12)
    day, later = (f"2026-06-{number:02}" for number in (first, first + chance.randint(0, 3)))
    shift, hour = pick(["A", "C"]), pick([6, 9, 13])
    term = pick(
        [
            {"location": place},
            {"shift": pick([shift, "P", ""])},
            {"badge": pick(["7", "8", ""])},
            {"weekend": pick(["Fri", "Tue Wed"])},
            {"policy": pick(["plant", ""])},
            {"exempt": pick(["yes", "no"])},
        ]
    )
    leave = {"employee": who, "from": day, "to": later, "type": pick(["Sick", "Unpaid"])}
    leave["status"] = pick(["approved", "applied", "cancelled"])
    punches = [
        {"employee": who, "time": f"{day} {at:02}:00", "direction": pick([way, ""])}
        for at, way in ((hour, "in"), (hour + 8, "out"))
    ]
    removals = [
        ("holidays", {"date": day}),
        ("leaves", {"id": pick(["L1", "L2"])}),
        ("rosters", {"employee": who, "date": day}),
        ("punches", {"employee": who, "time": f"{day} {hour:02}:00"}),
        ("employees", {"id": who}),
        ("shifts", {"name": shift}),
    ]
    saves = [
        ("locations", {"name": place, "weekend": pick(["Sun", "Fri Sat"]), "from": day}),
        ("locations", {"name": place, "directions": pick(["trust", "ignore"])}),
        ("shifts", {"name": "A", "start": f"{hour:02}:00", "end": f"{hour + 8}:00"}),
        ("patterns", {"name": "P", "days": pick(["A C off", "C C C off"]), "start": day}),
        ("policies", {"name": "plant", "from": day, "paid_break_minutes": hour}),
        ("employees", {"id": "c", "name": "Cy", "location": place, "joined": day}),
        ("employees", {"id": who, "left": day}),
        ("employees", {"id": who, "joined": later, "left": ""}),
        ("employees", {"id": who, "manager": pick("ab"), "department": place}),
        ("employees", {"id": who} | term),
        *[("employees", {"id": who, "from": day} | term)] * 3,
        ("rosters", {"employee": who, "date": day, "to": later, "shift": pick([shift, "off"])}),
        ("holidays", {"date": day, "name": "Fair", "kind": pick(["public", "half", "working"])}),
        ("leaves", leave),
        ("leaves", leave | {"to": day, "half": pick(["first", "second"])}),
        ("leaves", leave | {"id": pick(["L1", "L2"])}),
        ("decisions", {"employee": who, "date": day, "status": pick(["present", "absent"])}),
        *[("punches", *punches)] * 4,
    ]
    is_removal = chance.random() < 0.15
    kind, *rows = pick(removals if is_removal else saves)
    lines = [",".join(map(str, cells)) for cells in (rows[0], *(row.values() for row in rows))]
    return kind, "\n".join(lines), *["--remove"] * is_removal


def state(site):
    site.run("run gap-fill")
    return {what: site.run(f"export {what}") for what in [*KINDS.split(), "attendance"]}


def play(site, chance, steps):
    """Yields after each entry."""
    for _ in range(steps):
        entries = len(site.export("history"))
        if chance.random() < 0.08:
            site.call("employee rename", *chance.sample("abc", 2))
        else:
            kind, text, *options = edit(chance)
            site.call(f"import {kind} --by hr", site.file(text), *options)
        if len(site.export("history")) > entries:
            yield


@pytest.fixture
def site(site):
    site.at("2026-06-16T12:00Z")
    for kind, text in START:
        site.load(kind, text)
    return site


@pytest.mark.parametrize("seed", range(4))
def test_undoing_in_reverse_restores_every_input_and_the_attendance(site, seed):
    states = [state(site)]
    states += (state(site) for _ in play(site, random.Random(seed), 25))
    assert len(states) > 8
    for earlier in reversed(states[:-1]):
        site.run("undo last")
        assert state(site) == earlier


@pytest.mark.parametrize("seed", range(4))
def test_undoing_in_any_order_is_refused_or_can_itself_be_undone(site, seed):
    chance = random.Random(seed)
    list(play(site, chance, 25))
    before, undone = state(site), 0
    for entry in chance.sample(site.export("history", "id"), 8):
        if site.call("undo", entry).exit_code == 0:
            undone += 1
            site.run("run gap-fill")
            assert site.incidents() == []
            site.run("undo", site.export("history", "id")[-1])
        assert state(site) == before
    assert undone


@pytest.mark.parametrize("seed", range(4))
def test_every_export_imports_into_an_empty_site_as_the_same_site(site, seed, migrated):
    list(play(site, random.Random(seed), 45))
    original = state(site)
    migrated.reset()
    assert site.export("history") == []
    for kind in KINDS.split():
        site.load(kind, original[kind].encode())
    assert state(site) == original
