"""The dated terms of one employee. Each term has a history of its own. Pure."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

# Every stored row has these as they then stood, since plain SQL reads and writes them so.
CARRIED = ("location", "shift", "badge")
# In these, NULL leaves the term as it was.
SPARSE = {"weekend": "", "policy": "", "exempt": False}
TERMS = (*CARRIED, *SPARSE)

Terms = dict[str, Any]  # None where there is none, and for somebody who is not exempt


class Step(NamedTuple):
    """The terms from a date."""

    since: date | None
    terms: Terms
    stated: frozenset[str]  # The others follow the step before.

    @property
    def start(self) -> date:
        return self.since or date.min

    @property
    def stated_text(self) -> str:
        return " ".join(term for term in TERMS if term in self.stated)


class Timeline(tuple[Step, ...]):
    """In order of date. The first step covers earlier dates too."""

    @classmethod
    def of(cls, rows: Iterable[Mapping[str, Any]]) -> "Timeline":
        """From rows of `assignments`. A row states whatever it changes, whoever wrote it."""
        steps: list[Step] = []
        terms: Terms = dict.fromkeys(TERMS)
        for row in sorted(rows, key=lambda row: row["from"] or date.min):
            given = {t: row[t] or None for t in TERMS if t in CARRIED or row[t] is not None}
            stated = set((row["stated"] or "").split())
            if steps or row["stated"] is None:
                stated |= {t for t, value in given.items() if t in SPARSE or value != terms[t]}
            terms = terms | given
            steps.append(Step(row["from"], terms, frozenset(stated)))
        return cls(steps)

    def rows(self, employee: str) -> Iterator[dict[str, Any]]:
        for step in self:
            row: dict[str, Any] = {
                "employee": employee,
                "from": step.since,
                "stated": step.stated_text,
            }
            for term, value in step.terms.items():
                if term in SPARSE and term in step.stated:
                    row[term] = value or SPARSE[term]
                else:
                    row[term] = value if term in CARRIED or step is self[0] else None
            yield row

    def step_on(self, day: date | None) -> Step:
        return next((s for s in reversed(self) if s.start <= (day or date.min)), self[0])

    def on(self, day: date | None) -> Terms:
        return self.step_on(day).terms if self else dict.fromkeys(TERMS)

    def differing(self, day: date | None, terms: Terms) -> Terms:
        current = self.on(day)
        return {term: value for term, value in terms.items() if value != current[term]}

    def stating(self, since: date | None, terms: Terms) -> "Timeline":
        """With these terms from that date, each until the next step that states it."""
        if not terms:
            return self
        stated = next((step.stated for step in self if step.since == since), frozenset())
        new = Step(since, self.on(since) | terms, stated.union(terms))
        return _carried([new, *(step for step in self if step.since != since)])

    def without(self, since: date) -> "Timeline":
        return _carried(step for step in self if step.since != since)


def _carried(steps: Iterable[Step]) -> Timeline:
    result: list[Step] = []
    for step in sorted(steps, key=lambda each: each.start):
        own = {term: step.terms[term] for term in TERMS if term in step.stated}
        result.append(step._replace(terms=result[-1].terms | own) if result else step)
    return Timeline(result)
