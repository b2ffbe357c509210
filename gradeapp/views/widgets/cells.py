"""Draws and edits the cells of every table."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QAbstractItemModel, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QInputMethodEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QHeaderView, QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gradeapp.models.tables import ALIGNMENT, EDIT, HORIZONTAL, LEFT, LOOK, RIGHT, CellLook, CellModel, Index
from gradeapp.views.widgets.theme import Colours, colours, grade_colour, mixed, scaled_font

PADDING = 8
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_ELIDE = Qt.TextElideMode.ElideRight
_colour = lru_cache(maxsize=64)(QColor)


@lru_cache(maxsize=512)
def _chip(text: str, tint: str, theme: Colours, font: QFont, ratio: float, small: bool) -> QPixmap:
    """Drawn once, because a table shows the same few chips hundreds of times."""
    font = scaled_font(font, 0.76 if small else 0.94, bold=not small)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(text, _ELIDE, 110)
    size = QSize(max(metrics.horizontalAdvance(text) + (8 if small else 12), 24), 16 if small else 20)
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.warning_fill) if small else mixed(QColor(tint), QColor(theme.base), 0.68))
        painter.drawRoundedRect(QRectF(0, 0, size.width(), size.height()), 5, 5)
        painter.setFont(font)
        painter.setPen(QColor(theme.warning if small else theme.text))
        painter.drawText(QRect(0, 0, size.width(), size.height()), Qt.AlignmentFlag.AlignCenter, text)
    return pixmap


def _tint(look: CellLook, theme: Colours) -> str:
    return look.colour or (theme.muted if look.shade is None else grade_colour(look.shade).name())


class CellEditor(QLineEdit):
    """Keeps the syllable that an input method is still composing, which Qt would drop when the cell is committed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.loaded = False
        self.commit: Callable[[str], object] | None = None
        self._composing = ""

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = event.preeditString()
        super().inputMethodEvent(event)

    def finished_text(self) -> str:
        if self._composing:
            QGuiApplication.inputMethod().commit()
        if self._composing:  # the input method did not answer
            event = QInputMethodEvent()
            event.setCommitString(self._composing)
            QGuiApplication.inputMethod().reset()
            self.inputMethodEvent(event)
        return self.text()


class CellDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, theme, cell, state = index.model(), colours(), option.rect, option.state
        assert isinstance(model, CellModel)
        look = model.look(index.row(), index.column())
        if look.fault or _SELECTED in state:
            painter.fillRect(cell, _colour(theme.error_fill if look.fault else theme.selection))
        if _FOCUSED in state:
            painter.setPen(QPen(_colour(theme.accent), 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(cell.adjusted(1, 1, -1, -1))
        left, right, top, height = cell.left() + PADDING, cell.right() - PADDING, cell.top(), cell.height()
        chip = look.chip or ("!" if look.fault else "")
        if chip or look.note:
            font, ratio = QFont(option.font), painter.device().devicePixelRatio()
            if chip:
                pixmap = _chip(chip, theme.error if look.fault else _tint(look, theme), theme, font, ratio, False)
                right -= round(pixmap.width() / ratio)
                painter.drawPixmap(right + 1, top + (height - 20) // 2, pixmap)
                right -= 7
            if look.note:
                pixmap = _chip(look.note, "", theme, font, ratio, True)
                width = round(pixmap.width() / ratio)
                # Against its own number, or it would seem to be about the column before.
                beside = max(left - 3, right - option.fontMetrics.horizontalAdvance(look.text) - width - 5)
                painter.drawPixmap(beside if look.right else right - width, top + (height - 16) // 2, pixmap)
                left, right = (left + width, right) if look.right else (left, right - width - 3)
        if look.text:
            painter.setPen(_colour(theme.error if look.fault else theme.muted if look.muted else theme.text))
            text = option.fontMetrics.elidedText(look.text.replace("\n", " "), _ELIDE, right - left + 1)
            painter.drawText(QRect(left, top, right - left + 1, height), RIGHT if look.right else LEFT, text)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        look: CellLook = index.data(LOOK)
        extras = sum(option.fontMetrics.horizontalAdvance(text) + 22 for text in (look.chip, look.note) if text)
        return QSize(option.fontMetrics.horizontalAdvance(look.text) + extras + 2 * PADDING + 4, 28)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor, model = CellEditor(parent), index.model()
        editor.setAccessibleName(str(model.headerData(index.column(), HORIZONTAL)))
        assert isinstance(model, CellModel)
        editor.commit = model.committer(index.row(), index.column())
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Qt calls this again whenever the cell is repainted, which would erase the typing.
        if isinstance(editor, CellEditor) and not editor.loaded:
            editor.loaded = True
            editor.setText(index.data(EDIT) or "")

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, CellEditor) and editor.commit:
            commit, editor.commit = editor.commit, None  # once, though the edit itself may end the editing
            commit(editor.finished_text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)


class StackedHeader(QHeaderView):
    """A bold first line with smaller ones under it."""

    def __init__(self, lines: int, parent: QWidget) -> None:
        super().__init__(HORIZONTAL, parent)
        self._small = scaled_font(self.font(), 0.86)
        self._bold = scaled_font(self.font(), 1, bold=True)
        self._steps = [QFontMetrics(self._bold).height(), *[QFontMetrics(self._small).height()] * (lines - 1)]
        self.setSectionsClickable(True)

    def _lines(self, section: int) -> list[str]:
        model = self.model()
        return str(model.headerData(section, HORIZONTAL, LOOK) or "").split("\n") if model else []

    def sectionSizeFromContents(self, section: int) -> QSize:
        widths = [
            QFontMetrics(self._small if at else self._bold).horizontalAdvance(line)
            for at, line in enumerate(self._lines(section))
        ]
        return QSize(max(widths, default=0) + 2 * PADDING + 6, sum(self._steps) + 10)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        theme, model = colours(), self.model()
        painter.save()
        painter.fillRect(rect, _colour(theme.base))
        painter.setPen(_colour(theme.border))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.drawLine(rect.topRight(), rect.bottomRight())
        alignment, top = model.headerData(section, HORIZONTAL, ALIGNMENT) or LEFT, rect.top() + 5
        for at, (line, step) in enumerate(zip(self._lines(section), self._steps, strict=False)):
            if not at and self.isSortIndicatorShown() and self.sortIndicatorSection() == section:
                line = ("↑ " if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else "↓ ") + line
            painter.setFont(self._small if at else self._bold)
            painter.setPen(_colour(theme.muted if at else theme.text))
            box = QRect(rect.left() + PADDING, top, rect.width() - 2 * PADDING, step)
            painter.drawText(box, alignment, painter.fontMetrics().elidedText(line, _ELIDE, box.width()))
            top += step
        painter.restore()
