"""Sessions, sign-in links and work accounts. They are rows, so that each can be ended at once."""

import secrets
from collections.abc import Collection
from hashlib import sha256
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.core.clock import DAY, MINUTE, Instant, Seconds
from shared.core.errors import NotFound
from shared.db import bulk
from shared.db.json_tables import among
from shared.db.tables import sessions, sign_in_links, work_accounts

LINK_MINUTES = 15
SLIP_DAYS, SLIP_SESSION_DAYS = 7, 90


class Bearer(NamedTuple):
    """Whom a link or a session is for. A slip is an employee's, and has no address."""

    address: str
    employee: str | None = None


class Session(NamedTuple):
    id: str
    address: str
    employee: str | None
    browser: str
    started_at: Instant


_ALL = sa.select(*sessions.c[Session._fields])


_ONE_LIVE = _ALL.where(
    sessions.c.id == sa.bindparam("id"), sessions.c.expires_at > sa.bindparam("now")
)


def start(
    db: Connection,
    app: App,
    secret: str,
    address: str,
    employee: str | None,
    browser: str,
    lasts: Seconds,
) -> None:
    """The browser keeps the secret. Starting the same session again changes nothing."""
    if find(db, app, secret):
        return
    db.execute(sessions.delete().where(sessions.c.expires_at <= app.now))
    new = Session(digest(app, secret), address, employee, browser, app.now)
    db.execute(sessions.insert().values(**new._asdict(), expires_at=app.now + lasts))


def find(db: Connection, app: App, secret: str) -> Session | None:
    found = db.execute(_ONE_LIVE, {"id": digest(app, secret), "now": app.now}).all()
    return next(map(Session._make, found), None)


def of(db: Connection, app: App, whose: Bearer) -> list[Session]:
    live = _ALL.where(_held(sessions, whose), sessions.c.expires_at > app.now)
    return list(map(Session._make, db.execute(live.order_by(sessions.c.started_at.desc()))))


def end(db: Connection, id_: str) -> None:
    db.execute(sign_in_links.delete().where(sign_in_links.c.session == id_))
    db.execute(sessions.delete().where(sessions.c.id == id_))


def end_all(db: Connection, whose: Bearer | None) -> int:
    """With no holder, everybody's. Links and slips that are still unused go too."""
    for table in (sign_in_links, sessions):
        ended = db.execute(table.delete().where(_held(table, whose) if whose else sa.true()))
    return ended.rowcount


def end_slips(db: Connection, ids: Collection[str]) -> None:
    """Used or not. Only an id says whose a slip is, and an id can pass to somebody else."""
    for table in (sign_in_links, sessions) if ids else ():
        db.execute(table.delete().where(table.c.address == "", among(table.c.employee, ids)))


def _held(table: sa.Table, whose: Bearer) -> sa.ColumnElement[bool]:
    names = (name for name in whose._fields if getattr(whose, name))
    return sa.or_(sa.false(), *(table.c[name] == getattr(whose, name) for name in names))


def new_link(db: Connection, app: App, address: str) -> str:
    return _link(db, app, Bearer(address), secrets.token_urlsafe(), LINK_MINUTES * MINUTE)


def new_slip(db: Connection, app: App, employee: str, token: str) -> str:
    """It takes the place of those that are unused. The same token again gives the same slip."""
    link = sign_in_links.c
    earlier = link.employee == employee, link.used == sa.false(), link.id != digest(app, token)
    db.execute(sign_in_links.delete().where(*earlier))
    return _link(db, app, Bearer("", employee), token, SLIP_DAYS * DAY)


def _link(db: Connection, app: App, whose: Bearer, token: str, lasts: Seconds) -> str:
    app.settings.require("base_url")
    db.execute(sign_in_links.delete().where(sign_in_links.c.expires_at <= app.now))
    row = (digest(app, token), *whose, app.now + lasts)
    bulk.insert_missing(db, sign_in_links, ["id", *whose._fields, "expires_at"], [row])
    # In the query string, which Application Insights leaves out of its request log.
    return f"{str(app.settings.base_url).rstrip('/')}/console/enter?token={token}"


def behind_link(db: Connection, app: App, token: str, secret: str) -> Bearer | None:
    """While the link can be used for the session with this secret."""
    query = sa.select(*sign_in_links.c[Bearer._fields]).where(_usable(app, token, secret))
    return next(map(Bearer._make, db.execute(query).all()), None)


def use_link(db: Connection, app: App, token: str, secret: str) -> Bearer | None:
    """For only the first session that asks, however often it does."""
    claim = sign_in_links.update().where(_usable(app, token, secret))
    is_ours = db.execute(claim.values(used=True, session=digest(app, secret))).rowcount
    return behind_link(db, app, token, secret) if is_ours else None


def forget_link(db: Connection, app: App, token: str) -> None:
    """With the session that it started."""
    its = sign_in_links.c.id == digest(app, token)
    started = sa.select(sign_in_links.c.session).where(its)
    db.execute(sessions.delete().where(sessions.c.id.in_(started)))
    db.execute(sign_in_links.delete().where(its))


def _usable(app: App, token: str, secret: str) -> sa.ColumnElement[bool]:
    link = sign_in_links.c
    is_free = (link.used == sa.false()) | (link.session == digest(app, secret))
    return (link.id == digest(app, token)) & (link.expires_at > app.now) & is_free


def is_known_account(
    db: Connection, address: str, employee: str | None, issuer: str, account: str
) -> bool:
    """Providers give addresses to new people, so an address keeps the first account that had it.

    Another waits until HR accepts it, unless HR has given the address to another employee.
    """
    its, hashed = work_accounts.c.address == address, sha256(account.encode()).hexdigest()
    known = db.execute(work_accounts.select().where(its)).first()
    ours = {"employee": employee, "issuer": issuer, "account": hashed}
    if known is None:
        db.execute(work_accounts.insert().values(address=address, **ours))
    elif known.issuer != issuer or known.employee not in (None, employee):
        db.execute(work_accounts.update().where(its).values(**ours, newcomer=None))
    elif known.account == hashed:
        db.execute(work_accounts.update().where(its).values(employee=employee))
    else:
        db.execute(work_accounts.update().where(its).values(newcomer=hashed))
        return False
    return True


def new_accounts(db: Connection) -> dict[str, str]:
    """By address, those that were turned away and wait for HR."""
    query = sa.select(*work_accounts.c["address", "newcomer"]).order_by(work_accounts.c.address)
    return dict(db.execute(query.where(work_accounts.c.newcomer.is_not(None))).all())


def answer_for_account(db: Connection, address: str, newcomer: str | None, *, accept: bool) -> None:
    """Accepting signs the old account out. If it comes back, it is the newcomer."""
    its = (work_accounts.c.address == address) & (work_accounts.c.newcomer == (newcomer or ""))
    account = newcomer if accept else work_accounts.c.account
    answered = work_accounts.update().where(its).values(account=account, newcomer=None)
    if not db.execute(answered).rowcount:
        raise NotFound(f"No such account waits for {address}.")
    if accept:
        end_all(db, Bearer(address))


def digest(app: App, secret: str) -> str:
    """What is stored of a secret. One made for production opens no copy, nor the reverse."""
    return sha256(f"{app.settings.env}/{secret}".encode(errors="replace")).hexdigest()
