"""The preview that every file passes through before anything is graded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QListWidget, QProgressBar, QWidget

from gradeapp.engine.grades.term import Term
from gradeapp.errors import GradeAppError, InputError, failure_text
from gradeapp.i18n import _
from gradeapp.models.importing.answers import Answers, OpenQuestion, open_questions
from gradeapp.models.importing.contest_lists import kept_figures_hint, with_the_contests_sum
from gradeapp.models.importing.decision import Decision
from gradeapp.models.importing.offered_roles import offered_roles, roles_on_choosing
from gradeapp.models.importing.preview_grid import PreviewGrid
from gradeapp.models.importing.role_names import role_name
from gradeapp.models.tasks import Task, TaskRunner
from gradeapp.reading.contest.known_rules import NO_RULES, KnownRules
from gradeapp.reading.job import ImportFile, ImportJob, Purpose
from gradeapp.reading.placing import Chosen
from gradeapp.reading.questions import Answer
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Problem, Scope, SheetReading
from gradeapp.views.importing.column_places import ColumnPlaces
from gradeapp.views.importing.decision_cards import DecisionCard, HeadCountCard
from gradeapp.views.importing.destination import DocumentBar
from gradeapp.views.importing.options import FileOptions
from gradeapp.views.importing.question_card import QuestionCard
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


def _state_sign(item: ImportFile) -> str:
    if item.ready:
        return "✓"
    if item.reading and item.reading.questions:
        return "?"
    if item.reading or item.error:
        return "!"
    return "…"


def _same_columns(one: SheetReading | None, other: SheetReading | None) -> bool:
    if one is None or other is None:
        return False
    return one.labels == other.labels and one.roles == other.roles


class ImportDialog(Dialog):
    """`finish` gets the job once it is ready, with whether it is for a new document."""

    def __init__(
        self,
        parent: QWidget,
        purpose: Purpose,
        items: Sequence[ImportFile],
        term: Term,
        finish: Callable[[ImportJob, bool], bool],
        terms: Sequence[Term] = (),
        rules: KnownRules = NO_RULES,
    ) -> None:
        titles = {Purpose.GRADEBOOK: _("Import"), Purpose.CONTEST: _("Load a list"), Purpose.CHECK: _("Check")}
        super().__init__(parent, titles[purpose])
        self.job = ImportJob(purpose=purpose, items=tuple(items), term=term, rules=rules)
        self._finish = finish
        self._defaults = items[0].choices
        self._sheet_name: str | None = None
        self.outdated = False  # whether another document or term has taken the place of its own
        self.last_failure = ""  # why an earlier preview of these files could not be imported
        self.finishing = False  # while it is, what happens to the document is its own doing
        self._answers = Answers()
        self._leads_on = True  # whether the focus goes to the next step once the job is worked out
        self.worker = TaskRunner(self)
        self.grid = PreviewGrid()
        self.files = QListWidget()
        self.summary = label(size=1.25)
        self.about = ElidedLabel(kind="muted")
        self.agreed = ElidedLabel()
        self.questions = QuestionCard()
        self.decision = DecisionCard()
        self.head_count = HeadCountCard()
        self.kept = ElidedLabel(kind="notice")
        self.options = FileOptions(purpose)
        self.report = ImportReport()
        self.destination = DocumentBar(term, terms)
        self.table_view = TableView(_("The file’s cells"), self.grid, header_lines=2, numbered=True)
        self.places = ColumnPlaces(self.table_view)
        self.progress = QProgressBar()
        self.password = field(_("Password"), width=220)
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
        body = column(
            top,
            self.agreed,
            self.questions,
            self.decision,
            self.head_count,
            self.kept,
            self.options,
            self._password_row,
            self.places,
            (self.table_view, 1),
            self.report,
        )
        self.set_body(row(self.files, (body, 1), spacing=12), confirm, (self.destination, 9))
        self.files.setVisible(len(self.job.items) > 1)
        self.fit(1140, 700)

    def _connect(self) -> None:
        self.worker.finished.connect(self._take)
        self.worker.progressed.connect(self._show_progress)
        self.finished.connect(self._let_go)
        self.files.currentRowChanged.connect(self._show)
        self.options.chosen.connect(self._choose_options)
        self.options.column_chosen.connect(self._choose_column)
        self.destination.document.chosen.connect(lambda: self._place(Chosen()))
        self.destination.changed.connect(self._work)
        self.places.changed.connect(self._place)
        self.decision.decided.connect(lambda chosen: self._lead_on_with(replace(self.job, chosen=chosen)))
        self.head_count.decided.connect(self._place)
        self.questions.answered.connect(self._answer)
        self.questions.take_back_wanted.connect(self._take_back)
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
        self.questions.setEnabled(False)
        self.decision.setEnabled(False)
        self.progress.show()
        self._show_progress(-1)
        self.worker.start(self.job.worked_out)

    def plan_again(self) -> None:
        """The document has been edited since the plan was made."""
        if self.isVisible() and not self.finishing:
            self._work()

    def _let_go(self) -> None:
        """The files' cells may be hundreds of megabytes, which should not wait for the garbage collector."""
        self.worker.cancel()
        self.grid.show(None, self._defaults)
        emptied = tuple(ImportFile(item.name, content=bytes) for item in self.job.items)
        self.job = ImportJob(purpose=self.job.purpose, items=emptied, term=self.job.term)

    def _show_progress(self, done: int) -> None:
        self.progress.setRange(0, 0 if done < 0 else 100)
        self.progress.setValue(done)

    def _take(self, task: Task[ImportJob]) -> None:
        self.progress.hide()
        first = not any(item.unaided or item.error for item in self.job.items)
        try:
            self.job = task.result()
        except Exception as error:
            self._show_failure(failure_text(error))
            if not isinstance(error, GradeAppError):
                raise  # for the log
            return
        if first and (summed := with_the_contests_sum(self.job)) is not self.job:
            self.job = summed
            self._work()
            return
        if first:
            self.files.setCurrentRow(next((at for at, item in enumerate(self.job.items) if not item.ready), 0))
        self._show()
        if self.destination.applied_to(self.job).defaults != self.job.defaults:
            self._work()  # the file has turned out to be a NEIS file, and the document already knows its scale
        elif self._leads_on:
            self._leads_on = False
            self._focus_next_step()

    def _show_failure(self, cause: str) -> None:
        self.job = self.job.failed(InputError(cause))
        self._show()
        self.banner.complain(cause)

    def _focus_next_step(self) -> None:
        reading = self.item.reading
        if self.questions.asked:
            self._go_to_question(self.questions.asked)
        elif self.decision.asked:
            self._go_to_decision(self.decision.asked)
        elif not self.head_count.answered:
            self.head_count.head_count.setFocus()
        elif self.job.ready and self.destination.answered:
            self.confirm.setFocus()
        elif self.job.ready:
            self.destination.scale.setFocus()
        elif reading and reading.problems:
            self._go_to(reading.problems[0])
            self.table_view.setFocus()

    def _go_to_question(self, asked: OpenQuestion) -> None:
        self.files.setCurrentRow(asked.files[0])
        if asked.question.address:
            self._go_to_cell(*asked.question.address)
        self.questions.buttons[0].setFocus()

    def _go_to_decision(self, asked: Decision) -> None:
        if asked.about:
            self.files.setCurrentRow(asked.about.file)
            self._go_to_cell(asked.about.sheet, asked.about.row, 0)
        self.decision.take_focus()

    def _answer(self, asked: OpenQuestion, answer: Answer) -> None:
        self._lead_on_with(self._answers.give(self.job, asked, answer))

    def _take_back(self) -> None:
        self._lead_on_with(self._answers.take_back_last(self.job))

    def _lead_on_with(self, job: ImportJob) -> None:
        self.job = job
        self._leads_on = True
        self._work()

    @property
    def _may_finish(self) -> bool:
        is_decided = self.destination.answered and self.head_count.answered and self.decision.asked is None
        return self.job.ready and is_decided and not self.worker.running

    def _show(self) -> None:
        for at, listed in enumerate(self.job.items):
            self.files.item(at).setText(f"{_state_sign(listed)}  {listed.name}")
        item = self.item
        self._show_sheet(item)
        self._show_summary(item)
        self._show_error(item)
        self._show_agreements(item)
        self.questions.show_questions(open_questions(self.job), self._answers.given, self.job.items)
        self.questions.setEnabled(not self.worker.running)
        self.decision.show_job(self.job)
        self.decision.setEnabled(not self.worker.running)
        self.head_count.show_job(self.job)
        self.options.show_item(item)
        self.kept.setText(kept_figures_hint(item, self.job.rules.awards))
        self.kept.setVisible(bool(self.kept.text()))
        self.report.show_job(self.job, item)
        self.destination.show_job(self.job)
        self.places.show_job(self.job, self.files.currentRow(), self.grid.reading)
        self.confirm.setEnabled(self._may_finish)

    def _sheet_to_show(self, item: ImportFile) -> SheetReading | None:
        for sheet in item.sheets:
            if sheet.sheet.name == self._sheet_name:
                return sheet
        return next(iter(item.sheets), None)

    def _show_sheet(self, item: ImportFile) -> None:
        sheet = self._sheet_to_show(item)
        keeps_widths = _same_columns(sheet, self.grid.reading)
        self.grid.show(sheet, item.choices, item.details)
        if not keeps_widths:
            self.table_view.fit_columns(least=76, most=190)
        if sheet and sheet.layout:
            self.about.setText(f"{item.name} · {sheet.layout}")
        else:
            self.about.setText(item.name)

    def _show_summary(self, item: ImportFile) -> None:
        if item.reading:
            self.summary.setText(item.summary)
        elif item.error:
            self.summary.setText("")
        else:
            self.summary.setText(_("Reading…"))

    def _show_agreements(self, item: ImportFile) -> None:
        lines = []
        if item.reading:
            lines += [f"! {mismatch}" for mismatch in item.reading.mismatches]
            lines += [f"✓ {agreement}" for agreement in item.reading.agreements]
        self.agreed.setText("   ".join(dict.fromkeys(lines)))
        self.agreed.setVisible(bool(lines))

    def _show_error(self, item: ImportFile) -> None:
        text = f"{item.name}: {item.error}" if item.error else self.last_failure
        self._password_row.setVisible(item.needs_password)
        if item.needs_password:
            self.banner.say(text, "warning")
            self.password.setFocus()
            self.password.selectAll()
        else:
            self.banner.say(text, "error")

    def _change(self, item: ImportFile) -> None:
        self.job = self.job.with_item(self.files.currentRow(), item)
        self._work()

    def _place(self, chosen: Chosen) -> None:
        self.job = replace(self.job, chosen=chosen)
        self._work()

    def _choose(self, **changes: Any) -> None:
        self._change(self.item.choosing(**changes))

    def _choose_column(self, name: str) -> None:
        self._change(replace(self.item.choosing(part_columns=()), column=name))

    def _choose_options(self, changes: dict[str, Any]) -> None:
        # Roles, answers and corrections are by position, and mean nothing once the cells have moved.
        if changes.keys() & {"separator", "sheet", "header_row", "as_ranks"}:
            self.job = self._answers.take_back_for(self.job, self.files.currentRow())
            changes = {**changes, "roles": {}, "part_columns": (), "school_column": None, "group_column": None}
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
        if shown := self.grid.reading:
            roles = {**self.item.choices.roles, **roles_on_choosing(self.job.purpose, shown, at, role)}
            item = self.item.choosing(roles=roles)
            if Role.SCORE in (role, self.grid.role_of(at)):
                item = item.choosing(score_column="", part_columns=())
            self._change(replace(item, column=""))

    def role_actions(self, at: int) -> list[Action | None]:
        if self.grid.reading is None:
            return []
        actions: list[Action | None] = []
        for group in offered_roles(self.job.purpose, self.grid.reading, at):
            for role in group:
                tick = "✓ " if role is self.grid.role_of(at) else ""
                actions.append((tick + role_name(role), partial(self.set_role, at, role)))
            actions.append(None)
        return actions[:-1]

    def _role_menu(self, at: int) -> None:
        header = self.table_view.horizontalHeader()
        corner = header.viewport().mapToGlobal(QPoint(header.sectionViewportPosition(at), header.height()))
        pop_up(self, corner, self.role_actions(at))

    def _cell_actions(self) -> list[Action | None]:
        here = self.table_view.currentIndex()
        shown = self.grid.reading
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
            self._go_to_cell(problem.sheet, problem.row, problem.column)

    def _go_to_cell(self, sheet: str, line: int, position: int) -> None:
        if self.grid.reading and self.grid.reading.sheet.name != sheet:
            self._sheet_name = sheet
            self._show()
        self.table_view.go_to(line, min(position, len(self.grid.titles) - 1))
        # Once the question above the table has taken its room.
        QTimer.singleShot(0, self, self._centre_on_cell)

    def _centre_on_cell(self) -> None:
        """Up and down only, so that the names stay in sight."""
        across = self.table_view.horizontalScrollBar()
        scrolled = across.value()
        self.table_view.scrollTo(self.table_view.currentIndex(), TableView.ScrollHint.PositionAtCenter)
        across.setValue(scrolled)

    def _leave_out(self, problems: list[Problem]) -> None:
        cells = {(problem.sheet, problem.row, problem.column) for problem in problems if problem.scope is Scope.CELL}
        rows = {(problem.sheet, problem.row) for problem in problems if problem.scope is Scope.ROW}
        self._choose(left_out=self.item.choices.left_out | cells, skipped_rows=self.item.choices.skipped_rows | rows)

    def apply(self) -> bool:
        self.table_view.finish_editing()
        if not self._may_finish:
            return False
        if all(item.may_recall for item in self.job.items):
            self.job.remember_choices(self._defaults)
        self.finishing = True
        try:
            return self._finish(self.job, self.destination.new_document)
        finally:
            self.finishing = False
            if self.outdated:
                QTimer.singleShot(0, self, self.reject)
