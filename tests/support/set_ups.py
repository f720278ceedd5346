"""Many tests begin alike. On SQLite, a set-up runs once for each site that it is given.

When it meets the same database, files, settings and clock again, what it left the first time is
put in their place. On a server, and in a test that patches or counts anything, it always runs.
"""

import copy
import os
import sqlite3
from functools import wraps
from typing import Any, NamedTuple

_MOST_KEPT = 100
_kept = {}


class _Outcome(NamedTuple):
    database: sqlite3.Connection
    files: dict
    settings: dict
    now: str
    answer: Any


def remembered(set_up):
    """For a function that changes nothing but the site, which is its first argument."""

    @wraps(set_up)
    def recall(*args, **options):
        site, *given = *args, *options.values()
        if not _may_remember(site):
            return set_up(*args, **options)
        asked = repr((given, list(options), _settings())).replace(str(site.folder), "")
        files = tuple((name, content) for name, (content, _) in _files(site).items())
        key = set_up, asked, site.now, site.scratch.digest(), hash(files)
        if outcome := _kept.pop(key, None):
            _put_back(site, outcome)
        else:
            answer = set_up(*args, **options)
            if not _may_remember(site):  # A large load rebuilds indexes, for one.
                return answer
            answer = ... if answer is site else answer
            outcome = _Outcome(site.scratch.image(), _files(site), _settings(), site.now, answer)
        _kept[key] = outcome
        if len(_kept) > _MOST_KEPT:
            _kept.pop(next(iter(_kept))).database.close()
        return site if outcome.answer is ... else copy.deepcopy(outcome.answer)

    return recall


def _may_remember(site):
    has_servers = any("127.0.0.1" in value for value in _settings().values())
    is_plain = site.scratch and site.scratch.has_its_schema() and not has_servers
    return is_plain and os.environ.get("DAYKEEPER_DATABASE_URL") == site.scratch.url


def _put_back(site, outcome):
    site.scratch.restore(outcome.database)
    for name, (content, written) in outcome.files.items():
        path = site.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        os.utime(path, ns=(written, written))  # Mail is read in this order.
    site.set(**dict.fromkeys(_settings()) | outcome.settings)
    if outcome.now:
        site.at(outcome.now)


def _settings():
    names = (name for name in os.environ if name.startswith("DAYKEEPER_"))
    return {name: os.environ[name] for name in sorted(names) if name != "DAYKEEPER_HOME"}


def _files(site):
    return {
        path.relative_to(site.folder): (path.read_bytes(), path.stat().st_mtime_ns)
        for path in sorted(site.folder.rglob("*"))
        if path.is_file()
    }
