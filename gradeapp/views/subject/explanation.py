"""The side panel that explains the selected grade."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gradeapp.engine.grades.edits import change_subjects
from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.subject import Grading, Subject
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.tables import CellLook, FixedTable, shade_of
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, button, column, holder, label, row
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording import explain
from gradeapp.wording.people import student_label
from gradeapp.wording.rules import method_name, rule_summary


class ExplanationPanel(QFrame):
    def __init__(self, session: Session, *, with_ranges: bool) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.setFixedWidth(310)
        self._session, self._with_ranges = session, with_ranges
        self._about: tuple[int, int] | None = None
        self.who, self.grade, self.rule = ElidedLabel(kind="muted"), ElidedLabel(1.5), ElidedLabel(kind="muted")
        self.words, self.neis_words = label(wrap=True), label(kind="warning", wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.switch = button(_("Switch to the NEIS rule"), self._switch)
        self._neis = holder(column(self.neis_words, self.switch, margin=10), "warning")
        self.ranges = FixedTable()
        self._ranges = TableView(_("Ranks of each grade"), self.ranges)
        self._ranges.setProperty("kind", "bare")
        self._ranges.setShowGrid(False)
        self._ranges.set_row_height(24)
        self._ranges.horizontalHeader().setSectionResizeMode(self._ranges.horizontalHeader().ResizeMode.Stretch)
        self._ranges.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.buttons = row(button(_("Copy"), self._copy), button(_("Print…"), self._print), STRETCH, spacing=6)
        self._footer = holder(self.buttons)
        body = QWidget()
        body.setLayout(
            column(column(self.who, self.grade, self.rule, spacing=1), self.words, self._neis, self._ranges, STRETCH)
        )
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName(_("Explanation"))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(body)
        self.setLayout(column((scroll, 1), self._footer, margin=12))

    def _show(self, who: str, grade: str, rule: str, lines: list[str], neis: str = "") -> None:
        for shown, text in ((self.who, who), (self.grade, grade), (self.rule, rule)):
            shown.setText(text)
            shown.setVisible(bool(text))
        self.words.setText("\n".join(lines))
        self.neis_words.setText(neis)
        self._neis.setVisible(bool(neis))
        self._footer.setVisible(self._about is not None)

    def explain(self, key: int | None, student: int | None, *, average: bool = False) -> None:
        term = self._session.term
        subject = term.subjects.get(key or 0)
        self._about = (key, student) if key and subject and student else None
        size = subject.head_count if subject else None
        if student and average:
            value = term.average(student)
            heading = _("Average grade") + ("" if value is None else f" {value}")
            self._show(student_label(term, student), heading, "", explain.explain_average(term, student))
        elif key and subject and student:
            outcome = term.outcome(key, student)
            standing = outcome.standing if outcome else None
            neis = (
                explain.explain_neis_difference(subject, standing)
                if standing and outcome and outcome.neis_label
                else ""
            )
            label_ = outcome.label if outcome else ""
            heading = _("Grade {grade}").format(grade=label_) if label_ else _("No grade")
            who = f"{student_label(term, student)} · {subject.name}"
            self._show(who, heading, method_name(subject), explain.explain_student(term, key, student), neis)
            size = standing.size if standing else size
        elif subject:
            self._show(
                "",
                subject.name,
                method_name(subject),
                [rule_summary(subject.rule)] if subject.grading is Grading.RANK else [],
            )
        else:
            self._show("", "", "", [_("Select a student’s rank or score to see how their grade is worked out.")])
        self._show_ranges(subject if self._with_ranges and not average else None, size)

    def _show_ranges(self, subject: Subject | None, size: int | None) -> None:
        self._ranges.setVisible(bool(subject and size and subject.grading is Grading.RANK))
        if subject and size:
            steps, labels = ladder(subject.rule, subject.scale, size), subject.scale.labels
            rows: list[list[CellLook | str]] = [
                [CellLook(chip=name, shade=shade_of(at, len(labels))), explain.range_text(steps.ranks(at))]
                for at, name in enumerate(labels)
            ]
            self.ranges.show([_("Grade"), _("Ranks of {size:,}").format(size=size)], rows, right=(0, 1))
            self._ranges.setFixedHeight(24 * len(rows) + self._ranges.horizontalHeader().sizeHint().height() + 2)

    def _switch(self) -> None:
        """Every subject that shares this one's rule: a school does not mix them by accident."""
        if self._about:
            term = self._session.term
            own = term.subjects[self._about[0]]
            keys = [key for key, subject in term.subjects.items() if subject.rule == own.rule]
            self._session.edit(change_subjects(term, keys, _("Change the rule"), rule=Rule.NEIS))

    def _copy(self) -> None:
        if self._about:
            lines = explain.explain_in_full(self._session.term, *self._about)
            QGuiApplication.clipboard().setText("\n".join([self.who.text(), self.grade.text(), *lines]))

    def _print(self) -> None:
        from gradeapp.views.printing.dialog import PrintDialog

        if self._about:
            PrintDialog(self, self._session, explained=self._about).open()
