"""A table's columns by name, whatever role they were given."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from gradeapp.engine.naming import unused_name
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading import contest_words
from gradeapp.reading.by_column import column_of, rows_at
from gradeapp.reading.choices import ALL_SHEETS
from gradeapp.reading.layouts.values import as_text
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table
from gradeapp.reading.vocabulary import bare, spaced


class ListedColumn(NamedTuple):
    name: str  # its own, even where a heading repeats
    heading: str
    at: int | None  # None where its marks were gathered from a row per contestant and task
    role: Role
    marks: MarkColumn | None = None

    @property
    def is_sheet_name(self) -> bool:
        return self.at is None and self.marks is None


def sheet_name_column() -> ListedColumn:
    """Each division may have a sheet of its own."""
    return ListedColumn(name=_("Sheet"), heading=ALL_SHEETS, at=None, role=Role.IGNORE)


def listed_columns(table: Table) -> list[ListedColumn]:
    is_gathered = Role.SUBJECT in table.roles.values()
    marks_at = {} if is_gathered else {column.index: column for column in table.columns}
    columns: list[ListedColumn] = []
    for at, role in sorted(table.roles.items()):
        marks = marks_at.get(at)
        heading = table.headings[at] if at < len(table.headings) else ""
        name = marks.name if marks else spaced(heading)
        if name and not (is_gathered and role is Role.SCORE):
            name = unused_name(name, [column.name for column in columns])
            columns.append(ListedColumn(name=name, heading=heading, at=at, role=role, marks=marks))
    for marks in table.columns:
        if not any(column.marks is marks for column in columns):
            columns.append(ListedColumn(name=marks.name, heading=marks.label, at=None, role=marks.role, marks=marks))
    return columns


def find_column(columns: Sequence[ListedColumn], name: str) -> ListedColumn | None:
    """By the exact name if any has it, else ignoring case, spaces and punctuation."""
    exact = [column for column in columns if column.name == name]
    headed = [column for column in columns if column.heading == name]
    loose = [column for column in columns if bare(name) and bare(name) in (bare(column.name), bare(column.heading))]
    return next(iter(exact + headed + loose), None)


def column_named(columns: Sequence[ListedColumn], name: str) -> ListedColumn:
    column = find_column(columns, name)
    if column is None:
        message = _("There is no column named “{name}”. There are: {names}")
        raise InputError(message.format(name=name, names=", ".join(each.name for each in columns)))
    return column


def school_column(columns: Sequence[ListedColumn]) -> ListedColumn | None:
    """A team that is itself the contestant is nobody's school."""
    unread = [column for column in columns if column.role is Role.IGNORE]
    for heading in (contest_words.SCHOOL, contest_words.COUNTRY, contest_words.TEAM):
        for column in unread:
            if heading.fullmatch(bare(column.heading)):
                return column
    return None


def cells_of(reading: SheetReading, table: Table, at: int) -> list[str]:
    """One for each row of the table. It may be the sheet's own list: do not change it."""
    return column_of(rows_at(reading.sheet.rows, table.rows), at)


def words_of(reading: SheetReading, table: Table, column: ListedColumn) -> list[str]:
    """One for each row of the table. A merged cell speaks for all its rows."""
    if column.is_sheet_name:
        return [table.sheet] * len(table.rows)
    if column.at is None:
        return [""] * len(table.rows)
    cells = cells_of(reading, table, column.at).copy()
    for span in reading.sheet.merged:
        if span.left == column.at:
            first = bisect_left(table.rows, span.top)
            end = bisect_right(table.rows, span.bottom)
            cells[first:end] = cells[first : first + 1] * (end - first)
    return as_text(cells, unwrap=bool(reading.sheet.separator))
