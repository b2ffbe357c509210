"""One subject in the Cohort view."""

from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QCheckBox, QSplitter, QWidget

from gradeapp.engine.grades import edits
from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.term import TermEdit
from gradeapp.i18n import _
from gradeapp.models.grades.frequency_list import FrequencyList
from gradeapp.models.grades.score_list import ScoreList
from gradeapp.models.session import Session
from gradeapp.views.cohort.student_dialog import AddStudentDialog, StudentDialog
from gradeapp.views.cohort.summary import Summary
from gradeapp.views.subject.explanation import ExplanationPanel
from gradeapp.views.subject.rule_bar import RuleBar
from gradeapp.views.widgets.controls import (
    STRETCH,
    Action,
    Banner,
    ElidedLabel,
    button,
    column,
    holder,
    label,
    row,
    search_field,
)
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.entries import cautions, weights_note
from gradeapp.wording.grade_table import neis_difference
from gradeapp.wording.rules import method_name


class SubjectPage(QWidget):
    def __init__(self, session: Session, key: int) -> None:
        super().__init__()
        self.session, self.key = session, key
        term = session.term
        self.source = term.subjects[key].source
        self.table = (FrequencyList if self.source is Source.FREQUENCIES else ScoreList)(session, key, self)
        self.title, self.method = ElidedLabel(1.35), label(kind="muted")
        self.rules, self.for_all = RuleBar(term), QCheckBox(_("All subjects"))
        self.for_all.setChecked(
            len({(term.subjects[k].rule, term.subjects[k].scale) for k in self._ranked_subjects()}) == 1
        )
        self.cautions, self.neis, self.banner = Banner(), Banner(), Banner()
        self.summary = Summary(term.results(key))
        self.table_view = TableView(_("Students"), self.table, numbered=self.source is Source.LIST)
        self.table_view.allow_sorting()
        self.table_view.horizontalHeader().setStretchLastSection(True)
        self.search = search_field(
            _("Find a student") if self.source is Source.SCORES else _("Find a score"), self.table.search
        )
        self.panel = ExplanationPanel(session, with_ranges=False)
        self._lay_out()
        self.rules.chosen.connect(self._set_rule)
        self.table.rejected.connect(self.banner.complain)
        self.table.modelReset.connect(self._fit)
        self.table_view.selectionModel().currentChanged.connect(self._explain)
        self.table_view.doubleClicked.connect(self._open_row)
        self.search.returnPressed.connect(self.table_view.setFocus)
        session.term_changed.connect(self._refresh)
        self._fit()
        self._refresh()

    def _lay_out(self) -> None:
        tools = row(self.search, (self.neis, 9), STRETCH)
        self.neis.setContentsMargins(10, 0, 0, 0)
        if self.source is not Source.FREQUENCIES:
            self.table_view.actions_here = self._actions
            tools.addWidget(button(_("Add student"), self.add_student))
            self.panel.buttons.insertWidget(0, button(_("Settle…"), self.settle))
        students = row((column(tools, (self.table_view, 1), self.banner), 1), self.panel, spacing=10)
        self.panel.setVisible(self.source is not Source.FREQUENCIES)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        halves.addWidget(self.summary)
        halves.addWidget(holder(students))
        halves.setStretchFactor(0, 1)
        halves.setStretchFactor(1, 3)
        buttons = button(_("Set up…"), self.set_up), button(_("Review…"), self.review)
        top = row((self.title, 1), self.method, self.rules, self.for_all, *buttons)
        self.setLayout(column(top, self.cautions, (halves, 1)))

    def _fit(self) -> None:
        self.table_view.fit_columns(least=54, most=150)
        if (grade := _("Grade")) in self.table.titles:  # with room for the NEIS note
            self.table_view.setColumnWidth(len(self.table.titles) - 1 - list(self.table.titles)[::-1].index(grade), 96)

    def _ranked_subjects(self) -> list[int]:
        subjects = self.session.term.subjects.items()
        return [key for key, s in subjects if s.source is not Source.RANKS and s.grading is Grading.RANK]

    @property
    def is_stale(self) -> bool:
        subject = self.session.term.subjects.get(self.key)
        return subject is None or subject.source is not self.source

    def _refresh(self) -> None:
        if self.is_stale:
            return
        term = self.session.term
        subject, results = term.subjects[self.key], term.results(self.key)
        ranked = subject.grading is Grading.RANK
        self.title.setText(subject.name)
        self.method.setText("" if ranked else method_name(subject))
        self.rules.setVisible(ranked)
        self.rules.show_subjects([subject])
        self.for_all.setVisible(ranked and len(self._ranked_subjects()) > 1)
        self.summary.show_results(results)
        remedies: list[Action] = [(_("Set the weights…"), self.set_up)] if weights_note(results) else []
        if results.pending:
            remedies.append((_("Settle…"), lambda: self.settle(next(iter(results.pending)))))
        self.cautions.say(" ".join(cautions(term, self.key, most=4)), "warning", remedies)
        self.neis.say(
            neis_difference(results.cohort), "warning", [(_("Use NEIS"), lambda: self._set_rule({"rule": Rule.NEIS}))]
        )
        self.banner.clear()
        self._explain()

    def _student(self) -> int | None:
        at = self.table_view.currentIndex().row()
        return self.table.keys[at] if 0 <= at < len(self.table.keys) and self.source is not Source.FREQUENCIES else None

    def _explain(self) -> None:
        if not self.is_stale:
            student = self._student()
            self.panel.explain(self.key if student else None, student)

    def _set_rule(self, changes: dict[str, Any]) -> None:
        keys = self._ranked_subjects() if self.for_all.isChecked() else [self.key]
        self.session.edit(edits.change_subjects(self.session.term, keys, _("Change the rule"), **changes))

    def set_up(self) -> None:
        from gradeapp.views.subject.setup_dialog import SubjectDialog

        SubjectDialog(self.window(), self.session, self.key).open()

    def review(self) -> None:
        from gradeapp.views.subject.review_dialog import ReviewDialog

        ReviewDialog(self.window(), self.session.document, self.key).open()

    def settle(self, student: int | None = None) -> None:
        if student := student or self._student():
            StudentDialog(self, self.session, self.key, student).open()

    def _open_row(self, index: QModelIndex) -> None:
        if not self.table.editable(index.row(), index.column()):
            self.settle()

    def add_student(self) -> None:
        if isinstance(self.table, ScoreList) and self.source is Source.LIST:
            cells = {self.table.parts[0].key: {self.table.free_nameless_key(): BLANK_MARK}}
            if self.session.edit(TermEdit(_("Add student"), cells=cells)):
                self.table_view.go_to(self.table.row_total() - 1, 0)
                self.table_view.setFocus()
        else:
            AddStudentDialog(self, self.session, self.key, self.settle).open()

    def _actions(self) -> list[Action | None]:
        keys = [self.table.keys[at] for at in self.table_view.selected_rows()]
        return [
            *self.table_view.cell_actions(),
            None,
            (_("Settle…"), self.settle),
            (
                _("Remove from this subject"),
                lambda: self.session.edit(edits.drop_from_subject(self.session.term, self.key, keys)),
            ),
        ]
