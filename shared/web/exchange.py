"""Reading requests and writing responses, and the one mapping from refusals to statuses."""

import logging
from collections.abc import Callable, Mapping
from enum import StrEnum
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import msgspec
from azure.functions import HttpRequest, HttpResponse
from sqlalchemy.exc import SQLAlchemyError

from shared.app import App
from shared.db import faults
from shared.errors import BadField, Misconfigured, NotFound, Refusal, TooLarge
from shared.links import BadLink

T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)

PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_STATUSES = {
    NotFound: HTTPStatus.NOT_FOUND,
    BadLink: HTTPStatus.FORBIDDEN,
    TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Misconfigured: HTTPStatus.SERVICE_UNAVAILABLE,
}

log = logging.getLogger("daykeeper.http")


def status_of(error: Exception) -> int:
    if isinstance(error, Refusal):
        return _STATUSES.get(type(error), HTTPStatus.BAD_REQUEST).value
    return HTTPStatus.SERVICE_UNAVAILABLE.value


def explain(error: Exception) -> str:
    """The cause in a sentence. A fault of the site's own is logged too."""
    cause = str(error) if isinstance(error, Refusal) else faults.describe(error)
    if status_of(error) >= HTTPStatus.INTERNAL_SERVER_ERROR:
        log.error("%s", cause)
    return cause


def api(handler: Callable[..., HttpResponse], request: HttpRequest, *more: Any) -> HttpResponse:
    try:
        return handler(App.start(), request, *more)
    except (Refusal, SQLAlchemyError) as error:
        field = {"field": error.field} if isinstance(error, BadField) else {}
        return json({"error": explain(error), **field}, status_of(error))


def json(body: object, status: int = 200, **headers: str) -> HttpResponse:
    return HttpResponse(
        msgspec.json.encode(body),
        status_code=int(status),
        mimetype="application/json",
        headers=PRIVATE | headers,
    )


def no_content() -> HttpResponse:
    return HttpResponse(status_code=204)


def json_body(request: HttpRequest, *allowed: str) -> dict[str, Any]:
    """A misspelled field is refused, since ignoring it could widen a request to everybody."""
    try:
        body = msgspec.json.decode(request.get_body().strip() or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadField("body", f"it must be a JSON object ({error}).") from None
    return known_fields(body, *allowed)


def query(request: HttpRequest, *allowed: str) -> dict[str, Any]:
    """The host leaves out empty values, and `?owner=` must not come to mean every owner."""
    in_url = parse_qsl(urlsplit(request.url).query, keep_blank_values=True)
    given = dict(in_url) | dict(request.params)
    given.pop("code", None)  # the function key
    return known_fields(given, *allowed)


def known_fields(given: dict[str, Any], *allowed: str) -> dict[str, Any]:
    if unknown := sorted(given.keys() - set(allowed)):
        raise BadField(unknown[0], f"there is no such field. There is {', '.join(allowed)}.")
    return given


def optional(values: Mapping[str, Any], name: str, read: Callable[[str], T]) -> T | None:
    return None if values.get(name) in (None, "") else required(values, name, read)


def required(values: Mapping[str, Any], name: str, read: Callable[[str], T]) -> T:
    value = values.get(name)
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


def one_of(words: type[Word]) -> Callable[[str], Word]:
    def read(text: str) -> Word:
        if text not in list(words):
            raise ValueError(f"{text!r} is not one of {', '.join(words)}")
        return words(text)

    return read


def flag(text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise ValueError(f"{text!r} is not true or false")
    return text.lower() in ("true", "1")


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
    return [required({name: each}, name, str.strip) for each in listed]
