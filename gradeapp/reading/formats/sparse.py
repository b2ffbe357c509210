"""Builds a sheet from cells that name their own places, checking the limits before each allocation."""

from collections.abc import Sequence

from gradeapp.reading.formats.formulas import Formulas
from gradeapp.reading.formats.survey import Survey
from gradeapp.reading.grid import Row, Sheet, Span


class SheetBuilder:
    def __init__(self, name: str, earlier: Sequence["SheetBuilder"] = ()) -> None:
        """`earlier` are the finished sheets of the same workbook."""
        self._rows: list[Row] = []
        self.sheet = Sheet(name=name, rows=self._rows)
        self.formulas = Formulas()
        self._extent = Survey(cells_before=earlier[-1].cells_so_far if earlier else 0)

    @property
    def cells_so_far(self) -> int:
        return self._extent.cells_so_far

    def put(self, row: int, column: int, text: str, *, rows: int = 1, columns: int = 1) -> None:
        """Fill a rectangle with one text."""
        if not text:
            return
        if min(row, column) < 0:
            raise ValueError("a cell outside the sheet")
        self._extent.reach(row + rows - 1, column + columns - 1)
        while len(self._rows) < row + rows:
            self._rows.append([])
        for cells in self._rows[row : row + rows]:
            cells += [""] * (column - len(cells))
            cells[column : column + columns] = [text] * columns

    def show_uncalculated_formulas(self) -> None:
        for (row, column), text in self.formulas.uncalculated().items():
            self.put(row, column, text)

    def merge(self, row: int, column: int, *, rows: int, columns: int) -> None:
        if rows > 1 or columns > 1:
            self.sheet.merged.append(Span(top=row, left=column, bottom=row + rows - 1, right=column + columns - 1))
