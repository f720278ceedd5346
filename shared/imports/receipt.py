"""What became of one file, or would."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from shared.core.errors import Problem, Refusal, Use, Voice, as_option, command_voice
from shared.history.entries import MOST_EXAMPLES, Tally

_MOST_KEPT = 1000  # causes, and lines of each. The rest are only counted.
_MOST_VALUES = 100
_MOST_SHOWN = 10  # causes in a column, and lines of each


@dataclass
class Rejection:
    """One cause, with the lines that it was found on. Its column is named by its heading."""

    problem: Problem
    rows: int = 0
    lines: list[int] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # more values that are wrong in the same way

    def worded(self, voice: Voice = command_voice) -> str:
        column = f", column {self.problem.column}" if self.problem.column else ""
        text = f"line {self.lines[0]}{column}: {self.problem.worded(voice)}."
        if self.rows > 1:
            more = " and more" * (self.rows > _MOST_SHOWN)
            lines = ", ".join(map(str, self.lines[:_MOST_SHOWN]))
            text += f" So it is on {self.rows:,} lines: {lines}{more}."
        if self.others:
            text += f" Their other values: {', '.join(map(repr, self.others))}."
        return text


@dataclass
class Receipt(Tally):
    file: str = ""
    entry: int | None = None  # in the history, if anything changed
    read: int = 0
    rejected: int = 0
    is_refused: bool = False
    faults: list[Problem] = field(default_factory=list)  # of the whole file. Any one stops it.
    warnings: list[Problem] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)  # of what a dry run would do
    # How it was read.
    header: list[str] = field(default_factory=list)
    sample: list[list[str]] = field(default_factory=list)  # the first rows
    columns: dict[str, str] = field(default_factory=dict)  # ours: the header that it was read from
    unread: list[str] = field(default_factory=list)
    assumed: list[Problem] = field(default_factory=list)  # of the header, said in words
    remembered: list[Use] = field(default_factory=list)  # the options of an earlier import
    taught: list[Use] | None = None  # those for the next one, if they are new
    # What its user is asked to choose.
    unknown_words: dict[str, list[str]] = field(default_factory=dict)  # with what each may mean
    may_keep: list[str] = field(default_factory=list)
    _rejections: dict[object, Rejection] = field(default_factory=dict)
    _last_line: int | None = None

    def reject(self, line: int, heading: str | None, problem: Problem) -> None:
        """One line's problems come together."""
        self.rejected += line != self._last_line
        self._last_line, value = line, problem.value
        key = heading, problem.code if problem.code and value else problem.cause
        if key not in self._rejections:
            if len(self._rejections) >= _MOST_KEPT:
                return
            self._rejections[key] = Rejection(problem._replace(column=heading))
        found = self._rejections[key]
        if line not in found.lines[-1:]:
            found.rows += 1
            found.lines += [line] * (found.rows <= _MOST_KEPT)
        is_other = value != found.problem.value and len(found.others) < _MOST_VALUES
        if value and is_other and value not in found.others:
            found.others.append(value)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """A plain refusal joins the file's other problems. Each other kind has its own answer."""
        try:
            yield
        except Refusal as error:
            if type(error) is not Refusal:
                raise
            self.faults += error.problems
            raise NotLoaded(self) from None

    def add(self, tally: Tally) -> None:
        for name, value in vars(tally).items():
            setattr(self, name, getattr(self, name) + value)

    @property
    def has_more_examples(self) -> bool:
        return len(self.examples) >= MOST_EXAMPLES

    @property
    def rejections(self) -> list[Rejection]:
        return sorted(self._rejections.values(), key=lambda each: each.lines[0])

    @property
    def shown_rejections(self) -> list[Rejection]:
        """A few of each column, so that one column cannot crowd out what another needs."""
        counts: Counter[str | None] = Counter()
        shown = []
        for each in self.rejections:
            counts[each.problem.column] += 1
            shown += [each] * (counts[each.problem.column] <= _MOST_SHOWN)
        return shown

    @property
    def cures(self) -> list[str]:
        """The options that its problems ask for, such as `date_order`."""
        problems = [*self.faults, *(each.problem for each in self.rejections)]
        return sorted({c.option for each in problems for c in each.cures if isinstance(c, Use)})

    def note_lines(self, voice: Voice = command_voice) -> list[str]:
        lines = [*(each.worded(voice) for each in self.assumed), *self.notes]
        lines += self.remembered_lines(voice)
        if self.taught is not None:
            kept = spelt(self.taught) or "nothing"
            lines.append(f"For the next file with this header, remembered: {kept}.")
        return lines

    def remembered_lines(self, voice: Voice) -> list[str]:
        cause = f"Used as remembered for this header: {spelt(self.remembered)}."
        cures = "give an option again to change it", Use("forget", when="to drop them all")
        return [Problem(cause, None, cures).worded(voice)] if self.remembered else []

    def warning_lines(self, voice: Voice = command_voice) -> list[str]:
        return [f"Warning: {each.worded(voice)}" for each in self.warnings]

    def problem_lines(self, voice: Voice = command_voice) -> list[str]:
        lines = [each.worded(voice) for each in self.faults]
        lines += [f"{self.file}, {each.worded(voice)}" for each in self.shown_rejections]
        if len(self.shown_rejections) < len(self._rejections):
            lines.append(f"{self.file}: and more, on {self.rejected:,} lines in all.")
        return lines

    def as_json(self, voice: Voice) -> dict[str, Any]:
        plain = (
            "file entry read added changed removed unchanged skipped rejected examples "
            "header columns unread cures unknown_words may_keep"
        )
        problems = [
            {"line": each.lines[0], "column": each.problem.column, "code": each.problem.code}
            | {"cause": each.problem.worded(voice), "value": each.problem.value}
            | {"rows": each.rows, "lines": each.lines, "others": list(map(repr, each.others))}
            for each in self.rejections
        ]
        return {name: getattr(self, name) for name in plain.split()} | {
            "remembered": [spelt([each]) for each in self.remembered],
            "notes": self.note_lines(voice) + self.warning_lines(voice),
            "problems": problems,
        }


class NotLoaded(Refusal):
    """With all that the file needs, as far as it could be read."""

    def __init__(self, receipt: Receipt) -> None:
        super().__init__("Nothing was loaded.")
        self.receipt = receipt
        receipt.is_refused = True

    def worded(self, voice: Voice = command_voice) -> str:
        lines = self.receipt.problem_lines(voice) + self.receipt.remembered_lines(voice)
        return "\n".join([*lines, super().worded(voice)])


def spelt(options: Iterable[Use]) -> str:
    return " ".join(as_option(each.option, each.value) for each in options)
