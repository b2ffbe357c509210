"""Nothing but scores, perhaps after their count."""

from dataclasses import dataclass

from gradeapp.engine.grades.marks import Cell
from gradeapp.i18n import _
from gradeapp.reading.by_column import width_of
from gradeapp.reading.cells import is_mark, is_near_number
from gradeapp.reading.choices import NO_HEADER, Choices
from gradeapp.reading.grid import Sheet, cell_at, filled
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.limits import MAX_COLUMNS
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Problem, Scope, SheetReading, Table

_LONGEST_COUNT = 9  # digits


@dataclass(frozen=True)
class _Shape:
    """A first line, and how many cells the lines after it have."""

    first: list[str]
    widths: frozenset[int]
    following: int

    @property
    def _may_begin_with_count(self) -> bool:
        return self.first[0].isdecimal() and len(self.first[0]) <= _LONGEST_COUNT and self.following > 0

    @property
    def has_right_count(self) -> bool:
        if not self._may_begin_with_count or int(self.first[0]) != self.following:
            return False
        # The count may have the award rate beside it, as the cutoffs command reads them.
        has_rate = len(self.first) == 2 and self.widths != {2}
        return len(self.first) == 1 or has_rate

    @property
    def has_count(self) -> bool:
        """A lone number above longer lines is a count even when it is wrong."""
        stands_alone = self._may_begin_with_count and len(self.first) == 1 and max(self.widths) > 1
        return stands_alone or self.has_right_count

    @property
    def is_one_row_or_column(self) -> bool:
        return not self.widths or self.widths | {len(self.first)} == {1}

    @property
    def is_uneven(self) -> bool:
        return len(self.widths | {len(self.first)}) > 1


def read_bare_list(reading: SheetReading, choices: Choices) -> bool:
    sheet = reading.sheet
    first = next(filter(None, map(filled, sheet.rows)), [])
    if not first or not all(is_mark(cell) or is_near_number(cell) for cell in first):
        return False
    all_widths = [len(filled(row)) for row in sheet.rows]
    rows = [row for row, width in enumerate(all_widths) if width]
    widths = [all_widths[row] for row in rows[1:]]
    shape = _Shape(first=first, widths=frozenset(widths), following=sum(widths))
    if shape.has_count and choices.header_row != NO_HEADER:
        _take_count(reading, shape, rows.pop(0))
    elif not shape.is_one_row_or_column and not _is_wrapped(sheet, shape, rows):
        return False
    reading.layout = _("A list of scores")
    reading.tables.append(Table(sheet.name, columns=[_read_scores(reading, choices, rows)]))
    return True


def _is_wrapped(sheet: Sheet, shape: _Shape, rows: list[int]) -> bool:
    """Numbers run on over several lines, with no columns."""
    if sheet.separator != " " or not shape.is_uneven:
        return False
    return all(is_mark(filled(sheet.rows[row])[0]) for row in rows[:50])


def _take_count(reading: SheetReading, shape: _Shape, row: int) -> None:
    count = shape.first[0]
    if not shape.has_right_count:
        message = _("The first line gives a count of {count}, but {found} scores follow.")
        reading.problems.append(Problem(Scope.FILE, cause=message.format(count=count, found=shape.following)))
    reading.skipped[row] = _("the number of scores")
    reading.notes.append(_("The first line, {count}, is taken as the number of scores.").format(count=count))


def _read_scores(reading: SheetReading, choices: Choices, rows: list[int]) -> MarkColumn:
    """They are read down each column, and numbered along each line."""
    grid = reading.sheet.rows
    scores = MarkColumn(choices.subject or _("Score"), role=Role.SCORE, nameless=True)
    values = ColumnReader(reading, choices)
    by_address: dict[tuple[int, int], Cell] = {}
    for column in range(width_of(grid)):
        used_rows = [row for row in rows if cell_at(grid[row], column)]
        if not used_rows:
            continue
        texts = [grid[row][column] for row in used_rows]
        marks, scores.maximum = values.marks(texts, used_rows, column, "")
        for place, mark in marks.items():
            by_address[used_rows[place - 1], column] = mark
        if column < MAX_COLUMNS:
            reading.roles[column] = Role.SCORE
    scores.cells = {place: by_address[address] for place, address in enumerate(sorted(by_address), 1)}
    return scores
