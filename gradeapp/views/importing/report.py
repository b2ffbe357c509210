"""The lower half of the preview: what cannot be read, what would change, and what else to know."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QTabWidget

from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.participation import Given
from gradeapp.i18n import _
from gradeapp.models.tables import CellLook, FixedTable
from gradeapp.reading.job import ImportFile, ImportJob
from gradeapp.reading.joining import Joined
from gradeapp.reading.table import Problem, Scope
from gradeapp.views.widgets.controls import STRETCH, button, column, holder, label, row
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.matching import as_listed, doubt_text
from gradeapp.wording.people import cell_text

_MOST_NAMES = 500


def _list(name: str) -> tuple[FixedTable, TableView]:
    table = FixedTable()
    view = TableView(name, table)
    view.horizontalHeader().setStretchLastSection(True)
    view.horizontalHeader().hide()
    view.setShowGrid(False)
    view.set_row_height(24)
    return table, view


def _joins(job: ImportJob) -> Sequence[Joined]:
    if job.joined is None:
        return []
    return job.apart or [job.joined]


def _unmatched(job: ImportJob) -> list[str]:
    if job.unsure:
        return []  # the answers will tell
    texts = []
    plan = job.plan
    for joined in _joins(job):
        texts += joined.unmatched
    if plan:
        texts += map(doubt_text, plan.doubts)
        for student in plan.new_students[:_MOST_NAMES]:
            texts.append(_("{student} is new to this document.").format(student=as_listed(student)))
    return texts


def _notes(job: ImportJob, item: ImportFile) -> list[str]:
    texts = []
    if item.recalled:
        texts.append(_("The choices made last time for this header are used again."))
    if job.plan:
        texts += job.plan.notes
        text = _("Not in the file, and kept as they are: {names}")
        texts += [text.format(names=names) for names in job.plan.absent]
    if item.reading:
        texts += item.reading.notes
    for joined in _joins(job):
        texts += joined.notes
    for sheet in item.sheets:
        for skipped, reason in sorted(sheet.skipped.items()):
            texts.append(_("Row {row} is skipped: {reason}").format(row=skipped + 1, reason=reason))
    return texts


def _before_and_after(old: Cell | Given, new: Cell | Given) -> list[str]:
    """Of two finished results, only the figures that differ."""
    if isinstance(old, Given) or isinstance(new, Given):
        names = [name for name in Given._fields if getattr(old, name) != getattr(new, name)]
        return [" · ".join(getattr(result, name) or "–" for name in names) for result in (old, new)]
    return [cell_text(old), cell_text(new)]


class ImportReport(QTabWidget):
    problem_chosen = Signal(object)
    leave_out_wanted = Signal(object)  # a list of problems
    above_maximum_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tabBar().setAccessibleName(_("Notes"))
        self._problems: list[Problem] = []
        self.problems, self.problem_view = _list(_("To fix"))
        self.changes, self._change_view = _list(_("Changes"))
        self.unmatched, unmatched_view = _list(_("Not matched"))
        self.notes, notes_view = _list(_("Notes"))
        self._change_view.horizontalHeader().show()
        self.leave_out = button(_("Leave the student out"), lambda: self.leave_out_wanted.emit(self._selected()))
        self.leave_all_out = button(_("Leave them all out"), lambda: self.leave_out_wanted.emit(self._problems))
        self._allow = button(_("Accept marks above the maximum"), self.above_maximum_wanted.emit)
        self.typing_hint = label(_("To correct a cell, click it and type the right value."), "muted")
        listed = column((self.problem_view, 1), self.typing_hint, spacing=2)
        fixes = row((listed, 1), column(self.leave_out, self.leave_all_out, self._allow, STRETCH))
        self._problem_tab = self._add_tab(fixes)
        self._change_tab = self._add_tab(column(self._change_view))
        self._unmatched_tab = self._add_tab(column(unmatched_view))
        self._note_tab = self._add_tab(column(notes_view))
        self.problem_view.selectionModel().currentChanged.connect(self._go_to_problem)
        self.problem_view.clicked.connect(self._go_to_problem)
        self.setFixedHeight(168)

    def _add_tab(self, layout: QBoxLayout) -> int:
        layout.setContentsMargins(0, 6, 0, 0)
        return self.addTab(holder(layout), "")

    def _selected(self) -> list[Problem]:
        """The first, if none is. Conflicts are listed after the problems, and cannot be left out."""
        rows = self.problem_view.selected_rows() or [0]
        return [self._problems[at] for at in rows if at < len(self._problems)]

    def _go_to_problem(self) -> None:
        at = self.problem_view.currentIndex().row()
        if 0 <= at < len(self._problems):
            self.problem_chosen.emit(self._problems[at])

    def show_job(self, job: ImportJob, item: ImportFile) -> None:
        self._show_problems(job, item)
        self._show_changes(job)
        self._show_texts(self.unmatched, self._unmatched_tab, _("Not matched"), _unmatched(job))
        self._show_texts(self.notes, self._note_tab, _("Notes"), _notes(job, item))
        filled = [tab for tab in range(self.count()) if self.isTabVisible(tab)]
        # On a small screen, a question and its cell need the room more than the notes do.
        only_asks = bool(item.reading and item.reading.questions and not item.reading.problems)
        self.setVisible(bool(filled) and not only_asks)
        self.setCurrentIndex(min(filled, default=0))

    def _show_problems(self, job: ImportJob, item: ImportFile) -> None:
        self._problems = []
        faults = []
        if item.reading:
            self._problems = item.reading.problems
            faults = [item.reading.describe(problem) for problem in self._problems]
        faults += job.conflicts
        self.problems.show([""], [[CellLook(text, fault=True)] for text in faults])
        self._title_tab(self._problem_tab, _("To fix"), len(faults))
        fixable = any(problem.scope is not Scope.FILE for problem in self._problems)
        self.typing_hint.setVisible(any(problem.scope is Scope.CELL for problem in self._problems))
        self.leave_out.setEnabled(fixable)
        self.leave_all_out.setEnabled(fixable)
        has_maximum = any(found.maximum for found in item.columns)
        self._allow.setVisible(fixable and has_maximum and not item.choices.above_maximum)

    def _show_changes(self, job: ImportJob) -> None:
        changes = job.plan.changes if job.plan else []
        rows = [[change.student, change.subject, *_before_and_after(change.old, change.new), ""] for change in changes]
        self.changes.show([_("Student"), _("Subject"), _("Before"), _("After"), ""], rows, right=(2, 3))
        self._change_view.fit_columns(least=90)
        self._title_tab(self._change_tab, _("Changes"), len(rows))

    def _show_texts(self, table: FixedTable, tab: int, title: str, texts: list[str]) -> None:
        table.show([""], [[text] for text in texts])
        self._title_tab(tab, title, len(texts))

    def _title_tab(self, tab: int, title: str, count: int) -> None:
        self.setTabText(tab, f"{title} ({count:,})")
        self.setTabVisible(tab, count > 0)
