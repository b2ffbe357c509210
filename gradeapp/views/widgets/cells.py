"""Draws and edits the cells of every table."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QAbstractItemModel, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QInputMethodEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gradeapp.models.tables import EDIT, HORIZONTAL, LEFT, LOOK, RIGHT, CellLook, CellModel, Index
from gradeapp.views.widgets.composing import ComposingBox
from gradeapp.views.widgets.decimals import DecimalPoints
from gradeapp.views.widgets.theme import Colours, colours, grade_colour, mixed, scaled_font

PADDING = 8
_CHIP_HEIGHT = 20
_NOTE_HEIGHT = 16
_NOTE_TICK_WIDTH = 3
_MOST_WIDTHS_KEPT = 4096
_SELECTED = QStyle.StateFlag.State_Selected
_FOCUSED = QStyle.StateFlag.State_HasFocus
_ELIDE = Qt.TextElideMode.ElideRight
_colour = lru_cache(maxsize=64)(QColor)


def _badge(text: str, font: QFont, ratio: float, *, padding: int, height: int, fill: QColor, ink: str) -> QPixmap:
    metrics = QFontMetrics(font)
    text = metrics.elidedText(text, _ELIDE, 110)
    width = max(metrics.horizontalAdvance(text) + padding, 24)
    pixmap = QPixmap(QSize(width, height) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(0, 0, width, height), 5, 5)
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(QRect(0, 0, width, height), Qt.AlignmentFlag.AlignCenter, text)
    return pixmap


@lru_cache(maxsize=512)
def _chip(text: str, tint: str, theme: Colours, font: QFont, ratio: float) -> QPixmap:
    """Drawn once, because a table shows the same few chips hundreds of times."""
    fill = mixed(QColor(tint), QColor(theme.base), 0.68)
    font = scaled_font(font, 0.94, bold=True)
    return _badge(text, font, ratio, padding=12, height=_CHIP_HEIGHT, fill=fill, ink=theme.text)


@lru_cache(maxsize=64)
def _note(text: str, theme: Colours, font: QFont, ratio: float) -> QPixmap:
    fill = QColor(theme.warning_fill)
    font = scaled_font(font, 0.76)
    return _badge(text, font, ratio, padding=8, height=_NOTE_HEIGHT, fill=fill, ink=theme.warning)


def _tint(look: CellLook, theme: Colours) -> str:
    if look.fault:
        return theme.error
    if look.colour:
        return look.colour
    if look.shade is None:
        return theme.muted
    return grade_colour(look.shade).name()


def _ink(look: CellLook, theme: Colours) -> str:
    if look.fault:
        return theme.error
    if look.muted:
        return theme.muted
    return theme.text


def _paint_chip(painter: QPainter, font: QFont, room: QRect, look: CellLook, theme: Colours) -> None:
    """At the right of `room`, which shrinks to what is left."""
    ratio = painter.device().devicePixelRatio()
    pixmap = _chip(look.chip or "!", _tint(look, theme), theme, QFont(font), ratio)
    edge = room.right() - round(pixmap.width() / ratio)
    painter.drawPixmap(edge + 1, room.top() + (room.height() - _CHIP_HEIGHT) // 2, pixmap)
    room.setRight(edge - 7)


def _paint_note(painter: QPainter, option: QStyleOptionViewItem, room: QRect, look: CellLook, theme: Colours) -> None:
    """Beside the text in `room`, which shrinks to what is left."""
    ratio = painter.device().devicePixelRatio()
    pixmap = _note(look.note, theme, QFont(option.font), ratio)
    width = round(pixmap.width() / ratio)
    top = room.top() + (room.height() - _NOTE_HEIGHT) // 2
    if look.right:
        # Against its own number, or it would seem to be about the column before.
        text_start = room.right() - option.fontMetrics.horizontalAdvance(look.text)
        if look.text and text_start < room.left() + width:
            # A number never gives way to its note, which shrinks to a tick.
            left = max(room.left(), text_start) - 2 * _NOTE_TICK_WIDTH
            painter.fillRect(left, top, _NOTE_TICK_WIDTH, _NOTE_HEIGHT, _colour(theme.warning))
            return
        left = max(room.left() - 3, text_start - width - 5)
        room.setLeft(room.left() + width)
    else:
        left = room.right() - width
        room.setRight(left - 3)
    painter.drawPixmap(left, top, pixmap)


def _paint_beneath(painter: QPainter, font: QFont, room: QRect, text: str, theme: Colours) -> None:
    """At the bottom of `room`, which shrinks to what is left."""
    painter.save()
    painter.setFont(scaled_font(font, 0.85))
    painter.setPen(_colour(theme.muted))
    metrics = painter.fontMetrics()
    line = QRect(room.left(), room.bottom() - metrics.height() - 2, room.width(), metrics.height())
    painter.drawText(line, LEFT, metrics.elidedText(text.replace("\n", " "), _ELIDE, room.width()))
    painter.restore()
    room.setBottom(line.top() + 2)


def content_width(look: CellLook, metrics: QFontMetrics) -> int:
    """What a column must give to a cell, without its padding."""
    width = metrics.horizontalAdvance(look.text + look.chip + look.note)
    if look.chip:
        width += 22
    if look.note:
        width += 22
    if look.fault:
        width += 33
    return width


class CellEditor(ComposingBox):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.loaded = False
        self.commit: Callable[[str], object] | None = None
        self._replaced = ""  # what was selected when the composition began

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self._replaced = ""
        elif event.preeditString() and not self.composing:
            self._replaced = self.selectedText()
        super().inputMethodEvent(event)
        if self._replaced and not self.composing:
            self._put_back()

    def _put_back(self) -> None:
        """A composition that is given up must not leave the cell empty."""
        start = self.cursorPosition()
        self.insert(self._replaced)
        self.setSelection(start, self.cursorPosition() - start)
        self._replaced = ""


class CellDelegate(QStyledItemDelegate):
    opened = Signal(CellEditor)
    closed = Signal(CellEditor)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.points = DecimalPoints()
        self._text_widths: dict[str, int] = {}  # measuring a text costs about as much as drawing it

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        theme = colours()
        cell = option.rect
        state = option.state
        assert isinstance(model, CellModel)
        column = index.column()
        look = model.look(index.row(), column)
        if look.fault:
            painter.fillRect(cell, _colour(theme.error_fill))
        elif _SELECTED in state:
            painter.fillRect(cell, _colour(theme.selection))
        if _FOCUSED in state:
            painter.setPen(QPen(_colour(theme.accent), 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(cell.adjusted(1, 1, -1, -1))
        room = cell.adjusted(PADDING, 0, -PADDING, 0)
        if look.chip or look.fault:
            _paint_chip(painter, option.font, room, look, theme)
        if look.text and look.right and not look.chip:
            self._line_up(room, look.text, column, option)
        if look.note:
            _paint_note(painter, option, room, look, theme)
        if look.beneath:
            _paint_beneath(painter, option.font, room, look.beneath, theme)
        if look.text:
            painter.setPen(_colour(_ink(look, theme)))
            text = look.text.replace("\n", " ")
            if self._width_of(text, option) >= room.width():
                text = option.fontMetrics.elidedText(text, _ELIDE, room.width())
            painter.drawText(room, RIGHT if look.right else LEFT, text)

    def _width_of(self, text: str, option: QStyleOptionViewItem) -> int:
        if text not in self._text_widths:
            if len(self._text_widths) >= _MOST_WIDTHS_KEPT:
                self._text_widths.clear()
            self._text_widths[text] = option.fontMetrics.horizontalAdvance(text)
        return self._text_widths[text]

    def _line_up(self, room: QRect, text: str, column: int, option: QStyleOptionViewItem) -> None:
        """Shrinks `room` by the decimals that the text lacks, but never cuts a number short for that."""
        gap = self.points.gap_after(text, column, option.fontMetrics)
        if gap and gap + self._width_of(text, option) < room.width():
            room.adjust(0, 0, -gap, 0)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        look: CellLook = index.data(LOOK)
        return QSize(content_width(look, option.fontMetrics) + 2 * PADDING + 4, 28)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, CellModel)
        if not model.allows_typing():
            return None  # type: ignore[return-value]  # Qt then opens no editor
        editor = CellEditor(parent)
        editor.setAccessibleName(str(model.headerData(index.column(), HORIZONTAL)))
        editor.commit = model.committer(index.row(), index.column())
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Qt calls this again whenever the cell is repainted, which would erase the typing.
        if isinstance(editor, CellEditor) and not editor.loaded:
            editor.loaded = True
            editor.setText(index.data(EDIT) or "")
            editor.selectAll()
            self.opened.emit(editor)  # only now, since setting the text of a focused box ends a composition

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self.closed.emit(editor)
        super().destroyEditor(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, CellEditor) and editor.commit:
            commit = editor.commit
            editor.commit = None  # once, though the edit itself may end the editing
            editor.finish_word()
            commit(editor.text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)
