"""Asks, above the rank table, for the head-count that typed ranks are waiting for."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from gradeapp.engine.grades.edits import change_subjects
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.typed_ranks import least_head_count
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session, TermChange
from gradeapp.views.widgets.controls import STRETCH, button, column, field, label, row
from gradeapp.views.widgets.dialogs import count_in


class HeadCountQuestion(QFrame):
    """It never takes the focus, so a run of typing goes on."""

    answered = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("kind", "warning")
        self._session = session
        self._least: dict[int, int] = {}  # by subject with no head-count: what its ranks need, or 0
        self.text = label(wrap=True)
        self.head_count = field(_("Head-count"), width=80)
        self.head_count.returnPressed.connect(self._answer)
        self.fault = label(kind="error")
        confirm = button(_("Set the head-count"), self._answer, "primary")
        answer = row(label(_("Head-count")), self.head_count, confirm, self.fault, STRETCH)
        self.setLayout(column(self.text, answer, margin=10))
        self.hide()

    def follow(self, change: TermChange | None) -> None:
        term = self._session.term
        known = self._least
        self._least = {}
        for key, subject in term.subjects.items():
            if subject.source is not Source.RANKS or subject.head_count:
                continue
            if change and key in known and key not in change.subjects:
                self._least[key] = known[key]
            else:
                self._least[key] = least_head_count(term.cells.get(subject.parts[0].key, {}).values())
        names = ", ".join(term.subjects[key].name for key in self._subjects_asked_about())
        question = _("{names}: ranks need a head-count to give grades. How many students were ranked?")
        self.text.setText(question.format(names=names))
        self.fault.clear()
        self.setVisible(any(self._least.values()))

    def _subjects_asked_about(self) -> list[int]:
        """Also those with no ranks yet, so that it is asked once; not those whose ranks all state their own."""
        term = self._session.term
        keys = []
        for key, least in self._least.items():
            if least or not term.cells.get(term.subjects[key].parts[0].key):
                keys.append(key)
        return keys

    def _typed_head_count(self) -> int:
        head_count = count_in(self.head_count)
        least = max(self._least.values())
        if head_count is None or head_count < least:
            raise InputError(_("These ranks need at least {count:,}.").format(count=least))
        return head_count

    def _answer(self) -> None:
        try:
            head_count = self._typed_head_count()
        except InputError as error:
            self.fault.setText(str(error))
            return
        keys = self._subjects_asked_about()
        edit = change_subjects(self._session.term, keys, _("Set the head-count"), head_count=head_count)
        if self._session.edit(edit):
            self.head_count.clear()
            self.answered.emit()
