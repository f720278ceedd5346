"""A month's report, healed first, in the format asked for."""

from enum import StrEnum, auto

from shared.app import App
from shared.attendance.healing import gap_fill
from shared.errors import BadField
from shared.people import staff
from shared.reports import gathering
from shared.reports.month import Report
from shared.spans import Span


class Format(StrEnum):
    HTML = auto()
    XLSX = auto()
    PDF = auto()


def gather(app: App, month: Span, location: str | None = None) -> Report:
    if location and location not in (known := app.database.read(staff.zones)):
        raise BadField(
            "location", f"there is no {location!r}. There is {', '.join(sorted(known))}."
        )
    healed = gap_fill.heal_now(app, month)
    report = app.database.read(gathering.gather, month, location)
    if healed.skipped:
        report.note += (
            f" Bad data keeps {healed.skipped} of the people out of date: see the open incidents."
        )
    return report


def render(app: App, report: Report, format_: Format) -> bytes:
    # Each format's library is loaded only when it is asked for.
    match format_:
        case Format.HTML:
            from shared.reports import html

            return html.render(report).encode()
        case Format.XLSX:
            from shared.reports import workbook

            return workbook.render(report)
        case Format.PDF:
            from shared.reports import pdf_process

            return pdf_process.render_pdf(report, app.settings.pdf_seconds)
