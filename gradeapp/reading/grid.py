"""A file as the person saw it: sheets of text, with every cell in its real place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Row = list[str]


class Span(NamedTuple):
    """Merged cells; both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    """Rows may differ in length."""

    name: str
    rows: Sequence[Row]
    separator: str = ""  # of a text file; a workbook has none
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    merged: list[Span] = field(default_factory=list)
    unfinished: bool = False  # a text file whose last line has no line break


@dataclass
class LoadedFile:
    name: str
    sheets: list[Sheet]
    encoding: str = ""
    encoding_guessed: bool = False


def cell_at(row: Row, column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def filled(row: Row) -> list[str]:
    return [text for text in map(str.strip, row) if text]


def column_letter(column: int) -> str:
    higher, last = divmod(column, 26)
    letter = chr(ord("A") + last)
    if higher:
        return column_letter(higher - 1) + letter
    return letter
