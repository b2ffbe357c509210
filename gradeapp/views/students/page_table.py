"""A small table that shows all its rows, so that only the page scrolls."""

import re
from collections.abc import Collection, Sequence
from typing import TypeVar

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gradeapp.models.tables import CellLook, CellModel
from gradeapp.reports.columns import Column
from gradeapp.views.widgets.table_view import TableView
from gradeapp.views.widgets.theme import colours
from gradeapp.wording.widths import text_width

Row = TypeVar("Row")

_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_LONGEST_ON_ONE_LINE = 11  # in widths of a Latin letter
_TITLE_MARGINS = 16
_BREAK = re.compile(r"/ ?| (?!/)")


def _on_two_lines(title: str) -> str:
    """A long title would make its column much wider than the figures under it."""
    if text_width(title) <= _LONGEST_ON_ONE_LINE:
        return title
    splits = [[title[: gap.end()].rstrip(), title[gap.end() :]] for gap in _BREAK.finditer(title)]
    return "\n".join(min(splits, key=lambda lines: max(map(text_width, lines)), default=[title]))


class _Cells(CellModel):
    def __init__(self) -> None:
        super().__init__()
        self._looks: list[list[CellLook]] = []
        self._figures: Collection[int] = ()

    def fill(self, columns: Sequence[Column[Row]], rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.titles = [_on_two_lines(column.title) for column in columns]
        self._figures = {at for at, column in enumerate(columns) if not column.words}
        self._looks = []
        for row in rows:
            self._looks.append([CellLook(column.text(row), right=not column.words) for column in columns])
        self.endResetModel()

    def row_total(self) -> int:
        return len(self._looks)

    def look(self, row: int, column: int) -> CellLook:
        return self._looks[row][column]

    def right_aligned(self, column: int) -> bool:
        return column in self._figures


class PageTable(TableView):
    opened = Signal(QModelIndex)  # by a click, Enter or Space

    def __init__(self, name: str) -> None:
        cells = _Cells()
        super().__init__(name, cells)
        self._cells = cells
        self._widths: list[int] = []  # what each column needs
        self._totals: Collection[int] = ()  # rows
        self.set_row_height(max(24, self.fontMetrics().height() + 4))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self.opened)

    def fill(self, columns: Sequence[Column[Row]], rows: Sequence[Row], totals: Collection[int] = ()) -> None:
        self._totals = totals
        self._cells.fill(columns, rows)
        self.fit_columns(least=44)
        self._widths = [self.columnWidth(at) for at in range(len(columns))]
        self._fit()

    def _title_width(self, column: int) -> int:
        lines = self.table.titles[column].splitlines()
        return max(map(self.fontMetrics().horizontalAdvance, lines), default=0) + _TITLE_MARGINS

    @property
    def needed_width(self) -> int:
        return sum(self._widths) + 2 * self.frameWidth()

    def _fit(self) -> None:
        spare = self.width() - self.needed_width
        for at, width in enumerate(self._widths):
            self.setColumnWidth(at, width + max(spare, 0) // len(self._widths))
        height = 2 * self.frameWidth() + self.horizontalHeader().sizeHint().height() + self.verticalHeader().length()
        if spare < 0:
            height += self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for row in self._totals:
                top = self.rowViewportPosition(row)
                painter.fillRect(0, top, self.viewport().width(), self.rowHeight(row), QColor(colours().hover))
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS and self.currentIndex().isValid():
            self.opened.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)
