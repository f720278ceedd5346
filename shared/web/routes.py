"""Every HTTP function. The function app registers them, and `daykeeper serve` runs them too."""

from azure.functions import AuthLevel, Blueprint, HttpRequest, HttpResponse

from shared.bindings import QUEUE, STORAGE, Messages
from shared.web.api import files, operations, tracker
from shared.web.exchange import api
from shared.web.links import board_page, timer_page
from shared.web.pages import page

blueprint = Blueprint(http_auth_level=AuthLevel.FUNCTION)  # type: ignore[no-untyped-call]


@blueprint.route("backfills", methods=["POST"])
@blueprint.queue_output("chunks", QUEUE, STORAGE)
def start_backfill(req: HttpRequest, chunks: Messages) -> HttpResponse:
    return api(operations.start_backfill, req, chunks.set)


@blueprint.route("backfills/{id}", methods=["GET"])
def backfill_status(req: HttpRequest) -> HttpResponse:
    return api(operations.backfill_status, req)


@blueprint.route("health", methods=["GET"])
def health(req: HttpRequest) -> HttpResponse:
    return api(operations.check_health, req)


@blueprint.route("outbox/retry", methods=["POST"])
def retry_mail(req: HttpRequest) -> HttpResponse:
    return api(operations.retry_mail, req)


@blueprint.route("imports/{kind}", methods=["POST"])
def import_file(req: HttpRequest) -> HttpResponse:
    return api(files.import_file, req)


@blueprint.route("exports/{kind}", methods=["GET"])
def export(req: HttpRequest) -> HttpResponse:
    return api(files.export, req)


@blueprint.route("reports/{month}", methods=["GET"])
def report(req: HttpRequest) -> HttpResponse:
    return api(files.report, req)


@blueprint.route("tasks/{id}", methods=["PATCH", "DELETE"])
def task(req: HttpRequest) -> HttpResponse:
    return api(tracker.task, req)


@blueprint.route("applications/{id}", methods=["PATCH", "DELETE"])
def application(req: HttpRequest) -> HttpResponse:
    return api(tracker.application, req)


@blueprint.route("timer", methods=["GET", "POST"], auth_level=AuthLevel.ANONYMOUS)
def timer(req: HttpRequest) -> HttpResponse:
    return page(timer_page.handle, req)


@blueprint.route("board", methods=["GET", "POST"], auth_level=AuthLevel.ANONYMOUS)
def board(req: HttpRequest) -> HttpResponse:
    return page(board_page.board, req)


@blueprint.route("unsubscribe", methods=["GET", "POST"], auth_level=AuthLevel.ANONYMOUS)
def unsubscribe(req: HttpRequest) -> HttpResponse:
    return page(board_page.unsubscribe, req)
