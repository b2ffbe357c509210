"""Settling one student in one subject: credited marks, leaving, non-completion and transfers."""

from collections.abc import Callable
from decimal import Decimal

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from gradeapp.engine.grades.absences import BLANK_MARK, Absence
from gradeapp.engine.grades.crediting import Crediting
from gradeapp.engine.grades.marks import Cell, CreditedMark, Policy, parse_mark
from gradeapp.engine.grades.matching import match
from gradeapp.engine.grades.participation import Given, Note, Status
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text
from gradeapp.engine.scores import check_maximum
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, Choice, column, field, form, holder, label, row
from gradeapp.views.widgets.dialogs import Dialog, number_in
from gradeapp.wording.people import FIELDS, cell_text, field_title, policy_name, student_label

_USUAL_RATES = {"질병결": "80", "병결": "80", "질병결시": "80", "질병결석": "80"}


class PartRow:
    """A mark as entered, or the policy by which it is credited."""

    def __init__(self, session: Session, key: int, student: int, part: Part) -> None:
        term, subject = session.term, session.term.subjects[key]
        self.part, self._student, self._crediting = part, student, Crediting(subject, term.cells)
        self._cell = cell = term.cell(part.key, student)
        credit = cell if isinstance(cell, CreditedMark) else None
        self._reason = cell.reason if isinstance(cell, Absence | CreditedMark) else ""
        self.name = part.name or subject.name
        others = [other for other in subject.parts if other is not part]
        policies = [policy for policy in Policy if others or policy in (Policy.BELOW_LOWEST, Policy.TYPED)]
        self.policy: Choice[Policy | None] = Choice(
            self.name, [(_("As entered"), None), *((policy_name(p), p) for p in policies)]
        )
        self.policy.set_value(credit and credit.policy)
        entered = cell if credit is None else Absence(credit.reason) if credit.value is None else credit.value
        self.mark = field(self.name, cell_text(entered), width=84)
        self._entered = self.mark.text()
        self.reference = Choice(_("Reference exam"), [(other.name, other.key) for other in others])
        alike = next(
            (other.key for other in others if other.maximum == part.maximum), others[0].key if others else None
        )
        self.reference.set_value(credit.reference if credit and credit.reference else alike)
        self.rate = field(
            _("Rate"), number_text(credit.rate) if credit else _USUAL_RATES.get(self._reason, "100"), width=50
        )
        self.by_reference = holder(row(self.reference, self.rate, label("%")))
        self.outcome = label(kind="muted")
        for signal in (self.policy.chosen, self.reference.chosen, self.rate.textEdited, self.mark.textEdited):
            signal.connect(lambda _value: self._preview())
        self._preview()

    def cell(self) -> Cell | None:
        policy = self.policy.value()
        if policy is None:
            if self.mark.text() == self._entered and not isinstance(self._cell, CreditedMark):
                return self._cell
            return parse_mark(self.mark.text(), self.part.maximum)
        if policy is Policy.TYPED:
            value = number_in(self.mark)
            check_maximum(value or Decimal(0), self.part.maximum)
            credit = CreditedMark(policy, self._reason, value=value)
        elif policy is Policy.BELOW_LOWEST:
            credit = CreditedMark(policy, self._reason)
        else:
            rate = number_in(self.rate)
            if rate is None or not 0 <= rate <= 100:
                raise InputError(_("The rate must be from 0 to 100%"))
            credit = CreditedMark(policy, self._reason, self.reference.value(), rate)
        if self._crediting.mark(self.part, self._student, credit) is None:
            raise InputError(_("There is no mark to work it out from"))
        return credit

    def _preview(self) -> None:
        policy = self.policy.value()
        self.mark.setEnabled(policy in (None, Policy.TYPED))
        self.by_reference.setEnabled(policy in (Policy.BY_MEANS, Policy.BY_REFERENCE))
        try:
            cell = self.cell()
        except InputError:
            self.outcome.setText("= ?" if policy else "")
        else:
            credited = self._crediting.mark(self.part, self._student, cell) if isinstance(cell, CreditedMark) else None
            self.outcome.setText("" if credited is None else f"= {number_text(credited)}")


def _statuses() -> list[tuple[str, Status]]:
    return [
        (_("Counts as usual"), Status.COUNTED),
        (_("Left out of this subject"), Status.LEFT_OUT),
        (_("Did not complete it: counts, with no grade"), Status.NOT_COMPLETED),
        (_("Came with a result from another school"), Status.TRANSFERRED),
    ]


class StudentDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, key: int, student: int) -> None:
        term = session.term
        subject, note = term.subjects[key], term.note(key, student)
        super().__init__(parent, f"{student_label(term, student)} · {subject.name}")
        self._session, self._key, self._student = session, key, student
        self.parts = [PartRow(session, key, student, part) for part in subject.parts]
        grid = QGridLayout()
        for at, title in enumerate((_("Part"), _("Mark"), _("If it was missed"), _("Reference exam and rate"))):
            if at < 3 or len(self.parts) > 1:
                grid.addWidget(label(title, "muted"), 0, at)
        for at, part in enumerate(self.parts, 1):
            for place, widget in enumerate((label(part.name), part.mark, part.policy, part.by_reference, part.outcome)):
                grid.addWidget(widget, at, place)
            part.by_reference.setVisible(len(self.parts) > 1)
        grid.setColumnMinimumWidth(4, 64)
        self.status = Choice(_("Status"), _statuses())
        self.status.set_value(note.status)
        self.left = QCheckBox(_("Has left the school: counts only in subjects with every part completed"))
        self.left.setChecked(term.student(student).left)
        self.left.setEnabled(student in term.students)
        self.remark = field(_("Remarks"), note.remark)
        titles = (_("Raw score"), _("Mean"), _("Standard deviation"), _("Achievement"), _("Rank"), _("Grade"))
        self.given = [field(title, text) for title, text in zip(titles, note.given or Given(), strict=True)]
        self._given = holder(row(*(column(label(box.accessibleName(), "muted"), box, spacing=2) for box in self.given)))
        advice = _("The usual credit is 100% for an approved absence, 80% for illness, else the lowest mark minus 1.")
        standing = form((_("Status"), self.status), (_("Remarks"), self.remark))
        self.set_body(column(grid, label(advice, "muted"), standing, self._given, self.left, STRETCH, spacing=12))
        self.status.chosen.connect(self._show_given)
        self._show_given()

    def _show_given(self) -> None:
        self._given.setVisible(self.status.value() is Status.TRANSFERRED)

    def apply(self) -> bool:
        term, status, cells = self._session.term, self.status.value(), {}
        for part in self.parts:
            try:
                cells[part.part.key] = {self._student: part.cell()}
            except InputError as error:
                raise InputError(f"{part.name}: {error}") from None
        given = Given(*(tidy(box.text()) for box in self.given)) if status is Status.TRANSFERRED else None
        note = Note(status, tidy(self.remark.text()), given)
        student = term.student(self._student)
        students = (
            {self._student: student._replace(left=self.left.isChecked())}
            if student.left != self.left.isChecked()
            else {}
        )
        notes = {self._key: {self._student: None if note == Note() else note}}
        return self._session.edit(TermEdit(_("Settle a student"), students, cells=cells, notes=notes))


class AddStudentDialog(Dialog):
    """Someone whom the gradebook already has joins the subject; anyone else joins the gradebook too."""

    def __init__(self, parent: QWidget, session: Session, key: int, then: Callable[[int], object]) -> None:
        super().__init__(parent, _("Add student"))
        self._session, self._key, self._then = session, key, then
        self.boxes: dict[str, QLineEdit] = {name: field(field_title(name)) for name in FIELDS}
        self.set_body(form(*((box.accessibleName(), box) for box in self.boxes.values())), _("Add"))
        self.boxes["name"].setFocus()
        self.setMinimumWidth(340)

    def apply(self) -> bool:
        term, texts = self._session.term, {name: tidy(box.text()) for name, box in self.boxes.items()}
        student = Student(texts["id"], texts["name"], texts["class_name"], texts["number"])
        if not any(student):
            raise InputError(_("Give a name or an id."))
        (known,), _doubts = match(term.students, [student])
        if known in term.results(self._key).members:
            raise InputError(_("{student} is already in this subject.").format(student=student_label(term, known or 0)))
        key = known or term.free_student_key()
        cells = {term.subjects[self._key].parts[0].key: {key: BLANK_MARK}}
        added = self._session.edit(TermEdit(_("Add student"), {} if known else {key: student}, cells=cells))
        if added:
            self.accepted.connect(lambda: self._then(key))
        return added
