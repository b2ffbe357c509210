"""The side panel that explains the selected grade."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QHeaderView, QScrollArea, QWidget

from gradeapp.engine.grades.edits import switch_to_neis
from gradeapp.engine.grades.outcome import NO_GRADE, Outcome
from gradeapp.engine.grades.rules import ladder
from gradeapp.engine.grades.subject import Grading, Subject
from gradeapp.engine.grades.unfinished import is_estimate
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.tables import CellLook, FixedTable, shade_of
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, button, column, holder, label, row
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording import explain
from gradeapp.wording.averages import average_text, average_title, explain_average
from gradeapp.wording.estimates import as_estimate
from gradeapp.wording.grade_table import grade_name
from gradeapp.wording.people import student_label
from gradeapp.wording.rules import method_name, rule_summary

_RANGE_ROW_HEIGHT = 24


class _Explained(NamedTuple):
    subject: int
    student: int


def _neis_words(subject: Subject, outcome: Outcome) -> str:
    if outcome.standing and outcome.neis_label:
        return explain.explain_neis_difference(subject, outcome.standing)
    return ""


class ExplanationPanel(QFrame):
    def __init__(self, session: Session, *, with_ranges: bool) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.setFixedWidth(310)
        self._session = session
        self._with_ranges = with_ranges
        self._explained: _Explained | None = None
        self.who = ElidedLabel(kind="muted")
        self.grade = ElidedLabel(1.5)
        self.rule = ElidedLabel(kind="muted")
        self.words = label(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.neis_words = label(kind="warning", wrap=True)
        self.switch = button(_("Switch to the NEIS rule"), self._switch)
        self._neis = holder(column(self.neis_words, self.switch, margin=10), "warning")
        self.ranges = FixedTable()
        self._ranges_view = self._make_ranges_view()
        self.buttons = row(button(_("Copy"), self._copy), button(_("Print…"), self._print), STRETCH, spacing=6)
        self._footer = holder(self.buttons)
        self._lay_out()

    def _make_ranges_view(self) -> TableView:
        view = TableView(_("Ranks of each grade"), self.ranges)
        view.setProperty("kind", "bare")
        view.setShowGrid(False)
        view.set_row_height(_RANGE_ROW_HEIGHT)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return view

    def _lay_out(self) -> None:
        heading = column(self.who, self.grade, self.rule, spacing=1)
        body = QWidget()
        body.setLayout(column(heading, self.words, self._neis, self._ranges_view, STRETCH))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName(_("Explanation"))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(body)
        self.setLayout(column((scroll, 1), self._footer, margin=12))

    def explain(self, key: int | None, student: int | None) -> None:
        """A student's grade in a subject, or as much as can be said without one of the two."""
        subjects = self._session.term.subjects
        if key not in subjects:
            self._explain_nothing()
        elif student is None:
            self._explain_subject(subjects[key])
        else:
            self._explain_grade(key, student)

    def explain_average(self, student: int) -> None:
        term = self._session.term
        heading = f"{average_title(term)} {average_text(term, student)}".strip()
        self._show(explain_average(term, student), who=student_label(term, student), heading=heading)
        self._ranges_view.hide()

    def _explain_nothing(self) -> None:
        self._show([_("Select a student’s rank or score to see how their grade is worked out.")])
        self._ranges_view.hide()

    def _explain_subject(self, subject: Subject) -> None:
        lines = []
        if subject.grading is Grading.RANK:
            lines.append(rule_summary(subject.rule))
        self._show(lines, heading=subject.name, method=method_name(subject))
        self._show_ranges(subject, subject.head_count)

    def _explain_grade(self, key: int, student: int) -> None:
        term = self._session.term
        subject = term.subjects[key]
        outcome = term.outcome(key, student) or Outcome()
        heading = _("No grade")
        if outcome.label not in ("", NO_GRADE):
            heading = grade_name(subject, outcome.label)
        if outcome.standing and is_estimate(term, key):
            heading = as_estimate(heading)
        self._show(
            explain.explain_student(term, key, student),
            who=f"{student_label(term, student)} · {subject.name}",
            heading=heading,
            method=method_name(subject),
            neis=_neis_words(subject, outcome),
            explained=_Explained(subject=key, student=student),
        )
        size = outcome.standing.size if outcome.standing else subject.head_count
        self._show_ranges(subject, size)

    def _show(
        self,
        lines: list[str],
        *,
        who: str = "",
        heading: str = "",
        method: str = "",
        neis: str = "",
        explained: _Explained | None = None,
    ) -> None:
        self._explained = explained
        for shown, text in ((self.who, who), (self.grade, heading), (self.rule, method)):
            shown.setText(text)
            shown.setVisible(bool(text))
        self.words.setText("\n".join(lines))
        self.neis_words.setText(neis)
        self._neis.setVisible(bool(neis))
        self._footer.setVisible(explained is not None)

    def _show_ranges(self, subject: Subject, size: int | None) -> None:
        if not self._with_ranges or not size or subject.grading is not Grading.RANK:
            self._ranges_view.hide()
            return
        steps = ladder(subject.rule, subject.scale, size)
        labels = subject.scale.labels
        rows: list[list[CellLook | str]] = []
        for grade, name in enumerate(labels):
            chip = CellLook(chip=name, shade=shade_of(grade, len(labels)))
            rows.append([chip, explain.range_text(steps.ranks(grade))])
        titles = [_("Grade"), _("Ranks of {size:,}").format(size=size)]
        self._ranges_view.show()
        self.ranges.show(titles, rows, right=range(len(titles)))
        header_height = self._ranges_view.horizontalHeader().sizeHint().height()
        self._ranges_view.setFixedHeight(_RANGE_ROW_HEIGHT * len(rows) + header_height + 2)

    def _switch(self) -> None:
        if self._explained:
            self._session.edit(switch_to_neis(self._session.term, self._explained.subject))

    def _copy(self) -> None:
        if self._explained:
            lines = explain.explain_in_full(self._session.term, self._explained.subject, self._explained.student)
            QGuiApplication.clipboard().setText("\n".join([self.who.text(), self.grade.text(), *lines]))

    def _print(self) -> None:
        from gradeapp.views.printing.dialog import PrintDialog

        if self._explained:
            explained = (self._explained.subject, self._explained.student)
            PrintDialog(self, self._session, explained=explained).open()
