import pytest

from tests.support.people import office

HEADER = "employee,from,to,type,status,half"


@pytest.fixture(autouse=True)
def people(site):
    site.at("2026-06-30T12:00+05:30")
    office(site, "a")


def load(site, *rows, options=()):
    """Each row is like `Sick approved first`, for 2 June."""
    cells = [[*row.split(), ""][:3] for row in rows]
    lines = [",".join(["a", "2026-06-02", "2026-06-02", *each]) for each in cells]
    return site.load("leaves", "\n".join([HEADER, *lines]), *options)


def stored(site):
    return sorted(
        " ".join(row.split(",")).strip() for row in site.export("leaves", "type status half")
    )


def days(site):
    site.run("run gap-fill")
    return site.export("attendance --from 2026-06-16 --to 2026-06-18", "leave_days")


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        (["Sick applied"], ["Sick approved"], ["Sick approved"]),
        (["Sick approved"], ["sick cancelled"], ["sick cancelled"]),
        (["Sick approved"], ["Casual approved"], ["Casual approved"]),
        (["Sick approved"], ["Casual rejected"], ["Casual rejected", "Sick approved"]),
        (["A approved first"], ["A approved second"], ["A approved first", "A approved second"]),
        (["A approved second"], ["B approved first"], ["A approved second", "B approved first"]),
        (["A approved yes"], ["B approved yes"], ["A approved either", "B approved either"]),
        (["A approved yes"], ["A approved second"], ["A approved second"]),
        (["A rejected", "A applied"], ["A approved"], ["A approved", "A rejected"]),
        (["A rejected", "B approved"], ["C approved"], ["A rejected", "C approved"]),
        (["A approved"], ["B approved", "A approved"], ["A approved", "B approved"]),
    ],
)
def test_a_row_without_an_id_finds_the_leave_that_it_is_about(site, earlier, later, expected):
    load(site, *earlier)
    load(site, *later)
    assert stored(site) == expected
    assert "0 added, 0 changed" in load(site, *later)


def test_ids_are_those_that_an_earlier_release_made_up(site):
    load(site, "B approved second", "A approved first")
    assert site.export("leaves", "id type") == ["a/2026-06-02,A", "a/2026-06-02/second,B"]


def test_a_long_list_finds_both_halves_of_a_day_too(site, monkeypatch):
    monkeypatch.setattr("shared.leave.leaves._MANY", 1)
    load(site, "A approved first", "B approved second")
    load(site, "B cancelled second")
    assert stored(site) == ["A approved first", "B cancelled second"]


def test_remove_takes_what_the_row_names_and_undo_brings_it_back(site):
    load(site, "A approved first", "B approved second")
    load(site, "B approved", options=["--remove"])
    assert stored(site) == ["A approved first"]
    site.run("undo last")
    site.load("leaves", "employee,from\na,2026-06-02\na,2026-06-03", "--remove")
    assert stored(site) == []


@pytest.mark.parametrize(
    ("columns", "cells", "expected"),
    [
        ("From Session,To Session", "Session 2,Session 1", "0.5 1 0.5"),
        ("From Session,To Session,Days", "Session 1,Session 2,3", "1 1 1"),
        ("Start Half,End Half", "Half Day,Full Day", "0.5 1 1"),
        ("Half Day,Half Day Date", "1,2026-06-17", "1 0.5 1"),
        ("Half Day,Half Day Date", "0,2026-06-17", "1 1 1"),
        ("Half Day,Half Day Date", "Second half,2026-06-16", "0.5 1 1"),
        ("Half Day,Half Day Date,Total Leave Days", "1,2026-06-16,2.5", "0.5 1 1"),
        ("half", "first", "0.5 0.5 0.5"),
        ("Half Day,Days", "yes,1.5", "0.5 0.5 0.5"),
        ("Half Day,Days", "yes,2.5", "1 1 0.5"),
        ("No. of Days", "2.5", "1 1 0.5"),
    ],
)
def test_half_days_however_a_file_says_so_and_through_an_export(site, columns, cells, expected):
    file = f"employee,from,to,type,status,{columns}\na,2026-06-16,2026-06-18,A,Granted,{cells}"
    site.load("leaves", file)
    assert days(site) == expected.split()
    assert "0 added, 0 changed" in site.load("leaves", site.run("export leaves"))


@pytest.mark.parametrize(
    ("columns", "cells", "half"),
    [
        ("Days", "0.5", "either"),
        ("Duration", "Half Day", "either"),
        ("Days", "1", ""),
        ("Hours", "4:00", "either"),
        ("Hours", "7.5", ""),
        ("From Session,To Session", "Session 2,Session 2", "second"),
        ("From Session,To Session", "Session 1,Session 2", ""),
        ("Session,Days", "Forenoon,0.5", "first"),
    ],
)
def test_half_of_a_single_day(site, columns, cells, half):
    file = f"employee,from,to,type,status,{columns}\na,2026-06-16,2026-06-16,A,approved,{cells}"
    site.load("leaves", file)
    assert site.export("leaves", "half") == [half]


@pytest.mark.parametrize(
    ("columns", "cells", "cause"),
    [
        ("Days", "0.25", "whole and half days"),
        ("Duration", "4", "--ignore"),
        ("From Session,To Session", "Session 2,Session 1", "before it begins"),
    ],
)
def test_what_cannot_be_a_days_leave_is_refused(site, columns, cells, cause):
    file = f"employee,from,to,type,status,{columns}\na,2026-06-16,2026-06-16,A,approved,{cells}"
    assert cause in site.refusal("import leaves", site.file(file))


@pytest.mark.parametrize(
    ("column", "cell", "stops"),
    [
        ("Portion", "Half day", True),
        ("Charged", "0.5", True),
        ("Is it half", "yes", True),
        ("Balance days", "0.5", False),
        ("Applied on", "2026-06-01", False),
        ("Paid", "yes", False),
    ],
)
def test_an_unread_column_that_could_say_half_stops_the_import(site, column, cell, stops):
    file = f"employee,from,to,type,status,{column}\na,2026-06-16,2026-06-16,A,approved,{cell}"
    result = site.call("import leaves", site.file(file))
    assert (result.exit_code == 1, "--ignore" in result.output) == (stops, stops)


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("16 09:00", "16 13:00", "0.5 0 0"),
        ("16 09:00", "16 17:00", "1 0 0"),
        ("16 13:00", "18 12:00", "0.5 1 0.5"),
        ("16 12:00", "18 12:00", "1 1 1"),
        ("16 00:00", "18 23:59", "1 1 1"),
    ],
)
def test_times_of_day_beside_the_dates_give_halves(site, first, last, expected):
    site.load("leaves", f"{HEADER}\na,2026-06-{first},2026-06-{last},A,approved,")
    assert days(site) == expected.split()


def test_a_list_of_single_days_whose_type_says_half(site):
    file = (
        "Employee_No,leave_date,Type,status\na,2026-06-16,Half Day,Filed\na,2026-06-17,Sick,Filed"
    )
    site.load("leaves", file)
    assert days(site) == ["0.5", "1", "0"]


def test_leave_type_is_preferred_to_type(site):
    file = "employee,from,to,Type,Leave type,status\na,2026-06-02,2026-06-02,Paid,Sick,To Approve"
    site.load("leaves", file)
    assert stored(site) == ["Sick applied"]


def test_a_change_of_halves_by_plain_sql_is_healed(site):
    site.load("leaves", f"{HEADER}\na,2026-06-16,2026-06-18,A,approved,")
    assert days(site) == ["1", "1", "1"]
    site.sql("UPDATE leaves SET from_half = 'second'")
    assert days(site) == ["0.5", "1", "1"]


def test_a_name_that_only_one_person_has_will_do_for_an_id(site):
    people = [("b", "Asha Rao"), ("c", "Ravi Nair"), ("d", "Ravi Nair")]
    site.load_rows(
        "employees", "joined,location,id,name", [("2026-06-01", "Kochi", *p) for p in people]
    )
    sheet = "Employee Name,From,To,Type,Status\n{},2026-06-02,2026-06-02,Sick,approved"
    site.load("leaves", sheet.format('"Rao, Asha"'))
    assert site.export("leaves", "id employee") == ["b/2026-06-02,b"]
    assert "is c and d" in site.refusal("import leaves", site.file(sheet.format("Ravi Nair")))
    assert "no employee" in site.refusal("import leaves", site.file(sheet.format("Asha")))
    site.load("leaves", sheet.format("Asha Rao"), "--remove")
    assert stored(site) == []


def test_an_id_beside_a_name_is_the_one_that_counts(site):
    sheet = "Employee Name,Emp No,From,To,Type,Status\nX,a,2026-06-02,2026-06-02,Sick,taken"
    site.load("leaves", sheet)
    site.load("leaves", "id,Employee Name,Status\na/2026-06-02,X,cancelled")
    assert site.export("leaves", "employee status") == ["a,cancelled"]


def test_a_name_will_do_for_a_new_leave_that_has_an_id_of_its_own(site):
    site.load("employees", "joined,location,id,name\n2026-06-01,Kochi,b,Asha Rao")
    header = "Leave ID,Employee Name,Leave Date,Type,Status"
    site.load("leaves", f"{header}\nL1,Asha Rao,2026-06-02,Sick,approved")
    assert site.export("leaves", "id employee") == ["L1,b"]


@pytest.mark.parametrize(
    ("columns", "cells", "expected"),
    [
        ("Leave requested (h.)", "1.5", ",1.5"),
        ("Leave requested (h.)", "4", "either,"),
        ("Hours,Days", "2,0.25", ",2"),
        ("Start Time,End Time", "09:00,10:00", ",1"),
    ],
)
def test_leave_of_two_hours_or_less_keeps_its_hours(site, columns, cells, expected):
    header = f"Name,Start date,Finish date,Type,Status,{columns}"
    site.load("leaves", f"{header}\nName a,2026-06-16,2026-06-16,A,approved,{cells}")
    assert site.export("leaves", "half hours") == [expected]
    assert days(site)[0] == ("0.5" if expected == "either," else "0")
    assert "0 added, 0 changed" in site.load("leaves", site.run("export leaves"))


@pytest.mark.parametrize(
    ("column", "cell", "worked", "expected"),
    [
        ("days", 2.5, 16, "0.5,auto 1,auto 1,auto"),
        ("days", 2.5, 17, "1,auto 0.5,auto 1,auto"),
        ("days", 2.5, 18, "1,auto 1,auto 0.5,auto"),
        ("days", 2.5, 15, "1,auto 1,auto 0.5,pending"),
        ("hours", 18, 16, "0.5,auto 1,auto 1,auto"),
        ("hours", 18, 15, "1,auto 1,auto 1,auto"),  # three days of six hours
    ],
)
def test_a_half_that_no_column_places_is_the_day_that_was_worked(
    site, column, cell, worked, expected
):
    site.load("punches", f"employee,date,in,out\na,2026-06-{worked},09:00,12:30")
    site.load("leaves", f"{HEADER},{column}\na,2026-06-16,2026-06-18,Annual,approved,,{cell}")
    found = site.export("attendance --from 2026-06-16 --to 2026-06-18", "leave_days approval")
    assert found == expected.split()


def test_a_half_is_not_lost_on_a_day_off(site):
    site.load("leaves", f"{HEADER},days\na,2026-06-17,2026-06-21,Annual,approved,,2.5")
    assert site.export("leaves", "to_half half_date") == [",2026-06-19"]


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        ("02-04", "03-05", "03-05"),
        ("02-04", "08-10", "02-04 08-10"),  # Nothing says that it is the same one.
        ("02-04", "03-05:Sick", "02-04 03-05"),
        ("01-01 08-09 29-29", "01-01 15-16 29-29", "01-01 15-16 29-29"),  # a newer copy
        ("01-01 08-09", "08-09 15-16", "01-01 08-09 15-16"),  # The list has a later start.
        ("01-01 08-09", "01-01 15-16:Sick", "01-01 08-09 15-16"),
    ],
)
def test_leave_that_moves_in_a_file_without_ids_counts_once(site, earlier, later, expected):
    def stands():
        return " ".join(f"{row[8:10]}-{row[-2:]}" for row in site.export("leaves", "from to"))

    for spans in (earlier, later):
        rows = [
            f"a,2026-06-{s[:2]},2026-06-{s[3:5]},{s[6:] or 'Annual'},approved,"
            for s in spans.split()
        ]
        said = site.load("leaves", "\n".join([HEADER, *rows]))
    assert stands() == expected
    assert ("has moved" in said) == (not set(earlier.split()) <= set(expected.split()))
    site.run("undo last")
    assert stands() == earlier


@pytest.mark.parametrize(
    ("status", "later", "is_told"),
    [
        ("approved", "2026-07-20,2026-07-22,Annual", True),
        ("applied", "2026-06-22,2026-06-24,Annual", True),
        ("utilised", "2026-07-20,2026-07-22,Annual", False),
        ("approved", "2026-07-20,2026-07-21,Annual", False),
        ("approved", "2026-07-20,2026-07-22,Sick", False),
        ("approved", "2026-09-07,2026-09-09,Annual", False),
    ],
)
def test_leave_that_only_may_have_moved_is_kept_and_pointed_out(site, status, later, is_told):
    booked, file = "a,2026-07-06,2026-07-08,Annual", f"{HEADER}\na,{later},approved,"
    site.load("leaves", f"{HEADER}\n{booked},{status},")
    said = site.load("leaves", file)
    assert ("may have moved" in said, len(site.export("leaves"))) == (is_told, 2)
    site.load("leaves", f"{file}\n{booked},cancelled,")
    assert sorted(site.export("leaves", "status")) == ["approved", "cancelled"]


def test_leave_that_a_newer_copy_has_dropped_is_pointed_out(site):
    rows = [f"a,2026-07-{day},2026-07-{day + 1},Annual,approved," for day in (13, 20, 27)]
    site.load("leaves", "\n".join([HEADER, *rows]))
    said = site.load("leaves", "\n".join([HEADER, *rows[::2]]))
    assert "20 Jul" in said and "no longer in this file" in said


def test_past_leave_that_has_moved_is_settled_by_punches_unless_there_are_none(site):
    file = f"{HEADER}\na,2026-06-{{}},2026-06-{{}},Annual,approved,"
    site.load("leaves", file.format(16, 17))
    site.load("leaves", file.format(23, 24))
    site.load("punches", "employee,date,in,out\na,2026-06-16,09:00,18:00")
    found = site.export("attendance --from 2026-06-16 --to 2026-06-17", "approval")
    assert found == ["pending", "auto"]
    site.load("employees", "id,from,exempt\na,2026-06-01,true")
    assert "may have moved" in site.load("leaves", file.format(10, 11))
    unpaid = file.replace("Annual", "Unpaid")
    site.load("leaves", unpaid.format("02", "03"))
    assert "may have moved" in site.refusal("import leaves", site.file(unpaid.format(25, 26)))
