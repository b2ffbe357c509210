"""Reads the cells of one column of a sheet, and reports those that cannot be read."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from gradeapp.engine.grades.absences import Absence, is_absence
from gradeapp.engine.grades.marks import Cell, TypedRank
from gradeapp.engine.grades.typed_ranks import parse_standing
from gradeapp.engine.numbers import shortened
from gradeapp.engine.scores import decimal_mark_of
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.by_column import column_of, rows_at
from gradeapp.reading.cells import Unreadable, read_column
from gradeapp.reading.choices import Choices
from gradeapp.reading.table import Problem, Scope, SheetReading

_WRAPPED = re.compile(r"""^="(.*)"$|^'(?='*[-=+@\d])(.*)$""", re.DOTALL)


def as_text(cells: list[str], *, unwrap: bool) -> list[str]:
    """Names and ids: trimmed, in NFC, and without the guards that keep a CSV cell from becoming a formula."""
    joined = "\0" + "\0".join(cells)
    if joined.split(maxsplit=1) != [joined]:  # it has spaces
        cells = list(map(str.strip, cells))
        joined = "\0" + "\0".join(cells)
    if "\xa0" in joined or not unicodedata.is_normalized("NFC", joined):
        cells = [unicodedata.normalize("NFC", cell).replace("\xa0", " ") for cell in cells]
    if unwrap and ("\0'" in joined or '\0="' in joined):
        cells = [_WRAPPED.sub(r"\1\2", cell) for cell in cells]
    return cells


class ColumnReader:
    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self._reading, self._choices = reading, choices

    def quietly(self) -> "ColumnReader":
        """For a column that is not graded, whose faults stop nothing."""
        return ColumnReader(SheetReading(self._reading.sheet), self._choices)

    def _decimal_mark(self, texts: set[str]) -> str | None:
        sheet = self._reading.sheet
        has_comma = "," in "".join(texts)
        if self._choices.decimal_mark:
            return self._choices.decimal_mark if has_comma or sheet.separator else "."
        if not has_comma and sheet.separator != ";":
            return "."
        # A column that holds only the likes of 1,234 follows the rest of the sheet.
        return decimal_mark_of(texts) or decimal_mark_of(cell for row in sheet.rows[:300] for cell in row)

    def refuse(self, row: int, column: int, label: str, text: str, cause: str) -> Absence | None:
        """Report an unreadable cell; or, if the user chose to go without it, give the reason for leaving it out."""
        sheet = self._reading.sheet.name
        if self._choices.skip_unreadable or (sheet, row, column) in self._choices.left_out:
            return Absence(shortened(text.strip()), unreadable=True)
        self._reading.problems.append(Problem(Scope.CELL, cause, sheet, row, column, label))
        return None

    def marks(
        self, texts: list[str], rows: Sequence[int], column: int, label: str, maximum: Decimal | None = None
    ) -> tuple[dict[int, Cell], Decimal | None]:
        """The marks by place, counted from 1, and the maximum that they are out of."""
        distinct = set(texts)
        read = read_column(distinct, self._decimal_mark(distinct), maximum, capped=not self._choices.above_maximum)
        values = read.values
        maximum = read.maximum
        marks: dict[int, Cell] = dict(enumerate(map(values.__getitem__, texts), 1))  # type: ignore[arg-type]
        if any(isinstance(value, Unreadable) for value in values.values()):
            for place, text in enumerate(texts, 1):
                if isinstance(value := values[text], Unreadable):
                    del marks[place]
                    if reason := self.refuse(rows[place - 1], column, label, text, value.cause):
                        marks[place] = reason
        return marks, maximum

    def ranks(self, texts: list[str], rows: Sequence[int], column: int, label: str) -> dict[int, Cell]:
        """Whether a rank fits its head-count is for the rank table to show."""
        ranks: dict[int, Cell] = {}
        for place, text in enumerate(map(str.strip, texts), 1):
            try:
                if not is_absence(text):
                    parse_standing(text, 10**12)
                    ranks[place] = TypedRank(re.sub(r"\.0+$", "", text))
            except InputError as error:
                self.refuse(rows[place - 1], column, label, text, str(error))
        return ranks

    def counts(self, texts: list[str], rows: Sequence[int], column: int, label: str) -> list[int | None]:
        """Numbers of students, in which a mark before three digits can only group thousands."""
        counts: list[int | None] = []
        for row, text in zip(rows, texts, strict=True):
            plain = unicodedata.normalize("NFKC", text).strip()
            found = re.fullmatch(r"(\d{1,15}|\d{1,3}(?:[,. ']\d{3}){1,4})(?:[.,]0{1,2})?\s*[명人]?", plain, re.ASCII)
            counts.append(int(re.sub(r"\D", "", found[1])) if found else 0 if plain == "-" else None)
            if counts[-1] is None:
                cause = _("“{text}” is not a number of students").format(text=shortened(text))
                self.refuse(row, column, label, text, cause)
        return counts

    def frequencies(
        self, rows: Sequence[int], score_column: int, count_column: int, labels: tuple[str, str]
    ) -> dict[Decimal, int]:
        grid = rows_at(self._reading.sheet.rows, rows)
        texts = column_of(grid, score_column)
        scores, _maximum = self.marks(texts, rows, score_column, labels[0])
        counts = self.counts(column_of(grid, count_column), rows, count_column, labels[1])
        frequencies: dict[Decimal, int] = {}
        first_rows: dict[Decimal, int] = {}
        for place, (row, count) in enumerate(zip(rows, counts, strict=True), 1):
            score = scores.get(place)
            if isinstance(score, Absence):
                self._reading.skipped[row] = _("no score: {text}").format(text=score.reason or "–")
            elif isinstance(score, Decimal) and score in first_rows:
                cause = _("the score {score} is also in row {row}")
                cause = cause.format(score=texts[place - 1].strip(), row=first_rows[score] + 1)
                self._reading.problems.append(Problem(Scope.ROW, cause, self._reading.sheet.name, row, score_column))
            elif isinstance(score, Decimal) and count is not None:
                frequencies[score], first_rows[score] = count, row
        return frequencies
