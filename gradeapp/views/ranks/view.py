"""The Ranks view."""

from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QStackedLayout

from gradeapp.engine.grades import edits
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Grading, Source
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
        term, was_empty = self.session.term, self._is_empty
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
        self.table_view.go_to(0, len(self.table.fields))
        if self.isVisible() and not self._is_empty:
            self.take_focus()

    def _build_table(self, session: Session) -> None:
        """Not before it has something to show, which keeps the start quick."""
        from gradeapp.models.grades.rank_table import RankTable
        from gradeapp.views.subject.explanation import ExplanationPanel
        from gradeapp.views.subject.rule_bar import RuleBar
        from gradeapp.views.widgets.table_view import TableView

        self.table = RankTable(session, self)
        self.table_view = TableView(_("Rank table"), self.table, header_lines=3, numbered=True)
        self.panel = ExplanationPanel(session, with_ranges=True)
        self.rules, self.banner = RuleBar(session.term), Banner()
        self.head_count = field(_("Head-count for all"), width=80)
        self.search = search_field(_("Find a student"), self.table.search)
        tools = row(
            self.rules,
            label(_("Head-count for all"), "muted"),
            self.head_count,
            STRETCH,
            button(_("Add student"), self.add_student),
            button(_("Add subject"), self.add_subject),
            self.search,
        )
        body = row((self.table_view, 1), self.panel, spacing=12)
        self._pages.addWidget(holder(column(tools, (body, 1), self.banner, margin=12)))
        self._place = (0, 0)
        self._connect()
        self._fit()
        self._refresh()

    def _connect(self) -> None:
        header = self.table_view.horizontalHeader()
        self.table_view.allow_sorting()
        self.table_view.actions_here = lambda: self._actions(self.table_view.currentIndex().column())
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._header_menu)
        header.sectionDoubleClicked.connect(self._set_up)
        self.table_view.horizontalScrollBar().valueChanged.connect(self._keep_names_in_sight)
        self.table_view.selectionModel().currentChanged.connect(self._explain)
        self.table.modelReset.connect(self._fit)
        self.table.rejected.connect(self.banner.complain)
        self.rules.chosen.connect(self._set_rule)
        self.head_count.editingFinished.connect(self._set_head_count)
        self.search.returnPressed.connect(self.take_focus)
        self.session.term_changed.connect(self._refresh)

    def _typed_subjects(self) -> list[int]:
        return [key for key in self.table.subjects if self.session.term.subjects[key].source is Source.RANKS]

    def _ranked_subjects(self) -> list[int]:
        return [key for key in self.table.subjects if self.session.term.subjects[key].grading is Grading.RANK]

    def _refresh(self, change: TermChange | None = None) -> None:
        term = self.session.term
        if change is None or change.edit.subjects:
            self.rules.show_subjects([term.subjects[key] for key in self._ranked_subjects()])
            sizes = {term.subjects[key].head_count for key in self._typed_subjects()}
            self.head_count.setEnabled(bool(sizes))
            self.head_count.setPlaceholderText(_("Mixed") if len(sizes) > 1 else "")
            self.head_count.setText(str(sizes.pop() or "") if len(sizes) == 1 else "")
            self._fit()
        self._explain()

    def _fit(self) -> None:
        self.table_view.fit_columns(least=48, most=220)
        name = len(self.table.fields) - 1
        self.table_view.setColumnWidth(name, max(self.table_view.columnWidth(name), 104))
        for at in map(self.table.column_of, self.table.subjects):
            self.table_view.setColumnWidth(at, max(self.table_view.columnWidth(at), 136))
        if not self.table_view.currentIndex().isValid():  # a reset forgets the selection
            self.table_view.go_to(
                min(self._place[0], self.table.row_total() - 1), min(self._place[1], len(self.table.titles) - 1)
            )

    def _keep_names_in_sight(self, scrolled: int) -> None:
        names_end = sum(map(self.table_view.columnWidth, range(len(self.table.fields))))
        # The wider margin also lengthens the scroll, so this cannot flip back by itself.
        if self.table.names_in_margin != (hidden := scrolled > names_end - 70):
            self.table.names_in_margin = hidden
            self.table.headerDataChanged.emit(Qt.Orientation.Vertical, 0, self.table.row_total() - 1)
            self.table_view.updateGeometries()

    def _explain(self) -> None:
        here = self.table_view.currentIndex()
        self._place = (here.row(), here.column()) if here.isValid() else self._place
        average = here.column() == len(self.table.titles) - 1
        self.panel.explain(self.table.subject_at(here.column()), self.table.student_at(here.row()), average=average)

    def _set_rule(self, changes: dict[str, Any]) -> None:
        self.session.edit(
            edits.change_subjects(self.session.term, self._ranked_subjects(), _("Change the rule"), **changes)
        )

    def _set_head_count(self) -> None:
        with shown_in(self.banner):
            if self.head_count.isModified() and (size := count_in(self.head_count)):
                self.banner.clear()
                term = self.session.term
                self.session.edit(
                    edits.change_subjects(term, self._typed_subjects(), _("Set the head-count"), head_count=size)
                )

    def add_student(self) -> None:
        key = self.session.term.free_student_key()
        if self.session.edit(TermEdit(_("Add student"), {key: Student()})):
            self.table_view.go_to(self.table.keys.index(key), len(self.table.fields) - 1)
            self.table_view.setFocus()

    def add_subject(self) -> None:
        from gradeapp.views.subject.setup_dialog import SubjectDialog

        ((key, subject),) = edits.new_rank_subjects(self.session.term, [""]).items()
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
        (self.start.head_count if self._is_empty else self.table_view).setFocus()

    def start_search(self) -> None:
        if not self._is_empty:
            self.search.setFocus()
            self.search.selectAll()

    def current_subject(self) -> int | None:
        return None if self._is_empty else self.table.subject_at(self.table_view.currentIndex().column())
