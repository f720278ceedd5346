"""A made-up job search with one application at each stage."""

from datetime import date

from shared.core.clock import days
from shared.demo.company import FileRows
from shared.imports.kinds import Kind

OWNER = "meera@example.com"
# The company, the role, days since applying, the status, the contact and days since an interview.
_APPLICATIONS = (
    ("Banyan Labs", "Data Analyst", 7, "applied", "Rohan Mehta <rohan@banyan.example>", None),
    ("Monsoon Pay", "Product Analyst", 15, "applied", "", None),
    ("Teak Systems", "BI Developer", 21, "applied", "careers@teak.example", None),
    ("Saffron Health", "Analytics Engineer", 18, "interviewing", "Divya Nair", 1),
    ("Kestrel Freight", "Operations Analyst", 3, "applied", "", None),
    ("Lotus Retail", "Pricing Analyst", 12, "rejected", "", None),
)


def tables(today: date) -> dict[Kind, FileRows]:
    header = (
        "id",
        "owner",
        "owner_name",
        "timezone",
        "company",
        "role",
        "applied",
        "status",
        "contact",
    )
    owner = OWNER, "Meera Joshi", "Asia/Kolkata"
    applications: list[tuple[object, ...]] = [header]
    interviews: list[tuple[object, ...]] = [("id", "application", "date")]
    for number, (company, role, age, status, contact, met) in enumerate(_APPLICATIONS, 1):
        applications.append(
            (f"A{number}", *owner, company, role, today - days(age), status, contact)
        )
        if met:
            interviews.append((f"I{number}", f"A{number}", today - days(met)))
    return {Kind.APPLICATIONS: iter(applications), Kind.INTERVIEWS: iter(interviews)}
