import pytest
from msgspec.structs import replace

from shared.attendance import explain, wording
from shared.attendance.explain import Worked
from shared.attendance.review import answers
from shared.attendance.review.answers import Settled
from shared.attendance.rules.day import Decision
from shared.attendance.rules.reading import PunchAccount
from shared.attendance.rules.rows import row_of
from shared.core.clock import DAY, days
from shared.core.vocabulary import Doubt, Status
from tests.support.days import RULES, at, day, leave, person

AFTERNOON_OFF = {"leaves": [leave(half="second")]}


def outcomes(found, rival=(), settled=()):
    """What each answer would make of the day."""
    worked = Worked(person(), found, row_of("a", found, RULES), [], None, RULES, at("+++12:00"))
    assert explain.why_pending(worked)
    guess = answers.guessed(worked, settled)
    for answer in answers.to(worked, PunchAccount(found.work, [], list(rival)), guess):
        said = answer.decision(worked) | {"status": Status(answer.status)}
        decision = Decision(**{n: said[n] for n in Decision.__struct_fields__ if n in said})
        yield wording.counts_as(row_of("a", replace(found, decision=decision), RULES))


@pytest.mark.parametrize(
    ("punches", "terms", "expected"),
    [
        ("", {}, "absent | present, 8 h 00 min | Unspecified leave"),
        ("09:10 in", {}, "present, 7 h 50 min | present | absent"),
        ("17:10 out", {}, "present, 8 h 10 min | present | absent"),
        ("09:00 in", {"shift": None}, "present | present | absent"),
        ("09:00 in", {"off": True}, "a day off, with 8 h 00 min at work | a day off"),
        ("09:00 in", AFTERNOON_OFF, "present, with half a day of Casual leave, 4 h 00 min"),
        (
            "09:00 in, 12:00 out",
            {},
            "present, 3 h 00 min, half paid | present, 3 h 00 min | absent",
        ),
        ("09:00 in, 09:30 out", {}, "absent | present, 0 h 30 min, half paid"),
        ("09:00 in, 22:00 out", {}, "present, 13 h 00 min | present, 8 h 00 min"),
        ("", {"leaves": [leave(status="applied")]}, "Casual leave | absent"),
        ("09:00 in, 17:00 out", {"leaves": [leave()]}, "present, 8 h 00 min | Casual leave"),
    ],
)
def test_the_likeliest_answer_comes_first(punches, terms, expected):
    assert " | ".join(outcomes(day(punches, **terms))).startswith(expected)


@pytest.mark.parametrize(
    ("punch", "others", "hours"),
    [
        ("08:00 in", "07:50 16:58, 08:10 17:01, 08:05 21:00", ", 9 h 00 min"),
        ("17:00 out", "08:01 17:05, 07:58 16:40", ", 9 h 00 min"),
        ("14:00 in", "06:00 14:00, 06:00 14:00, 14:05 22:00, 13:55 22:00", ", 8 h 00 min"),
        ("22:00 in", "22:00 +06:00, 21:50 +06:01", ", 8 h 00 min"),
        ("08:00 in", "08:00 17:00", ""),
    ],
)
def test_without_a_shift_a_missing_time_is_that_of_days_like_it(punch, others, hours):
    found = day(punch, shift=None)
    assert next(outcomes(found, settled=days_before(found, others))) == f"present{hours}"


def test_a_habit_of_staying_late_is_no_reason_to_guess_overtime():
    found = day("09:00 in")
    late = days_before(found, "09:00 19:00, 09:00 19:00")
    assert next(outcomes(found, settled=late)) == "present, 8 h 00 min"


def days_before(found, times):
    return [
        Settled(found.date - days(back), *(at(end) - back * DAY for end in each.split()))
        for back, each in enumerate(times.split(", "), 1)
    ]


def test_the_other_reading_is_an_answer_to_an_unsure_day():
    found = day("09:00 in, 17:00 out")
    found.hours.doubt = Doubt.UNSURE
    other = day("10:00 in, 17:00 out").work
    assert list(outcomes(found, [other])) == ["present, 8 h 00 min", "present, 7 h 00 min"]
    assert list(outcomes(found)) == ["present, 8 h 00 min", "absent"]


def test_every_doubt_has_its_words():
    assert wording.DOUBTS.keys() == set(Doubt)
