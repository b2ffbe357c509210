"""Reads the cells of one column of a sheet, and reports those that cannot be read."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal

from gradeapp.engine.grades.absences import Absence, is_absence
from gradeapp.engine.grades.marks import Cell, TypedRank
from gradeapp.engine.grades.typed_ranks import parse_standing
from gradeapp.engine.numbers import shortened
from gradeapp.engine.scores import decimal_mark_of
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.by_column import column_of, rows_at
from gradeapp.reading.cells import CellValue, Fault, ReadColumn, Unreadable, read_column
from gradeapp.reading.choices import Choices
from gradeapp.reading.limits import check_different_mark_count
from gradeapp.reading.odd_marks import is_it_meant, odd_marks
from gradeapp.reading.table import Problem, Scope, SheetReading

_WRAPPED = re.compile(r"""^="(.*)"$|^'(?='*[-=+@\d])(.*)$""", re.DOTALL)
_COUNT = re.compile(r"(?P<digits>\d{1,15}|\d{1,3}(?:[,. ']\d{3}){1,4})(?:[.,]0{1,2})?\s*[명人]?", re.ASCII)
_ANY_HEAD_COUNT = 10**12


def as_text(cells: list[str], *, unwrap: bool) -> list[str]:
    """Names and ids: trimmed, in NFC, and without the guards that keep a CSV cell from becoming a formula."""
    return texts_of_joined(cells, join_cells(cells), unwrap=unwrap)


def join_cells(cells: list[str]) -> str:
    """Searching one text is far quicker than searching each cell."""
    return "\0" + "\0".join(cells)


def has_cell_longer_than(length: int, joined: str) -> bool:
    """A fast path for “grade, 500,000 students, CSV”: each step passes all the cells that begin within `length`."""
    start = 0
    while len(joined) - start > length + 1:
        start = joined.rfind("\0", start + 1, start + length + 2)
        if start < 0:
            return True
    return False


def texts_of_joined(cells: list[str], joined: str, *, unwrap: bool) -> list[str]:
    """`as_text`, for a caller that has joined the cells already."""
    if joined.split(maxsplit=1) != [joined]:  # it has spaces
        cells = list(map(str.strip, cells))
        joined = join_cells(cells)
    if "\xa0" in joined or not unicodedata.is_normalized("NFC", joined):
        cells = [unicodedata.normalize("NFC", cell).replace("\xa0", " ") for cell in cells]
    if unwrap and ("\0'" in joined or '\0="' in joined):
        cells = [_WRAPPED.sub(r"\1\2", cell) for cell in cells]
    return cells


def _count_in(text: str) -> int | None:
    """A number of students, in which a mark before three digits can only group thousands."""
    plain = unicodedata.normalize("NFKC", text).strip()
    if plain == "-":
        return 0
    found = _COUNT.fullmatch(plain)
    if found is None:
        return None
    return int(re.sub(r"\D", "", found["digits"]))


class ColumnReader:
    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self._reading = reading
        self._choices = choices
        self._places: list[int] = []
        self._different_marks = 0

    def _first_places(self, count: int) -> list[int]:
        """At least so many. The columns share these numbers, which would otherwise take as much room as the marks."""
        self._places += range(len(self._places) + 1, count + 1)
        return self._places

    def quietly(self) -> "ColumnReader":
        """For a column that is not graded, whose faults stop nothing."""
        return ColumnReader(SheetReading(self._reading.sheet), self._choices)

    def _decimal_mark(self, texts: set[str]) -> str | None:
        sheet = self._reading.sheet
        has_comma = "," in "".join(texts)
        if not has_comma and not sheet.separator:  # a workbook's own numbers
            return "."
        if self._choices.decimal_mark:
            return self._choices.decimal_mark
        if not has_comma and sheet.separator != ";":
            return "."
        # A column that holds only the likes of 1,234 follows the rest of the sheet.
        return decimal_mark_of(texts) or decimal_mark_of(cell for row in sheet.rows[:300] for cell in row)

    def refuse(
        self, row: int, column: int, label: str, text: str, cause: str, fault: Fault = Fault.NO_SCORE
    ) -> Absence | None:
        """Report an unreadable cell; or, if the user chose to go without it, give the reason for leaving it out."""
        sheet = self._reading.sheet.name
        if self._choices.skip_unreadable or (sheet, row, column) in self._choices.left_out:
            return Absence(shortened(text.strip()), unreadable=True)
        problem = Problem(Scope.CELL, cause=cause, sheet=sheet, row=row, column=column, label=label, fault=fault)
        self._reading.problems.append(problem)
        return None

    def marks(
        self, texts: list[str], rows: Sequence[int], column: int, label: str, maximum: Decimal | None = None
    ) -> tuple[dict[int, Cell], Decimal | None]:
        """The marks by place, counted from 1, and the maximum that they are out of."""
        distinct = set(texts)
        self._different_marks += len(distinct)
        check_different_mark_count(self._different_marks)
        decimal_mark = self._decimal_mark(distinct)
        read = read_column(distinct, decimal_mark, maximum, capped=not self._choices.above_maximum)
        marks = self._placed(read.values, texts, rows, column, label)
        if self._may_hide_a_slip(read):
            for odd in odd_marks(texts, read.values):
                row = rows[odd.place]
                address = (self._reading.sheet.name, row, column)
                if address in self._choices.left_out:
                    marks[odd.place + 1] = Absence(texts[odd.place].strip(), unreadable=True)
                    continue
                cell = Problem(Scope.CELL, cause="", row=row, column=column, label=label)
                self._reading.ask(is_it_meant(odd, address, cell.place(), decimal_mark or "."), self._choices)
        return marks, read.maximum

    def _may_hide_a_slip(self, read: ReadColumn) -> bool:
        """A maximum catches slips by itself, and a contest's best may be far ahead."""
        is_capped = read.maximum is not None and not self._choices.above_maximum
        return not is_capped and not self._choices.for_contest

    def _placed(
        self, values: Mapping[str, CellValue], texts: list[str], rows: Sequence[int], column: int, label: str
    ) -> dict[int, Cell]:
        readable = {text: value for text, value in values.items() if not isinstance(value, Unreadable)}
        places = self._first_places(len(texts))
        if len(readable) == len(values):
            return dict(zip(places, map(readable.__getitem__, texts), strict=False))
        marks: dict[int, Cell] = {}
        for place, text in zip(places, texts, strict=False):
            value = values[text]
            if not isinstance(value, Unreadable):
                marks[place] = value
            elif absence := self.refuse(rows[place - 1], column, label, text, value.cause, value.fault):
                marks[place] = absence
        return marks

    def ranks(self, texts: list[str], rows: Sequence[int], column: int, label: str) -> dict[int, Cell]:
        """Whether a rank fits its head-count is for the rank table to show."""
        ranks: dict[int, Cell] = {}
        for place, text in enumerate(map(str.strip, texts), 1):
            try:
                if not is_absence(text):
                    parse_standing(text, _ANY_HEAD_COUNT)
                    ranks[place] = TypedRank(re.sub(r"\.0+$", "", text))
            except InputError as error:
                self.refuse(rows[place - 1], column, label, text, str(error))
        return ranks

    def counts(self, texts: list[str], rows: Sequence[int], column: int, label: str) -> list[int | None]:
        counts = []
        for row, text in zip(rows, texts, strict=True):
            count = _count_in(text)
            if count is None:
                cause = _("“{text}” is not a number of students").format(text=shortened(text))
                self.refuse(row, column, label, text, cause)
            counts.append(count)
        return counts

    def frequencies(
        self, rows: Sequence[int], score_column: int, count_column: int, labels: tuple[str, str]
    ) -> dict[Decimal, int]:
        score_label, count_label = labels
        grid = rows_at(self._reading.sheet.rows, rows)
        texts = column_of(grid, score_column)
        scores, _maximum = self.marks(texts, rows, score_column, score_label)
        counts = self.counts(column_of(grid, count_column), rows, count_column, count_label)
        frequencies: dict[Decimal, int] = {}
        first_rows: dict[Decimal, int] = {}
        for place, (row, count) in enumerate(zip(rows, counts, strict=True), 1):
            score = scores.get(place)
            if isinstance(score, Absence):
                self._reading.skipped[row] = _("no score: {text}").format(text=score.reason or "–")
            if not isinstance(score, Decimal):
                continue
            if score in first_rows:
                self._refuse_repeated_score(texts[place - 1], row, score_column, first_rows[score])
            elif count is not None:
                frequencies[score] = count
                first_rows[score] = row
        return frequencies

    def _refuse_repeated_score(self, text: str, row: int, column: int, first_row: int) -> None:
        cause = _("the score {score} is also in row {row}").format(score=text.strip(), row=first_row + 1)
        sheet = self._reading.sheet.name
        self._reading.problems.append(Problem(Scope.ROW, cause=cause, sheet=sheet, row=row, column=column))
