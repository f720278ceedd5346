"""Files of applications."""

from shared.imports import values
from shared.imports.columns import DATE, KEY, NEW, OPTIONAL, Column
from shared.imports.kind import FileKind, Layout
from shared.imports.request import DateOrder
from shared.imports.values import identifier, one_of, text
from shared.vocabulary import ApplicationStatus

COLUMNS = (
    Column("id", KEY, identifier, "application id, application"),
    Column("owner", NEW, values.owner, "owner email, applicant email"),
    Column("company", NEW, text(200), "company name, employer, organisation, organization"),
    Column("role", NEW, text(200), "job title, position, title"),
    Column("applied", OPTIONAL, DATE, "application date, date applied, applied on, "
           "applied date"),
    Column("status", OPTIONAL, one_of(ApplicationStatus, {
        ApplicationStatus.INTERVIEWING: "interview",
        ApplicationStatus.OFFER: "offered",
    }), "stage", ApplicationStatus.APPLIED),
    Column("replied", OPTIONAL, DATE, "reply date, replied on, date replied"),
    Column("contact", OPTIONAL, text(400), "contact name, contact email, recruiter"),
    Column("timezone", OPTIONAL, values.zone, "zone, tz"),
    Column("owner_name", OPTIONAL, text(200), "applicant name"),
)  # fmt: skip

# LinkedIn's export has no ids. Its contact is the applicant and its answers are private, so
# neither is read.
LINKEDIN = Layout(
    headers="application date, company name, job title, job url",
    columns=(
        Column("applied", KEY, DATE, "application date"),
        Column("company", OPTIONAL, text(200), "company name"),
        Column("role", OPTIONAL, text(200), "job title"),
        Column("job_url", OPTIONAL, text(2000)),
    ),
    note="Read as LinkedIn's export. Its contacts and answers are not stored.",
    date_order=DateOrder.MDY,
)

KIND = FileKind(COLUMNS, layouts=[LINKEDIN])
