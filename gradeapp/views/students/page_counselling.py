"""The target and the teacher's notes, which are saved as they are typed."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.record import Record
from gradeapp.engine.numbers import number_text, parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.composing import finish_composing
from gradeapp.views.widgets.controls import STRETCH, button, column, field, label, row, set_kind, set_shown
from gradeapp.views.widgets.view import TypingArea
from gradeapp.wording.targets import check_more_credits, check_target, needed_sentence, needed_working

_PAUSE_MILLISECONDS = 1000


def _typed_number(box: QLineEdit) -> Decimal | None:
    if not box.text().strip():
        return None
    return parse_number(box.text())


def _shown_number(number: Decimal | None) -> str:
    return "" if number is None else number_text(number)


class CounsellingBox(TypingArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._record: Record | None = None
        self._unsaved: dict[int, Counselling] = {}  # by person; it outlasts a save that fails
        self._is_private = False
        self._is_filling = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._save)

        self.target = field(_("Target average"), width=64)
        self.more_credits = field(_("Credits to come"), width=64)
        self.needed = label(wrap=True)
        self.working = label(kind="muted", wrap=True)
        self.notes = QPlainTextEdit()
        self.notes.setAccessibleName(_("Teacher's notes"))
        self.notes.setPlaceholderText(_("Saved as you type."))
        self.notes.setTabChangesFocus(True)
        self.notes.setFixedHeight(110)
        self.reveal = button(_("Show the notes"), lambda: self._cover_notes(False))
        self._lay_out()

        self.notes.textChanged.connect(self._take_typing)
        self.target.textChanged.connect(self._take_typing)
        self.more_credits.textChanged.connect(self._take_typing)
        for box in (self.notes, self.target, self.more_credits):
            box.installEventFilter(self)
        session.counselling_changed.connect(self._follow)

    def _lay_out(self) -> None:
        aim = row(
            label(_("Target average")), self.target, label(_("Credits to come")), self.more_credits, STRETCH, spacing=10
        )
        target = column(label(_("Target"), size=1.1), aim, self.needed, self.working, spacing=6)
        notes = column(row(label(_("Teacher's notes"), size=1.1), self.reveal, STRETCH), self.notes, spacing=6)
        self.setLayout(column(target, notes, spacing=16))
        self.reveal.hide()

    def show_record(self, record: Record | None) -> None:
        """What is being typed stays as it is while the person is the same."""
        if record and self._record and record.person == self._record.person:
            self._record = record
            self._show_needed(record)
            return
        self.finish_editing()
        self._record = record
        self._fill()
        self._cover_notes(self._is_private)

    def set_private(self, is_private: bool) -> None:
        """The notes may name anyone, so an onlooker sees them only when the teacher chooses."""
        if is_private != self._is_private:
            self._is_private = is_private
            self._cover_notes(is_private)

    def _cover_notes(self, is_covered: bool) -> None:
        set_shown(self.notes, not is_covered)
        set_shown(self.reveal, is_covered)

    def _held(self, person: int) -> Counselling:
        return self._unsaved.get(person) or self._session.document.gradebook.counselling_of(person)

    def _fill(self) -> None:
        held = self._held(self._record.person) if self._record else Counselling()
        self._is_filling = True
        self.notes.setPlainText(held.notes)
        self.target.setText(_shown_number(held.target))
        self.more_credits.setText(_shown_number(held.more_credits))
        self._is_filling = False
        if self._record:
            self._show_needed(self._record)

    def _follow(self, people: Collection[int]) -> None:
        """After an undo, say. This box's own saves leave the cursor where it is."""
        if self._record and self._record.person in people and self._record.person not in self._unsaved:
            self._fill()

    def _typed_target(self, record: Record) -> Decimal | None:
        target = _typed_number(self.target)
        if target is not None:
            check_target(record, target)
        return target

    def _typed_credits(self) -> Decimal | None:
        more_credits = _typed_number(self.more_credits)
        if more_credits is not None:
            check_more_credits(more_credits)
        return more_credits

    def _show_needed(self, record: Record) -> None:
        try:
            target = self._typed_target(record)
            more_credits = self._typed_credits()
        except InputError as error:
            self._say(str(error), kind="error")
            return
        if target is None or more_credits is None:
            self._say(_("Type a target and the credits to come, to see the average needed."), kind="muted")
            return
        sentence = needed_sentence(record, target, more_credits)
        self._say(sentence, working=needed_working(record, target, more_credits))

    def _say(self, text: str, *, kind: str = "", working: str = "") -> None:
        self.needed.setText(text)
        set_kind(self.needed, kind)
        self.working.setText(working)
        set_shown(self.working, bool(working))

    def _take_typing(self) -> None:
        if self._record is None or self._is_filling:
            return
        stored = self._session.document.gradebook.counselling_of(self._record.person)
        typed = replace(stored, notes=self.notes.toPlainText())
        # A number that is refused says so in place, and leaves the stored one alone.
        with suppress(InputError):
            typed = replace(typed, target=self._typed_target(self._record))
        with suppress(InputError):
            typed = replace(typed, more_credits=self._typed_credits())
        self._unsaved[self._record.person] = typed
        self._show_needed(self._record)
        self._pause.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusOut and self._unsaved:
            self._pause.start(0)  # not at once: the focus also moves in the middle of other changes
        return False

    def finish_editing(self) -> None:
        if self.notes.hasFocus():
            finish_composing()
        self._save()

    def _save(self) -> None:
        self._pause.stop()
        self._pause.setInterval(_PAUSE_MILLISECONDS)
        if not self._unsaved:
            return
        if self._session.busy:
            self._pause.start()
            return
        for person, typed in list(self._unsaved.items()):  # one by one, so that notes over the limit hold up no others
            changes = {person: None if typed.is_blank else typed}
            if self._session.edit_gradebook(GradebookEdit(_("Notes and target"), counselling=changes)):
                self._unsaved.pop(person, None)
