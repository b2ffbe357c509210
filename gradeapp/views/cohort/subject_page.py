"""One subject in the Cohort view."""

from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSplitter, QWidget

from gradeapp.engine.grades import edits
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.unfinished import lone_part
from gradeapp.i18n import _
from gradeapp.models.grades.frequency_list import FrequencyList
from gradeapp.models.grades.score_list import ScoreList
from gradeapp.models.session import Session
from gradeapp.views.cohort.add_student_button import AddStudentButton
from gradeapp.views.cohort.exam_alone import ExamAlone
from gradeapp.views.cohort.student_dialog import StudentDialog
from gradeapp.views.cohort.summary import Summary
from gradeapp.views.subject.explanation import ExplanationPanel
from gradeapp.views.subject.rule_bar import RuleBar
from gradeapp.views.widgets.class_chooser import ClassChooser
from gradeapp.views.widgets.controls import (
    STRETCH,
    Action,
    Banner,
    ElidedLabel,
    button,
    check_box,
    column,
    holder,
    label,
    row,
    search_field,
)
from gradeapp.views.widgets.pinned_names import PinnedNames
from gradeapp.views.widgets.preferences import preference, set_preference
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.entries import cautions, weights_note
from gradeapp.wording.estimates import estimate_notice, risk_counts
from gradeapp.wording.given import given_notice
from gradeapp.wording.grade_table import neis_difference
from gradeapp.wording.rules import method_name

_WIDE_PAGE = 1100
_LIST_ONLY = "list_only"  # a preference


class SubjectPage(QWidget):
    def __init__(self, session: Session, key: int) -> None:
        super().__init__()
        self.session = session
        self.key = key
        term = session.term
        self.source = term.subjects[key].source
        self.table = self._make_table()
        self.title = ElidedLabel(1.35)
        self.method = label(kind="muted")
        self.rules = RuleBar(term)
        self.for_all = QCheckBox(_("All subjects"))
        self.for_all.setChecked(self._all_ranked_alike())
        self.cautions = Banner()
        self.estimate = Banner()
        self.exam = ExamAlone(session, key)
        self.neis = Banner()
        self.banner = Banner()
        self.summary = Summary(term.results(key))
        self.table_view = TableView(_("Students"), self.table, header_lines=1, numbered=self.source is Source.LIST)
        self.names = PinnedNames(self.table_view, self.table)
        self.table_view.allow_sorting()
        self.table_view.horizontalHeader().setStretchLastSection(True)
        search_name = _("Find a student") if self.source is Source.SCORES else _("Find a score")
        self.search = search_field(search_name, self.table.search)
        self.panel = ExplanationPanel(session, with_ranges=False)
        self.list_only = check_box(_("List only"), checked=bool(preference(_LIST_ONLY)))
        self.list_only.setToolTip(_("Hide the chart and the explanation, so that the list fills the window."))
        self._lay_out()
        self.list_only.toggled.connect(self._choose_list_only)
        self.rules.chosen.connect(self._set_rule)
        self.table.rejected.connect(self.banner.complain)
        self.table.modelReset.connect(self._fit)
        self.table.columnsInserted.connect(self._fit)
        self.table_view.selectionModel().currentChanged.connect(self._explain)
        self.table_view.doubleClicked.connect(self._open_row)
        self.search.returnPressed.connect(self.table_view.setFocus)
        session.term_changed.connect(self._refresh)
        self._fit()
        self._refresh()

    def _make_table(self) -> FrequencyList | ScoreList:
        if self.source is Source.FREQUENCIES:
            return FrequencyList(self.session, self.key, self)
        return ScoreList(self.session, self.key, self)

    def _lay_out(self) -> None:
        tools = self._tools = row(self.search, self.list_only, STRETCH)
        self.neis.setContentsMargins(10, 0, 0, 0)
        if self.source is Source.SCORES:
            tools.insertWidget(1, ClassChooser(self.table))
        if isinstance(self.table, ScoreList):
            self.table_view.actions_here = self._actions
            tools.addWidget(AddStudentButton(self.table, self.table_view))
            self.panel.buttons.insertWidget(0, button(_("Settle…"), self.settle))
        students = row((column(tools, (self.table_view, 1), self.banner), 1), self.panel, spacing=10)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        halves.addWidget(self.summary)
        self._lower_half = column(self.neis, (students, 1))
        halves.addWidget(holder(self._lower_half))
        halves.setStretchFactor(0, 1)
        halves.setStretchFactor(1, 3)
        buttons = button(_("Set up…"), self.set_up), button(_("Review…"), self.review)
        top = row((self.title, 1), self.exam.chooser, self.method, self.rules, self.for_all, *buttons)
        self.setLayout(column(top, self.cautions, self.estimate, (halves, 1), (self.exam, 1)))
        self.exam.looking.connect(halves.setHidden)
        self.exam.looking.connect(self._show_estimate)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The note about NEIS shares the tools' line where there is room, which leaves more rows to the list."""
        is_wide = self.width() >= _WIDE_PAGE
        is_among_tools = self._tools.indexOf(self.neis) >= 0
        if is_wide and not is_among_tools:
            self._lower_half.removeWidget(self.neis)
            self._tools.insertWidget(self._tools.indexOf(self.list_only) + 1, self.neis, 9)
        elif is_among_tools and not is_wide:
            self._tools.removeWidget(self.neis)
            self._lower_half.insertWidget(0, self.neis)

    def _choose_list_only(self, wanted: bool) -> None:
        set_preference(_LIST_ONLY, "yes" if wanted else "")
        self._share_room()
        self.table_view.setFocus()

    def _share_room(self) -> None:
        list_only = self.list_only.isChecked()
        self.summary.setHidden(list_only or self.session.term.is_given(self.key))
        self.panel.setHidden(list_only or self.source is Source.FREQUENCIES)

    def _fit(self) -> None:
        self.table_view.fit_columns(least=54, most=150)
        # The last of that title, since a part may have it too.
        positions = {title: position for position, title in enumerate(self.table.titles)}
        for title in positions.keys() & {_("Grade"), _("Est. grade")}:
            self.table_view.setColumnWidth(positions[title], 96)  # with room for the NEIS note

    def _ranked_subjects(self) -> list[int]:
        keys = []
        for key, subject in self.session.term.subjects.items():
            is_ranked = subject.source is not Source.RANKS and subject.grading is Grading.RANK
            if is_ranked and not self.session.term.is_given(key):
                keys.append(key)
        return keys

    def _all_ranked_alike(self) -> bool:
        subjects = [self.session.term.subjects[key] for key in self._ranked_subjects()]
        return len({(subject.rule, subject.scale) for subject in subjects}) == 1

    @property
    def is_stale(self) -> bool:
        subject = self.session.term.subjects.get(self.key)
        return subject is None or subject.source is not self.source

    def _refresh(self) -> None:
        if self.is_stale:
            return
        subject = self.session.term.subjects[self.key]
        results = self.session.term.results(self.key)
        ranked = subject.grading is Grading.RANK and not results.is_given
        self.title.setText(subject.name)
        self.method.setText("" if ranked else method_name(subject))
        if results.is_given:
            self.method.setText(given_notice(results))
        self.rules.setVisible(ranked)
        self.rules.show_subjects([subject])
        self.for_all.setVisible(ranked and len(self._ranked_subjects()) > 1)
        self.summary.show_results(results)
        self._share_room()
        self._show_cautions()
        self.exam.refresh()
        self._show_estimate()
        use_neis = (_("Use NEIS"), lambda: self._set_rule({"rule": Rule.NEIS}))
        if self.session.term.school.has_chosen:
            self.neis.clear()
        else:
            self.neis.say(neis_difference(results.cohort), "warning", [use_neis])
        self.banner.clear()
        self._explain()

    def _show_estimate(self) -> None:
        term = self.session.term
        sentences = [estimate_notice(term, self.key)]
        remedies: list[Action] = []
        if lone_part(term, self.key):
            sentences.append(_("If it is the whole term’s score, give it a weight of 100."))
            remedies.append((_("Set the weights…"), self._plan_term))
        elif risks := risk_counts(term.results(self.key)):
            sentences.append(risks)
            remedies.append((_("Students at risk…"), self.review))
        notice = " ".join(sentences)
        self.estimate.say(notice if self.exam.chooser.value() is None else "", "info", remedies)

    def _show_cautions(self) -> None:
        term = self.session.term
        results = term.results(self.key)
        remedies: list[Action] = []
        if weights_note(results):
            remedies.append((_("Set the weights…"), self._plan_term))
        if results.pending or results.under_minimum:
            remedies.append((_("Settle…"), lambda: self.session.unsettled_wanted.emit(self.window())))
        self.cautions.say(" ".join(cautions(term, self.key, most=4)), "warning", remedies)

    def _student(self) -> int | None:
        line = self.table_view.currentIndex().row()
        if self.source is Source.FREQUENCIES or not 0 <= line < len(self.table.keys):
            return None
        return self.table.keys[line]

    def _explain(self) -> None:
        if not self.is_stale:
            student = self._student()
            self.panel.explain(self.key if student else None, student)

    def _set_rule(self, changes: dict[str, Any]) -> None:
        keys = self._ranked_subjects() if self.for_all.isChecked() else [self.key]
        self.session.edit(edits.change_subjects(self.session.term, keys, _("Change the rule"), **changes))

    def _plan_term(self) -> None:
        from gradeapp.views.subject.plan_dialog import PlanDialog

        PlanDialog(self.window(), self.session, start_at=self.key).open()

    def set_up(self) -> None:
        from gradeapp.views.subject.setup_dialog import SubjectDialog

        SubjectDialog(self.window(), self.session, self.key).open()

    def review(self) -> None:
        from gradeapp.views.subject.review_dialog import ReviewDialog

        ReviewDialog(self.window(), self.session, self.key).open()

    def settle(self, student: int | None = None) -> None:
        student = student or self._student()
        if student is not None:
            StudentDialog(self, self.session, self.key, student).open()

    def _open_row(self, index: QModelIndex) -> None:
        if not self.table.editable(index.row(), index.column()):
            self.settle()

    def _drop_selected(self) -> None:
        students = self.table.students_at(self.table_view.selected_rows())
        self.session.edit(edits.drop_from_subject(self.session.term, self.key, students))

    def _actions(self) -> list[Action | None]:
        return [
            *self.table_view.cell_actions(),
            None,
            (_("Settle…"), self.settle),
            (_("Remove from this subject"), self._drop_selected),
        ]
