"""Keeps the names in sight while a list of students is scrolled sideways."""

from PySide6.QtCore import QCoreApplication, QModelIndex, QRect
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from gradeapp.models.grades.students import StudentTable
from gradeapp.views.widgets.table_view import TableView
from gradeapp.views.widgets.theme import colours

_ROWS_LOOKED_AT = 40


class PinnedNames(QWidget):
    """A picture of their column over the left edge, from the moment that the column itself would slide out."""

    def __init__(self, view: TableView, table: StudentTable) -> None:
        super().__init__(view)
        self._view = view
        self._table = table
        self.column = 0
        self.hide()
        view.horizontalScrollBar().valueChanged.connect(self._place)
        view.horizontalHeader().sectionResized.connect(self._place)
        view.verticalScrollBar().valueChanged.connect(self._repaint)
        view.laid_out.connect(self._place)
        view.selectionModel().currentChanged.connect(self._uncover)

    def _column_to_pin(self) -> int:
        """The names, or the first field of a list that has none."""
        table = self._table
        has_names = any(table.term.student(key).name for key in table.keys[:_ROWS_LOOKED_AT])
        if has_names and "name" in table.fields:
            return table.fields.index("name")
        return 0

    def _place(self) -> None:
        view = self._view
        self.column = self._column_to_pin()
        cells = view.viewport().geometry()
        top = view.horizontalHeader().y()
        self.setGeometry(cells.left(), top, view.columnWidth(self.column), cells.bottom() + 1 - top)
        self.setVisible(bool(self._table.fields) and view.columnViewportPosition(self.column) < 0)
        self.raise_()

    def _repaint(self) -> None:
        self.update()

    def _uncover(self, current: QModelIndex) -> None:
        """Qt takes a cell that lies under the names for one in sight."""
        if self.isHidden() or current.column() <= self.column:
            return
        covered = self.width() - self._view.columnViewportPosition(current.column())
        if covered > 0:
            bar = self._view.horizontalScrollBar()
            bar.setValue(bar.value() - covered)

    def _heading_height(self) -> int:
        return self._view.horizontalHeader().height()

    def _rows_in_sight(self) -> range:
        first = max(self._view.rowAt(0), 0)
        last = self._view.rowAt(self._view.viewport().height() - 1)
        if last < 0:
            return range(first, self._table.row_total())
        return range(first, last + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self._view
        theme = colours()
        top = self._heading_height()
        option = QStyleOptionViewItem()
        option.font = view.font()
        option.fontMetrics = view.fontMetrics()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.base))
            for row in self._rows_in_sight():
                cell = QRect(0, top + view.rowViewportPosition(row), self.width(), view.rowHeight(row))
                if row == view.currentIndex().row():
                    painter.fillRect(cell, QColor(theme.selection))
                option.rect = cell.adjusted(0, 0, -1, -1)  # as the grid does
                view.itemDelegate().paint(painter, option, self._table.index(row, self.column))
                painter.setPen(QColor(theme.border))
                painter.drawLine(cell.bottomLeft(), cell.bottomRight())
            view.horizontalHeader().paintSection(painter, QRect(0, 0, self.width(), top), self.column)
            painter.setPen(QColor(theme.muted))
            painter.drawLine(self.rect().topRight(), self.rect().bottomRight())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Goes to the name itself."""
        row = self._view.rowAt(event.position().toPoint().y() - self._heading_height())
        if row >= 0:
            self._view.go_to(row, self.column)
            self._view.scrollTo(self._view.currentIndex())
            self._view.setFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        QCoreApplication.sendEvent(self._view.viewport(), event)
