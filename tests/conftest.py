import gc
import os
import re
import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
import sqlalchemy as sa

from shared.app import App
from shared.db import schema
from tests.support import console, databases, gmail, smtp, tsql
from tests.support.site import ROOT, Site

_PLATFORM = ("DAYKEEPER_", "WEBSITE_", "FUNCTIONS_", "CONTAINER_NAME", "IDENTITY_", "AzureWebJobs")
# The address bar's hidden pages cost more than ours. The list replaces Playwright's, so it also
# names those features of that one which call home or take a page's input.
_CHROMIUM_FLAGS = [
    "--disable-quic",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,Translate",
]
_WATCHING = {"monkeypatch", "statements", "caplog"}
_checked, _not_tsql = set(), []


def pytest_configure():
    """The tests write many small files, so they go in memory where there is room."""
    if Path("/dev/shm").is_dir():
        memory = os.statvfs("/dev/shm")
        if memory.f_bavail * memory.f_frsize > 1 << 30 and not memory.f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all the modules and tests again.
    gc.set_threshold(100_000)  # as the command has it


def pytest_terminal_summary(terminalreporter):
    if terminalreporter.stats.get("skipped") and not os.environ.get("CI"):
        terminalreporter.write_line(
            "The skipped tests need a server or a tool. `.ci/run` installs those and runs them, "
            "and docs/testing.md has the variables for SQL Server."
        )


@pytest.fixture
def patches(request):
    """`monkeypatch`, by a name that does not mark the test as one that patches the product."""
    return request.getfixturevalue("monkeypatch")


@pytest.fixture(autouse=True)
def clean_environment(patches, tmp_path):
    """Whatever the developer has set, no test reaches their database or their mail."""
    for name in [name for name in os.environ if name.startswith(_PLATFORM)]:
        patches.delenv(name)
    patches.chdir(tmp_path)


def _check_statement(connection, cursor, sql, parameters, context, many):
    if (sql, many) in _checked:
        return
    reflection = re.search(r"pg_catalog|INFORMATION_SCHEMA|sys\.", sql)
    elsewhere = reflection or context.execution_options.get("dialect") in ("postgresql", "sqlite")
    if context.compiled is not None and not elsewhere:
        _checked.add((sql, many))
        keys = getattr(context.compiled, "column_keys", None)
        _not_tsql.extend(tsql.faults(context.compiled.statement, many, keys))
    if connection.dialect.name == "mssql":
        _not_tsql.extend(tsql.syntax_errors(sql))


@pytest.fixture(autouse=True)
def every_statement_is_tsql():
    _not_tsql.clear()
    sa.event.listen(sa.Engine, "before_cursor_execute", _check_statement)
    yield
    sa.event.remove(sa.Engine, "before_cursor_execute", _check_statement)
    assert not _not_tsql


@pytest.fixture
def statements():
    executed = []

    def record(connection, cursor, sql, *_):
        executed.append(sql)

    sa.event.listen(sa.Engine, "before_cursor_execute", record)
    yield executed
    sa.event.remove(sa.Engine, "before_cursor_execute", record)


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    with databases.blank(tmp_path_factory.mktemp("migrated")) as url:
        schema.upgrade(App.start(databases.settings_for(url)).database)
        yield databases.OnServer(url) if databases.SERVER else databases.InFile(url)


@pytest.fixture
def site(migrated, tmp_path, patches, request):
    migrated.reset()
    is_watched = databases.SERVER or _WATCHING.intersection(request.node.fixturenames)
    return Site(tmp_path, migrated.url, patches, None if is_watched else migrated)


@pytest.fixture
def blank_site(tmp_path, patches):
    with databases.blank(tmp_path) as url:
        yield Site(tmp_path, url, patches)


@pytest.fixture
def inbox():
    with smtp.serving() as inbox:
        inbox.settings = {"DAYKEEPER_SMTP_URL": f"smtp://127.0.0.1:{inbox.port}"}
        yield inbox


@pytest.fixture
def google():
    with gmail.serving() as server:
        yield server


@pytest.fixture
def served(site, browser):
    """Starts the server of `daykeeper serve` in this process, and points the links at it."""
    port = smtp.free_port()
    site.set(DAYKEEPER_BASE_URL=f"http://127.0.0.1:{port}")
    with ExitStack() as stack:
        yield lambda: stack.enter_context(console.serving(site, port))
        for context in browser.contexts:  # The server waits for their connections.
            context.close()


@pytest.fixture
def serve_command(site):
    """As `served`, by the command itself."""
    processes, port = [], smtp.free_port()
    site.set(DAYKEEPER_BASE_URL=f"http://127.0.0.1:{port}")

    def serve():
        processes.append(process := site.spawn(f"serve --port {port}"))
        assert "Serving" in process.stdout.readline()
        process.address = f"http://127.0.0.1:{port}"
        return process

    yield serve
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=_CHROMIUM_FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def sign_in(site):
    """`sign_in(address)` is that person at the console. With no address, it is HR."""
    return partial(console.sign_in, site)


@pytest.fixture(scope="session")
def node_modules():
    folder = Path(os.environ.get("TEST_NODE_MODULES", ROOT / "tests" / "node_modules"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `npm install` in tests/.")
    return folder


@pytest.fixture
def axe(node_modules):
    """`axe(tab)` lists what is wrong with the page in a browser's tab."""
    return partial(
        console.faults, axe=(node_modules / "axe-core" / "axe.min.js").read_text("utf-8")
    )
