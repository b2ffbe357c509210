"""A long table's rows, kept a column at a time: that halves the memory, and readers work down the columns."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat, zip_longest
from operator import itemgetter
from typing import TypeVar, overload

from gradeapp.reading import limits
from gradeapp.reading.grid import Row

T = TypeVar("T")


class RowsByColumn(Sequence[Row]):
    """Each row comes back as a new list, as long as it was when it was added."""

    def __init__(self) -> None:
        self.columns: list[list[str]] = []
        self.widths: list[int] = []
        self._shared: dict[str, str] = {}

    def add_rows(self, rows: Sequence[Row]) -> None:
        self._make_room(len(rows), width_of(rows))
        self._add(list(zip_longest(*rows, fillvalue="")), list(map(len, rows)))

    def add_columns(self, columns: Sequence[Sequence[str]]) -> None:
        self._make_room(len(columns[0]), len(columns))
        self._add(columns, [len(columns)] * len(columns[0]))

    def _make_room(self, rows: int, width: int) -> None:
        limits.check_table_size(len(self) + rows, max(width, len(self.columns)))
        self.columns += [[""] * len(self) for _new in range(width - len(self.columns))]

    def _add(self, columns: Sequence[Sequence[str]], widths: list[int]) -> None:
        for column, texts in zip(self.columns, chain(columns, repeat([""] * len(widths))), strict=False):
            repeats = len(set(texts[-1000:])) < 990  # as scores and classes do, which need only one string each
            column.extend(map(self._shared.setdefault, texts, texts) if repeats else texts)
        self.widths += widths

    def taken(self, places: Sequence[int]) -> "RowsByColumn":
        chosen = RowsByColumn()
        chosen.columns = [_picked(column, places) for column in self.columns]
        chosen.widths = _picked(self.widths, places)
        return chosen

    def __len__(self) -> int:
        return len(self.widths)

    def __iter__(self) -> Iterator[Row]:
        padded = zip(*self.columns, self.widths, strict=True)
        return (list(cells[: cells[-1]]) for cells in padded)

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Row]: ...
    def __getitem__(self, at: int | slice) -> Row | Sequence[Row]:
        if isinstance(at, slice):
            return self.taken(range(len(self))[at])
        return [column[at] for column in self.columns[: self.widths[at]]]


def _picked(items: Sequence[T], places: Sequence[int]) -> list[T]:
    if isinstance(items, list) and isinstance(places, range) and places.step == 1:
        return items[places.start : places.stop]
    return list(map(items.__getitem__, places))


def rows_at(rows: Sequence[Row], places: Sequence[int]) -> Sequence[Row]:
    return rows.taken(places) if isinstance(rows, RowsByColumn) else _picked(rows, places)


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    """It may be the table's own list: do not change it."""
    if isinstance(rows, RowsByColumn):
        return rows.columns[column] if column < len(rows.columns) else [""] * len(rows)
    try:
        return list(map(itemgetter(column), rows))
    except IndexError:
        return [row[column] if column < len(row) else "" for row in rows]


def width_of(rows: Sequence[Row]) -> int:
    return max(set(rows.widths if isinstance(rows, RowsByColumn) else map(len, rows)), default=0)
