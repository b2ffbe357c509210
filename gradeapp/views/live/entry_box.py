"""The box in which a score is typed: its keys, and the completion of names."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QInputMethodEvent, QKeyEvent, QKeySequence

from gradeapp.engine.contest.entry_line import completions
from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.completion import Completions
from gradeapp.views.widgets.composing import ComposingBox
from gradeapp.views.widgets.theme import scaled_font
from gradeapp.wording.contests import console_name, full_name

_Standard = QKeySequence.StandardKey
_CHINESE_POINT = "。"  # what a Chinese input method makes of the point key


class EntryBox(ComposingBox):
    list_pasted = Signal()
    escaped = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._completed: dict[str, int] = {}  # whom the last completion meant
        self._after_point = QTimer(self, singleShot=True, interval=1500)
        self.setAccessibleName(_("Score to announce"))
        self.setPlaceholderText(_("415, or Kim Minji 415"))
        self.setFont(scaled_font(self.font(), 1.4))
        self.completions = Completions(self)
        self.completions.picked.connect(self._complete)
        self.textEdited.connect(self._suggest)
        self.returnPressed.connect(self._stop_suggesting)

    def completed_as(self, name: str) -> int | None:
        key = self._completed.get(tidy(name))
        return key if key in self._session.contest.entrants else None

    def empty(self) -> None:
        self.finish_word()
        self.setText("")
        self._completed = {}
        self._stop_suggesting()

    def _suggest(self, text: str) -> None:
        contest = self._session.contest
        keys = completions(contest, text) if self.completed_as(text) is None else []
        self.completions.offer({key: full_name(contest, key) for key in keys})

    def _stop_suggesting(self) -> None:
        self.completions.offer({})

    def _complete(self, key: int) -> None:
        contest = self._session.contest
        self.finish_word()  # or its last syllable would follow the name
        self._stop_suggesting()
        if key not in contest.entrants:
            return
        name = console_name(contest, key)
        if len(contest.named(name)) > 1:
            name = full_name(contest, key)
        self._completed = {tidy(name): key}
        self.setText(f"{name} ")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._stop_suggesting()
        super().focusOutEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and self._is_for_window(event):
                return False
            if event.type() == QEvent.Type.KeyPress and self.completions.take(event.key()):
                return True
        return super().event(event)

    def _is_for_window(self, event: QKeyEvent) -> bool:
        """An empty box has no typing to undo, so the keys go to the window, which undoes an announcement."""
        if not self._is_empty():
            return False
        return event.matches(_Standard.Undo) or event.matches(_Standard.Redo)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._after_point.isActive():
            self._settle_point(event)
        if event.matches(_Standard.Paste) and "\n" in QGuiApplication.clipboard().text().strip():
            self.list_pasted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.empty()
            self.escaped.emit()
        elif event.key() == Qt.Key.Key_Period and self._is_empty():
            if not event.isAutoRepeat():
                self._blank()
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() == _CHINESE_POINT and self._is_empty():
            self._blank()
        else:
            before = self.text_so_far()
            super().inputMethodEvent(event)
            if self.text_so_far() != before:
                self._suggest(self.text_so_far())

    def _is_empty(self) -> bool:
        return not self.text() and not self.composing

    def _blank(self) -> None:
        self._session.toggle_holding()
        self._after_point.start()

    def _settle_point(self, event: QKeyEvent) -> None:
        """A digit soon after a point shows that it was the start of .5, and not a clicker's blank."""
        self._after_point.stop()
        if event.text().isdecimal() and not self.text():
            self._session.toggle_holding()
            self.setText(".")
