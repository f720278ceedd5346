"""The page on which somebody says when they really stopped working."""

from flask import Blueprint, Response, request

from shared.clock import iso_date
from shared.errors import BadField
from shared.links import Purpose
from shared.swipe_out import stopping
from shared.swipe_out.stopping import ImpossibleTime
from shared.web import current
from shared.web.fields import required, time_of_day
from shared.web.rendering import message, render

routes = Blueprint("timer", __name__)


@routes.route("/timer", methods=["GET", "POST"])
def handle() -> Response:
    app, token = current.app(), request.args.get("token", "")
    who, started = app.links.open(Purpose.TIMER, token)
    given, problem = request.form.to_dict(), None
    if given.get("action") == "working":
        text = "Nothing was changed. Please stop your timer when you finish."
        return message("Carry on", text)
    if request.method == "POST":
        try:
            day, at = required(given, "date", iso_date), required(given, "time", time_of_day)
            stopping.stop(app, who, started, day, at)
        except (BadField, ImpossibleTime) as error:
            problem = str(error)
    timer = app.database.read(stopping.find, who, started)
    if timer.stopped is not None:
        text = f"Your timer is recorded as stopped at {timer.shown(timer.stopped)}."
        return message("Thank you", f"{text} To change that, ask HR.")
    began = timer.employee.local(started)
    return render(
        "timer.html",
        400 if problem else 200,
        timer=timer,
        began=began,
        today=timer.employee.date_at(app.now),
        given={"date": began.date(), "time": ""} | given,
        problem=problem,
    )
