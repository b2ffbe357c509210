"""A small table that shows all its rows, so that only the page scrolls."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gradeapp.models.tables import CellLook, CellModel
from gradeapp.reports.columns import Column
from gradeapp.views.widgets.table_view import TableView

Row = TypeVar("Row")

_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class _Cells(CellModel):
    def __init__(self) -> None:
        super().__init__()
        self._looks: list[list[CellLook]] = []
        self._figures: Collection[int] = ()

    def fill(self, columns: Sequence[Column[Row]], rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.titles = [column.title for column in columns]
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
        self.set_row_height(max(24, self.fontMetrics().height() + 4))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self.opened)

    def fill(self, columns: Sequence[Column[Row]], rows: Sequence[Row]) -> None:
        self._cells.fill(columns, rows)
        self.fit_columns(least=44)
        self._widths = [self.columnWidth(at) for at in range(len(columns))]
        self._fit()

    def _fit(self) -> None:
        frame = 2 * self.frameWidth()
        spare = self.width() - frame - sum(self._widths)
        for at, width in enumerate(self._widths):
            self.setColumnWidth(at, width + max(spare, 0) // len(self._widths))
        height = frame + self.horizontalHeader().sizeHint().height() + self.verticalHeader().length()
        if spare < 0:
            height += self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS and self.currentIndex().isValid():
            self.opened.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)
