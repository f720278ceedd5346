"""The relay alone, with a stand-in for the site."""

import json
from email.utils import parsedate_to_datetime
from urllib.parse import parse_qsl, urlsplit

import pytest
from werkzeug.test import Client

from shared.core.errors import Refusal
from shared.relay.relay import BadToken, Relay
from tests.support import loopback
from tests.support.relays import line
from tests.support.site import instant

LOG = "/iclock/cdata?SN=G1&table=ATTLOG"


class World:
    """A site, a clock that only the test moves, and a terminal."""

    def __init__(self, folder):
        self.folder, self.now = folder, instant("2026-06-10T12:00Z")
        self.status, self.reply, self.requests = 200, {"timezone": "Asia/Kolkata"}, []

    def answer(self, request):
        self.requests.append((dict(parse_qsl(urlsplit(request.path).query)), request.body))
        return self.status, {"location": "Kochi", "now": self.now} | self.reply

    def start(self, token="abc.secret"):
        self.relay = Relay(self.url, token, self.folder / "home", self.folder / "drop")
        self.terminal = Client(self.relay.listener)
        self.relay.start()

    def call(self, path, body=None):
        method = "GET" if body is None else "POST"
        address = {"REMOTE_ADDR": "10.0.0.7"}
        return self.terminal.open(path, method=method, data=body, environ_base=address)

    def wait(self, seconds, each=lambda: None):
        for _ in range(seconds):
            self.now += 1
            each()
            self.relay.step()

    def pushes(self):
        every = (json.loads(body)["pushes"] for query, body in self.requests if not query)
        return [push for pushes in every for push in pushes if push["lines"]]

    def files(self):
        return [(*query.values(), body) for query, body in self.requests if query]


@pytest.fixture
def world(tmp_path, monkeypatch):
    loopback.keep_to_loopback(monkeypatch)
    (tmp_path / "drop").mkdir()
    made = World(tmp_path)

    class Clock:
        time = monotonic = staticmethod(lambda: made.now)
        sleep = staticmethod(lambda seconds: None)

    for module in ("relay", "listener"):
        monkeypatch.setattr(f"shared.relay.{module}.time", Clock)
    with loopback.serving(made.answer) as made.url:
        made.start()
        yield made


def test_a_bad_line_is_acknowledged_and_blocks_no_other(world):
    body = (
        b"7\t2026-06-01 09:00:00\t0\t1\t0\t0\t0\t0\t36.5\t0\r\n"
        b"garbage\tnot-a-date\n8\t2026-13-45 09:00:00\t0\n9\t0000-01-01 09:00:00\t0\n\xff\xfe\n"
        b"  7\t2026-06-01 18:00:00\t5\t1\t0\n\n8\t2026-06-01 18:00:00\t255\t1\t0"
    )
    assert world.call(LOG, body).text == "OK: 7"
    world.wait(1)
    [push] = world.pushes()
    expected = [line("7", "01 09:00", "in"), line("7", "01 18:00", "out"), line("8", "01 18:00")]
    assert (push["lines"], push["unreadable"]) == (expected, 4)


def test_a_line_with_spaces_that_names_no_table_is_a_punch(world):
    assert world.call("/iclock/cdata?SN=G1&Stamp=1", b"7 2026-06-01 18:00:00 1 1").text == "OK: 1"
    world.wait(1)
    assert [push["lines"] for push in world.pushes()] == [[line("7", "01 18:00", "out")]]


def test_a_resent_log_goes_on_only_with_a_new_token(world):
    for token in ("abc.secret", "abc.secret", "abc.another"):
        world.start(token)
        assert world.call(LOG, "7\t2026-06-01 09:00:00\t0\n").text == "OK: 1"
        world.wait(1)
    assert len(world.pushes()) == 2


def test_a_restored_site_is_sent_everything_again(world):
    def asks_and_sends():
        command = world.call("/iclock/getrequest?SN=G1").text
        world.call("/iclock/cdata?SN=G1&options=all")
        world.call(LOG, "7\t2026-06-01 09:00:00\t0\n")
        world.wait(5)
        return command, len(world.pushes()), len(world.files())

    (world.folder / "drop" / "log.csv").write_text("id,time\n7,2026-06-01 09:00\n")
    assert asks_and_sends() == asks_and_sends() == ("OK", 1, 1)
    world.reply["stamped"] = world.now
    world.wait(301)
    assert asks_and_sends() == ("C:1:CHECK\n", 2, 2)
    assert asks_and_sends() == ("OK", 2, 2)


def test_a_new_token_delivers_what_a_revoked_one_could_not(world):
    world.call(LOG, "7\t2026-06-01 09:00:00\t0\n")
    world.status = 401
    with pytest.raises(BadToken):
        world.relay.step()
    world.status, world.requests = 200, []
    world.start("abc.another")
    world.wait(1)
    assert len(world.pushes()) == 1


@pytest.mark.parametrize(("status", "reply"), [(302, {}), (429, {}), (200, {"now": "a page"})])
def test_only_the_sites_own_answer_ends_a_push(world, status, reply):
    world.call(LOG, "7\t2026-06-01 09:00:00\t0\n")
    usual, world.status, world.reply = world.reply, status, world.reply | reply
    with pytest.raises(OSError):
        world.relay.step()
    world.status, world.reply = 200, usual
    world.wait(2)
    assert len(world.pushes()) == 2


def test_a_push_that_met_a_limit_comes_again_later(world):
    world.reply["again"] = [0]
    world.call(LOG, "7\t2026-06-01 09:00:00\t0\n")
    world.wait(290)
    world.reply["again"] = []
    assert len(world.pushes()) == 1
    world.wait(700)
    assert len(world.pushes()) == 2


def test_an_idle_relay_makes_one_request_in_five_minutes(world):
    def poll():
        assert world.call("/iclock/getrequest.aspx?SN=G1").text == "OK"

    world.wait(1, poll)
    world.requests.clear()
    world.wait(900, poll)
    assert [len(json.loads(body)["pushes"]) for _, body in world.requests] == [1, 1, 1]


@pytest.mark.parametrize(
    ("zone", "told"),
    [("Asia/Kolkata", 330), ("Europe/London", 1), ("America/St_Johns", -150),
     ("Pacific/Auckland", 720), ("America/New_York", -4), ("UTC", 0)],
)  # fmt: skip
def test_a_terminal_is_told_its_locations_zone(world, zone, told):
    world.reply["timezone"] = zone
    world.start()
    options = world.call("/iclock/cdata?SN=G1&options=all").text
    assert options.startswith("GET OPTION FROM: G1\n") and f"\nTimeZone={told}\n" in options


def test_no_zone_is_guessed_and_the_last_one_outlasts_a_restart(world):
    world.status = 503
    world.start()
    assert world.call("/iclock/cdata?SN=G1&options=all").status_code == 200
    world.start("other.secret")
    assert world.call("/iclock/cdata?SN=G1&options=all").status_code == 503


def test_a_terminal_is_made_to_ask_again_when_the_clocks_change(world):
    world.reply["timezone"], world.now = "Europe/London", instant("2026-10-25T00:59Z")
    world.start()
    world.call("/iclock/cdata?SN=G1&options=all")
    assert world.call("/iclock/getrequest?SN=G1").text == "OK"
    world.now += 60
    assert world.call("/iclock/getrequest?SN=G1").text == "C:1:CHECK\n"
    assert "TimeZone=0" in world.call("/iclock/cdata?SN=G1&options=all").text
    assert world.call("/iclock/getrequest?SN=G1").text == "OK"


def test_terminals_get_the_sites_time_and_not_the_pcs(world):
    world.reply["now"] = world.now - 3600
    world.start()
    date = parsedate_to_datetime(world.call("/iclock/ping?SN=G1").headers["Date"])
    assert abs(date.timestamp() - world.reply["now"]) < 30


def test_a_punch_is_live_only_once_the_terminal_has_shown_that_it_has_no_backlog(world):
    def punch(minute):
        world.call(LOG, f"7\t2026-06-01 09:{minute:02}:00\t0\n")

    punch(1)
    world.wait(125, lambda: world.call("/iclock/getrequest?SN=G1"))
    punch(2)
    punch(3)
    world.wait(61)
    punch(4)
    world.wait(1)
    assert [push["is_live"] for push in world.pushes()] == [False, True, True, False]


def test_a_file_goes_once_it_has_stopped_growing_and_again_when_it_grows(world):
    path, first = world.folder / "drop" / "log.csv", b"id,time,mode\n1,2026-06-01 09:00,Password\n"
    path.write_bytes(first[:30])
    world.wait(10)  # A pause in the middle of a line
    path.write_bytes(first)
    world.wait(2)
    assert world.files() == []
    world.wait(10)
    world.start()
    world.wait(10)
    path.write_bytes(first * 2)
    world.wait(10)
    assert world.files() == [("log.csv", first), ("log.csv", first * 2)]


def test_what_lies_beside_a_log_on_a_usb_stick_stays_on_the_pc(world):
    files = {
        "user.dat": b"\x01\x00\x004321\x00\x00Asha\n",
        "oplog.txt": b"2026-06-01 09:00:00\tUSER PIN=1\tPasswd=4321\n",
        "users.csv": "id,Password\n1,4321\n".encode("utf-16"),
        "template.fp10": b"4321\n",
        "face.jpg": b"4321\n",
    }
    for name, content in files.items():
        (world.folder / "drop" / name).write_bytes(content)
    world.wait(20)
    assert world.files() == [(name, "private", b"") for name in sorted(list(files)[:3])]


def test_a_folder_that_has_gone_is_reported_once_and_stops_no_punch(world):
    (world.folder / "drop").rmdir()
    world.call(LOG, "7\t2026-06-01 09:00:00\t0\n")
    world.wait(5)
    assert (len(world.files()), len(world.pushes())) == (1, 1)


@pytest.mark.parametrize(
    "url", ["http://site.invalid", "http://127.0.0.1.invalid", "http://127.0.0.1@site.invalid", "x"]
)
def test_the_token_never_goes_over_plain_http(tmp_path, url):
    with pytest.raises(Refusal, match="https://"):
        Relay(url, "abc.secret", tmp_path)  # Making one sends nothing.
