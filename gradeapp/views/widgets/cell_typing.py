"""Typing into a table's cells, by keys or by an input method.

A change of focus ends a composition, and a Korean input method has begun the next syllable by the time that it hands
over the first. So the focus stays on the table, which passes the typing on to the cell's editor, as a spin box does.
"""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent, QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QTableView, QWidget

from gradeapp.views.widgets.cells import CellDelegate, CellEditor

_Key = Qt.Key
_Query = Qt.InputMethodQuery
_Trigger = QAbstractItemView.EditTrigger
_NO_HINT = QAbstractItemDelegate.EndEditHint.NoHint
_SHORTCUT_OVERRIDE = QEvent.Type.ShortcutOverride
_MOUSE_PRESS = QEvent.Type.MouseButtonPress
_TO_ANOTHER_ROW = (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown)


class _HeadingClicks(QObject):
    def __init__(self, view: "TypingTable") -> None:
        super().__init__(view)
        self._view = view

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == _MOUSE_PRESS:
            self._view.finish_editing()
        return False


class TypingTable(QTableView):
    """The part of `TableView` that opens, feeds and closes the editor."""

    editor: CellEditor | None = None

    def __init__(self) -> None:
        super().__init__()
        self.delegate = CellDelegate(self)
        self.delegate.opened.connect(self._adopt)
        self.delegate.closed.connect(self._release)
        self.setItemDelegate(self.delegate)
        self.setEditTriggers(_Trigger.DoubleClicked | _Trigger.EditKeyPressed | _Trigger.AnyKeyPressed)
        self._heading_clicks = _HeadingClicks(self)

    def _adopt(self, editor: CellEditor) -> None:
        self.editor = editor
        editor.setFocusProxy(self)
        editor.event(QFocusEvent(QEvent.Type.FocusIn))  # starts its cursor
        QAccessible.updateAccessibility(QAccessibleEvent(editor, QAccessible.Event.Focus))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.viewport().installEventFilter(self._heading_clicks)
        self.updateMicroFocus()

    def _release(self, editor: CellEditor) -> None:
        self.editor = None
        editor.setFocusProxy(None)  # type: ignore[arg-type]  # or its deletion would clear the table's focus
        self.updateMicroFocus()

    def finish_editing(self) -> None:
        editor = self.editor
        if editor and editor.commit:  # none while its text is being entered, which may ask a question
            self.commitData(editor)
            self.closeEditor(editor, _NO_HINT)

    def _cancel_editing(self, editor: CellEditor) -> None:
        editor.finish_word()  # or it would turn up in the next cell
        self.closeEditor(editor, _NO_HINT)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if editor is self.editor:  # entering its text may have closed it already
            super().closeEditor(editor, _NO_HINT)

    def _opens_by_typing(self) -> bool:
        is_editable = Qt.ItemFlag.ItemIsEditable in self.currentIndex().flags()
        return is_editable and _Trigger.AnyKeyPressed in self.editTriggers()

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        if query == _Query.ImEnabled:
            return self.editor is not None or self._opens_by_typing()
        if self.editor is None:
            return super().inputMethodQuery(query)
        answer = self.editor.inputMethodQuery(query)
        if isinstance(answer, QRect):  # where the list of candidates goes
            return answer.translated(self.editor.mapTo(self, self.editor.rect().topLeft()))
        return answer

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        has_text = bool(event.preeditString() or event.commitString())
        if has_text and self.editor is None and self._opens_by_typing():
            self.edit(self.currentIndex(), _Trigger.AnyKeyPressed, None)  # type: ignore[call-overload]
        if self.editor:
            self.editor.inputMethodEvent(event)
            self.updateMicroFocus()

    def event(self, event: QEvent) -> bool:
        if self.editor and event.type() == _SHORTCUT_OVERRIDE:
            return self.editor.event(event)  # Ctrl+Z, Ctrl+V and the like are about the text being typed
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.editor:
            self._press_in(self.editor, event)
        elif event.key() == _Key.Key_F2:  # which Qt ignores on macOS
            self.edit(self.currentIndex(), _Trigger.EditKeyPressed, None)  # type: ignore[call-overload]
        else:
            super().keyPressEvent(event)

    def _press_in(self, editor: CellEditor, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Escape:
            self._cancel_editing(editor)
        elif event.key() in _TO_ANOTHER_ROW:
            self.finish_editing()
            super().keyPressEvent(event)
        else:
            editor.event(event)
            self.updateMicroFocus()
        event.accept()  # or a key that had no effect here would go on, and might step a show

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.finish_editing()
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # a menu may be about to paste into the editor
            self.finish_editing()
        super().focusOutEvent(event)
