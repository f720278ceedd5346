"""What became of one file."""

from dataclasses import dataclass, field
from typing import NamedTuple

from shared.errors import BadValue, Refusal

MOST_PROBLEMS, MOST_EXAMPLES = 1000, 50


BadCell = BadValue


class Problem(NamedTuple):
    line: int
    column: str | None
    cause: str


@dataclass
class Receipt:
    file: str
    entry: int | None = None  # in the history, if anything changed
    read: int = 0
    added: int = 0
    changed: int = 0
    removed: int = 0
    unchanged: int = 0
    skipped: int = 0
    rejected: int = 0
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)  # of what was added and changed

    def reject(self, line: int, column: str | None, cause: object) -> None:
        self.rejected += 1
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(Problem(line, column, str(cause)))

    def example(self, text: str) -> None:
        if len(self.examples) < MOST_EXAMPLES:
            self.examples.append(text)

    def stop_if_rejected(self) -> None:
        if self.rejected:
            raise BadRows(self)

    def problem_lines(self) -> list[str]:
        lines = [
            f"{self.file}, line {line}{f', column {column}' if column else ''}: {cause}."
            for line, column, cause in sorted(self.problems, key=lambda problem: problem.line)
        ]
        more = self.rejected - len(lines)
        return [*lines, f"{self.file}: and {more:,} more."] if more else lines


class BadRows(Refusal):
    def __init__(self, receipt: Receipt) -> None:
        advice = "Nothing was loaded. Correct the file and import it again."
        super().__init__("\n".join([*receipt.problem_lines(), advice]))
        self.receipt = receipt
