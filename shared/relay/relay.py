"""The relay's loop: what is in its spool or its folder goes to the site, until that takes it."""

import codecs
import logging
import re
import sqlite3
import time
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple, NoReturn
from urllib.parse import urlsplit

import msgspec
import requests
from waitress.server import create_server

from shared.core.errors import BadField, Refusal
from shared.core.host import LOOPBACK
from shared.relay import listener, wire
from shared.relay.listener import Listener, log
from shared.relay.spool import Spool
from shared.relay.wire import Reply, Withheld

TOKEN = "DAYKEEPER_RELAY_TOKEN"
_PAUSE_SECONDS = 0.2  # between deliveries, so that a backlog goes in few and large ones
_MOST_WAIT_SECONDS = 10  # while the site is away
_TIMEOUTS = (5, 240)
_WORKBOOKS, _TEXTS = (".xlsx", ".xls"), (".csv", ".tsv", ".txt", ".dat", ".log", ".json")
_STILL_SECONDS = 3
_STILL_SECONDS_IN_MID_LINE = 15
# As a field of the push protocol, or as a header. A punch's own line may say how it was verified.
_PRIVATE = re.compile(
    rb"\b(passwd|tmp)=|^(?!.*\d:\d\d).*(passw|\bpwd\b|template)", re.IGNORECASE | re.MULTILINE
)


class WatchedFile(NamedTuple):
    name: str
    version: str
    content: bytes = b""
    withheld: Withheld | None = None


class Folder:
    """Where punch files appear or grow."""

    def __init__(self, path: Path, spool: Spool) -> None:
        self._path, self._spool = path, spool
        self._since: dict[str, tuple[str, float]] = {}  # when each version was first seen
        self._refused: dict[str, str] = {}
        self._is_lost = False

    def ready(self, now: float) -> Iterator[WatchedFile]:
        """Those that have changed since they were sent, and have stopped changing."""
        try:
            paths = sorted(self._path.iterdir())
            self._is_lost = False
        except OSError:  # A network share may come back. The site is told once.
            if not self._is_lost:
                yield WatchedFile("Every file", "", withheld=Withheld.UNREADABLE)
            paths, self._is_lost = [], True
        for path in paths:
            if path.suffix.lower() in _WORKBOOKS + _TEXTS and path.name[0] not in ".~":
                try:
                    file = self._if_ready(path, now)
                except OSError:  # It has gone, or Windows keeps it locked while it is written.
                    continue
                if file:
                    yield file

    def sent(self, file: WatchedFile, is_loaded: bool) -> None:
        """One that was refused is tried again when the relay next starts."""
        if is_loaded:
            self._spool.set_note(f"file {file.name}", file.version)
        else:
            self._refused[file.name] = file.version

    def _if_ready(self, path: Path, now: float) -> WatchedFile | None:
        file = WatchedFile(path.name.encode(errors="replace").decode(), _version(path))
        if file.version in (self._refused.get(file.name), self._spool.note(f"file {file.name}")):
            return None
        if self._since.get(file.name, [None])[0] != file.version:
            self._since[file.name] = file.version, now
        still, size = now - self._since[file.name][1], path.stat().st_size
        if still < _STILL_SECONDS or not size:
            return None
        if size > wire.MOST_FILE_BYTES:
            return file._replace(withheld=Withheld.LARGE)
        content = path.read_bytes()
        if path.suffix.lower() in _TEXTS:
            is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            text = content.replace(b"\0", b"") if is_wide else content.rstrip(b"\0")
            # A terminal's USB export has its users and templates beside the log, as binary files.
            if b"\0" in text or _PRIVATE.search(text):
                return file._replace(withheld=Withheld.PRIVATE)
            if still < _STILL_SECONDS_IN_MID_LINE and not text.endswith((b"\n", b"\r", b"]")):
                return None
        return file._replace(content=content) if _version(path) == file.version else None


def _version(path: Path) -> str:
    facts = path.stat()
    return f"{facts.st_size} {facts.st_mtime_ns}"


class BadToken(Refusal):
    def __init__(self) -> None:
        super().__init__(f"The site does not know the token in {TOKEN}. HR can make a new one.")


class Relay:
    def __init__(self, url: str, token: str, home: Path, folder: Path | None = None) -> None:
        self._url = f"{_checked(url)}/{wire.ROUTE}"
        if not re.fullmatch(r"\w+\.[\w-]+", token, re.ASCII):
            raise Refusal(f"Set {TOKEN} to the token that HR made for this location.")
        self._site = requests.Session()
        self._site.auth = partial(_with_token, token)
        self._site.trust_env = url.lower().startswith("https:")  # No proxy may read the token.
        # A token begins with a mark of its location, so a new one takes over the old one's spool.
        self._spool = Spool(home / f"relay-{token.partition('.')[0]}.db")
        self._identity = sha256(f"{self._url} {token}".encode()).hexdigest()
        self._folder = folder and Folder(folder, self._spool)
        self._wake = Event()
        self.listener = Listener(self._spool, self._wake)
        self._next_report = 0.0
        self._trouble: str | None = ""

    def start(self) -> None:
        """It asks the site for its time zone, and carries on without an answer."""
        try:
            self._report()
        except requests.RequestException as error:
            self._say(_described(error))

    def listen(self, host: str, port: int) -> int:
        try:
            server = create_server(
                self.listener,
                host=host,
                port=port,
                ident="Daykeeper",
                connection_limit=2 * listener.MOST_TERMINALS,
                max_request_body_size=listener.MOST_BYTES,
                inbuf_overflow=2 * listener.MOST_BYTES,  # or a template could reach a file
            )
        except (OSError, ValueError) as error:
            raise BadField("listen", f"{host}:{port} cannot be used: {error}") from None
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        Thread(target=server.run, daemon=True).start()
        return int(getattr(server, "effective_port", port))  # A name may stand for several.

    def run(self) -> NoReturn:
        wait = _PAUSE_SECONDS
        while True:
            self._wake.clear()
            try:
                is_busy, wait = self.step(), _PAUSE_SECONDS
            except (OSError, sqlite3.Error, BadToken) as error:
                self._say(_described(error))
                is_busy, wait = True, min(2 * wait, _MOST_WAIT_SECONDS)
                time.sleep(wire.IDLE_SECONDS if isinstance(error, BadToken) else wait)
            if not is_busy:
                self._wake.wait(1)

    def step(self) -> bool:
        """Whether there was anything to deliver."""
        if due := self._spool.due(int(time.time()), wire.MOST_PUSHES):
            began = time.monotonic()
            again = self._deliver(list(due.values())).again
            put_off = {id_ for place, id_ in enumerate(due) if place in again}
            until = int(time.time()) + wire.IDLE_SECONDS
            self._spool.delivered(due.keys() - put_off, put_off, until)
            time.sleep(max(0, began + _PAUSE_SECONDS - time.monotonic()))
        if self.listener.has_news or time.monotonic() >= self._next_report:
            self._report()
        if self._folder:
            self._send_files(self._folder)
        return bool(due)

    def _send_files(self, folder: Folder) -> None:
        for file in folder.ready(time.monotonic()):
            answer = self._post(file.content, file=file.name, withheld=file.withheld)
            is_loaded = answer.status_code == HTTPStatus.OK
            log.info("%s: %s.", file.name, "sent" if is_loaded else "refused. Health says why")
            folder.sent(file, is_loaded)

    def _report(self) -> None:
        """Which terminals are there. It is also how the site knows that the relay is."""
        began, self._next_report = int(time.time()), 0
        self.listener.has_news = False
        self._deliver(list(self.listener.contacts()))
        self.listener.forget_absent(began - wire.IDLE_SECONDS)
        self._next_report = time.monotonic() + wire.IDLE_SECONDS

    def _deliver(self, pushes: list[object]) -> Reply:
        answer = self._post(msgspec.json.encode({"at": int(time.time()), "pushes": pushes}))
        try:
            reply = msgspec.json.decode(answer.content, type=Reply)
        except msgspec.DecodeError:  # such as a hotel's login page, which has taken nothing
            raise requests.HTTPError(response=answer) from None
        # The site read its clock as the request came, and may then have worked for a while.
        error = int(time.time() - answer.elapsed.total_seconds()) - reply.now
        self.listener.clock_error = error if abs(error) > 60 else 0
        self._spool.serve(f"{self._identity} {reply.stamped}")
        self._spool.set_note("timezone", reply.timezone)
        self._say(None, f"Delivering to {self._url} for {reply.location}.")
        return reply

    def _post(self, body: bytes, **query: str | None) -> requests.Response:
        answer = self._site.post(
            self._url, body, params=query, timeout=_TIMEOUTS, allow_redirects=False
        )
        if answer.status_code == HTTPStatus.UNAUTHORIZED:
            raise BadToken
        if answer.status_code not in (HTTPStatus.OK, HTTPStatus.UNPROCESSABLE_ENTITY):
            raise requests.HTTPError(response=answer)
        return answer

    def _say(self, trouble: str | None, otherwise: str = "") -> None:
        """Only when it changes."""
        if trouble != self._trouble:
            self._trouble = trouble
            log.info("%s", f"{trouble} Punches wait here." if trouble else otherwise)


def _with_token(token: str, request: requests.PreparedRequest) -> requests.PreparedRequest:
    """Not a header of the session, which an entry in .netrc would replace."""
    request.headers["Authorization"] = f"Bearer {token}"
    return request


def _checked(url: str) -> str:
    parts = urlsplit(url)
    if not parts.hostname or parts.scheme not in ("http", "https") or re.search(r"[@?#\\]", url):
        raise BadField("url", "write it like https://daykeeper.example.com.")
    if parts.scheme == "http" and parts.hostname not in LOOPBACK:
        raise BadField("url", "over plain HTTP anybody could read the token. Use https://.")
    return url.rstrip("/")


def _described(error: Exception) -> str:
    match error:
        case requests.HTTPError(response=answer) if answer is not None:
            return f"The site's address answered {answer.status_code}, and took nothing."
        case requests.RequestException():
            return f"The site cannot be reached ({type(error).__name__})."
    return f"{str(error).rstrip('.')}."
