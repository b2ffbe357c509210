"""Tables on their way to a file. Text stays text, and numbers stay exact."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from gradeapp.reports.columns import Column, Row, Value

RowValues = tuple[Value, ...]
_SHOWN_FIGURE = re.compile(r"-?(0|[1-9][0-9]*(,[0-9]{3})*)(\.[0-9]+)?")


def figure_or_text(shown: str) -> Value:
    """What a file holds for a cell in a column of figures on the screen."""
    if _SHOWN_FIGURE.fullmatch(shown):
        return Decimal(shown.replace(",", ""))
    return shown


def values_of(columns: Sequence[Column[Row]], row: Row) -> RowValues:
    return tuple([column.cell(row) for column in columns])


def titles_of(columns: Sequence[Column[Row]]) -> list[str]:
    return [column.title for column in columns]


def numerals_of(columns: Sequence[Column[Row]]) -> set[int]:
    return {position for position, column in enumerate(columns) if column.numeral}


@dataclass
class RowGroup:
    """Rows in two halves: leading columns of text, and tails, which rows with the same result share by key.

    The sharing is a fast path for “grade, 500,000 students, CSV”.
    """

    lead: list[list[str]]
    tails: Mapping[Hashable, RowValues]
    keys: Sequence[Hashable]

    @staticmethod
    def of(lead: list[list[str]], tails: Sequence[Sequence[Value]]) -> "RowGroup":
        """Each row has a tail of its own."""
        return RowGroup(lead=lead, tails=dict(enumerate(map(tuple, tails))), keys=range(len(tails)))

    def rows(self) -> Iterator[RowValues]:
        for key, *head in zip(self.keys, *self.lead, strict=True):
            yield (*head, *self.tails[key])


@dataclass
class GroupsInTurn:
    """Each is made when its turn comes, since a large term has no room for all of its subjects' rows."""

    keys: Sequence[int]
    make: Callable[[int], RowGroup]

    def __iter__(self) -> Iterator[RowGroup]:
        return map(self.make, self.keys)


@dataclass
class Listing:
    titles: list[str]
    groups: Iterable[RowGroup]  # they can be gone through more than once
    numerals: set[int] = field(default_factory=set)  # the positions of the columns that are `Column.numeral`

    @staticmethod
    def of(titles: Sequence[str], rows: Sequence[Sequence[Value]]) -> "Listing":
        return Listing(titles=list(titles), groups=[RowGroup.of([], rows)])

    @staticmethod
    def from_columns(columns: Sequence[Column[Row]], rows: Iterable[Row]) -> "Listing":
        group = RowGroup.of([], [values_of(columns, row) for row in rows])
        return Listing(titles=titles_of(columns), groups=[group], numerals=numerals_of(columns))

    def add_notes(self, *notes: str) -> None:
        """Under the rows, after an empty one."""
        rows: list[list[Value]] = [[]]
        rows += [[note] for note in notes]
        self.groups = [*self.groups, RowGroup.of([], rows)]

    def __len__(self) -> int:
        return sum(len(group.keys) for group in self.groups)

    def rows(self) -> Iterator[RowValues]:
        for group in self.groups:
            yield from group.rows()
