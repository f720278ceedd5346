import pytest

LEAVE = """
    Worker,From,To,Type,Status
    E2,03/06/2026,04/06/2026,Sick,Signed
"""


@pytest.fixture
def upload(company, sign_in):
    page = sign_in().get("/console/upload")
    return lambda kind, text: page.press("Preview", kind=kind, file=company.file(text))


def test_a_preview_saves_nothing_and_confirming_is_one_entry_with_undo(company, upload):
    before = company.snapshot()
    page = upload("employees", "Emp Code,Dept,Shoe size\nE2,Stores,9\nE3,,7")
    assert "To change 1" in page and "department Stores" in page and "Not read: Shoe size" in page
    assert "E2 · E3" in page and "9 · 7" in page
    assert company.snapshot() == before
    form = page.form("Load this file")
    done = page.visitor.send(*form)
    assert done.said == "input.csv is loaded: 1 changed."
    assert page.visitor.send(*form).said == done.said
    assert company.export("history", "by via file")[-1] == "hr@example.com,page,input.csv"
    done.press("Undo")
    assert company.export("employees --employee E2", "department") == [""]


def test_one_preview_asks_for_all_and_the_next_file_says_what_is_remembered(company, upload):
    page = upload("leaves", LEAVE)
    assert "Load this file" not in page and "--" not in page.text
    assert "choose its column as “Employee” below" in page and "“Signed” means" in page
    chosen = {"column-1": "employee", "meaning-1": "approved"}
    page = page.press("Preview again", date_order="dmy", **chosen)
    assert "03/06/2026 is read as 3 June 2026." in page and "(E2) from 3 Jun 2026" in page
    page.press("Load this file")
    assert company.export("leaves", "employee from status") == ["E2,2026-06-03,approved"]
    page = upload("leaves", LEAVE.replace("E2", "E3"))
    assert "3 June 2026, in the order that is remembered" in page and "Load this file" in page
    assert "“Worker” is Employee; “Signed” means approved; dates are day, month, year" in page


def test_the_order_in_which_options_were_given_stops_no_load(company, upload):
    page = upload("employees", "id,name\nE8,Hema")
    page = page.press("Preview again", fill="location=Pune\njoined=2026-06-01")
    assert "1 added" in page.press("Load this file").said


def test_a_general_calendars_days_off_are_ticked(company, upload):
    events = (
        f"BEGIN:VEVENT\nDTSTART:202607{n:02}\nSUMMARY:Day {n}\nEND:VEVENT" for n in range(1, 26)
    )
    page = upload("holidays", "\n".join(["BEGIN:VCALENDAR", *events, "END:VCALENDAR"]))
    assert "Which are days off?" in page and "Load this file" not in page
    page.press("Preview again", **{"keep-4": "true"}).press("Load this file")
    assert company.export("holidays --from 2026-07-01", "name") == ["Day 4"]


def test_a_column_that_the_file_lacks_can_be_filled(company, upload):
    page = upload("leaves", "employee,from,to,type\nE2,2026-06-03,2026-06-03,Sick")
    assert "--" not in page.text and "Load this file" not in page
    page.press("Preview again", fill="status=approved").press("Load this file")
    assert company.export("leaves", "status") == ["approved"]


def test_what_was_not_previewed_is_not_loaded(company, upload):
    page = upload("employees", "id,department\nE2,Stores").press("Load this file", remove="true")
    assert "Nothing was loaded" in page.said and "To remove 1" in page
    assert "1 removed" in page.press("Remove these rows").said


def test_two_columns_cannot_be_one(upload):
    page = upload("employees", "id,A,B\nE2,x,y")
    page = page.press("Preview again", **{"column-2": "name", "column-3": "name"})
    assert "Two are chosen as name" in page.problem and page.value("column-3") == "name"


def test_a_log_loads_its_good_rows_and_names_the_others(company, upload):
    page = upload("punches", "employee,time\nE2,2026-06-01 09:00\nE77,2026-06-01 09:00")
    assert "Line 3" in page and "E77" in page
    assert "1 row could not be loaded" in page.press("Load the good rows").said


def test_a_logs_unknown_people_are_added_with_one_tick_beside_the_message(company, upload):
    page = upload("punches", "employee,time\nE77,2026-06-01 09:00")
    assert page.tree.xpath("//section[h2='Say how to read it']//*[@name='add_employees']")
    page = page.press("Preview again", add_employees="true")
    assert "It adds 1 employee at Pune" in page
    page.press("Load this file")
    assert company.export("employees --employee E77", "location") == ["Pune"]


def test_a_shift_that_a_file_names_is_added_without_losing_the_file(upload):
    page = upload("employees", "id,shift\nE2,Late")
    form = page.follow("Add the shifts in another tab").follow("Add a shift")
    form.press("Add", name="Late", start="14:00", end="22:00")
    assert "1 changed" in page.press("Preview again").press("Load this file").said


def test_a_file_that_went_bad_after_its_preview_is_previewed_again(company, upload):
    page = upload("employees", "id,manager\nE2,E3")
    company.load("employees", "id,manager\nE3,E2")
    page = page.press("Load this file")
    assert page.status == 409 and "What cannot be read" in page


@pytest.mark.parametrize(
    "content", [b"", b"\0\xff" * 99, b"PK\x03\x04broken", b"<script>x</script>"]
)
def test_what_is_no_table_gets_a_reason(upload, content):
    page = upload("employees", content)
    assert page.status == 200 and page.said and "<script>x" not in page.html


def test_no_file_a_damaged_page_and_a_huge_file_are_refused(company, sign_in, upload, monkeypatch):
    assert "choose a file" in sign_in().get("/console/upload").press("Preview").problem
    page = upload("employees", "id,department\nE2,Stores")
    assert "did not arrive whole" in page.press("Load", packed=page.value("packed")[:8]).problem
    monkeypatch.setattr("shared.web.console.pages.upload.MOST_MEGABYTES", 1)
    assert upload("punches", b"x" * (2 << 20)).status == 413


def test_the_job_seekers_kinds_are_not_offered(upload):
    assert upload("applications", "company,role\nAcme,Cook").status == 400


def test_hr_cannot_decide_their_own_day_by_a_file(company, sign_in):
    company.set(DAYKEEPER_HR_ADDRESSES="asha@example.com")
    file = company.file("employee,date,status\nE/1,2026-06-02,present")
    page = sign_in("asha@example.com").get("/console/upload")
    page = page.press("Preview", kind="decisions", file=file)
    assert "own day" in page and "Load this file" not in page


def test_a_grid_of_day_numbers_is_asked_for_its_month(company, upload):
    page = upload("rosters", "employee,4,5,6\nE2,Day,off,Day")
    assert "Load this file" not in page and "--" not in page.text
    page = page.press("Preview again", month="2026-06")
    assert page.value("month") == "2026-06"
    page.press("Load this file")
    assert company.export("rosters", "date shift")[1] == "2026-06-05,off"
