"""One day put to the pure rules, with no database. It is Tuesday 2 June 2026, in UTC."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from shared.attendance.rules import pay
from shared.attendance.rules.day import Circumstances, Decision, days_of
from shared.attendance.rules.reading import Punch
from shared.attendance.rules.rows import row_of
from shared.core.settings import AttendanceRules
from shared.core.spans import Span, Timeline
from shared.core.vocabulary import Direction, Half, HolidayKind, LeaveStatus, Status
from shared.leave.rules import Booking, by_day
from shared.people.employee import Employee, Terms
from shared.people.policies import Policies, Policy
from shared.schedules.schedule import Holiday, Location, Shift, Weekend

DAY, RULES, UTC = date(2026, 6, 2), AttendanceRules(), ZoneInfo("UTC")


def at(text):
    """`18:00`, or `+06:00` on the next date."""
    day = DAY + timedelta(text.count("+"))
    return int(datetime.combine(day, time.fromisoformat(text.lstrip("+")), UTC).timestamp())


def leave(type_="Casual", status="approved", half=None, first=DAY, last=DAY, **more):
    return Booking(first, last, type_, LeaveStatus(status), half and Half(half), **more)


def decision(status="present", saw=None, **more):
    times = {n: time.fromisoformat(more.pop(n)) for n in ("first_in", "last_out") if n in more}
    return Decision(Status(status), saw=saw and Status(saw), **times, **more)


def person(shift="09:00-17:00", off=False, holiday=None, exempt=False, others=()):
    runs = [each for each in (shift, *others) if each]
    shifts = tuple(Shift(each, *map(time.fromisoformat, each.split("-"))) for each in runs)
    holidays = [(DAY, Holiday("Fair", HolidayKind(holiday)))] if holiday else []
    weekend = Weekend.parse("Tue" if off else "none")
    place = Location("Kochi", UTC, weekend, True, shifts, (), holidays)
    terms = [Terms(None, place, shift, exempt=exempt)]
    return Employee("a", "Asha", None, Span(date(2026, 1, 1), date.max), terms)


def day(
    punches="", *, leaves=(), decided=None, policy=None, overtime=None, now="+++12:00", **terms
):
    """Punches are like `09:00 in, 17:00 out timer`."""
    listed = [each.split() for each in punches.split(",") if each]
    log = [Punch(at(when), Direction(way), bool(timer)) for when, way, *timer in listed]
    known = Circumstances(
        {"a": by_day(leaves, Span(DAY, DAY))},
        {"a": {DAY: decided} if decided else {}},
        Policies({"default": Timeline([(None, Policy(**policy))])} if policy else {}),
        overtime={("a", DAY): overtime},
    )
    (found,) = days_of(person(**terms), Span(DAY, DAY), log, known, RULES, at(now))
    return found


def row(*args, **options):
    return row_of("a", day(*args, **options), RULES)


def paid(*args, **options):
    found = day(*args, **options)
    return pay.reckon({DAY: row_of("a", found, RULES)}, lambda _: found.policy)[DAY]


def told(row_, names="status worked_minutes doubt"):
    return " ".join(str(getattr(row_, name)) for name in names.split())
