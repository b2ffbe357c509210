"""Settling one student in one subject: credited marks, leaving, non-completion and transfers."""

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.participation import Given, Note, Status
from gradeapp.engine.grades.settling import settle
from gradeapp.engine.grades.unsettled import proposed_credits
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.cohort.part_row import PartRow
from gradeapp.views.widgets.controls import STRETCH, Choice, check_box, column, field, form, label, row
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.wording.people import student_label

_WITH_A_RESULT = (Status.TRANSFERRED, Status.GIVEN)


def _statuses() -> list[tuple[str, Status]]:
    return [
        (_("Counts as usual"), Status.COUNTED),
        (_("Left out of this subject"), Status.LEFT_OUT),
        (_("Did not complete it: counts, with no grade"), Status.NOT_COMPLETED),
        (_("Came with a result from another school"), Status.TRANSFERRED),
        (_("Has a finished result, kept as given"), Status.GIVEN),
    ]


class GivenBoxes(QFrame):
    """A finished result. What has no box stays as it was."""

    def __init__(self, given: Given) -> None:
        super().__init__()
        self._given = given
        self.raw_score = field(_("Raw score"), given.raw_score)
        self.mean = field(_("Mean"), given.mean)
        self.deviation = field(_("Standard deviation"), given.deviation)
        self.achievement = field(_("Achievement"), given.achievement)
        self.standing = field(_("Rank"), given.standing)
        self.grade = field(_("Grade"), given.grade)
        layout = row()
        for box in (self.raw_score, self.mean, self.deviation, self.achievement, self.standing, self.grade):
            layout.addLayout(column(label(box.accessibleName(), "muted"), box, spacing=2))
        self.setLayout(layout)

    def value(self) -> Given:
        raw_score = tidy(self.raw_score.text())
        return self._given._replace(
            total=self._given.total if raw_score == self._given.raw_score else "",
            raw_score=raw_score,
            mean=tidy(self.mean.text()),
            deviation=tidy(self.deviation.text()),
            achievement=tidy(self.achievement.text()),
            standing=tidy(self.standing.text()),
            grade=tidy(self.grade.text()),
        )


class StudentDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, key: int, student: int) -> None:
        term = session.term
        subject = term.subjects[key]
        note = term.note(key, student)
        super().__init__(parent, f"{student_label(term, student)} · {subject.name}")
        self._session = session
        self._key = key
        self._student = student

        proposals = proposed_credits(term, key, student)
        self.parts = [PartRow(term, subject, part, student, proposals.get(part.key)) for part in subject.parts]
        self.status = Choice(_("Status"), _statuses())
        self.status.set_value(note.status)
        self.remark = field(_("Remarks"), note.remark)
        self.given = GivenBoxes(note.given or Given())
        self.stands = check_box(_("The result stands: passed after extra teaching"), note.result_stands)
        if not note.result_stands and student not in term.results(key).under_minimum:
            self.stands.hide()
        leaving = _("Has left the school: counts only in subjects with every part completed")
        self.left = check_box(leaving, term.student(student).left)
        self.left.setEnabled(student in term.students)

        advice = _("Where an absence has a reason, the school’s policy for it is proposed.")
        standing = form((_("Status"), self.status), (_("Remarks"), self.remark))
        grid = self._parts_grid()
        self.set_body(
            column(grid, label(advice, "muted"), standing, self.given, self.stands, self.left, STRETCH, spacing=12)
        )
        self.status.chosen.connect(self._show_given)
        self.status.chosen.connect(self._follow_proposals)
        self.left.toggled.connect(self._follow_proposals)
        self._show_given()

    def _follow_proposals(self) -> None:
        """A credit that nobody asked for must not complete the term of someone who has left."""
        counts = self.status.value() is Status.COUNTED and not self.left.isChecked()
        for line in self.parts:
            line.follow_proposal(wanted=counts)

    def _parts_grid(self) -> QGridLayout:
        has_references = len(self.parts) > 1
        titles = [_("Part"), _("Mark"), _("If it was missed")]
        if has_references:
            titles.append(_("Reference exam and rate"))
        grid = QGridLayout()
        for position, title in enumerate(titles):
            grid.addWidget(label(title, "muted"), 0, position)
        for line, part in enumerate(self.parts, 1):
            widgets = (label(part.name), part.mark, part.policy, part.by_reference, part.outcome)
            for position, widget in enumerate(widgets):
                grid.addWidget(widget, line, position)
            if not has_references:
                part.by_reference.hide()
        outcomes = grid.columnCount() - 1
        grid.setColumnMinimumWidth(outcomes, 64)
        return grid

    def _show_given(self) -> None:
        self.given.setVisible(self.status.value() in _WITH_A_RESULT)

    def _cells(self) -> dict[int, Cell | None]:
        cells = {}
        for line in self.parts:
            try:
                cells[line.part.key] = line.cell()
            except InputError as error:
                raise InputError(f"{line.name}: {error}") from None
        return cells

    def _note(self) -> Note:
        status = self.status.value()
        given = None
        if status in _WITH_A_RESULT:
            given = self.given.value()
        elif status is Status.COUNTED:
            given = self._session.term.results(self._key).examiners_figures.get(self._student)
        stands = self.stands.isChecked() and status is Status.COUNTED
        return Note(status=status, remark=tidy(self.remark.text()), given=given, result_stands=stands)

    def apply(self) -> bool:
        edit = settle(
            self._session.term,
            self._key,
            self._student,
            cells=self._cells(),
            note=self._note(),
            left_school=self.left.isChecked(),
        )
        return self._session.edit(edit)
