import pytest

ADDED = {
    "locations": ({"name": "Goa", "timezone": "Asia/Kolkata", "weekend": "Sun"}, "weekend", "Sun"),
    "shifts": ({"name": "Night", "start": "22:00", "end": "06:00"}, "end", "06:00"),
    "patterns": ({"name": "Crew", "days": "Day off", "start": "2026-06-01"}, "days", "Day off"),
    "holidays": ({"name": "Fair", "date": "2026-06-02", "kind": "half"}, "kind", "half"),
    "policies": ({"name": "Plant", "daily_overtime_minutes": "shift"}, "grace_minutes", ""),
    "leaves": (
        {"employee": "E2", "type": "Sick", "from": "2026-06-02", "to": "2026-06-02"},
        "status",
        "approved",
    ),
}


@pytest.mark.parametrize("table", ADDED)
def test_a_row_is_added_saved_as_it_is_removed_and_brought_back(company, sign_in, table):
    typed, column, value = ADDED[table]
    before = company.export(table)
    page = sign_in().get(f"/console/settings/{table}/new").press("Add", **typed)
    (row,) = [each for each in company.export(table) if each not in before]
    assert "is added" in page.said and row[column] == value
    form = page.follow(typed.get("name", "Carl Colleague"))
    assert "Nothing changed" in form.press("Save").said
    page = form.press("Remove")
    assert company.export(table) == before
    assert page.press("Undo").said == "Undone." and row in company.export(table)
    assert company.export("history", "by via kind")[-2] == f"hr@example.com,page,{table}"


def test_a_slip_is_shown_beside_its_field_and_loses_nothing(company, sign_in):
    page = sign_in().get("/console/settings/locations/new")
    page = page.press("Add", name="<b>Goa", timezone="IST", directions="ignore")
    assert page.status == 400 and "not a time zone" in page.problem
    assert page.tree.xpath("//*[@aria-invalid]/@name") == ["timezone"]
    assert (page.value("name"), page.value("directions")) == ("<b>Goa", "ignore")
    assert "<b>Goa" in page.press("Add", timezone="Asia/Kolkata")


def test_adding_never_replaces(company, sign_in):
    page = sign_in().get("/console/settings/shifts/new")
    assert "there already" in page.press("Add", name="day", start="10:00", end="19:00").problem
    assert company.export("shifts", "start") == ["09:00"]


def test_a_stale_form_changes_only_what_was_edited_in_it(company, sign_in):
    mine, theirs = (sign_in().get("/console/settings/shifts").follow("Day") for _ in range(2))
    theirs.press("Save", start="08:00")
    refused = mine.press("Save", end="late")
    refused.press("Save", end="17:00")
    assert company.export("shifts", "start end") == ["08:00,17:00"]


def test_a_row_that_has_gone_is_not_brought_back_by_a_stale_form(company, sign_in):
    company.load("holidays", "date,name\n2026-06-02,Fair")
    form = sign_in().get("/console/settings/holidays").follow("Fair")
    company.run("undo last")
    assert "not there any more" in form.press("Save", name="Fete")
    assert company.export("holidays") == []


def test_what_is_in_use_stays(company, sign_in):
    page = sign_in().get("/console/settings/shifts").follow("Day").press("Remove")
    assert "cannot be removed" in page.problem and page.value("start") == "09:00"


def test_a_change_from_a_date_leaves_the_past_alone(company, sign_in):
    company.load("policies", "name,grace_minutes,full_day_minutes\ndefault,5,400")
    page = sign_in().get("/console/settings/policies").follow("default").follow("from a date")
    page.press("Add", full_day_minutes="")
    rows = company.export("policies", "from grace_minutes full_day_minutes")
    assert rows == [",5,400", "2026-06-03,5,"]


def test_editing_a_row_that_began_in_closed_days_leaves_them_alone(company, sign_in):
    company.load("shifts", "name,from,end\nDay,2026-06-01,17:00")
    company.run("close 2026-06-01")
    page = sign_in().get("/console/settings/shifts/edit?name=Day&location=&from=2026-06-01")
    assert "holds from 2 Jun 2026" in page.press("Save", end="16:00").said
    assert company.export("shifts", "from end")[1:] == ["2026-06-01,17:00", "2026-06-02,16:00"]


def test_a_value_that_changed_behind_a_form_is_shown_before_it_is_replaced(company, sign_in):
    page = sign_in().get("/console/settings/shifts").follow("Day")
    company.load("shifts", "name,start,end\nDay,08:00,17:00")
    page = page.press("Save", start="10:00")
    assert page.status == 409 and "Changed meanwhile to: 08:00" in page
    assert (page.value("start"), page.value("end")) == ("10:00", "17:00")
    page.press("Save")
    assert company.export("shifts", "start end") == ["10:00,17:00"]


def test_leave_shows_in_the_day_at_once(company, sign_in):
    sign_in().get("/console/settings/leaves/new").press("Add", **ADDED["leaves"][0])
    assert company.export("attendance --employee E2", "status")[1] == "leave"


def test_a_shift_that_is_kept_only_for_closed_days_is_not_offered(company, sign_in):
    company.load("shifts", "name,start,end\nNight,22:00,06:00")
    company.run("close 2026-06-01")
    company.load("shifts", "name\nNight", "--remove")
    page = sign_in().get("/console/new-person")
    assert page.tree.xpath("//select[@name='shift']/option/@value") == ["", "Day"]


def test_a_row_for_somebody_who_was_named_leads_to_their_list(company, sign_in):
    form = sign_in().get("/console/settings/leave_credits/new")
    page = form.press("Add", employee="Carl Colleague", type="Annual", date="2026-06-01", days="2")
    assert "Carl Colleague E2 Annual 1 Jun 2026 2" in page
