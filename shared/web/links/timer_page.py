"""The page on which somebody says when they really stopped working."""

from datetime import time

from azure.functions import HttpRequest, HttpResponse

from shared.app import App
from shared.clock import iso_date
from shared.errors import BadField
from shared.links import Purpose
from shared.swipe_out import stopping
from shared.swipe_out.stopping import ImpossibleTime
from shared.web.exchange import required
from shared.web.pages import form, render


def handle(app: App, request: HttpRequest, token: str) -> HttpResponse:
    who, started = app.links.open(Purpose.TIMER, token)
    given, problem = form(request) if request.method == "POST" else {}, None
    if given.get("action") == "working":
        text = "Nothing was changed. Please stop your timer when you finish."
        return render("message", title="Carry on", text=text)
    if request.method == "POST":
        try:
            day, at = required(given, "date", iso_date), required(given, "time", _time)
            stopping.stop(app, who, started, day, at)
        except (BadField, ImpossibleTime) as error:
            problem = str(error)
    timer = app.database.read(stopping.find, who, started)
    if timer.stopped is not None:
        text = f"Your timer is recorded as stopped at {timer.shown(timer.stopped)}."
        return render("message", title="Thank you", text=f"{text} To change that, ask HR.")
    began = timer.employee.local(started)
    return render(
        "timer",
        400 if problem else 200,
        timer=timer,
        began=began,
        today=timer.employee.date_at(app.now),
        given={"date": began.date(), "time": ""} | given,
        problem=problem,
    )


def _time(text: str) -> time:
    try:
        return time.fromisoformat(text.strip().zfill(5)).replace(tzinfo=None, microsecond=0)
    except ValueError:
        raise ValueError(f"{text!r} is not a time; write it like 18:30") from None
