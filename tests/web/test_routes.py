"""Flask behind the Functions host, and behind `daykeeper serve`."""

import http.client
import re
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa
from azure.functions import HttpRequest
from azure.functions.http import HttpResponseConverter

from shared.web import apps
from tests.support import databases
from tests.support.site import functions, host_routes


def an_address(rule):
    parts = {"date": "2026-06-01", "month": "2026-06"}
    return re.sub(r"<(\w*)[^>]*>", lambda found: parts.get(found[1], "1"), rule.rule)


@pytest.mark.parametrize(("flask", "level"), [(apps.api, "function"), (apps.pages, "anonymous")])
def test_every_view_has_a_function_and_no_function_of_the_other_kind_matches(flask, level):
    for rule in flask().url_map.iter_rules():
        for method in rule.methods - {"HEAD"}:
            matching = [
                route.endpoint.get_trigger().auth_level.value
                for route in host_routes().iter_rules()
                if method in route.methods
                and re.fullmatch(
                    re.sub(r"<[^>]*>", "[^/]+", re.sub(r"<path:\w+>", ".+", route.rule)),
                    an_address(rule),
                )
            ]
            assert set(matching) == {level}, rule


def test_the_released_functions_keep_the_names_that_their_keys_belong_to():
    released = "start_backfill backfill_status health retry_mail import_file export report task"
    assert {*released.split(), "application", "timer", "board", "unsubscribe"} <= functions().keys()


@pytest.mark.parametrize(
    "way", ["console/../api/health", "console/%2e%2e/api/health", "api/board/../health"]
)
def test_no_page_leads_to_a_keyed_view(site, way):
    assert site.http("GET", f"/{way}").status_code in (403, 404)


@pytest.mark.parametrize("route", ["backfills", "outbox/retry", "imports/punches"])
def test_a_body_that_the_host_dropped_is_not_taken_for_an_empty_one(site, route):
    before = site.snapshot()
    answer = site.http("POST", f"/api/{route}", headers={"Transfer-Encoding": "chunked"})
    assert answer.status_code == 411 and "Content-Length" in answer.json["error"]
    assert site.snapshot() == before


def test_a_request_with_no_body_at_all_still_means_everybody(site):
    assert site.http("POST", "/api/outbox/retry").json == {"retried": 0}


def test_a_route_is_found_as_loosely_as_the_host_finds_it(site):
    request = HttpRequest("POST", "https://daykeeper.example.com/API/Outbox/Retry/", body=b"")
    assert site.invoke("retry_mail", request).status_code == 200


def test_a_path_that_is_not_ascii_arrives_as_it_was_sent(site):
    assert "'café'" in site.http("GET", "/api/exports/caf%C3%A9").json["error"]


@pytest.mark.skipif(bool(databases.SERVER), reason="It holds SQLite's one lock.")
def test_a_busy_database_is_a_503_and_the_next_request_works(site):
    site.set(DAYKEEPER_DATABASE_TIMEOUT_SECONDS=1, DAYKEEPER_DATABASE_RETRY_SECONDS=0)
    with closing(sqlite3.connect(sa.make_url(site.url).database)) as other:
        other.execute("BEGIN IMMEDIATE")
        answer = site.http("POST", "/api/outbox/retry")
    assert answer.status_code == 503 and answer.headers["Retry-After"]
    assert site.http("POST", "/api/outbox/retry").status_code == 200


def test_a_database_that_is_down_is_a_503_that_tells_strangers_no_more(site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://me@127.0.0.1:{deaf.getsockname()[1]}/x"
        site.set(DAYKEEPER_DATABASE_URL=url, DAYKEEPER_DATABASE_RETRY_SECONDS=0)
        keyed, page = (site.http("GET", path) for path in ("/api/health", "/console/enter"))
    assert (keyed.status_code, page.status_code) == (503, 503)
    assert "127.0.0.1" in keyed.json["error"] and "127.0.0.1" not in page.text


def test_settings_that_do_not_load_are_a_503_page(site):
    site.set(DAYKEEPER_EPOCH="never")
    assert site.http("GET", "/console", headers={"Cookie": "daykeeper=x"}).status_code == 503


def test_serve_reads_chunks_and_keeps_web_pages_from_keyed_routes(serve_command):
    address = urlsplit(serve_command().address).netloc

    def status(method, path, body=None, **headers):
        with closing(http.client.HTTPConnection(address)) as connection:
            connection.request(method, path, body, headers)
            return connection.getresponse().status

    assert (
        status("POST", "/api/imports/shifts", iter([b"name,start,end\n", b"A,6:00,14:00"])) == 200
    )
    assert status("POST", "/api/backfills", iter([])) == 411
    assert status("GET", "/api/exports/shifts", Origin="https://example.org") == 403
    assert status("GET", "/api/exports/shifts", Host="example.org") == 403
    assert status("GET", "/console/sign-in", Origin="https://example.org") == 200
    assert status("GET", "/") == 302


def test_the_worker_can_pass_on_the_cookie_and_the_type(site):
    sent = HttpResponseConverter.encode(site.http("GET", "/console/sign-in"), expected_type=None)
    (cookie,) = sent.value["cookies"]
    assert cookie["daykeeper"]["samesite"] == "Lax"
    assert sent.value["headers"]["Content-Type"].value == "text/html; charset=utf-8"
