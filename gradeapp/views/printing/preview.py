"""One printed page on the screen."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gradeapp.i18n import _
from gradeapp.views.printing.ink import Page
from gradeapp.views.widgets.theme import colours

_BORDER = 1


class PagePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Print preview"))
        self.setMinimumSize(380, 300)
        self._page: Page = []
        self._size = QSizeF(1, 1)

    def show_page(self, page: Page, size: QSizeF) -> None:
        self._page = page
        self._size = size
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        across = (self.width() - 2 * _BORDER) / self._size.width()
        down = (self.height() - 2 * _BORDER) / self._size.height()
        scale = min(across, down)
        shown = self._size * scale
        outline = QRectF((self.width() - shown.width()) / 2, _BORDER, shown.width(), shown.height())
        with QPainter(self) as painter:
            painter.setPen(QColor(colours().border))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRect(outline)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(outline.topLeft())
            painter.scale(scale, scale)
            for ink in self._page:
                ink(painter)
