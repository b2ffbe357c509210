"""The document's terms and mock exams. Each change is made at once, and is one step of undo."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidget, QWidget

from gradeapp.document.signature import SUFFIX
from gradeapp.document.store import read_document
from gradeapp.engine.grades import term_edits
from gradeapp.engine.grades.closing import check_not_closed
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.term import Term, TermDetails
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.reading.next_term import term_after
from gradeapp.reading.term_names import place_among
from gradeapp.views.widgets.controls import (
    STRETCH,
    Action,
    Choice,
    button,
    check_box,
    column,
    field,
    form,
    label,
    menu_button,
    row,
)
from gradeapp.views.widgets.dialogs import Dialog, ask, pick_files, run_long, shown_in
from gradeapp.views.widgets.removal_notice import RemovalNotice
from gradeapp.wording.terms import term_contents, term_label


def _line(gradebook: Gradebook, term: Term) -> str:
    pieces = [term_label(gradebook, term.key), term.details.year]
    if term.details.is_mock_exam:
        pieces.append(_("A mock exam"))
    return " · ".join(filter(None, pieces))


def _proposed_term(gradebook: Gradebook) -> TermDetails | None:
    proposed = term_after(term_edits.last_school_term(gradebook).details)
    taken = {folded(term.details.name) for term in gradebook.terms.values()}
    if proposed is None or folded(proposed.name) in taken:
        return None
    return proposed


class TermsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Terms and mock exams"))
        self._session = session
        self._gradebook = session.document.gradebook
        self._key = session.term.key  # of the term that the fields show
        self.listing = QListWidget()
        self.listing.setAccessibleName(_("Terms and mock exams"))
        self.name = field(_("Name"))
        self.year = field(_("School year"))
        self.is_mock_exam = check_box(_("A mock exam, left out of averages"), checked=False)
        self.contents = label(kind="muted", wrap=True)
        self.earlier = button(_("Move up"), partial(self._move, -1))
        self.later = button(_("Move down"), partial(self._move, 1))
        self.remove = button(_("Remove…"), self._remove)
        self._lay_out()
        self._show(self._key)
        self.listing.currentRowChanged.connect(self._select)
        self.name.editingFinished.connect(self._keep_fields)
        self.year.editingFinished.connect(self._keep_fields)
        self.is_mock_exam.clicked.connect(self._keep_fields)
        RemovalNotice(self, session, self.banner).undone.connect(self._show_term_in_view)

    def _lay_out(self) -> None:
        buttons = row(menu_button(_("Add"), self._additions), STRETCH, self.earlier, self.later, self.remove)
        fields = form((_("Name"), self.name), (_("School year"), self.year))
        hint = label(_("Terms with the same school year are averaged together."), "muted", wrap=True)
        details = column(fields, hint, self.is_mock_exam, self.contents, STRETCH)
        self.set_body(row((column(self.listing, buttons), 1), (details, 1), spacing=16), "")
        self.fit(780, 380)

    def _show(self, key: int) -> None:
        self._key = key
        terms = self._gradebook.terms
        at = list(terms).index(key)
        with QSignalBlocker(self.listing):
            self.listing.clear()
            self.listing.addItems([_line(self._gradebook, term) for term in terms.values()])
            self.listing.setCurrentRow(at)
        details = terms[key].details
        self.name.setText(details.name)
        self.name.setPlaceholderText(_("Term {number}").format(number=at + 1))
        self.year.setText(details.year)
        self.is_mock_exam.setChecked(details.is_mock_exam)
        self.contents.setText(term_contents(terms[key]))
        self.earlier.setEnabled(at > 0)
        self.later.setEnabled(at < len(terms) - 1)
        self.remove.setEnabled(len(terms) > 1)

    def _select(self, at: int) -> None:
        self._keep_fields()
        self._show(list(self._gradebook.terms)[at])

    def _edit(self, edit: GradebookEdit) -> bool:
        self.banner.clear()
        return self._session.edit_gradebook(edit)

    def _keep_fields(self) -> bool:
        """False if what was typed is refused. The fields then show what holds."""
        held = self._gradebook.terms[self._key].details
        name = self.name.text()
        year = self.year.text()
        is_mock_exam = self.is_mock_exam.isChecked()
        if (name, year, is_mock_exam) == (held.name, held.year, held.is_mock_exam):
            return True
        kept = False
        with shown_in(self.banner):
            edit = term_edits.describe_term(self._gradebook, self._key, name=name, year=year, is_mock_exam=is_mock_exam)
            kept = self._edit(edit)
        self._show(self._key)
        return kept

    def reject(self) -> None:
        if self._keep_fields():
            super().reject()

    def _additions(self) -> list[Action | None]:
        actions: list[Action | None] = [(_("A new term"), self._add)]
        last = term_edits.last_school_term(self._gradebook)
        if last.subjects:
            title = _("A term with the plan of {term}").format(term=term_label(self._gradebook, last.key))
            actions.append((title, partial(self._add, with_plan=True)))
        actions.append((_("A mock exam"), partial(self._add, is_mock_exam=True)))
        return [*actions, None, (_("From another document…"), self._pick_document)]

    def _add(self, *, with_plan: bool = False, is_mock_exam: bool = False) -> None:
        self._keep_fields()
        proposed = None if is_mock_exam else _proposed_term(self._gradebook)
        edit = term_edits.add_term(self._gradebook, with_plan=with_plan, is_mock_exam=is_mock_exam, named_as=proposed)
        if self._edit(edit):
            self._show_newest()
            self.name.setFocus()
            self.name.selectAll()

    def _show_newest(self) -> None:
        key = max(self._gradebook.terms)
        self._session.show_term(key)
        self._show(key)

    def _move(self, step: int) -> None:
        self._keep_fields()
        self._edit(term_edits.move_term(self._gradebook, self._key, self.listing.currentRow() + step))
        self._show(self._key)

    def _remove(self) -> None:
        self._keep_fields()
        term = self._gradebook.terms[self._key]
        question = _("Remove {term} and all that it holds? Undo brings it back.")
        question = question.format(term=term_label(self._gradebook, term.key))
        with shown_in(self.banner):
            edit = term_edits.remove_term(self._gradebook, term.key)
            check_not_closed(self._gradebook, edit)
            if ask(self, f"{question}\n\n{term_contents(term)}", _("Remove")) and self._edit(edit):
                self._show_term_in_view()

    def _show_term_in_view(self) -> None:
        self._show(self._session.term.key)

    def _pick_document(self) -> None:
        self._keep_fields()
        paths = pick_files(self, _("Bring in a term"), _("GradeApp documents") + f" (*{SUFFIX})")
        if not paths:
            return
        with shown_in(self.banner):
            if self._session.document.is_at(paths[0]):
                raise InputError(_("{name} is already open here.").format(name=paths[0].name))
            other = run_long(self, _("Opening…"), partial(read_document, paths[0])).gradebook
            if other.is_empty:
                raise InputError(_("{name} has no students or subjects.").format(name=paths[0].name))
            dialog = BringInDialog(self, self._session, other)
            dialog.accepted.connect(self._show_newest)
            dialog.open()


class BringInDialog(Dialog):
    """Which of another document's terms to copy, and how many of its students are known here."""

    def __init__(self, parent: QWidget, session: Session, other: Gradebook) -> None:
        super().__init__(parent, _("Bring in a term"))
        self._session = session
        self._gradebook = session.document.gradebook
        self.term = Choice(_("Term"), [(_line(other, term), term) for term in other.terms.values()])
        self.term.set_value(other.latest)
        self.summary = label(wrap=True)
        self.term.chosen.connect(self._describe)
        self._describe(other.latest)
        self.set_body(column(form((_("Term"), self.term)), self.summary, STRETCH), _("Bring in"))
        self.fit(480, 200)

    def _describe(self, term: Term) -> None:
        known = len(term_edits.people_recognised(self._gradebook, term))
        text = _("Already in this document: {known:,}. Added as new people: {new:,}.")
        self.summary.setText(term_contents(term) + "\n" + text.format(known=known, new=len(term.students) - known))

    def apply(self) -> bool:
        term = self.term.value()
        position = place_among(term.details, [own.details for own in self._gradebook.terms.values()])
        return self._session.edit_gradebook(term_edits.bring_in_term(self._gradebook, term, position))
