"""A table that behaves like a spreadsheet: Enter and Tab move on, and blocks are copied, pasted and cleared."""

from collections.abc import Callable, Iterable
from functools import partial
from heapq import nlargest
from itertools import product

from PySide6.QtCore import QItemSelectionRange, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from gradeapp.errors import LimitError
from gradeapp.i18n import _
from gradeapp.models.tables import EFFORT_OF_A_GRADE, CellModel
from gradeapp.progress import Progress, batches
from gradeapp.reading.limits import check_pasted_cell_count
from gradeapp.views.widgets.cell_typing import TypingTable
from gradeapp.views.widgets.cells import PADDING, content_width
from gradeapp.views.widgets.controls import Action, pop_up
from gradeapp.views.widgets.headings import RowNumbers, StackedHeader

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_DELETE = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_ROWS_COPIED_PER_REPORT = 20
_MEASURED_ROWS = 40
_MEASURED_CELLS = 800
_FEWEST_MEASURED_ROWS = 10
_NAMES_LOOKED_AT = 500
_MARGINS = 2 * PADDING + 4


def _enter_direction(modifiers: Qt.KeyboardModifier) -> int:
    return -1 if Qt.KeyboardModifier.ShiftModifier in modifiers else 1


class TableView(TypingTable):
    laid_out = Signal()  # the headings or the cells may have moved

    def __init__(self, name: str, model: CellModel, *, header_lines: int = 0, numbered: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.table = model
        self.actions_here: Callable[[], Iterable[Action | None]] | None = None
        self.on_delete: Callable[[], object] = self.clear_cells
        self._run_start: int | None = None  # the column where a run of Tabs began
        self._widest = 0  # that a column may be made for its contents
        if model.parent() is None:
            model.setParent(self)
        if not model.labels_rows:
            self.setVerticalHeader(RowNumbers(self))
        if header_lines:
            self.setHorizontalHeader(StackedHeader(header_lines, self))
        self.setModel(model)
        self.points = self.delegate.points
        model.modelReset.connect(self._forget_points)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setVisible(numbered)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.set_row_height(max(28, self.fontMetrics().height() + 8))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)

    def _forget_points(self) -> None:
        self.points.forget()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.laid_out.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A banner that takes some of the table's height must not hide the current row."""
        row = self.currentIndex().row()
        top = self.rowViewportPosition(row)
        was_in_sight = row >= 0 and 0 <= top < event.oldSize().height()
        super().resizeEvent(event)
        if was_in_sight and top + self.rowHeight(row) > event.size().height():
            sideways = self.horizontalScrollBar().value()
            self.scrollTo(self.currentIndex())
            self.horizontalScrollBar().setValue(sideways)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.points.moved = False
        super().paintEvent(event)
        if self.points.moved:
            self.viewport().update()

    def set_row_height(self, height: int) -> None:
        self.verticalHeader().setMinimumSectionSize(height)
        self.verticalHeader().setDefaultSectionSize(height)

    def allow_sorting(self) -> None:
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSectionsClickable(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.table.sort_cancelled.connect(self._hide_sort_arrow)
        header.sectionPressed.disconnect()  # a click sorts; it does not also select half a million cells
        header.sectionEntered.disconnect()

    def on_heading_double_click(self, act: Callable[[int], object], *, where: Callable[[int], bool]) -> None:
        """In those columns a double click acts, and does not sort."""
        header = self.horizontalHeader()
        assert isinstance(header, StackedHeader)
        header.takes_double_click = where
        header.sectionDoubleClicked.connect(act)

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        self.finish_editing()
        self.table.sort(column, order)

    def _hide_sort_arrow(self) -> None:
        header = self.horizontalHeader()
        with QSignalBlocker(header):
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _title_width(self, column: int) -> int:
        header = self.horizontalHeader()
        if isinstance(header, StackedHeader):
            return header.sectionSizeHint(column)
        # Qt's own hint keeps room for a sort arrow in every column.
        return self.fontMetrics().horizontalAdvance(self.table.titles[column]) + _MARGINS

    def fit_columns(self, least: int = 60, most: int = 260) -> None:
        """To the first rows and the longest names: measuring all would take as long as the table is."""
        self._widest = most
        rows = self._rows_to_measure()
        for column in range(self.table.columnCount()):
            wanted = max(self._cells_width(column, rows), self._title_width(column))
            self.setColumnWidth(column, max(least, min(wanted, most)))
        self._make_room_for_names(range(self.table.row_total()))

    def _make_room_for_names(self, rows: range) -> None:
        """In the last of these rows, which is where newcomers are."""
        rows = rows[-_NAMES_LOOKED_AT:]
        for column in filter(self.table.says_who, range(self.table.columnCount())):
            lengths = {row: len(self.table.look(row, column).text) for row in rows}
            longest = nlargest(_FEWEST_MEASURED_ROWS, lengths, key=lengths.__getitem__)
            wanted = min(self._cells_width(column, longest), self._widest)
            if wanted > self.columnWidth(column):
                self.setColumnWidth(column, wanted)

    def commitData(self, editor: QWidget) -> None:
        typed_in = self.currentIndex()
        is_name = typed_in.isValid() and self.table.says_who(typed_in.column())
        row = typed_in.row()
        super().commitData(editor)
        if is_name and row < self.table.row_total():
            self._make_room_for_names(range(row, row + 1))

    def _rows_to_measure(self) -> range:
        """Fewer where the columns are many."""
        affordable = _MEASURED_CELLS // max(self.table.columnCount(), 1)
        return range(min(self.table.row_total(), _MEASURED_ROWS, max(affordable, _FEWEST_MEASURED_ROWS)))

    def _cells_width(self, column: int, rows: Iterable[int]) -> int:
        metrics = self.fontMetrics()
        looks = [self.table.look(row, column) for row in rows]
        figures = [look for look in looks if look.right and not look.chip]
        for look in figures:  # to find the longest decimals first
            self.points.gap_after(look.text, column, metrics)
        widths = [content_width(look, metrics) for look in looks]
        widths += [content_width(look, metrics) + self.points.gap_after(look.text, column, metrics) for look in figures]
        return max(widths, default=0) + _MARGINS

    def go_to(self, row: int, column: int) -> None:
        self.executeDelayedItemsLayout()  # until then, rows that have just come are beyond the scroll bar's range
        self.setCurrentIndex(self.table.index(row, column))

    def _spans(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(at) for at in range(selection.count())]

    def selected_rows(self) -> list[int]:
        rows: set[int] = set()
        for span in self._spans():
            rows.update(range(span.top(), span.bottom() + 1))
        return sorted(rows)

    def _selected_columns(self) -> list[int]:
        columns: set[int] = set()
        for span in self._spans():
            columns.update(range(span.left(), span.right() + 1))
        return sorted(columns)

    def _text_of(self, rows: list[int], columns: list[int], progress: Progress) -> str:
        from gradeapp.reading.formats.delimited import clipboard_text
        from gradeapp.reports.csv_file import guarded

        block = []
        for batch in batches(rows, len(rows), progress, size=_ROWS_COPIED_PER_REPORT):
            for row in batch:
                block.append([guarded(self.table.copy_text(row, column)) for column in columns])
        return clipboard_text(block)

    def copy(self) -> bool:
        """False if nothing is selected, or if a long copy was cancelled."""
        rows = self.selected_rows()
        columns = self._selected_columns()
        if not rows:
            return False
        effort = len(rows) * len(columns) * EFFORT_OF_A_GRADE
        text = self.table.compute(effort, partial(self._text_of, rows, columns))
        if text is None:
            return False
        QGuiApplication.clipboard().setText(text)
        return True

    def cut(self) -> None:
        if self.copy():
            self.clear_cells()

    def paste(self) -> None:
        from gradeapp.reading.formats.delimited import clipboard_rows
        from gradeapp.reading.layouts.values import as_text

        try:
            block = [as_text(row, unwrap=True) for row in clipboard_rows(QGuiApplication.clipboard().text())]
        except LimitError as error:
            self.table.rejected.emit(str(error))
            return
        rows = self.selected_rows() or [0]
        columns = self._selected_columns() or [0]
        if len(block) == 1 and len(block[0]) == 1:
            self._fill(rows, columns, block[0][0])
        elif block:
            self.table.paste(block, top=rows[0], left=columns[0])
        pasted = slice(rows[0], rows[0] + len(block))
        self._make_room_for_names(range(self.table.row_total())[pasted])

    def _fill(self, rows: list[int], columns: list[int], text: str) -> None:
        """Whole rows are often selected for the sake of their marks, so names change only if nothing else is."""
        columns = [column for column in columns if not self.table.says_who(column)] or columns
        try:
            check_pasted_cell_count(len(rows) * len(columns))
        except LimitError as error:
            self.table.rejected.emit(str(error))
            return
        cells = {cell: text for cell in product(rows, columns) if self.table.editable(*cell)}
        if cells:
            self.table.set_cells(cells)

    def clear_cells(self) -> None:
        self._fill(self.selected_rows(), self._selected_columns(), "")

    def cell_actions(self) -> list[Action]:
        return [(_("Copy"), self.copy), (_("Paste"), self.paste), (_("Clear"), self.clear_cells)]

    def _step_down(self, by: int) -> None:
        here = self.currentIndex()
        start = self._run_start
        self._run_start = None
        if here.isValid():
            row = min(max(here.row() + by, 0), self.table.row_total() - 1)
            self.go_to(row, here.column() if start is None else start)

    def _step_across(self, by: int) -> bool:
        """To the next cell that takes typing; False if there is none, so that Tab can leave the table."""
        here = self.currentIndex()
        width = self.table.columnCount()
        if not here.isValid():
            return False
        start = here.row() * width + here.column()
        for place in range(start + by, start + by * (width + 1), by):
            row, column = divmod(place, width)
            if 0 <= row < self.table.row_total() and self.table.editable(row, column):
                began = here.column() if self._run_start is None else self._run_start
                self.go_to(row, column)
                self._run_start = began if row == here.row() and by > 0 else None
                return True
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        by = 1 if forward else -1
        if self.hasFocus() and self.editor:
            self.finish_editing()
            self._step_across(by)
            return True
        if self.hasFocus() and self.table.tab_moves_on and self._step_across(by):
            return True
        return super().focusNextPrevChild(forward)

    def _press_enter(self, event: QKeyEvent) -> None:
        """Never left to Qt, which on macOS would open the cell."""
        was_editing = self.editor is not None
        self.finish_editing()
        if self.table.tab_moves_on:
            self._step_down(_enter_direction(event.modifiers()))
        elif not was_editing:
            if self.currentIndex().isValid():
                self.activated.emit(self.currentIndex())
            event.ignore()  # so that it reaches a dialog's default button

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self._press_enter(event)
        elif event.matches(QKeySequence.StandardKey.Copy) and not self.editor:
            self.copy()
        elif event.key() in _DELETE and not self.editor:
            self.on_delete()
        else:
            here = self.currentIndex()
            super().keyPressEvent(event)
            if self.currentIndex() != here:
                self._run_start = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._run_start = None
        super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.finish_editing()
        if self.actions_here and (actions := list(self.actions_here())):
            pop_up(self, event.globalPos(), actions)
