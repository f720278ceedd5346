"""Punches from a row for each day, or for each run of a timer."""

import pytest

from tests.support.people import office


@pytest.fixture(autouse=True)
def staff(site):
    office(site, "a")


def punches(site):
    shown = site.export("punches", "time direction")
    return " ".join(f"{row[8:10]}/{row[11:16]}{row.partition(',')[2]}" for row in shown)


DAY, NIGHT = "15/09:00in 15/17:30out", "15/22:00in 16/06:00out"
SPLIT = "15/08:00in 15/12:00out 15/13:00in 15/17:00out"
SHEETS = {
    "one pair": ("Employee #,Date,Log In,Log Out\na,06/15/2026,9:00,5:30 PM", DAY),
    "a night": ("employee,date,in,out\na,2026-06-15,22:00,6:00", NIGHT),
    "whole timestamps": ("employee,Check In,Check Out\na,2026-06-15 22:00,2026-06-16 06:00", NIGHT),
    "numbered pairs": ("id,date,In 1,Out 1,In 2,Out 2\na,2026-06-15,8:00,12:00,13:00,17:00", SPLIT),
    "a break after the day": (
        "id,date,Time In,Time Out,Lunch Start,Lunch End\na,2026-06-15,8:00,17:00,12:00,13:00",
        SPLIT,
    ),
    "two header rows": (
        "Daily\nID,Date,Morning,,Afternoon,\n,,In,Out,In,Out\na,2026-06-15,8:00,12:00,13:00,17:00",
        SPLIT,
    ),
    "dates and times under one heading": (
        "ID,In,,Out,\n,Date,Time,Date,Time\na,2026-06-15,22:00,2026-06-16,06:00",
        NIGHT,
    ),
    "a schedule beside the punches": (
        "AC-No.,Date,On duty,Off duty,Clock In,Clock Out,Status\n"
        "a,2026-06-15,08:00,16:00,09:00,17:30,Late",
        DAY,
    ),
    "days with nothing": (
        "id,date,in,out\na,2026-06-13,,\na,2026-06-14,Absent,--:--\na,2026-06-15,9:00,17:30",
        DAY,
    ),
    "zeros for nothing": (
        "id,date,in,out\na,2026-06-14,00:00,00:00\na,2026-06-15,09:00,00:00",
        "15/09:00in",
    ),
    "a real midnight": ("id,date,in,out\na,2026-06-15,16:00,00:00", "15/16:00in 16/00:00out"),
    "one punch as first and last": (
        "id,date,First In,Last Out\na,2026-06-15,9:00,9:00",
        "15/09:00",
    ),
    "ordinals": (
        "id,date,1st In,1st Out,2nd In,2nd Out\na,2026-06-15,8:00,12:00,13:00,17:00",
        SPLIT,
    ),
    "an afternoon on the 12-hour clock": (
        "ID,Date,AM,,PM,\n,,Arrival,Departure,Arrival,Departure\na,2026-06-15,8:00,12:00,1:00,5:00",
        SPLIT,
    ),
    "the verb first": (
        "id,date,Clock In,Start Break,End Break,Clock Out\na,2026-06-15,8:00,12:00,13:00,17:00",
        SPLIT,
    ),
    "a schedule under its own heading": (
        "ID,Date,Scheduled,,Actual,\n,,In,Out,In,Out\na,2026-06-15,8:00,16:00,9:00,17:30",
        DAY,
    ),
    "numbered punches": (
        "id,date,Punch 1,Punch 2,Punch 3\na,2026-06-15,22:00,2:00,6:00",
        "15/22:00 16/02:00 16/06:00",
    ),
    "a day's times in one cell": ("id,date,time\na,2026-06-15,22:00 06:00", "15/22:00 16/06:00"),
    **{
        f"the next morning as {out}": (f"id,date,in,out\na,2026-06-15,22:00,{out}", NIGHT)
        for out in ("30:00", "06:00 (+1)")
    },
    "a timer whose runs overlap": (
        "id,date,start,end\na,2026-06-15,9:00,13:00\na,2026-06-15,10:00,11:00\n"
        "a,2026-06-15,12:30,17:30",
        DAY,
    ),
    "only ins": ("id,date,Time In\na,2026-06-15,9:00", "15/09:00in"),
    "a total": ("id,date,in,out,hours\na,2026-06-15,9:00,17:30,8:30\nTotal,,,,8:30", DAY),
    "a timer whose runs touch": (
        "User,Email,Start date,Start time,End date,End time,Duration\n"
        "Ann,A@example.com,2026-06-15,11:00:00,2026-06-15,17:30:00,06:30:00\n"
        "Ann,A@example.com,2026-06-15,09:00:00,2026-06-15,11:00:00,02:00:00",
        DAY,
    ),
    **{
        f"a duration of {length}": (f"id,start,duration\na,2026-06-15 09:00,{length}", DAY)
        for length in ("8:30", "8.5", "8h 30m", "510 min", "8.5 hrs", "PT8H30M")
    },
}


@pytest.mark.parametrize("shape", SHEETS)
def test_a_sheet_gives_its_punches(site, shape):
    content, expected = SHEETS[shape]
    site.load("punches", content)
    assert punches(site) == expected
    assert "0 added, 0 changed" in site.load("punches", content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,date,in,out\na,2026-06-15,9:00,5:30", "AM and PM"),
        ("id,in,out\na,2026-06-15 09:00,2026-06-14 17:00", "before the row's first"),
        ("id,start,duration\na,2026-06-15 09:00,510", "not hours"),
        ("id,start,Duration (min)\na,2026-06-15 09:00,lots", "not hours"),
        ("id,date,in,out\na,2026-06-15,09:00Z,17:00", "offset"),
    ],
)
def test_a_row_that_could_be_misread_is_listed(site, content, cause):
    result = site.call("import punches", site.file(content))
    assert result.exit_code == 3 and cause in result.stderr
    assert punches(site) == ""


@pytest.mark.parametrize(("heading", "length"), [("Duration (min)", 20), ("Duration (s)", 1200)])
def test_a_duration_is_in_the_unit_that_its_heading_gives(site, heading, length):
    site.load("punches", f"id,start,{heading}\na,2026-06-15 09:00,{length}")
    assert punches(site) == "15/09:00in 15/09:20out"


def with_a_break(heading, length):
    return f"id,date,in,out,{heading}\na,2026-06-15,9:00,17:30,{length}"


def worked(site):
    site.at("2026-06-20T12:00Z")
    site.run("run gap-fill")
    return site.export("attendance --from 2026-06-15 --to 2026-06-15", "worked_minutes")[0]


@pytest.mark.parametrize("heading", ["Paid Break", "Lunch"])
def test_what_may_be_a_break_is_asked_about(site, heading):
    assert f"break={heading}" in site.refusal("import punches", site.file(with_a_break(heading, 1)))
    site.load("punches", with_a_break(heading, 1), "--ignore", heading)
    assert (punches(site), worked(site)) == (DAY, "510")


@pytest.mark.parametrize(("heading", "cell"), [("Break", "0:00"), ("Break", "-"), ("Breakfast", 1)])
def test_what_is_no_break_stops_nothing(site, heading, cell):
    site.load("punches", with_a_break(heading, cell))
    assert punches(site) == DAY


@pytest.mark.parametrize(
    ("heading", "length"),
    [
        ("Break", 30),
        ("Break", 0.5),
        ("Break", "0:30"),
        ("Break", "30 mins"),
        ("Break (min)", 30),
        ("Break hrs", '"0,5"'),
    ],
)
def test_a_break_comes_off_the_day_and_makes_no_punch(site, heading, length):
    site.load("punches", with_a_break(heading, length))
    assert (punches(site), worked(site)) == (DAY, "480")


def test_a_nights_break_is_explained_exported_corrected_and_undone(site):
    sheet = "Break,out,in,date,id\n{},6:00,22:00,2026-06-15,a"
    site.load("punches", sheet.format(30))
    assert worked(site) == "450"
    assert "A break of 30 min was stated" in site.run("explain a 2026-06-15")
    assert "1 unchanged" in site.load("breaks", site.run("export breaks"))
    for minutes, expected in ((45, "435"), ("", "480")):
        site.load("punches", sheet.format(minutes))
        assert worked(site) == expected
    site.run("undo last")
    assert worked(site) == "435"
    site.load("punches", sheet.format(45), "--remove")
    assert site.export("breaks") == []


@pytest.mark.parametrize(
    ("start", "length"), [("8:50", ""), ("8:50", 20), ("9:10", ""), ("9:10", 20)]
)
def test_a_mended_row_takes_the_place_of_its_days_break(site, start, length):
    site.load("punches", f"{with_a_break('Break', 30)}\na,2026-06-16,9:00,17:30,45")
    site.load("punches", with_a_break("Break", length).replace("9:00", start))
    assert site.export("breaks", "minutes") == [*filter(None, [str(length)]), "45"]


def test_a_break_is_removed_with_its_punches(site):
    site.load("punches", with_a_break("Break", 30))
    site.load("punches", site.run("export punches"), "--remove")
    site.load("punches", with_a_break("Remarks", "mended"))
    assert worked(site) == "510"


@pytest.mark.parametrize(
    ("column", "minutes", "expected"),
    [("break_minutes", 60, "450"), ("break_minutes", 20, "480"), ("paid_break_minutes", 30, "510")],
)
def test_a_stated_break_counts_as_a_punched_one_would(site, column, minutes, expected):
    site.load("policies", f"name,{column}\ndefault,{minutes}")
    site.load("punches", with_a_break("Break", 30))
    assert worked(site) == expected


@pytest.mark.parametrize("length", [0, "", "none", "--:--"])
def test_a_day_without_a_break_gets_none(site, length):
    site.load("punches", with_a_break("Break", length), "--map", "break=Break")
    assert punches(site) == DAY


@pytest.mark.parametrize(
    ("length", "cause"),
    [(3, "hours or minutes"), ("8:30", "as long as the day"), ("yes", "not a length")],
)
def test_a_break_that_cannot_be_placed_is_listed(site, length, cause):
    path = site.file(with_a_break("Break", length))
    result = site.call("import punches --map break=Break", path)
    assert result.exit_code == 3 and cause in result.stderr
    assert punches(site) == ""


def test_further_pairs_follow_the_pair_that_is_named(site):
    sheet = "id,date,Entrada,Salida,Entrada 2,Salida 2\na,2026-06-15,8:00,12:00,13:00,17:00"
    site.load("punches", sheet, "--map", "in=Entrada", "--map", "out=Salida")
    assert punches(site) == SPLIT


def test_an_out_that_is_named_makes_the_time_an_in_or_asks_for_one(site):
    path = site.file("id,date,Entrada,Salida\na,2026-06-15,9:00,17:30")
    assert "--map in=HEADER" in site.refusal("import punches --map out=Salida", path)
    site.load("punches", "id,date,time,Salida\na,2026-06-15,9:00,17:30", "--map", "out=Salida")
    assert punches(site) == DAY


def test_options_name_the_columns_and_fill_in_the_rest(site):
    options = "--map in=Kommt --map out=Geht --map date=Tag --fill employee=a --fill source=remote"
    site.load("punches", "Tag,Kommt,Geht\n15.06.2026,9:00,17:30", *options.split())
    assert punches(site) == DAY
    assert site.export("punches", "source") == ["remote"] * 2
