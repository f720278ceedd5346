from shared.db import schema
from tests.support.board import SAM, tasks_on, to_do
from tests.support.people import applications

AT = "'2026-06-08 06:00:00'"
TASK = "INSERT INTO tasks (application, cadence, step, due, title, note, written_at) VALUES"


def test_moved_and_deleted_tasks_of_the_last_release_stay_so(blank_site):
    site = blank_site
    site.at("2026-06-09T06:00Z")
    schema.upgrade(site.app.database, "0004")
    for id_, due in (("kept", "06-08"), ("moved", "06-20"), ("deleted", "06-08")):
        for statement in (
            "INSERT INTO applications (id, owner, company, role, applied, contact) "
            f"VALUES ('{id_}', '{SAM}', 'Firm', 'Chef', '2026-06-01', 'TBD')",
            f"INSERT INTO ledger VALUES ('{id_}', 'applied', '2026-06-01', 7, {AT})",
            f"{TASK} ('{id_}', 'applied', 7, '2026-{due}', 'Check in', 'Hello TBD,', {AT})",
        ):
            site.sql(statement)
    site.sql("DELETE FROM tasks WHERE application = 'deleted'")
    site.run("db upgrade")

    assert tasks_on(site, "06-09", "id application") == ["1,kept", "2,moved"]
    assert all(note.startswith("Hello,") for note in to_do(site, "note")) and not site.mails()
    assert tasks_on(site, "06-15", "id application")[2] == "4,deleted"
    assert to_do(site) == ["deleted,14", "kept,14", "moved,14", "moved,7"]
    tasks_on(site, "06-20")
    assert len(site.mails()) == 2


def test_what_the_last_release_writes_after_the_upgrade_is_not_written_again(site):
    applications(site, "A")
    site.sql(
        "INSERT INTO ledger (application, cadence, anchor, step, written_at) "
        f"VALUES ('A', 'applied', '2026-06-01', 7, {AT})"
    )
    site.sql(f"{TASK} ('A', 'applied', 7, '2026-06-08', 'Check in', 'Hello,', {AT})")
    assert tasks_on(site, "06-09", "title") == ["Check in"]
