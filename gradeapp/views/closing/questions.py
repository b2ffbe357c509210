"""What is asked before a term is closed, and before a reopened one is changed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unfinished import is_estimate
from gradeapp.engine.grades.unsettled import has_no_marks
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.reasons import Reason
from gradeapp.views.widgets.controls import check_box, column, field, label
from gradeapp.views.widgets.dialogs import Dialog, ask
from gradeapp.wording.entries import cautions
from gradeapp.wording.omissions import first_few, students_without_marks, subjects_without_marks

_NAMES_IN_A_CAUTION = 3
_CAUTIONS_SHOWN = 6


def _loose_ends(term: Term) -> list[str]:
    found = []
    estimated = []
    for key, subject in term.subjects.items():
        if is_estimate(term, key) and not has_no_marks(term, key):
            estimated.append(subject.name)
        found += [f"{subject.name}: {caution}" for caution in cautions(term, key, _NAMES_IN_A_CAUTION)]
    found = first_few(found, _CAUTIONS_SHOWN)
    if estimated:
        found.insert(0, _("Still an estimate: {names}").format(names=", ".join(estimated)))
    return subjects_without_marks(term) + found


def agrees_to_close(parent: QWidget, term: Term) -> bool:
    """A finished term needs no question, since it can be reopened."""
    loose_ends = _loose_ends(term)
    doubts = first_few(students_without_marks(term), _CAUTIONS_SHOWN)
    if loose_ends:
        heading = _("This term is not finished. Close it all the same?")
    elif doubts:
        heading = _("This is worth a look first. Close the term all the same?")
    else:
        return True
    question = "\n\n".join([heading, "\n".join(loose_ends + doubts)])
    return ask(parent, question, _("Close the term"))


class ReasonDialog(Dialog):
    def __init__(self, parent: QWidget, offered: Reason) -> None:
        super().__init__(parent, _("Reason for the change"))
        self.answer: Reason | None = None
        self.reason = field(
            _("Reason for the change"), offered.text, hint=_("For example: marking error in question 7")
        )
        self.kept = check_box(_("Use this reason for the next changes too, without asking"), offered.is_kept)
        intro = label(_("This term has been closed before, so the log takes a reason for each change."), wrap=True)
        self.set_body(column(intro, self.reason, self.kept))
        self.setMinimumWidth(480)
        self.reason.selectAll()
        self.reason.setFocus()

    def apply(self) -> bool:
        text = tidy(self.reason.text())
        if not text:
            raise InputError(_("Type a reason, or cancel the change."))
        self.answer = Reason(text=text, is_kept=self.kept.isChecked())
        return True


def ask_reason(parent: QWidget, offered: Reason) -> Reason | None:
    dialog = ReasonDialog(parent, offered)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)  # which leaves the manual usable
    dialog.exec()
    return dialog.answer
