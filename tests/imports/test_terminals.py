"""What terminals get wrong, or do each in their own way."""

import pytest

from shared.imports.punches.badges import could_be_one_person
from tests.support.people import office

ADDING = "--add-employees", "--location", "Kochi"


def day(first, last, days=("15",)):
    lines = (("09", first), ("17", last))
    return "".join(
        f"7\t2026-06-{each} {hour}:00:00\t" + "\t".join(rest.split(" ")) + "\n"
        for each in days
        for hour, rest in lines
    )


@pytest.fixture(autouse=True)
def staff(site):
    office(site, "7")


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("1 0 1 0", "1 1 1 0"),
        ("0 0 1 0", "0 1 1 0"),
        ("101 0 15 0", "101 1 15 0"),
        ("1 0 1 0", "2 1 1 0"),
        ("0 1 0 0 0 0 0 0", "1 1 0 0 0 0 0 0"),
        ("0 1 0 0", "1 1 0 0"),
        ("0 15", "1 15"),
        ("0 1   0 0", "1 0   0 0"),
        ("4 1 0 0 0", "5 1 0 0 0"),
    ],
)
def test_the_state_is_found_in_either_layout(site, first, last):
    site.load("punches", day(first, last).encode())
    assert site.export("punches", "direction") == ["in", "out"]


def test_a_pushed_log_in_which_nobody_pressed_a_key_has_no_outs(site):
    site.load("punches", day("0 1 0 0", "0 1 0 0").encode())
    assert site.export("punches", "direction") == ["in", "in"]


@pytest.mark.parametrize(("out", "days"), [("0", ["15"]), ("0", ["15", "16"]), ("2", ["15"])])
def test_a_terminal_on_which_1_means_in_is_asked_about(site, out, days):
    path = site.file(day("1 1 1 0", f"1 {out} 1 0", days))
    assert f"--word 1=in and give --word {out}=out" in site.refusal("import punches", path)
    site.run(f"import punches --word 1=in --word {out}=out", path)
    assert site.export("punches", "direction") == ["in", "out"] * len(days)


@pytest.mark.parametrize("times", [("06:00", "22:00"), ("13:00", "14:00")])
def test_the_end_of_a_night_or_a_lunch_is_not_a_reversed_day(site, times):
    lines = "".join(f"7,2026-06-15 {at},{state}\n" for at, state in zip(times, "10", strict=True))
    assert "2 added" in site.load("punches", f"employee,time,state\n{lines}")


def test_long_nights_are_not_reversed_days_for_somebody_who_works_nights(site):
    lines = [f"7,2026-06-{day} {at}" for day in (15, 16) for at in ("07:00,1", "19:00,0")]
    path = site.file("\n".join(["employee,time,state", *lines]), "log.csv")
    assert "--word" in site.refusal("import punches", path)
    site.load("shifts", "name,start,end\nLong,19:00,07:00")
    site.load("employees", "id,shift,from\n7,Long,2026-06-10")
    assert "Name 7 (7) from 15 Jun 2026, 07:00 IST" in site.run("import punches --dry-run", path)


def test_a_log_with_no_header_is_read_by_the_numbers_of_its_columns(site):
    path = site.file('"ANN,""7"",""15/06/2026 09:00"",""2"",Exit"\n')
    assert "--map employee=2" in site.refusal("import punches", path)
    numbers = "import punches --map employee=2 --map time=3"
    assert "--map direction=5" in site.refusal(numbers, path)
    site.run(numbers, "--map", "direction=5", path)
    assert site.export("punches", "employee direction") == ["7,out"]


def test_a_first_line_with_a_word_like_a_heading_is_still_a_punch(site):
    content = "Name,7,Jun 15 2026 9:00 AM\nName,7,Jun 15 2026 5:00 PM"
    assert "2 added" in site.load("punches", content, "--map", "employee=2", "--map", "time=3")


def test_two_people_with_one_number_are_not_merged(site):
    lines = "8,Bala Iyer,2026-06-15 09:00\n8,Zoe Quinn,2026-06-15 09:05\n8,BALA I,2026-06-15 17:00"
    result = site.call("import punches", site.file(f"EnNo,Name,DateTime\n{lines}"), *ADDING)
    assert result.exit_code == 3 and "line 3, column Name: 'Zoe Quinn'" in result.stderr
    assert len(site.export("punches")) == 2


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        *((name, True) for name in ("RAO, ASHA", "Asha", "A. Rao", "AshaR", "Åsha Iyer", "NN-7")),
        *((name, False) for name in ("Vikram Rao", "Other Person", "Bala")),
    ],
)
def test_which_names_could_be_one_persons(other, is_same):
    assert could_be_one_person("Asha Rao", other) is is_same


def test_a_failed_read_is_nobody_and_a_data_frames_number_is_a_whole_one(site):
    content = "employee,time\n0,2026-06-15 09:00\n101.0,2026-06-15 09:00\n101,2026-06-15 17:00"
    assert "failed read" in site.call("import punches", site.file(content), *ADDING).stderr
    assert site.export("employees", "id") == ["7", "101"]


@pytest.mark.parametrize(
    "content",
    [
        "Emp No.,AC-No.,Date,Clock In,Clock Out\n1,7,2026-06-15,9:00,17:00",
        "id,staff_ref_no,time\n7,A1,2026-06-15 09:00\n8,A1,2026-06-15 17:00",
    ],
)
def test_a_programs_own_numbering_is_not_taken_for_the_employee(site, content):
    assert "could be" in site.refusal("import punches", site.file(content))


@pytest.mark.parametrize(
    "form", ["{d} {t}", "{d}T{t}", "{d}T{t}+04:00", " {d}  {t} ", "{d},{t}", '"{d}, {t}"']
)
def test_a_line_like_an_earlier_one_is_read_as_it_would_be_alone(site, form):
    header = "employee,date,time" if form == "{d},{t}" else "employee,time"
    times = [(d, t) for d in ("2026-06-16", "2026-06-15") for t in ("09:00:01", "17:30")]
    lines = [f"7,{form.format(d=d, t=t)}" for d, t in times]
    site.load("punches", "\n".join([header, *lines]))
    for line in lines:
        assert "1 unchanged" in site.load("punches", f"{header}\n{line}")
