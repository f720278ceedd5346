"""ZKTeco's push protocol, which eSSL's terminals speak too, as a WSGI application."""

import logging
import re
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus
from threading import Event
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIEnvironment

from shared.core.clock import HOUR, MINUTE, Instant, local, zone_named
from shared.core.vocabulary import Direction
from shared.relay import wire
from shared.relay.spool import Spool
from shared.relay.wire import Push

MOST_TERMINALS = 200
MOST_BYTES = 8 << 20

_PATH = re.compile(r"/iclock/(cdata|getrequest|devicecmd|ping|fdata)(?:\.aspx)?")
# The number, date, time and state. The rest, which can include a temperature, goes no further.
_LINE = re.compile(
    rf"^[ \t]*({wire.BADGE})[ \t]+(\d{{4}}-\d\d-\d\d [012]\d):([0-5]\d:[0-5]\d)(?:[ \t](\d*))?",
    re.ASCII | re.MULTILINE,
)
_SECONDS = {f"{n // MINUTE:02}:{n % MINUTE:02}": n for n in range(HOUR)}
_STATES = dict.fromkeys("034", Direction.IN) | dict.fromkeys("125", Direction.OUT)
# Stamps lose punches when a clock goes back, so a terminal is always asked for everything.
_OPTIONS = """GET OPTION FROM: {serial}
ATTLOGStamp=None
OPERLOGStamp=9999
ATTPHOTOStamp=9999
ErrorDelay=30
Delay=10
TransTimes=00:00
TransInterval=1
TransFlag=TransData AttLog
TimeZone={zone}
Realtime=1
Encrypt=None
ServerVer=2.2.14
"""
_READ_OPTIONS_AGAIN = "C:1:CHECK\n"  # the only command that a terminal is ever sent
_OUT_OF_TOUCH = MINUTE
_BACKLOG_IS_OVER = 2 * MINUTE  # of asking for commands, with nothing to send

log = logging.getLogger("daykeeper.relay")


@dataclass
class _Contact:
    last: Instant
    idle_since: Instant
    is_live: bool = False


class Listener:
    def __init__(self, spool: Spool, wake: Event) -> None:
        self.clock_error = 0  # this PC's, by the site's clock
        self._spool, self._wake = spool, wake
        self._contacts: dict[tuple[str, str], _Contact] = {}
        self.has_news = False  # A terminal has appeared, or come back.

    def contacts(self) -> list[Push]:
        return [Push(*who, contact.last) for who, contact in self._contacts.copy().items()]

    def forget_absent(self, before: Instant) -> None:
        """Once the site has heard of them."""
        for who, contact in self._contacts.copy().items():
            if contact.last < before:
                del self._contacts[who]

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        now = int(time.time())
        status, text = self._answer(request, now)
        date = formatdate(now - self.clock_error, usegmt=True)  # It sets the terminal's clock.
        headers = {"Content-Type": "text/plain", "Content-Length": str(len(text)), "Date": date}
        start(f"{status} {status.phrase}", list(headers.items()))
        return [text.encode()]

    def _answer(self, request: WSGIEnvironment, now: Instant) -> tuple[HTTPStatus, str]:
        path, query = (
            _PATH.fullmatch(request["PATH_INFO"]),
            dict(parse_qsl(request["QUERY_STRING"])),
        )
        if not path:
            return HTTPStatus.NOT_FOUND, "This is a Daykeeper relay. It answers only terminals."
        if not re.fullmatch(wire.SERIAL, serial := query.get("SN", "")):
            return HTTPStatus.BAD_REQUEST, "SN is not a serial number."
        push = Push(serial, request["REMOTE_ADDR"], now)
        if (contact := self._contact(push)) is None:
            return HTTPStatus.SERVICE_UNAVAILABLE, f"Over {MOST_TERMINALS} terminals are calling."
        try:
            match request["REQUEST_METHOD"], path[1]:
                case "GET", "cdata" if "options" in query:
                    contact.idle_since, contact.is_live = now, False
                    return self._options(push)
                case "GET", "getrequest":
                    contact.is_live |= now - contact.idle_since >= _BACKLOG_IS_OVER
                    return HTTPStatus.OK, self._command(push)
                case "POST", "cdata":
                    lines = [each for each in request["wsgi.input"].read().splitlines() if each]
                    # Other tables carry templates and passwords. They are only counted.
                    if query.get("table", "ATTLOG").upper() == "ATTLOG":
                        contact.idle_since, push.is_live = now, contact.is_live
                        self._keep(push, lines)
                    return HTTPStatus.OK, f"OK: {len(lines)}"
        except sqlite3.Error as error:
            contact.is_live = False
            log.error("%s must keep its punches for now: %s.", serial, error)
            return HTTPStatus.SERVICE_UNAVAILABLE, "The relay cannot write to its disk."
        return HTTPStatus.OK, "OK"

    def _contact(self, push: Push) -> _Contact | None:
        who, now = (push.serial, push.ip), push.at
        if (contact := self._contacts.get(who)) is None:
            if len(self._contacts) >= MOST_TERMINALS:
                return None
            log.info("%s is calling from %s.", *who)
            contact = self._contacts[who] = _Contact(now, now)
            self.has_news = True
            self._wake.set()
        if now - contact.last > _OUT_OF_TOUCH:
            contact.idle_since, contact.is_live = now, False
        contact.last = now
        return contact

    def _keep(self, push: Push, lines: list[bytes]) -> None:
        text = b"\n".join(lines).decode("latin-1")
        push.lines = [
            (badge, start + _SECONDS[past], _STATES.get(state))
            for badge, hour, past, state in _LINE.findall(text)
            if (start := _hour(hour)) is not None
        ]
        push.unreadable = len(lines) - len(push.lines)
        self._spool.add(push)
        self._wake.set()

    def _options(self, push: Push) -> tuple[HTTPStatus, str]:
        if (zone := self._zone(push.at)) is None:  # A guess would set its clock wrong.
            return HTTPStatus.SERVICE_UNAVAILABLE, "The relay has not yet reached the site."
        self._spool.set_note(f"zone of {push.serial}", zone)
        return HTTPStatus.OK, _OPTIONS.format(serial=push.serial, zone=zone)

    def _command(self, push: Push) -> str:
        """A terminal asks for its zone only as it starts, and would miss a change of the clocks."""
        told = self._spool.note(f"zone of {push.serial}")
        return "OK" if told in (None, self._zone(push.at)) else _READ_OPTIONS_AGAIN

    def _zone(self, now: Instant) -> str | None:
        """In hours where those are whole and under 12, and otherwise in minutes."""
        if (name := self._spool.note("timezone")) is None:
            return None
        offset = local(now - self.clock_error, zone_named(name)).utcoffset() or timedelta()
        minutes = offset // timedelta(minutes=1)
        return str(minutes if minutes % 60 or abs(minutes) >= 12 * 60 else minutes // 60)


@lru_cache(maxsize=1024)
def _hour(text: str) -> int | None:
    try:
        shown = int(datetime.fromisoformat(f"{text}:00+00:00").timestamp())
    except (ValueError, OverflowError):
        return None
    return shown if wire.EARLIEST <= shown <= wire.LATEST else None
