"""The Ranks view."""

from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QStackedLayout

from gradeapp.engine.grades import edits
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import TermEdit
from gradeapp.i18n import _
from gradeapp.models.session import Session, TermChange
from gradeapp.views.ranks.start import StartPage
from gradeapp.views.widgets.controls import (
    STRETCH,
    Action,
    Banner,
    button,
    column,
    field,
    holder,
    label,
    pop_up,
    row,
    search_field,
)
from gradeapp.views.widgets.dialogs import count_in, shown_in
from gradeapp.views.widgets.view import View


class RanksView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.start = StartPage(self)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.start)
        session.term_changed.connect(self._show_page)
        self._show_page()

    def _show_page(self) -> None:
        term = self.session.term
        was_empty = self._is_empty
        filled = bool(term.students) or any(subject.in_rank_table for subject in term.subjects.values())
        if filled and self._pages.count() == 1:
            self._build_table(self.session)
        self._pages.setCurrentIndex(int(filled))
        if was_empty and filled:
            QTimer.singleShot(0, self, self._begin)  # once the table has heard of the change

    @property
    def _is_empty(self) -> bool:
        return self._pages.currentWidget() is self.start

    def _begin(self) -> None:
        self.table_view.go_to(0, self.table.name_position + 1)
        if self.isVisible() and not self._is_empty:
            self.take_focus()

    def _build_table(self, session: Session) -> None:
        """Not before it has something to show, which keeps the start quick."""
        from gradeapp.models.grades.rank_table import RankTable
        from gradeapp.views.ranks.head_count_question import HeadCountQuestion
        from gradeapp.views.subject.explanation import ExplanationPanel
        from gradeapp.views.subject.rule_bar import RuleBar
        from gradeapp.views.widgets.class_chooser import ClassChooser
        from gradeapp.views.widgets.pinned_names import PinnedNames
        from gradeapp.views.widgets.table_view import TableView

        self.table = RankTable(session, self)
        self.table_view = TableView(_("Rank table"), self.table, header_lines=3, numbered=True)
        self.table_view.on_heading_double_click(self._set_up, where=lambda at: self.table.subject_at(at) is not None)
        self.names = PinnedNames(self.table_view, self.table)
        self.classes = ClassChooser(self.table)
        self.question = HeadCountQuestion(session)
        self.panel = ExplanationPanel(session, with_ranges=True)
        self.rules = RuleBar(session.term)
        self.banner = Banner()
        self.head_count = field(_("Head-count for all"), width=80)
        self.search = search_field(_("Find a student"), self.table.search)
        tools = row(
            self.rules,
            label(_("Head-count for all"), "muted"),
            self.head_count,
            STRETCH,
            button(_("Add student"), self.add_student),
            button(_("Add subject"), self.add_subject),
            self.classes,
            self.search,
        )
        body = row((column(self.question, (self.table_view, 1)), 1), self.panel, spacing=12)
        self._pages.addWidget(holder(column(tools, (body, 1), self.banner, margin=12)))
        self._last_row = 0
        self._last_column = 0
        self._connect()
        self._refresh()

    def _connect(self) -> None:
        header = self.table_view.horizontalHeader()
        self.table_view.allow_sorting()
        self.table_view.actions_here = lambda: self._actions(self.table_view.currentIndex().column())
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._header_menu)
        self.table_view.selectionModel().currentChanged.connect(self._explain)
        self.table.modelReset.connect(self._fit)
        self.table.rejected.connect(self.banner.complain)
        self.rules.chosen.connect(self._set_rule)
        self.head_count.editingFinished.connect(self._set_head_count)
        self.search.returnPressed.connect(self.take_focus)
        self.question.answered.connect(self.take_focus)
        self.session.term_changed.connect(self._refresh)

    def _ranked_subjects(self) -> list[int]:
        from gradeapp.models.grades.rank_columns import ranked_subjects

        return ranked_subjects(self.session.term)

    def _refresh(self, change: TermChange | None = None) -> None:
        term = self.session.term
        if change is None or change.edit.subjects or change.is_in_vain:
            self.rules.show_subjects([term.subjects[key] for key in self._ranked_subjects()])
            self._show_head_count()
            self._fit()
        self.question.follow(change)
        self._explain()

    def _show_head_count(self) -> None:
        sizes = {self.session.term.subjects[key].head_count for key in self.table.typed_subjects()}
        self.head_count.setEnabled(bool(sizes))
        self.head_count.setPlaceholderText("")
        self.head_count.setText("")
        if len(sizes) > 1:
            self.head_count.setPlaceholderText(_("Mixed"))
        elif sizes:
            self.head_count.setText(str(sizes.pop() or ""))

    def _fit(self) -> None:
        self.table_view.fit_columns(least=40, most=220)
        self._widen(self.table.name_position, least=104)
        for key in self.table.subjects:
            self._widen(self.table.column_of(key), least=120)
        self.table_view.updateGeometries()  # the headings may have gained or lost the rule's line
        if not self.table_view.currentIndex().isValid():  # a reset forgets the selection
            last_row = min(self._last_row, self.table.row_total() - 1)
            last_column = min(self._last_column, len(self.table.columns) - 1)
            self.table_view.go_to(last_row, last_column)

    def _widen(self, position: int, least: int) -> None:
        self.table_view.setColumnWidth(position, max(self.table_view.columnWidth(position), least))

    def _explain(self) -> None:
        here = self.table_view.currentIndex()
        if here.isValid():
            self._last_row = here.row()
            self._last_column = here.column()
        student = self.table.student_at(here.row())
        if student is not None and self.table.column_at(here.column()) is self.table.average:
            self.panel.explain_average(student)
        else:
            self.panel.explain(self.table.subject_at(here.column()), student)

    def _set_rule(self, changes: dict[str, Any]) -> None:
        keys = self._ranked_subjects()
        self.session.edit(edits.change_subjects(self.session.term, keys, _("Change the rule"), **changes))

    def _set_head_count(self) -> None:
        if not self.head_count.isModified():
            return
        with shown_in(self.banner):
            size = count_in(self.head_count)
            if size is None:
                return
            self.banner.clear()
            keys = self.table.typed_subjects()
            self.session.edit(edits.change_subjects(self.session.term, keys, _("Set the head-count"), head_count=size))

    def add_student(self) -> None:
        key = self.session.term.free_student_key()
        if self.session.edit(TermEdit(_("Add student"), students={key: Student()})):
            self.table_view.go_to(self.table.keys.index(key), self.table.name_position)
            self.table_view.setFocus()

    def add_subject(self) -> None:
        from gradeapp.views.subject.setup_dialog import SubjectDialog

        key, subject = edits.new_rank_subjects(self.session.term, [""]).popitem()
        SubjectDialog(self, self.session, key, subject).open()

    def _set_up(self, at: int) -> None:
        from gradeapp.views.subject.setup_dialog import SubjectDialog

        if key := self.table.subject_at(at):
            SubjectDialog(self, self.session, key).open()

    def remove_students(self) -> None:
        keys = [key for key in map(self.table.student_at, self.table_view.selected_rows()) if key]
        self.session.edit(edits.remove_students(self.session.term, keys))

    def _subject_actions(self, at: int) -> list[Action | None]:
        header = self.table_view.horizontalHeader()
        actions: list[Action | None] = [
            (_("Sort by this column"), lambda: header.setSortIndicator(at, Qt.SortOrder.AscendingOrder))
        ]
        if key := self.table.subject_at(at):
            actions += [
                (_("Set up the subject…"), lambda: self._set_up(at)),
                (_("Remove the subject"), lambda: self.session.edit(edits.remove_subject(self.session.term, key))),
            ]
        return actions

    def _actions(self, at: int) -> list[Action | None]:
        cells = self.table_view.cell_actions()
        return [*cells, None, (_("Remove students"), self.remove_students), None, *self._subject_actions(at)]

    def _header_menu(self, point: QPoint) -> None:
        header = self.table_view.horizontalHeader()
        pop_up(self, header.mapToGlobal(point), self._subject_actions(header.logicalIndexAt(point)))

    def take_focus(self) -> None:
        if self._is_empty:
            self.start.head_count.setFocus()
        else:
            self.table_view.setFocus()

    def start_search(self) -> None:
        if not self._is_empty:
            self.search.setFocus()
            self.search.selectAll()

    def current_subject(self) -> int | None:
        if self._is_empty:
            return None
        return self.table.subject_at(self.table_view.currentIndex().column())
