"""Uploading a file, for the console and the board: preview it, say how to read it, and confirm.

The preview carries its file, so nothing is stored until it is confirmed, and nothing expires.
`parts/upload.html` draws it.
"""

import base64
import re
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from flask import request
from werkzeug import Response

from shared.core.errors import Action, Add, BadField, Omit, Refusal, TooLarge, Use
from shared.core.phrases import sentence
from shared.core.spans import Span
from shared.history.entries import Actor
from shared.imports import importer
from shared.imports.headers import plain
from shared.imports.kinds import Kind
from shared.imports.options import MEGABYTE, DateOrder, Options, Upload, pairs
from shared.imports.receipt import Receipt
from shared.web import current, forms
from shared.web.failures import page_voice, status_of
from shared.web.fields import one_of, optional, required

LEAVE_OUT = "-"
# What the form calls each option, in the form's order.
LABELS = {
    "date_order": "Order of dates",
    "location": "Location",
    "timezone": "Time zone",
    "source": "Source",
    "month": "Month",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "word": "Words",
    "fill": "The same in every row",
    "add_employees": "Add the people who are not known yet",
    "remove": "Remove these rows, and do not add them",
    "forget": "Forget what was remembered for this header",
}
ORDERS = {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"}
OWN_FIELDS = ("location", "timezone", "source")  # columns that can be filled, each by a field
_MOST_PACKED_MEGABYTES = 10  # which a form can carry


class Page(NamedTuple):
    """What differs from one upload page to another."""

    kind: Kind
    actor: Actor
    most_megabytes: int
    columns: Mapping[str, str]  # those that can be chosen, with their labels
    options: Sequence[str]  # those that it has fields for
    fixed: Callable[[Options], Options]  # adds what its user has no say in
    show: Callable[["Preview", int], Response]
    loaded: Callable[[Receipt], Response]


def answer(page: Page) -> Response:
    """Only what was previewed is loaded. If it would now do otherwise, it is previewed again."""
    upload, packed = _received(page.most_megabytes)
    app, status = current.app(), HTTPStatus.OK.value
    try:
        options = page.fixed(_options_of(request.form))
    except BadField as error:
        forms.refuse(error)
        options, status = page.fixed(Options()), status_of(error)
    confirmed, receipt = request.form.get("confirm") if status == HTTPStatus.OK else None, None
    if page.kind is not Kind.PUNCHES:  # A log overwrites nothing, and is too long to read twice.
        receipt = importer.preview(app, page.actor, page.kind, upload, options)
    if confirmed == _digest(options, receipt):
        try:
            (loaded,) = importer.load(app, page.actor, page.kind, [upload], options)
        except Refusal as error:
            if (status := status_of(error)) >= HTTPStatus.INTERNAL_SERVER_ERROR:
                raise
            receipt = None
        else:
            return page.loaded(loaded)
    elif confirmed:
        status = HTTPStatus.CONFLICT
    receipt = receipt or importer.preview(app, page.actor, page.kind, upload, options)
    return page.show(Preview(page, receipt, options, packed), status)


class Heading(NamedTuple):
    """One of the file's columns."""

    words: str
    name: str  # by which an option names it
    read_as: str | None  # our column's label
    chosen: str  # our column, `LEAVE_OUT`, or nothing
    sample: str  # its first values


@dataclass(frozen=True)
class Preview:
    page: Page
    receipt: Receipt
    options: Options
    packed: str  # the file

    labels, orders, own_fields, leave_out = LABELS, ORDERS, OWN_FIELDS, LEAVE_OUT

    @property
    def digest(self) -> str:
        return _digest(self.options, None if self.page.kind is Kind.PUNCHES else self.receipt)

    @property
    def offered(self) -> list[str]:
        can_forget = self.receipt.remembered or self.options.forget
        return [n for n in LABELS if n in self.page.options and (n != "forget" or can_forget)]

    @property
    def needed(self) -> list[str]:
        """The fields that the problems ask for. The rest are folded away."""
        asked = set(self.receipt.cures) - ({"word"} if self.receipt.unknown_words else set())
        return [name for name in self.offered if name in asked]

    @property
    def kinds_to_add(self) -> list[str]:
        cures = (cure for each in self.receipt.rejections for cure in each.problem.cures)
        return sorted({cure.kind for cure in cures if isinstance(cure, Add)})

    @property
    def remembered(self) -> list[str]:
        said = []
        for option, value, *_ in self.receipt.remembered:
            left, _, right = value.partition("=")
            words = {
                "map": f"“{right}” is {self._label(left)}",
                "ignore": f"“{value}” is left out",
                "word": f"“{left}” means {right}",
            }
            said.append(words.get(option) or f"dates are {ORDERS[value].lower()}")
        return said

    @property
    def headings(self) -> list[Heading]:
        receipt, chosen = self.receipt, _numbered(request.form, "heading", "column")
        alike = Counter(map(plain, receipt.header))
        read_as = {cell: self._label(column) for column, cell in receipt.columns.items()}
        found = []
        for number, cell in enumerate(receipt.header, 1):
            is_clear = plain(cell) and alike[plain(cell)] == 1 and not cell.isdigit()
            name = cell if is_clear else str(number)
            words = f"Column {number}" if cell.isdigit() or not cell else cell
            first = (value for row in receipt.sample for value in row[number - 1 : number])
            sample = " · ".join(dict.fromkeys(filter(None, first)))
            found.append(
                Heading(words, name, read_as.pop(cell, None), chosen.get(name, ""), sample)
            )
        return found

    def voice(self, cure: Action) -> str | None:
        """Each option as the field that sets it. One that this page lacks goes unsaid."""
        if not isinstance(cure, Use | Omit):
            return page_voice(cure)
        label = f"“{LABELS[cure.option]}”" if cure.option in self.page.options else None
        if isinstance(cure, Omit):
            return label and f"clear {label}"
        left, _, right = cure.value.partition("=")
        match cure.option:
            case "map" if left == "COLUMN":
                return "choose its columns below"
            case "map" if right == "HEADER" and left in self.page.columns:
                return f"choose its column as “{self._label(left)}” below"
            case "map" if left in self.page.columns and not right.isdigit():
                return f"choose “{right}” as “{self._label(left)}” below"
            case "ignore":
                return "choose “Leave it out” for that column below"
            case "keep":
                return "tick it below" if cure.value != "all" else None
            case "word" if left in self.receipt.unknown_words:
                return "choose that below"
            case "word" | "fill":
                return label and f"write {cure.value.replace('VALUE', '…')} under {label}"
            case "date_order":
                return f"choose “{ORDERS[cure.value]}” below"
            case "encoding" if cure.value:
                return f"write {cure.value} under {label}"
        return label and f"use {label}"

    def _label(self, column: str) -> str:
        return self.page.columns.get(column) or label_of(column)


def label_of(column: str) -> str:
    """`out2` as `Out 2`."""
    return re.sub(r"(\d+)$", r" \1", sentence(column.lstrip("@")))


def _options_of(form: Mapping[str, str]) -> Options:
    columns = _numbered(form, "heading", "column")
    used = Counter(column for column in columns.values() if column != LEAVE_OUT)
    for column in (column for column, count in used.items() if count > 1):
        raise BadField("columns", f"two are chosen as {column}. Choose one.")
    return Options(
        headers={column: name for name, column in columns.items() if column != LEAVE_OUT},
        ignored=[name for name, column in columns.items() if column == LEAVE_OUT],
        words=pairs("word", _lines(form, "words")) | _numbered(form, "word", "meaning"),
        keep=list(_numbered(form, "holiday", "keep")),
        date_order=optional(form, "date_order", one_of(DateOrder)),
        encoding=optional(form, "encoding", str.strip),
        sheet=optional(form, "sheet", str),
        month=optional(form, "month", Span.month),
        defaults=pairs("fill", _lines(form, "fill"))
        | {name: required(form, name, str.strip) for name in OWN_FIELDS if form.get(name)},
        add_employees="add_employees" in form,
        remove="remove" in form,
        forget="forget" in form,
    )


def _lines(form: Mapping[str, str], name: str) -> list[str]:
    return [line for line in form.get(name, "").splitlines() if line.strip()]


def _numbered(form: Mapping[str, str], key: str, value: str) -> dict[str, str]:
    """Fields such as `heading-3` and `column-3`, where the second has a value."""
    numbers = (name.removeprefix(f"{key}-") for name in form if name.startswith(f"{key}-"))
    return {form[f"{key}-{n}"]: form[f"{value}-{n}"] for n in numbers if form.get(f"{value}-{n}")}


def _digest(options: Options, receipt: Receipt | None) -> str:
    """The same whichever field an option came from, and in whatever order."""
    counts = receipt and (receipt.added, receipt.changed, receipt.removed, receipt.rejected)
    return sha256(msgspec.json.encode((options, counts), order="sorted")).hexdigest()[:16]


def _received(most: int) -> tuple[Upload, str]:
    """The file that was chosen or carried, and the text in which the next page carries it."""
    if packed := request.form.get("packed"):
        return Upload.of_bytes(_name(request.form.get("name")), _unpacked(packed, most)), packed
    file = request.files.get("file")
    if not (file and file.filename):
        raise BadField("file", "choose a file first.")
    name, content = _name(file.filename), file.read(most * MEGABYTE + 1)
    if len(content) > most * MEGABYTE:
        raise TooLarge(f"{name} is over {most} MB, the limit here. Split it.")
    small = zlib.compress(content, 3)
    if len(small) > _MOST_PACKED_MEGABYTES * MEGABYTE:
        raise TooLarge(f"{name} is over {_MOST_PACKED_MEGABYTES} MB even when zipped. Split it.")
    return Upload.of_bytes(name, content), base64.urlsafe_b64encode(small).decode()


def _unpacked(packed: str, most: int) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed), most * MEGABYTE + 1)
    except (zlib.error, ValueError):
        content = b""
    if not unpacker.eof:
        raise BadField("file", "it did not arrive whole. Choose it again.")
    return content


def _name(given: str | None) -> str:
    return "".join(filter(str.isprintable, given or ""))[-200:] or "the file"
