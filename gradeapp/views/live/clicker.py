"""The keys of a presenter's clicker, wherever the focus is on the console."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QLineEdit, QWidget

from gradeapp.views.widgets.composing import ComposingBox
from gradeapp.views.widgets.table_view import TableView
from gradeapp.views.widgets.view import View

_Key = Qt.Key
_Modifier = Qt.KeyboardModifier
_FORWARD = (_Key.Key_Space, _Key.Key_PageDown, _Key.Key_Right)
_BACK = (_Key.Key_PageUp, _Key.Key_Left)
_BLANK = (_Key.Key_Period, _Key.Key_B)
_NEVER_TYPING = (_Key.Key_PageDown, _Key.Key_PageUp)
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_OF_A_SHORTCUT = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier


def _is_typing(key: int, focused: QObject | None) -> bool:
    if isinstance(focused, TableView):
        return focused.editor is not None
    if isinstance(focused, ComposingBox) and focused.is_mid_word:
        return True
    if key in _NEVER_TYPING:
        return False
    if isinstance(focused, QLineEdit) and not focused.isReadOnly():
        return bool(focused.text()) or key in _BLANK
    return isinstance(focused, QAbstractSpinBox)


class Clicker(QObject):
    """It listens to whichever control has the focus, ahead of that control."""

    forward = Signal()
    back = Signal()
    blank = Signal()

    def __init__(self, box: QWidget) -> None:
        super().__init__(box)
        self._box = box
        box.installEventFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is not None and new.window() is self._box.window():
            new.installEventFilter(self)

    def _is_console_in_front(self) -> bool:
        view = self._box.parentWidget()
        while view is not None and not isinstance(view, View):
            view = view.parentWidget()
        return view is not None and view.isVisible()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if not self._is_console_in_front():
            return False
        if event.key() in _ENTER and isinstance(watched, QAbstractButton):
            # Space is the clicker's, so Enter presses a button that Tab has reached.
            if not event.isAutoRepeat():
                watched.click()
            return True
        return not _is_typing(event.key(), watched) and self.take(event)

    def take(self, event: QKeyEvent) -> bool:
        """Whether the key is used up. One that is held down acts only once."""
        key = event.key()
        if key not in (*_FORWARD, *_BACK, *_BLANK) or event.modifiers() & _OF_A_SHORTCUT:
            return False
        if QApplication.activeModalWidget() or _is_typing(key, QApplication.focusWidget()):
            return False
        if event.isAutoRepeat():
            return True
        if key in _FORWARD:
            self.forward.emit()
        elif key in _BACK:
            self.back.emit()
        else:
            self.blank.emit()
        return True
