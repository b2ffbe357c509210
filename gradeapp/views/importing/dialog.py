"""The preview that every file passes through before anything is graded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QProgressBar, QWidget

from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.models.importing.preview_grid import PreviewGrid
from gradeapp.models.importing.role_names import role_name
from gradeapp.models.tasks import Task, TaskRunner
from gradeapp.reading.job import ImportFile, ImportJob, Purpose
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Problem, Scope
from gradeapp.views.importing.destination import Destination
from gradeapp.views.importing.options import FileOptions
from gradeapp.views.importing.report import ImportReport
from gradeapp.views.widgets.controls import (
    STRETCH,
    Action,
    ElidedLabel,
    button,
    column,
    field,
    holder,
    label,
    pop_up,
    row,
)
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.widgets.table_view import TableView


class ImportDialog(Dialog):
    """`finish` gets the job once it is ready, with whether it is for a new document."""

    def __init__(
        self,
        parent: QWidget,
        purpose: Purpose,
        items: Sequence[ImportFile],
        term: Term,
        finish: Callable[[ImportJob, bool], bool],
    ) -> None:
        titles = {Purpose.GRADEBOOK: _("Import"), Purpose.CONTEST: _("Load a list"), Purpose.CHECK: _("Check")}
        super().__init__(parent, titles[purpose])
        self.job, self._finish, self._defaults = ImportJob(purpose, tuple(items), term), finish, items[0].choices
        self._sheet_name: str | None = None
        self.worker, self.grid = TaskRunner(self), PreviewGrid()
        self.files, self.summary, self.about = QListWidget(), label(size=1.25), ElidedLabel(kind="muted")
        self.options, self.report, self.destination = FileOptions(purpose), ImportReport(), Destination(term)
        self.table_view = TableView(_("The file’s cells"), self.grid, header_lines=2, numbered=True)
        self.progress, self.password = QProgressBar(), field(_("Password"), width=220)
        self._password_row = holder(
            row(label(_("Password")), self.password, button(_("Open"), self._try_password), STRETCH)
        )
        self._lay_out(titles[purpose])
        self._connect()
        self._show()
        self._work()

    def _lay_out(self, confirm: str) -> None:
        self.files.setAccessibleName(_("Files"))
        self.files.setFixedWidth(200)
        self.files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.files.addItems([item.name for item in self.job.items])
        self.files.setCurrentRow(0)
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.progress.setAccessibleName(_("Reading…"))
        self.progress.setFixedWidth(160)
        top = row(self.summary, (self.about, 1), self.progress, spacing=14)
        body = column(top, self.options, self._password_row, (self.table_view, 1), self.report)
        self.set_body(row(self.files, (body, 1), spacing=12), confirm, (self.destination, 9))
        self.files.setVisible(len(self.job.items) > 1)
        self.fit(1140, 700)

    def _connect(self) -> None:
        self.worker.finished.connect(self._take)
        self.worker.progressed.connect(self._show_progress)
        self.finished.connect(self._let_go)
        self.files.currentRowChanged.connect(self._show)
        self.options.chosen.connect(self._choose_options)
        self.options.column_chosen.connect(
            lambda name: self._change(replace(self.item, column=name, reading=None, error=None))
        )
        self.destination.changed.connect(self._work)
        self.grid.typed.connect(self._fix)
        self.report.problem_chosen.connect(self._go_to)
        self.report.problem_view.clicked.connect(lambda _index: self.table_view.setFocus())  # ready for typing
        self.report.leave_out_wanted.connect(self._leave_out)
        self.report.above_maximum_wanted.connect(lambda: self._choose(above_maximum=True))
        self.password.returnPressed.connect(self._try_password)
        header = self.table_view.horizontalHeader()
        header.sectionPressed.disconnect()
        header.sectionClicked.connect(self._role_menu)
        self.table_view.actions_here = self._cell_actions

    @property
    def item(self) -> ImportFile:
        return self.job.items[self.files.currentRow()]

    def _work(self) -> None:
        self.job = self.destination.applied_to(self.job)
        self.confirm.setEnabled(False)
        self.progress.show()
        self._show_progress(-1)
        self.worker.start(self.job.worked_out)

    def _let_go(self) -> None:
        """The files' cells may be hundreds of megabytes, which should not wait for the garbage collector."""
        self.worker.cancel()
        self.grid.show(None, self._defaults)
        self.job = ImportJob(
            self.job.purpose, tuple(ImportFile(item.name, bytes) for item in self.job.items), self.job.term
        )

    def _show_progress(self, done: int) -> None:
        self.progress.setRange(0, 0 if done < 0 else 100)
        self.progress.setValue(done)

    def _take(self, task: Task[ImportJob]) -> None:
        self.progress.hide()
        first = not any(item.unaided or item.error for item in self.job.items)
        self.job = task.result()
        if first:
            self.files.setCurrentRow(next((at for at, item in enumerate(self.job.items) if not item.ready), 0))
        self._show()
        if self.destination.applied_to(self.job).defaults != self.job.defaults:
            self._work()  # the file has turned out to be a NEIS file, and the document already knows its scale
        elif first and self.job.ready:
            (self.confirm if self.destination.answered else self.destination.scale).setFocus()
        elif first and self.item.reading and self.item.reading.problems:
            self._go_to(self.item.reading.problems[0])
            self.table_view.setFocus()

    def _show(self) -> None:
        item, reading = self.item, self.item.reading
        for at, each in enumerate(self.job.items):
            self.files.item(at).setText(
                f"{'✓' if each.ready else '!' if each.reading or each.error else '…'}  {each.name}"
            )
        sheets = reading.sheets if reading else []
        shown = next((sheet for sheet in sheets if sheet.sheet.name == self._sheet_name), sheets[0] if sheets else None)
        reshaped = (
            not shown
            or not self.grid.reading
            or shown.labels != self.grid.reading.labels
            or shown.roles != self.grid.reading.roles
        )
        self.grid.show(shown, item.choices)
        if reshaped:
            self.table_view.fit_columns(least=76, most=190)
        self.summary.setText(item.summary if reading else "" if item.error else _("Reading…"))
        self.about.setText(" · ".join(filter(None, (item.name, shown.layout if shown else ""))))
        self.banner.say(
            f"{item.name}: {item.error}" if item.error else "", "warning" if item.needs_password else "error"
        )
        self._password_row.setVisible(item.needs_password)
        if item.needs_password:
            self.password.setFocus()
            self.password.selectAll()
        self.options.show_item(item)
        self.report.show_job(self.job, item)
        self.destination.show_job(self.job)
        self.confirm.setEnabled(self.job.ready and self.destination.answered and not self.worker.running)

    def _change(self, item: ImportFile) -> None:
        self.job = self.job.with_item(self.files.currentRow(), item)
        self._work()

    def _choose(self, **changes: Any) -> None:
        self._change(self.item.choosing(**changes))

    def _choose_options(self, changes: dict[str, Any]) -> None:
        # Roles and corrections are by position, and mean nothing once the cells have moved.
        if changes.keys() & {"separator", "sheet", "header_row", "as_ranks"}:
            changes = {**changes, "roles": {}}
        if "separator" in changes:
            changes = {**changes, "fixes": {}, "left_out": frozenset()}
        self._choose(**changes)

    def _try_password(self) -> None:
        """Files that arrive together usually share one."""
        for at, item in enumerate(self.job.items):
            if item.needs_password:
                self.job = self.job.with_item(at, replace(item, password=self.password.text(), error=None))
        self._work()

    def set_role(self, at: int, role: Role) -> None:
        roles = {**self.item.choices.roles, at: role}
        if role in (
            Role.ID,
            Role.CLASS,
            Role.NUMBER,
            Role.SUBJECT,
            Role.COUNT,
            Role.OFFICIAL,
        ):  # only one column can be each
            roles |= {
                other: Role.IGNORE
                for other in range(len(self.grid.titles))
                if other != at and self.grid.role_of(other) is role
            }
        self._change(replace(self.item.choosing(roles=roles), column=""))

    def _role_actions(self, at: int) -> list[Action | None]:
        current = self.grid.role_of(at)
        return [
            (("✓ " if role is current else "") + role_name(role), partial(self.set_role, at, role)) for role in Role
        ]

    def _role_menu(self, at: int) -> None:
        header = self.table_view.horizontalHeader()
        corner = header.viewport().mapToGlobal(QPoint(header.sectionViewportPosition(at), header.height()))
        pop_up(self, corner, self._role_actions(at))

    def _cell_actions(self) -> list[Action | None]:
        here, shown = self.table_view.currentIndex(), self.grid.reading
        if not shown or not here.isValid():
            return []
        rows = {(shown.sheet.name, at) for at in self.table_view.selected_rows()}
        choices = self.item.choices
        return [
            (_("This column is…"), lambda: self._role_menu(here.column())),
            (_("This row is the header"), lambda: self._choose_options({"header_row": here.row()})),
            (_("Skip these rows"), lambda: self._choose(skipped_rows=choices.skipped_rows | rows)),
            (
                _("Read these rows"),
                lambda: self._choose(skipped_rows=choices.skipped_rows - rows, kept_rows=choices.kept_rows | rows),
            ),
        ]

    def _fix(self, typed: dict[tuple[int, int], str]) -> None:
        if shown := self.grid.reading:
            fixes = {(shown.sheet.name, *place): text for place, text in typed.items()}
            self._choose(fixes={**self.item.choices.fixes, **fixes}, left_out=self.item.choices.left_out - fixes.keys())

    def _go_to(self, problem: Problem) -> None:
        if problem.scope is not Scope.FILE:
            if self.grid.reading and self.grid.reading.sheet.name != problem.sheet:
                self._sheet_name = problem.sheet
                self._show()
            self.table_view.go_to(problem.row, min(problem.column, len(self.grid.titles) - 1))

    def _leave_out(self, problems: list[Problem]) -> None:
        cells = {(p.sheet, p.row, p.column) for p in problems if p.scope is Scope.CELL}
        rows = {(p.sheet, p.row) for p in problems if p.scope is Scope.ROW}
        self._choose(left_out=self.item.choices.left_out | cells, skipped_rows=self.item.choices.skipped_rows | rows)

    def apply(self) -> bool:
        self.table_view.finish_editing()
        if self.worker.running or not self.job.ready or not self.destination.answered:
            return False
        self.job.remember_choices(self._defaults)
        return self._finish(self.job, self.destination.new_document)
