"""One answer for every day of a silence."""

import sqlalchemy as sa

from shared.attendance import page_decisions
from shared.attendance.explaining import facts
from shared.attendance.queue.answers import Answer
from shared.attendance.queue.scope import Scope
from shared.attendance.queue.silences import Silence
from shared.errors import Refusal, TooLarge
from shared.history.entries import Entry
from shared.vocabulary import DecidedStatus, Doubt

# More than this is not a broken terminal, but a log that was never loaded.
MOST_DAYS = 5000
STATUSES = (DecidedStatus.PRESENT, DecidedStatus.HOLIDAY, DecidedStatus.ABSENT)


def decide(entry: Entry, scope: Scope, silence: Silence, status: DecidedStatus) -> int:
    """`silence.days` is how many the decider was shown. Returns how many were decided."""
    waiting = scope.waiting()
    theirs = sa.select(waiting.c.employee, waiting.c.date).where(silence.among(waiting))
    keys = [(who, day) for who, day in entry.db.execute(theirs.limit(MOST_DAYS + 1))]
    if len(keys) > MOST_DAYS:
        raise TooLarge(f"That is over {MOST_DAYS:,} days. Upload the punches for them instead.")
    every = facts.worked(entry.db, entry.app, sorted(keys)).values()
    still = [each for each in every if each.row.doubt is Doubt.NO_PUNCHES]
    if still and len(still) != silence.days:  # With the log loaded, the rest are real absences.
        raise Refusal(
            f"Since this page was loaded, some days at {silence.location} have changed. "
            "Nothing was saved. Look at what still waits, and answer again."
        )
    answer = Answer("", status, reason=str(silence), as_scheduled=status is DecidedStatus.PRESENT)
    page_decisions.decide(
        entry, [(answer.decision(each, entry.actor.by), each.seen) for each in still]
    )
    return len(still)
