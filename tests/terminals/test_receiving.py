from datetime import date, datetime

import pytest
import sqlalchemy as sa

from shared.core.errors import Refusal
from shared.core.spans import Span
from shared.core.vocabulary import Hold, Via
from shared.db import tables
from shared.history import entries
from shared.history.entries import Actor
from shared.relay import wire
from shared.terminals import held, relays
from tests.support.relays import Relay, line
from tests.support.site import instant

IN, OUT = ("1", "01 09:00", "in"), ("1", "01 18:00", "out")
COUNTED = ["a,2026-06-01T09:00:00+05:30,in,G1", "a,2026-06-01T18:00:00+05:30,out,G1"]


@pytest.fixture
def relay(site):
    site.at("2026-06-10T12:00+05:30")
    site.load("locations", "name,timezone\nKochi,Asia/Kolkata\nLeeds,Europe/London")
    site.load(
        "employees",
        """
        id,name,location,joined,badge
        a,A,Kochi,2025-01-01,1
        b,B,Kochi,2025-01-01,2
        c,C,Leeds,2025-01-01,3
        """,
    )
    site.load("terminals", "serial,location,name\nG1,Kochi,Gate\nL1,Leeds,")
    return Relay(site)


def counted(site):
    return site.export("punches", "employee time direction terminal")


def waiting(site):
    found = site.app.database.read(held.groups)
    return [f"{each.terminal} {each.hold} {each.detail} {each.size}" for each in found]


def answer(site, write, *args):
    def to_the_first(entry):
        return write(entry, held.groups(entry.db)[0], *args)

    entries.record(site.app, Actor("hr", Via.PAGE), held.KIND, to_the_first)


def take_back(site, day):
    span = Span(date(2026, 6, day), date(2026, 6, day))
    actor = Actor("hr", Via.PAGE)
    entries.record(site.app, actor, held.KIND, lambda e: held.take_back(e, "Kochi", "G1", span))


def test_punches_count_once_and_leave_no_entry(site, relay):
    history = site.export("history --employee a")
    reply = relay.push("G1", IN, OUT, IN)
    assert (reply["timezone"], reply["again"]) == ("Asia/Kolkata", [])
    assert [(reply["stamped"],)] == site.sql(sa.select(tables.stamp.c.stamped_at))
    relay.push("G1", IN, ("1", "01 18:00", "in"))
    assert counted(site) == COUNTED
    assert site.export("history --employee a") == history
    site.run("run gap-fill")
    days = site.export("attendance --employee a --from 2026-06-01 --to 2026-06-01", "status")
    assert days == ["present"]
    assert site.export("terminals", "serial state last_contact last_punch held") == [
        "G1,ok,2026-06-10T12:00:00+05:30,2026-06-01T18:00:00+05:30,0",
        "L1,never_seen,,,0",
    ]


def test_both_exports_import_again_unchanged(site, relay):
    relay.push("G1", IN)
    for stranger in ("G2", "L1"):
        relay.push(stranger, OUT)
    before = site.export("history")
    for kind in ("terminals", "punches"):
        site.load(kind, site.run(f"export {kind}"))
    assert site.export("history") == before


def test_an_unknown_terminal_counts_once_approved_and_is_held_again_by_undo(site, relay):
    relay.push("G2", IN, OUT, ("9", "01 09:00"))
    assert (counted(site), waiting(site)) == ([], ["G2 terminal  3"])
    assert "G2,unknown,3" in site.export("terminals", "serial state held")
    site.load("terminals", "serial,location,direction\nG2,kochi,in")
    assert [each[-6:] for each in counted(site)] == [",in,G2"] * 2
    assert waiting(site) == ["G2 badge 9 1"]
    site.run("undo last")
    assert (counted(site), waiting(site)) == ([], ["G2 terminal  3"])


def test_a_token_cannot_punch_for_another_location(site, relay):
    relay.push("G1", ("3", "01 09:00"), ("c", "01 09:00"))
    relay.push("L1", ("3", "01 09:00"))
    assert counted(site) == []
    assert waiting(site) == ["G1 badge 3 1", "G1 badge c 1", "L1 terminal  1"]


def test_an_unknown_badge_counts_when_somebody_is_given_it(site, relay):
    relay.push("G1", ("9", "01 09:00"), ("8", "01 09:00"), ("0", "01 09:00"))
    site.load("employees", "id,badge\nb,9")
    assert (counted(site), waiting(site)) == (["b,2026-06-01T09:00:00+05:30,,G1"], ["G1 badge 8 1"])
    site.sql("UPDATE assignments SET badge = '8' WHERE employee = 'a'")
    relay.deliver()
    assert (len(counted(site)), waiting(site)) == (2, [])


def test_a_badge_goes_by_the_date_and_is_nobodys_after_its_holder_left(site, relay):
    site.load("employees", "id,left\na,2026-06-02")
    relay.push("G1", ("1", "02 22:00"), ("1", "03 06:00"), ("1", "05 09:00"))
    assert waiting(site) == ["G1 badge 1 1"]
    site.load("employees", "id,name,location,joined,badge\nd,D,Kochi,2026-06-05,1")
    assert [each[:12] for each in counted(site)] == ["a,2026-06-02", "a,2026-06-03", "d,2026-06-05"]


def test_a_new_address_is_held_until_it_is_accepted(site, relay):
    relay.push("G1", IN)
    relay.push("G1", IN, OUT, ip="10.0.0.9")
    assert (counted(site), waiting(site)) == (COUNTED[:1], ["G1 address 10.0.0.9 1"])
    assert site.export("terminals", "state")[0] == "new_address"
    answer(site, held.accept_address)
    relay.push("G1", ("2", "02 09:00"), ip="10.0.0.9")
    relay.push("G1", ("2", "02 18:00"))
    assert (len(counted(site)), waiting(site)) == (3, ["G1 address 10.0.0.7 1"])


@pytest.mark.parametrize(
    ("shown", "is_live"),
    [("10 12:11", False), ("2000-01-02 00:03", False), ("2019-03-04 09:00", False),
     ("2097-01-01 09:00", False), ("1901-01-01 09:00", False), ("10 11:49", True)],
)  # fmt: skip
def test_a_wrong_clocks_punch_is_held_and_blocks_no_other(site, relay, shown, is_live):
    relay.push("G1", ("2", "10 11:55"), ("1", shown), ("2", "10 12:05"), is_live=is_live)
    assert [each[0] for each in counted(site)] == ["b", "b"]
    assert waiting(site) == [f"G1 clock {shown[:7] if '-' in shown else '2026-06'} 1"]


def test_a_clock_is_judged_by_when_the_relay_took_the_punch(site, relay):
    relay.push("G1", ("1", "10 11:30"), at=instant("2026-06-10T09:00+05:30"))
    assert site.export("terminals", "clock_error_seconds held")[0] == "9000,1"
    with pytest.raises(Refusal, match="future"):
        answer(site, held.count_moved, datetime.fromisoformat("2026-06-10 14:00"))
    answer(site, held.count_moved, datetime.fromisoformat("2026-06-10 09:00"))
    relay.push("G1", ("1", "10 11:30"))
    assert (counted(site), waiting(site)) == (["a,2026-06-10T09:00:00+05:30,,G1"], [])


def test_the_hour_that_happens_twice(site, relay):
    site.at("2026-10-25T12:00Z")
    times = ("01:10", "01:50", "01:20", "01:30", "02:05")
    Relay(site, "Leeds").push("L1", *(("3", f"2026-10-25 {time}") for time in times))
    shown = [each[13:18] + each[21:24] for each in counted(site)]
    assert shown == ["01:10+01", "01:50+01", "01:20+00", "01:30+00", "02:05+00"]


def test_what_is_taken_back_stays_out_when_it_is_resent(site, relay):
    site.load("punches", "employee,time\nb,2026-06-01 10:00")
    relay.push("G1", IN, OUT, ("1", "02 00:00"))
    before = counted(site)
    take_back(site, 1)
    assert [each[:12] for each in counted(site)] == ["a,2026-06-02", "b,2026-06-01"]
    answer(site, held.discard)
    relay.push("G1", IN, OUT)
    assert (len(counted(site)), waiting(site)) == (2, [])
    site.run("undo last")
    assert site.app.database.read(held.groups)[0].hold is Hold.TAKEN_BACK
    site.run("undo last")
    assert (counted(site), waiting(site)) == (before, [])


def test_undoing_a_log_keeps_what_a_terminal_sent_too(site, relay):
    site.load("punches", "employee,time,direction\na,2026-06-01 09:00,in\nb,2026-06-01 09:00,in")
    relay.push("G1", IN)
    site.run("undo last")
    assert counted(site) == COUNTED[:1]


def test_past_a_limit_the_relay_keeps_the_push_and_others_go_on(site, relay, monkeypatch):
    monkeypatch.setattr(relays, "MOST_HELD", 2)
    monkeypatch.setattr(relays, "MOST_UNKNOWN", 1)
    strangers = [("9", f"0{day} 09:00") for day in (1, 2, 3)]
    assert relay.push("G1", *strangers, IN)["again"] == [0]
    pushes = ({"serial": serial, "lines": [line(*OUT)]} for serial in ("X1", "X2", "G1"))
    assert relay.deliver(*pushes).json["again"] == [1]
    assert (counted(site), waiting(site)) == (COUNTED, ["G1 badge 9 2", "X1 terminal  1"])


def test_bodies_and_rates_have_limits(site, relay, monkeypatch):
    many = {"serial": "G1", "lines": [line(*IN)] * (wire.MOST_PUNCHES + 1)}
    assert relay.deliver(many).status_code == 413
    assert relay.post(b" " * (wire.MOST_BYTES + 1)).status_code == 413
    for body in (b"", b"[]", b"\xff", b'{"at": 1, "pushes": [{"serial": "a b"}]}'):
        assert relay.post(body).status_code == 400
    monkeypatch.setattr(relays, "MOST_REQUESTS", 7)
    assert [relay.deliver().status_code for _ in range(2)] == [200, 429]
    site.at("2026-06-10T12:01+05:30")
    assert (relay.deliver().status_code, counted(site)) == (200, [])


def test_only_a_tokens_hash_is_kept_and_revoking_ends_it(site, relay):
    elsewhere = Relay(site, "leeds")
    assert relay.token.partition(".")[2] not in repr(site.snapshot())
    assert site.http("POST", "/api/relay", b"{}").status_code == 401
    site.run("relay token Kochi --revoke")
    assert (relay.deliver().status_code, elsewhere.deliver().status_code) == (401, 200)
    assert "no relay token" in site.refusal("relay token Kochi --revoke")
    assert "no location 'Goa'" in site.refusal("relay token Goa")


def test_a_push_takes_the_same_few_statements_whatever_it_holds(relay, statements):
    relay.push("G1", IN)
    counts = []
    for lines in ([OUT], [(badge, f"0{day} 10:00") for badge in "12" for day in range(1, 9)]):
        statements.clear()
        relay.push("G1", *lines)
        counts.append(len(statements))
    assert counts[0] == counts[1] <= 22


def incidents(site):
    site.run("run swipe-out")
    return [summary.partition(".")[0] for summary, _ in site.incidents()]


def test_a_silent_terminal_is_an_incident_while_another_works(site, relay):
    site.load("terminals", "serial,location\nG2,Kochi")
    relay.deliver({"serial": "G1"}, {"serial": "G2"})
    site.at("2026-06-10T12:29+05:30")
    relay.push("G2")
    assert incidents(site) == []
    site.at("2026-06-10T12:31+05:30")
    assert incidents(site) == ["The terminal Gate at Kochi has fallen silent"]
    assert site.export("terminals", "state")[:2] == ["silent", "ok"]
    site.at("2026-06-10T14:00+05:30")
    assert incidents(site) == [
        "The relay at Kochi has fallen silent, so no punches come from there"
    ]
    relay.deliver({"serial": "G1"}, {"serial": "G2"})
    assert incidents(site) == []


def test_held_punches_are_an_incident_until_they_are_answered(site, relay):
    relay.push("G1", ("9", "01 09:00"))
    assert incidents(site)[0].startswith("Punches at Kochi are held")
    answer(site, held.discard)
    assert incidents(site) == []


def test_a_file_is_read_by_the_importer_and_kept_to_the_tokens_location(site, relay):
    log = b"User ID,Punch Time\n1,2026-06-01 09:00\n3,2026-06-01 09:00\nc,2026-06-01 09:00\n"
    assert relay.post(log, "?file=a.csv").status_code == 200
    assert relay.post(log + b"1,2026-06-01 18:00\n", "?file=a.csv").status_code == 200
    assert counted(site) == [f"a,2026-06-01T{h}:00:00+05:30,,Kochi folder" for h in ("09", "18")]
    assert waiting(site) == ["Kochi folder badge 3 1", "Kochi folder badge c 1"]


def test_a_file_is_read_as_was_remembered_for_its_header(site, relay):
    site.load(
        "punches",
        "Who,When\nb,01/06/2026 09:00",
        *("--map=employee=Who", "--map=time=When", "--date-order=dmy"),
    )
    assert relay.post(b"Who,When\n1,02/06/2026 09:00\n1,soon\n", "?file=a.csv").status_code == 422
    assert counted(site)[0] == "a,2026-06-02T09:00:00+05:30,,Kochi folder"
    assert "line 3" in site.incidents()[0][0]


def test_a_denied_line_does_not_stop_a_log_that_comes_unattended(site, relay):
    log = "id,time,Event\n{0},2026-06-01 09:00,Granted\n{0},2026-06-01 23:00,Denied\n"
    relay.post(log.format("1").encode(), "?file=a.csv")
    assert len(counted(site)) == 1 and "line 3" in site.incidents()[0][0]
    answer = site.http("POST", "/api/imports/punches", log.format("b").encode())
    assert (answer.status_code, answer.json["added"]) == (207, 1)


def test_a_sheet_brings_its_breaks_and_takes_them_back(site, relay):
    def drop(minutes):
        rows = "".join(f"{badge},2026-06-01,09:00,18:00,{minutes}\n" for badge in "19")
        return relay.post(f"id,date,in,out,break\n{rows}".encode(), "?file=a.csv").status_code

    assert (drop(45), site.export("breaks", "employee minutes")) == (422, ["a,45"])
    assert len(counted(site)) == 2 and "Breaks of unknown badges: 1" in site.incidents()[0][0]
    site.load("employees", "id,badge\nb,9")
    assert (drop(45), site.export("breaks", "employee minutes")) == (200, ["a,45", "b,45"])
    assert (drop(""), site.export("breaks"), site.incidents()) == (200, [], [])


def test_closing_warns_of_held_punches_and_silences_that_bear_on_its_days(site, relay):
    relay.push("G1", ("9", "05 09:00"))
    assert "Warning" not in site.run("close 2026-06-03 --dry-run")
    assert "Kochi that are held, and do not count: 1." in site.run("close 2026-06-05 --dry-run")
    assert "Warning" not in site.run("close 2026-06-05 --dry-run --employee c")
    answer(site, held.discard)
    site.at("2026-06-20T12:00+05:30")
    relay.deliver()
    assert "Warning" not in site.run("close 2026-06-08")
    assert "Gate at Kochi has been silent since 2026-06-10 12:00" in site.run("close 2026-06-10")


def test_a_file_cannot_bring_remote_punches(site, relay):
    log = b"employee,time,source\n1,2026-06-01 09:00,remote\n2,2026-06-01 09:00,badge\n"
    assert relay.post(log, "?file=a.csv").status_code == 422
    assert counted(site) == [] and "remote punches" in site.incidents()[0][0]


def test_a_refused_file_is_shown_with_its_cause_until_it_loads(site, relay):
    answer = relay.post(b"%PDF-1.4", "?file=june.csv")
    assert (answer.status_code, answer.json) == (422, {})
    [(summary, _)] = site.incidents()
    assert "june.csv" in summary and "is a PDF" in summary
    relay.post(b"employee,time\n1,2026-06-01 09:00\n", "?file=june.csv")
    assert site.incidents() == []
