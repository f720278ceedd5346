"""What an entry did, in numbers and in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

MOST_EXAMPLES = 50


@dataclass
class Tally:
    added: int = 0
    changed: int = 0
    removed: int = 0
    unchanged: int = 0
    skipped: int = 0
    notes: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)  # of what was added, changed and removed

    def count(
        self, key: Iterable[object], old: Mapping[str, Any] | None, new: Mapping[str, Any] | None
    ) -> None:
        if old == new:
            self.unchanged += 1
            return
        self.added += old is None
        self.removed += new is None
        self.changed += old is not None and new is not None
        if len(self.examples) < MOST_EXAMPLES:
            self.examples.append(described(key, old, new))

    def example(self, text: str) -> None:
        if len(self.examples) < MOST_EXAMPLES:
            self.examples.append(text)


def described(
    key: Iterable[object], old: Mapping[str, Any] | None, new: Mapping[str, Any] | None
) -> str:
    label = " ".join(str(part) for part in key if part is not None)
    if old is None or new is None:
        return f"{'add' if old is None else 'remove'} {label}"
    changes = [
        f"{name} {shown(old.get(name))} -> {shown(value)}"
        for name, value in new.items()
        if old.get(name) != value
    ]
    return f"change {label}: {', '.join(changes)}"


def shown(value: object) -> str:
    return "(empty)" if value in (None, "") else str(value)[:100]
