"""What the table definitions share."""

from enum import StrEnum
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column

from shared.db.types import Name, Serial

metadata = sa.MetaData()

Id = Name(100)
Label = Name(200)
Address = Name(254)
Sentence = Name(1000)


def table(
    name: str, *parts: Any, known_by: tuple[str, ...] = (), affects_pay: bool = True
) -> sa.Table:
    """`known_by` is the key that users know a row by, where its id is only a number.

    Unless `affects_pay` is false, what is written through the history passes its guards.
    """
    info = {"known_by": known_by, "affects_pay": affects_pay}
    # SQL Server refuses OUTPUT on a table with triggers.
    return sa.Table(name, metadata, *parts, implicit_returning=False, info=info)


def serial() -> Column[int]:
    return Column("id", Serial, primary_key=True, autoincrement=True)


def key(name: str, type_: Any, *parts: Any) -> Column[Any]:
    return Column(name, type_, *parts, primary_key=True, autoincrement=False)


def employee() -> Column[str]:
    """The first part of the key of rows that go with their employee."""
    return key("employee", Id, sa.ForeignKey("employees.id", ondelete="CASCADE"))


def required(name: str, type_: Any, *parts: Any, default: str | None = None) -> Column[Any]:
    return Column(name, type_, *parts, nullable=False, server_default=default)


def optional(name: str, type_: Any, *parts: Any) -> Column[Any]:
    return Column(name, type_, *parts)


def dated() -> list[Column[Any]]:
    """For `history.dated`. `implied` says that the date is a closing's, and nobody gave it."""
    implied = required("implied", sa.Boolean, default="0")
    return [optional("from", sa.Date), optional("until", sa.Date), implied]


def word(vocabulary: type[StrEnum]) -> sa.Enum:
    return sa.Enum(
        vocabulary,
        native_enum=False,
        length=16,
        values_callable=lambda members: [member.value for member in members],
    )
