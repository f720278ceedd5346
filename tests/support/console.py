"""People using the console: over plain HTTP through the function app, and in a browser."""

import gc
import os
import re
import threading
import time
from contextlib import contextmanager
from http.cookies import SimpleCookie
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

import lxml.html
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from shared.app import pinned_now
from shared.web import apps, server
from tests.support.set_ups import remembered
from tests.support.site import instant

HR = "hr@example.com"
_FILES = ("downloads.payroll", "downloads.table", "downloads.report")


def words(element):
    return " ".join(" ".join(element.itertext()).split())


class Page:
    def __init__(self, visitor, url, answer):
        self.visitor, self.url, self.answer = visitor, url, answer
        self.path, self.status, self.html = urlsplit(url).path, answer.status_code, answer.text
        is_page = answer.mimetype == "text/html" and answer.text
        self.tree = lxml.html.fromstring(answer.text if is_page else "<html/>")
        self.text = self._words("//main | //dialog") if is_page else answer.text
        self.said = self._words("//*[@role='status']")
        self.problem = self._words("//*[@role='alert']")

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.status} {self.url}: {self.text}>"

    def follow(self, label):
        return self.visitor.get(urljoin(self.url, self._find("//a", label).get("href")))

    def form(self, label, /, near=None, **typed):
        """What the button of that name would send: (method, url, fields)."""
        return self._sent_by(self._find("//button", label, near), **typed)

    def _sent_by(self, button, /, **typed):
        if button.get("form"):
            form = self.tree.get_element_by_id(button.get("form"))
        else:
            form = next(button.iterancestors("form"))
        fields = MultiDict(form.form_values())
        if button.get("name"):
            fields.add(button.get("name"), button.get("value", ""))
        for name, value in typed.items():
            assert self.tree.xpath("//*[@name=$name]", name=name), f"no field {name} in {self}"
            fields.setlist(
                name, value if isinstance(value, list) else [value] * (value is not None)
            )
        action = button.get("formaction") or form.get("action", "")
        return form.method, urljoin(self.url, action), fields

    def press(self, label, /, near=None, **typed):
        """`near` is text beside the button. None unticks a box, and a Path is a file to upload."""
        return self.visitor.send(*self.form(label, near, **typed))

    def posts(self):
        """Where each button posts to, and what."""
        for form in (each for each in self.tree.forms if each.method == "POST"):
            for button in form.iter("button"):
                _, url, fields = self._sent_by(button)
                yield urlsplit(url), fields

    def value(self, name):
        return self.tree.xpath("//*[@name=$name]", name=name)[0].value

    def _words(self, path):
        return " ".join(map(words, self.tree.xpath(path)))

    def _find(self, path, label, near=None):
        every = self.tree.xpath(path)
        found = [each for each in every if label in (words(each), each.get("aria-label"))]
        found = found or [each for each in every if label in words(each)]
        if near:
            found = sorted((e for e in found if _steps(e, near)), key=lambda e: _steps(e, near))
        assert found, f"no {label!r} among {[words(each) for each in every]} in {self}"
        return found[0]


def _steps(element, text):
    """How far up the nearest element that holds the text is."""
    return next((n for n, up in enumerate(element.iterancestors(), 1) if text in words(up)), 0)


class Visitor:
    """A browser with no scripts. It keeps its cookie and follows redirects."""

    def __init__(self, site, cookies=()):
        self.site, self.cookies = site, dict(cookies)

    def get(self, url):
        return self.send("GET", url)

    def post(self, url, **fields):
        """As a page of ours could, though none offers it."""
        token = self.get("/console/account").tree.xpath("//*[@name='csrf_token']/@value")
        return self.send("POST", url, MultiDict({"csrf_token": token[:1]} | fields))

    def send(self, method, url, fields=None, headers=None):
        url, fields, content = url.partition("#")[0], MultiDict(fields), b""
        headers = {"Cookie": "; ".join(map("=".join, self.cookies.items()))} | (headers or {})
        if method != "GET":
            headers["Content-Type"], content = _encoded(fields)
        elif fields:
            url = f"{url.partition('?')[0]}?{urlencode(list(fields.items(multi=True)))}"
        answer = self.site.http(method, url, content, headers=headers)
        for line in answer.headers.get_all("Set-Cookie"):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        target = answer.headers.get("Location")
        if target and urlsplit(target).netloc in ("", urlsplit(url).netloc):
            return self.get(urljoin(url, target))
        return Page(self, url, answer)


def _encoded(fields):
    pairs = list(fields.items(multi=True))
    if not any(isinstance(value, Path) for _, value in pairs):
        return "application/x-www-form-urlencoded", urlencode(pairs).encode()
    boundary, content = encode_multipart(
        MultiDict(
            (name, FileStorage(BytesIO(v.read_bytes()), v.name) if isinstance(v, Path) else v)
            for name, v in pairs
        )
    )
    return f"multipart/form-data; boundary={boundary}", content


def crawl(visitor, most_alike=2):
    """The pages that links lead to, and only a few of each view."""
    routes, waiting, seen = apps.pages().url_map.bind("localhost"), ["/console"], {}
    for url in waiting:
        endpoint, values = routes.match(urlsplit(url).path)
        alike = seen.setdefault((endpoint, values.get("table")), set())
        if url in alike or len(alike) >= most_alike or endpoint.startswith(_FILES):
            continue
        alike.add(url)
        page = visitor.get(url)
        assert page.status == 200, page
        yield page
        links = (urljoin(page.url, each) for each in page.tree.xpath("//a/@href"))
        waiting += [each.partition("#")[0] for each in links if each.startswith("/console")]


def link_for(site, address):
    if address == HR and "DAYKEEPER_HR_ADDRESSES" not in os.environ:
        site.set(DAYKEEPER_HR_ADDRESSES=HR)
    return site.run("console link", address).strip()


def sign_in(site, address=HR):
    return Visitor(site, _cookies_of(site, address))


@remembered
def _cookies_of(site, address):
    visitor = Visitor(site)
    page = visitor.get(link_for(site, address)).press("Sign in")
    assert page.status == 200, page
    return visitor.cookies


@contextmanager
def serving(site, port):
    """It ends only when its threads have, so that none writes into the next test's site."""
    before, pinned = set(threading.enumerate()), pinned_now.set(site.now and instant(site.now))
    listener = server.build(port)
    pinned_now.reset(pinned)
    listener.address = f"http://127.0.0.1:{port}"
    threading.Thread(target=listener.serve_forever, args=[0.01]).start()
    yield listener
    listener.shutdown()
    listener.app = None  # The queue's thread stops once nothing holds the queue.
    deadline = time.monotonic() + 30
    while running := set(threading.enumerate()) - before:
        assert time.monotonic() < deadline, running
        running.pop().join(0.05)
        gc.collect()


def open_browser(browser, site, address=HR, *, width=1280, **options):
    """A tab that is signed in to a site that is being served."""
    tab = browser.new_context(viewport={"width": width, "height": 800}, **options).new_page()
    tab.goto(link_for(site, address))
    tab.get_by_role("button", name="Sign in").click()
    tab.wait_for_url(re.compile(r"/console/(?!enter)"))
    return tab


def faults(tab, axe):
    """What axe-core finds serious on the page, and whether it scrolls sideways."""
    tab.evaluate(axe)
    found = tab.evaluate("axe.run({iframes: false}).then(result => result.violations)")
    too_wide = tab.evaluate("document.documentElement.scrollWidth > innerWidth")
    return ["the page scrolls sideways"] * too_wide + [
        f"{each['id']}: {node['html'][:200]}"
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"][:3]
    ]
