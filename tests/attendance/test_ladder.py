import pytest

from tests.support.people import office, punch

COLUMNS = "status worked_minutes leave_days approval"


@pytest.fixture
def day(site):
    site.at("2026-06-30T12:00+05:30")
    office(site, "a")

    def read(number, columns=COLUMNS):
        site.run("run gap-fill")
        (row,) = site.export(f"attendance --from 2026-06-{number} --to 2026-06-{number}", columns)
        return row

    return read


def leave(site, *rows):
    site.load("leaves", "\n".join(["employee,from,to,type,status,half", *rows]))


def decide(site, day, status, minutes=""):
    header = "employee,date,status,worked_minutes,by,reason"
    site.load("decisions", f"{header}\na,2026-06-{day},{status},{minutes},hr@example.com,Asked")


def test_a_weekend_beats_a_holiday_which_beats_leave(site, day):
    site.load("holidays", "date,name\n2026-06-05,Eid\n2026-06-06,Fair")
    leave(site, "a,2026-06-04,2026-06-08,Annual,approved,")
    assert [day(n, "status leave_days note") for n in ("04", "05", "06", "08", "09")] == [
        "leave,1,Annual",
        "holiday,0,Eid",
        "weekend,0,",
        "leave,1,Annual",
        "absent,0,",
    ]


@pytest.mark.parametrize(
    ("status", "row"),
    [
        ("applied", "leave,0,1,pending"),
        ("approved", "leave,0,1,auto"),
        ("utilised", "leave,0,1,auto"),
        ("rejected", "absent,0,0,pending"),
        ("cancelled", "absent,0,0,pending"),
    ],
)
def test_leave_counts_by_its_status(site, day, status, row):
    leave(site, f"a,2026-06-02,2026-06-02,Sick,{status},")
    assert day("02") == row


def test_a_whole_day_of_leave_takes_only_the_working_half_of_a_half_holiday(site, day):
    site.load("holidays", "date,name,kind\n2026-06-01,Eve,half\n2026-06-02,Eve,half")
    halves = (
        "a,2026-06-02,2026-06-02,LWP,approved,first",
        "a,2026-06-02,2026-06-02,SL,approved,second",
    )
    leave(site, "a,2026-06-01,2026-06-01,Annual,approved,", *halves)
    assert day("01") == day("02") == "leave,0,0.5,auto"
    paid = site.export("pay --to 2026-06-02")
    assert [(row["paid_days"], row["leave: Annual"]) for row in paid] == [
        ("1", "0.5"),
        ("0.5", "0"),
    ]


def test_half_a_day_of_leave_goes_on_to_the_punches(site, day):
    leave(site, "a,2026-06-01,2026-06-03,Casual,approved,first")
    punch(site, "a", "01 14:00 in", "01 18:00 out", "02 14:00 in", "02 15:59 out")
    assert day("01") == "present,240,0.5,auto"
    assert day("02") == "present,119,0.5,pending"
    assert day("03") == "absent,0,0.5,pending"


def test_both_halves_make_a_full_day_and_keep_their_types(site, day):
    first, second = "a,2026-06-02,2026-06-02,Casual", "a,2026-06-02,2026-06-02,Sick"
    leave(site, f"{first},approved,first", f"{second},applied,second")
    assert day("02", f"{COLUMNS} note") == "leave,0,1,pending,Casual / Sick"
    leave(site, f"{second},approved,second")
    assert day("02") == "leave,0,1,auto"
    (month,) = site.export("summary")
    assert (month["leave: Casual"], month["leave: Sick"]) == ("0.5", "0.5")


def test_work_on_a_day_off_is_recorded_and_doubted_like_any_other(site, day):
    punch(site, "a", "06 10:00 in", "06 11:00 out", "07 10:00 in")
    assert day("06") == "weekend,60,0,auto"
    assert day("07") == "weekend,,0,pending"


def test_the_latest_decision_wins_and_clear_hands_the_day_back(site, day):
    punch(site, "a", "02 08:00 in", "02 21:30 out")
    decide(site, "02", "present")
    assert day("02", f"{COLUMNS} source note") == "present,810,0,approved,person,Asked"
    decide(site, "02", "leave", 0)
    assert day("02") == "leave,0,1,approved"
    decide(site, "02", "clear")
    assert day("02", f"{COLUMNS} source") == "present,810,0,pending,system"


def test_an_old_file_does_not_bring_a_cleared_decision_back(site, day):
    for status in ("present", "clear", "present"):
        decide(site, "02", status)
    assert day("02") == "absent,0,0,pending"


def test_nth_weekdays_and_a_dated_move_set_the_weekend(site, day):
    site.load("locations", "name,timezone,weekend\nMadurai,Asia/Kolkata,Sun Sat2 Sat4")
    site.load("employees", "id,location,from\na,Madurai,2026-06-10")
    statuses = [day(n, "status") for n in ("06", "13", "20", "27", "28")]
    assert statuses == ["weekend", "weekend", "absent", "weekend", "weekend"]


def test_rows_run_from_joining_or_the_epoch_to_leaving_or_today(site):
    site.at("2026-06-03T23:00Z")
    site.load("locations", "name,timezone\nEast,Pacific/Auckland\nWest,America/Denver")
    site.load(
        "employees",
        """
        id,name,location,joined,left
        east,A,East,2026-06-03,
        future,B,East,2026-07-01,
        old,C,West,2010-01-01,2019-01-01
        west,D,West,2026-06-03,9999-12-31
        """,
    )
    site.run("run gap-fill")
    assert site.export("attendance", "employee date status") == [
        "east,2026-06-03,absent",
        "east,2026-06-04,open",
        "old,2019-01-01,absent",
        "west,2026-06-03,open",
    ]


def test_a_day_is_open_until_its_assigned_night_has_ended(site):
    office(site, "a", shift="Night")
    for now, status in (("02T05:59", "open,"), ("02T06:00", "absent,0")):
        site.at(f"2026-06-{now}+05:30")
        site.run("run gap-fill")
        assert site.export("attendance", "status worked_minutes")[0] == status


def test_unfinished_work_is_open_for_fourteen_hours(site):
    office(site, "a")
    punch(site, "a", "01 09:00 in")
    for now, status in (("01T22:59", "open,"), ("01T23:00", "incomplete,")):
        site.at(f"2026-06-{now}+05:30")
        site.run("run gap-fill")
        assert site.export("attendance", "status worked_minutes") == [status]


def test_absence_lowers_the_average_but_weekends_and_unknown_hours_do_not(site):
    site.at("2026-06-07T12:00+05:30")
    office(site, "a")
    punch(site, "a", "01 09:00 in", "01 17:00 out", "02 09:00 in", "06 09:00 in", "06 10:00 out")
    punch(site, "a", "03 09:00 in", "03 16:00 out", "04 09:00 in", "04 20:00 out", source="remote")
    site.run("run gap-fill")
    columns = "month days present incomplete absent weekend approved_remote_days average_minutes"
    assert site.export("summary", columns) == ["2026-06,7,3,1,1,2,1,390"]
    view = "SELECT employee, approved_remote_days, approved_share, average_minutes"
    assert site.sql(f"{view} FROM attendance_summary") == [("a", 1, 0.5714, 390)]
