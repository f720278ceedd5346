"""Reading what a request gives: its query, its JSON and its form."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import time
from typing import Any, TypeVar

import msgspec
from flask import request

from shared.core.clock import DAY, MINUTE, Minutes
from shared.core.errors import BadField
from shared.core.vocabulary import Via
from shared.history.entries import Actor

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


def json_body(*allowed: str) -> dict[str, Any]:
    """A misspelled field is refused, since ignoring it could widen a request to everybody."""
    try:
        body = msgspec.json.decode(request.get_data().strip() or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadField("body", f"it must be a JSON object ({error}).") from None
    return known_fields(body, *allowed)


def query(*allowed: str) -> dict[str, Any]:
    """Empty values are kept, for `?owner=` must not come to mean every owner."""
    given = {name: ",".join(each) if any(each) else "" for name, each in request.args.lists()}
    given.pop("code", None)  # the function key
    return known_fields(given, *allowed)


def query_or_body(*allowed: str) -> dict[str, Any]:
    return query(*allowed) | json_body(*allowed)


def known_fields(given: dict[str, Any], *allowed: str) -> dict[str, Any]:
    if unknown := sorted(given.keys() - set(allowed)):
        there_is = ", ".join(allowed) or "none"
        raise BadField(unknown[0], f"there is no such field. There is {there_is}.")
    return given


def optional(values: Mapping[str, Any], name: str, read: Callable[[str], T]) -> T | None:
    return None if values.get(name) in (None, "") else required(values, name, read)


def required(values: Mapping[str, Any], name: str, read: Callable[[str], T]) -> T:
    return value_of(name, values.get(name), read)


def each_of(name: str, given: Iterable[object], read: Callable[[str], T]) -> list[T]:
    return [value_of(name, each, read) for each in given]


def value_of(name: str, value: object, read: Callable[[str], T]) -> T:
    """A field, or a part of a path or a list, which is refused under that name."""
    try:
        if value in (None, ""):
            raise ValueError("it needs a value")
        if "\0" in str(value):
            raise ValueError("it is not text")
        return read(str(value))
    except ValueError as error:
        raise BadField(name, f"{error}.") from None


def owner(values: Mapping[str, Any]) -> str | None:
    return required(values, "owner", str.lower) if "owner" in values else None


def actor(values: Mapping[str, Any]) -> Actor:
    """Who a keyed request says that it acts for. A key names nobody."""
    return Actor(optional(values, "by", str.strip) or "api", Via.ROUTE)


def one_of(words: Iterable[Word]) -> Callable[[str], Word]:
    def read(text: str) -> Word:
        for word in words:
            if word == text:
                return word
        raise ValueError(f"{text[:100]!r} is not one of {', '.join(words)}")

    return read


def flag(text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise ValueError(f"{text!r} is not true or false")
    return text.lower() in ("true", "1")


def time_of_day(text: str) -> time:
    try:
        return time.fromisoformat(text.strip().zfill(5)).replace(tzinfo=None, microsecond=0)
    except ValueError:
        raise ValueError(f"{text!r} is not a time; write it like 18:30") from None


def length_of_day(text: str) -> Minutes:
    """As people type it. 7.30 could mean either of two lengths, so only 7.5 is taken that way."""
    typed = "".join(text.lower().split())
    if found := re.fullmatch(r"([0-9]{1,2})(?:h|[:h]([0-5][0-9])(?:m|min)?|([.,]5h?))?", typed):
        minutes = 60 * int(found[1]) + int(found[2] or 0) + 30 * bool(found[3])
        if minutes > DAY // MINUTE:
            raise ValueError("a day has only 24 hours")
        return minutes
    raise ValueError(f"{text[:20]!r} is not hours and minutes; write it like 7:30")


def row_id(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise ValueError(f"{text!r} is not an id")
    return int(text)


def names(values: Mapping[str, Any], name: str) -> list[str] | None:
    """A JSON list, or a query's comma-separated one."""
    given = values.get(name)
    if given is None:
        return None
    listed = given.split(",") if isinstance(given, str) else given
    if not (isinstance(listed, list) and listed and all(type(n) in (str, int) for n in listed)):
        raise BadField(name, "it must be a list of ids. Leave it out to mean all.")
    return each_of(name, listed, str.strip)
