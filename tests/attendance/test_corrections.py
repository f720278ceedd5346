from datetime import date, time

import pytest

from shared.attendance import days, requests
from shared.core.errors import Refusal
from shared.core.spans import ALWAYS
from shared.core.vocabulary import RequestState, Via
from shared.history.entries import Actor, record
from shared.history.undo import take_back
from tests.support.people import office, punch

DAY = date(2026, 6, 2)


@pytest.fixture(autouse=True)
def people(site):
    site.at("2026-06-08T12:00+05:30")
    office(site, "a", "m", shift="Day")
    site.load("employees", "id,manager\na,m")
    punch(site, "a", "02 09:00 in")


def do(site, who, write):
    return record(site.app, Actor(f"{who}@example.com", Via.PAGE), requests.KIND, write)


def ask(site, day=DAY, reason="Forgot", **times):
    times = times or {"last_out": time(18)}
    return do(
        site, "a", lambda entry: requests.ask(entry, requests.Request("a", day, reason, **times))
    )


def answer(site, who, state):
    def write(entry):
        latest = requests.of(entry.db, "a", ALWAYS)[-1]
        request = requests.waiting(entry.db, "a", latest.id)
        if state is RequestState.APPROVED:
            requests.approve(entry, request, days.load(entry.db, entry.app, [request[:2]]))
        else:
            requests.close(entry, request, state)

    return do(site, who, write)


def approve(site, who="m"):
    return answer(site, who, RequestState.APPROVED)


def states(site):
    return [each.state for each in site.app.database.read(requests.of, "a", ALWAYS)]


def test_asking_again_replaces_the_request_and_the_same_again_changes_nothing(site):
    ask(site)
    assert ask(site).id is None
    ask(site, last_out=time(19))
    assert states(site) == ["withdrawn", "waiting"]
    site.run("undo last")
    assert states(site) == ["waiting"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"reason": " \n"}, "say what happened"),
        ({"reason": "x" * 501}, "over 500"),
        ({"day": date(2026, 6, 9)}, "has not come yet"),
        ({"day": date(2026, 5, 9)}, "was not employed"),
        (
            {"day": date(2026, 6, 8), "first_in": time(9), "last_out": time(18)},
            "18:00 has not come",
        ),
        ({"first_in": time(8)}, "when you left"),
        ({"first_in": time(9), "last_out": time(6)}, "too long for one day"),
        ({"last_out": time(6)}, "too long for one day"),
    ],
)
def test_a_request_that_cannot_be_right_is_refused(site, options, cause):
    with pytest.raises(Refusal, match=cause):
        ask(site, **options)
    assert states(site) == []


def test_nobody_answers_their_own_request(site, sign_in):
    ask(site)
    with pytest.raises(Refusal, match="own"):
        approve(site, "A")
    site.set(DAYKEEPER_HR_ADDRESSES="a@example.com")
    address = f"/console/people/a/requests/{site.export('requests', 'id')[0]}"
    assert "own day" in sign_in("a@example.com").post(address, approves="false")
    assert states(site) == ["waiting"]


def test_an_answered_request_cannot_be_withdrawn_and_is_exported_with_its_answer(site):
    ask(site)
    approve(site)
    with pytest.raises(Refusal, match="already approved by m@"):
        answer(site, "a", RequestState.WITHDRAWN)
    assert site.export("corrections", "last_out state by") == ["18:00,approved,m@example.com"]


@pytest.mark.parametrize("status", ["clear", "absent"])
def test_a_request_is_approved_only_while_its_decision_stands(site, status):
    ask(site)
    approve(site)
    site.load("decisions", f"employee,date,status,by\na,{DAY},{status},hr")
    assert states(site) == ["overruled"]
    site.run("undo last")
    assert states(site) == ["approved"]


def test_an_undo_does_not_leave_two_waiting_for_one_day(site):
    ask(site)
    rejection = answer(site, "m", RequestState.REJECTED)
    ask(site, last_out=time(17))
    with pytest.raises(Refusal, match="A newer request waits"):
        take_back(site.app, Actor("m@example.com", Via.PAGE), rejection.id)
    assert states(site) == ["rejected", "waiting"]


def test_approved_work_on_a_day_off_leaves_it_a_day_off(site):
    saturday = date(2026, 6, 6)
    ask(site, saturday, first_in=time(10), last_out=time(13))
    approve(site)
    site.run("run gap-fill")
    assert "weekend,180,approved" in site.export("attendance", "status worked_minutes approval")


def test_requests_follow_a_rename_and_go_with_an_erased_person(site):
    ask(site)
    site.run("employee rename a b")
    assert site.export("corrections", "employee") == ["b"]
    site.run("employee erase b --yes")
    assert "Forgot" not in repr(site.snapshot())
