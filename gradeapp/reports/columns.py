"""A named column. The same one serves the screen, the exports and the page.

Columns are made by functions, not kept in constants, because their titles follow the language.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from gradeapp.engine.numbers import number_text

Value = str | int | Decimal
Row = TypeVar("Row")


def value_text(value: Value) -> str:
    if isinstance(value, Decimal):
        return number_text(value)
    return str(value)


@dataclass(frozen=True)
class Column(Generic[Row]):
    key: str
    title: str
    value: Callable[[Row], Value | None]
    needed: bool = True
    words: bool = False  # aligned to the left, and free to wrap
    strong: bool = False
    numeral: bool = False  # its text, such as grade 3, is a number in a workbook where it reads as one
    shown_as: Callable[[Row], str] | None = None  # where people read more than the bare value, such as 12.50%

    def cell(self, row: Row) -> Value:
        """What a file holds."""
        value = self.value(row)
        if value is None:
            return ""
        return value

    def text(self, row: Row) -> str:
        """What the screen and the page show."""
        if self.shown_as:
            return self.shown_as(row)
        return value_text(self.cell(row))


def needed(columns: Iterable[Column[Row]]) -> list[Column[Row]]:
    return [column for column in columns if column.needed]


def by_key(*columns: Column[Row]) -> dict[str, Column[Row]]:
    return {column.key: column for column in columns}
