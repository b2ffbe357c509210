"""A long table's rows, kept a column at a time, as readers work down the columns.

A fast path for “grade, 500,000 students, CSV”: as a list of rows, the table takes a third more memory.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar, overload

from gradeapp.reading import limits
from gradeapp.reading.grid import LoadedFile, Row

T = TypeVar("T")


class RowsByColumn(Sequence[Row]):
    """Each row comes back as a new list, as long as it was when it was added."""

    def __init__(self) -> None:
        self.columns: list[list[str]] = []
        self.widths: list[int] = []
        self._shared: dict[str, str] = {}

    def add_rows(self, rows: Sequence[Row]) -> None:
        widths = list(map(len, rows))
        self._make_room(len(rows), max(widths, default=0))
        self._extend_columns(zip_longest(*rows, fillvalue=""), widths)

    def add_columns(self, columns: Sequence[Sequence[str]]) -> None:
        row_count = len(columns[0])
        self._make_room(row_count, len(columns))
        self._extend_columns(iter(columns), [len(columns)] * row_count)

    def _make_room(self, row_count: int, width: int) -> None:
        limits.check_table_size(len(self) + row_count, max(width, len(self.columns)))
        while len(self.columns) < width:
            self.columns.append([""] * len(self))

    def _extend_columns(self, added: Iterator[Sequence[str]], widths: list[int]) -> None:
        blanks = [""] * len(widths)
        for column in self.columns:
            self._extend(column, next(added, blanks))
        self.widths += widths

    def _extend(self, column: list[str], texts: Sequence[str]) -> None:
        # Scores and classes repeat. One string for each spares “grade, 500,000 students, CSV” a fifth of its memory.
        if _has_repeats(texts):
            column.extend(map(self._shared.setdefault, texts, texts))
        else:
            column.extend(texts)

    def taken(self, places: Sequence[int]) -> "RowsByColumn":
        chosen = RowsByColumn()
        chosen.columns = [_picked(column, places) for column in self.columns]
        chosen.widths = _picked(self.widths, places)
        return chosen

    def __len__(self) -> int:
        return len(self.widths)

    def __iter__(self) -> Iterator[Row]:
        for *cells, width in zip(*self.columns, self.widths, strict=True):
            yield cells[:width]

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Row]: ...
    def __getitem__(self, at: int | slice) -> Row | Sequence[Row]:
        if isinstance(at, slice):
            return self.taken(range(len(self))[at])
        return [column[at] for column in self.columns[: self.widths[at]]]


def _has_repeats(texts: Sequence[str]) -> bool:
    sample = texts[:500]
    return len(set(sample)) < 0.99 * len(sample)


def _picked(items: Sequence[T], places: Sequence[int]) -> list[T]:
    # A fast path for “grade, 500,000 students, CSV”: the students' rows are nearly always one stretch.
    if isinstance(items, list) and isinstance(places, range) and places.step == 1:
        return items[places.start : places.stop]
    return [items[place] for place in places]


def rows_at(rows: Sequence[Row], places: Sequence[int]) -> Sequence[Row]:
    if isinstance(rows, RowsByColumn):
        return rows.taken(places)
    return _picked(rows, places)


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    """It may be the table's own list: do not change it."""
    if not isinstance(rows, RowsByColumn):
        return [row[column] if column < len(row) else "" for row in rows]
    if column < len(rows.columns):
        return rows.columns[column]
    return [""] * len(rows)


def cell_count(loaded: LoadedFile) -> int:
    return sum(len(sheet.rows) * width_of(sheet.rows) for sheet in loaded.sheets)


def width_of(rows: Sequence[Row]) -> int:
    if isinstance(rows, RowsByColumn):
        if len(rows.columns) in rows.widths:  # nearly always the first row's, which spares reading the others
            return len(rows.columns)
        return max(rows.widths, default=0)
    return max(map(len, rows), default=0)
