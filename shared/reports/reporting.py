"""A period's report, healed first, in the format asked for."""

from enum import StrEnum, auto

from shared.app import App
from shared.pay import freshness
from shared.reports import choosing, gathering
from shared.reports.choosing import EVERYBODY, Choice
from shared.reports.month import Report
from shared.spans import Span


class Format(StrEnum):
    HTML = auto()
    XLSX = auto()
    PDF = auto()


def gather(app: App, span: Span, choice: Choice = EVERYBODY) -> Report:
    choosing.check_length(span)
    chosen = app.database.read(choosing.choose, choice)
    some = chosen.ids if choice.manager or choice.department else None
    problems = freshness.catch_up(app, some, span.last)
    report = app.database.read(gathering.gather, app, span, chosen)
    if problems:
        who = ", ".join(sorted(problems)[:5]) + (" and others" if len(problems) > 5 else "")
        report.note += f" Bad data keeps {who} out of date: correct it before you pay."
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
