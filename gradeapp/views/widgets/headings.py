"""The headings of a table's columns, and the numbers of its rows."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QHeaderView, QStyle, QWidget

from gradeapp.models.tables import ALIGNMENT, HORIZONTAL, LEFT, LOOK
from gradeapp.views.widgets.cells import PADDING
from gradeapp.views.widgets.theme import colours, scaled_font

ARROW_HEIGHT = 6  # of the strip above the words, where the arrow needs no width of its own
_ASCENDING = Qt.SortOrder.AscendingOrder


class _HeaderLine(NamedTuple):
    font: QFont
    height: int
    muted: bool


class RowNumbers(QHeaderView):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, parent)
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        """The last number is the longest, and a spare row may follow it. Qt would ask the model about 200 rows."""
        size = QSize(0, 0)
        for row in range(self.count())[-2:]:
            size = size.expandedTo(self.sectionSizeFromContents(row))
        return size


class StackedHeader(QHeaderView):
    """A bold first line with smaller ones under it."""

    def __init__(self, lines: int, parent: QWidget) -> None:
        super().__init__(HORIZONTAL, parent)
        bold = scaled_font(self.font(), 1, bold=True)
        small = scaled_font(self.font(), 0.86)
        title = _HeaderLine(font=bold, height=QFontMetrics(bold).height(), muted=False)
        detail = _HeaderLine(font=small, height=QFontMetrics(small).height(), muted=True)
        self._lines = [title] + [detail] * (lines - 1)
        self.setSectionsClickable(True)
        self.takes_double_click: Callable[[int], bool] = lambda _section: False
        self._sizes: dict[tuple[str, ...], QSize] = {}  # by texts; Qt asks again whenever anything moves
        self._clicked = -1
        self._single_click = QTimer(self, singleShot=True)
        self._single_click.timeout.connect(self._sort_by_clicked)

    def _texts(self, section: int) -> list[str]:
        model = self.model()
        if not model:
            return [""]
        text = model.headerData(section, HORIZONTAL, LOOK) or model.headerData(section, HORIZONTAL)
        return str(text or "").split("\n")

    def sectionSizeFromContents(self, section: int) -> QSize:
        texts = tuple(self._texts(section))
        if texts not in self._sizes:
            self._sizes[texts] = self._size_of(texts)
        return self._sizes[texts]

    def _size_of(self, texts: tuple[str, ...]) -> QSize:
        lines = list(zip(texts, self._lines, strict=False))
        width = max(QFontMetrics(line.font).horizontalAdvance(text) for text, line in lines)
        height = sum(line.height for _text, line in lines)
        return QSize(width + 2 * PADDING + 2, ARROW_HEIGHT + height + 5)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        theme = colours()
        painter.save()
        painter.fillRect(rect, QColor(theme.base))
        painter.setPen(QColor(theme.border))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.drawLine(rect.topRight(), rect.bottomRight())
        alignment = self.model().headerData(section, HORIZONTAL, ALIGNMENT) or LEFT
        top = rect.top() + ARROW_HEIGHT
        for text, line in zip(self._texts(section), self._lines, strict=False):
            painter.setFont(line.font)
            painter.setPen(QColor(theme.muted if line.muted else theme.text))
            box = QRect(rect.left() + PADDING, top, rect.width() - 2 * PADDING, line.height)
            elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, alignment, elided)
            top += line.height
        if self.isSortIndicatorShown() and self.sortIndicatorSection() == section:
            self._paint_arrow(painter, rect)
        painter.restore()

    def _paint_arrow(self, painter: QPainter, rect: QRect) -> None:
        middle = rect.center().x()
        tip = rect.top() + ARROW_HEIGHT
        base = rect.top() + 1
        if self.sortIndicatorOrder() == _ASCENDING:
            tip, base = base, tip
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours().accent))
        painter.drawPolygon([QPoint(middle - 6, base), QPoint(middle + 6, base), QPoint(middle, tip)])

    def _is_on_a_grip(self, x: int) -> bool:
        grip = self.style().pixelMetric(QStyle.PixelMetric.PM_HeaderGripMargin, None, self)
        return self.logicalIndexAt(x - grip) != self.logicalIndexAt(x + grip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Where a double click means something else, sorting waits to see that this is not the start of one."""
        self._single_click.stop()
        x = event.position().toPoint().x()
        section = self.logicalIndexAt(x)
        is_click = event.button() == Qt.MouseButton.LeftButton and not self._is_on_a_grip(x)
        if is_click and self.takes_double_click(section):
            self._clicked = section
            self._single_click.start(QApplication.doubleClickInterval())
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._single_click.stop()
        super().mouseDoubleClickEvent(event)

    def _sort_by_clicked(self) -> None:
        """Up, then down, then as entered, like Qt's own click."""
        if self.sortIndicatorSection() != self._clicked:
            self.setSortIndicator(self._clicked, _ASCENDING)
        elif self.sortIndicatorOrder() == _ASCENDING:
            self.setSortIndicator(self._clicked, Qt.SortOrder.DescendingOrder)
        else:
            self.setSortIndicator(-1, _ASCENDING)
