"""Punch logs. They stream, and since nobody can edit one, its good lines load without the rest."""

from contextlib import ExitStack, closing

from sqlalchemy import Connection

from shared.app import App
from shared.clock import utc_date
from shared.db import bulk, tables
from shared.imports.punches import findings, storing
from shared.imports.punches.backlog import Backlog
from shared.imports.punches.badges import Badges
from shared.imports.punches.joiners import Joiners
from shared.imports.punches.log import Log
from shared.imports.punches.terminal import Terminal
from shared.imports.table import Table

LARGE = 1_000_000


def load(db: Connection, table: Table, app: App) -> None:
    terminal = Terminal(db, table.options)
    joiners = Joiners(terminal) if table.options.add_employees else None
    backlog = Backlog()
    log = Log(table, Badges(db, terminal, joiners), backlog.runs, utc_date(app.now))
    batches = (
        (batch, joiners.take_new(log.first_days) if joiners else [])
        for batch in backlog.batches(log.lines())
    )
    with closing(bulk.read_ahead(batches)) as coming, ExitStack() as stack:
        is_large = False
        for batch, new in coming:
            if not is_large and table.receipt.added >= LARGE:
                is_large = True
                stack.enter_context(bulk.loading_millions(db, tables.punches))
            if joiners:
                joiners.save(db, new)
            storing.store(db, batch, table.receipt, table.options.dry_run)
    table.receipt.notes += findings.conclude(db, log, joiners, app.settings.epoch)
