"""What comes into the window: files, pasted cells, samples, and sheets to check."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from gradeapp.engine.contest.score_lists import ScoreList, is_plainly_first, load_first
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unique_ids import check_new_ids
from gradeapp.i18n import _, language
from gradeapp.models.grades.paste_targets import PastedTable
from gradeapp.models.importing.contest_lists import known_rules, score_lists
from gradeapp.models.session import Session
from gradeapp.paths import resource
from gradeapp.progress import unwatched
from gradeapp.reading.checking import check_table
from gradeapp.reading.choices import Choices
from gradeapp.reading.formats.delimited import clipboard_text
from gradeapp.reading.job import ImportFile, ImportJob, Purpose
from gradeapp.reading.layouts.neis.student_record import STUDENT_RECORD
from gradeapp.reading.sample_terms import sample_terms
from gradeapp.views.importing.check_dialog import CheckDialog
from gradeapp.views.importing.dialog import ImportDialog
from gradeapp.views.importing.further_list_dialog import FurtherListDialog
from gradeapp.views.widgets.dialogs import pick_files, run_long, shown_in
from gradeapp.views.window.desk import Desk
from gradeapp.views.window.preview_guard import PreviewGuard
from gradeapp.views.window.view_kinds import COHORT, RANKS, STUDENTS, ViewKind

_TABLE_PATTERNS = "*.xlsx *.xls *.xlsb *.xlsm *.ods *.csv *.tsv *.txt"


def _check_ids(job: ImportJob) -> None:
    assert job.plan
    for term in job.all_terms:
        if edit := job.plan.edit.terms.get(term.key):
            check_new_ids(term.students, edit.students)


def _source_of(job: ImportJob) -> str:
    return ", ".join(item.name for item in job.items)


def _view_of(job: ImportJob) -> ViewKind:
    """The one that shows what has been imported."""
    assert job.plan
    for item in job.items:
        if item.reading and any(sheet.layout == STUDENT_RECORD for sheet in item.reading.sheets):
            return STUDENTS
    if job.plan.sources == {Source.RANKS}:
        return RANKS
    return COHORT


class Imports:
    def __init__(self, desk: Desk, start_new_document: Callable[[], bool]) -> None:
        self._desk = desk
        self._start_new_document = start_new_document

    def pick_files(self) -> None:
        self._preview_files(self._purpose(), self._pick(_("Import")), self._choices())

    def open_files(self, paths: Sequence[Path]) -> None:
        """A file that is dropped or opened is ranks only if it says so, or if it joins typed ranks."""
        subjects = self._desk.session.term.subjects.values()
        choices = Choices()
        if any(subject.source is Source.RANKS for subject in subjects):
            choices = self._choices()
        self._preview_files(self._purpose(), paths, choices)

    def paste(self) -> None:
        data = QGuiApplication.clipboard().text().encode("utf-8", "replace") + b"\n"
        pasted = ImportFile(_("Pasted cells"), content=lambda: data, choices=self._choices())
        self._preview(self._purpose(), [pasted], pasted=True)

    def read_pasted(self, table: PastedTable) -> None:
        """Its choices come from the list that it was pasted into, and say nothing about files with its header."""
        data = clipboard_text(table.rows).encode("utf-8", "replace")
        pasted = ImportFile(
            _("Pasted cells"), content=lambda: data, choices=table.choices, may_recall=False, pasted_over=True
        )
        self._preview(Purpose.GRADEBOOK, [pasted], pasted=True)

    def check_sheet(self) -> None:
        self._preview_files(Purpose.CHECK, self._pick(_("Check a finished sheet")), Choices())

    def load_sample(self) -> None:
        desk = self._desk
        path = resource("samples", language(), desk.workspace.kind.sample)
        if desk.workspace.kind is STUDENTS:
            self._add_sample_terms(path)
        else:
            self._import_sample(path)
        desk.tell(_("These people are made up. Undo removes them."))

    def _add_sample_terms(self, path: Path) -> None:
        session = self._desk.session
        gradebook = session.document.gradebook
        if session.edit_gradebook(sample_terms(path, gradebook)):
            session.show_term(gradebook.latest.key)

    def _import_sample(self, path: Path) -> None:
        desk = self._desk
        sample = replace(ImportFile.of_path(path, self._choices()), may_recall=False)
        job = ImportJob(self._purpose(), (sample,), desk.session.term, self._terms()).worked_out(unwatched)
        if job.purpose is Purpose.CONTEST:
            (listed,) = score_lists(job)
            self._load_first(
                listed, _source_of(job), show={"title": _("Sample contest"), "lowest": "0", "highest": "600"}
            )
        else:
            self._add_to_gradebook(job, desk.session)

    def _pick(self, title: str) -> list[Path]:
        return pick_files(self._desk, title, _("Tables") + f" ({_TABLE_PATTERNS})")

    def _terms(self) -> list[Term]:
        return list(self._desk.session.document.gradebook.terms.values())

    def _purpose(self) -> Purpose:
        if self._desk.workspace.kind.shows_contest:
            return Purpose.CONTEST
        return Purpose.GRADEBOOK

    def _choices(self) -> Choices:
        """What is brought to the rank table may well be ranks, but the file has the last word."""
        if self._desk.workspace.kind is RANKS:
            return Choices(expects_ranks=True)
        return Choices()

    def _preview_files(self, purpose: Purpose, paths: Sequence[Path], choices: Choices) -> None:
        if paths:
            self._preview(purpose, [ImportFile.of_path(path, choices) for path in paths])

    def _preview(
        self, purpose: Purpose, files: Sequence[ImportFile], *, pasted: bool = False, failure: str = ""
    ) -> None:
        session = self._desk.session

        def finish(job: ImportJob, into_new_document: bool) -> bool:
            return self._finish(dialog, session, job, into_new_document, pasted=pasted)

        rules = known_rules(session.contest)
        dialog = ImportDialog(self._desk, purpose, files, session.term, finish, self._terms(), rules)
        dialog.last_failure = failure
        if purpose is not Purpose.CHECK:
            PreviewGuard(dialog, self._desk)
        dialog.open()

    def _finish(
        self, preview: ImportDialog, session: Session, job: ImportJob, into_new_document: bool, *, pasted: bool
    ) -> bool:
        """`session` is that of the document that the preview was opened on. False keeps the preview open."""
        match job.purpose:
            case Purpose.GRADEBOOK:
                if into_new_document:
                    return self._add_to_new_document(job, pasted=pasted)
                if pasted:
                    _check_ids(job)
                return self._add_to_gradebook(job, session)
            case Purpose.CONTEST:
                return self._add_to_contest(preview, job)
            case Purpose.CHECK:
                self._show_check(job)
                return True

    def _add_to_new_document(self, job: ImportJob, *, pasted: bool) -> bool:
        if not self._start_new_document():
            return False
        added = False
        with shown_in(self._desk.banner):
            added = self._add_to_gradebook(job, self._desk.session)
        if not added:  # this preview still offers the document that has just been closed
            again = partial(self._preview, job.purpose, job.items, pasted=pasted, failure=self._desk.banner.text())
            QTimer.singleShot(0, self._desk, again)
        return True

    def _add_to_gradebook(self, job: ImportJob, session: Session) -> bool:
        assert job.plan
        if not session.keep_copy_before_import(_source_of(job)):
            return False
        if not session.edit_gradebook(job.plan.edit):
            return False
        session.show_term(job.plan.term_to_show)
        self._desk.workspace.show_view(_view_of(job))
        return True

    def _add_to_contest(self, preview: ImportDialog, job: ImportJob) -> bool:
        """The preview stays beneath the question and the review, so that going back loses no correction."""
        session = self._desk.session
        lists = score_lists(job)
        if is_plainly_first(session.contest, lists):
            return self._load_first(lists[0], _source_of(job), show={})
        question = FurtherListDialog(preview, session, lists)
        question.accepted.connect(partial(self._close_preview, preview))
        question.open()
        return False

    def _close_preview(self, preview: ImportDialog) -> None:
        preview.done(QDialog.DialogCode.Accepted)
        self._desk.workspace.view.take_focus()

    def _load_first(self, first: ScoreList, source: str, show: dict[str, str]) -> bool:
        session = self._desk.session
        if not session.keep_copy_before_import(source):
            return False
        edit = load_first(session.contest, first)
        loaded = session.edit_contest(replace(edit, show=show))
        self._desk.workspace.view.take_focus()
        return loaded

    def _show_check(self, job: ImportJob) -> None:
        assert job.joined
        table = job.joined.table
        check = run_long(self._desk, _("Checking…"), lambda _progress: check_table(table))
        CheckDialog(self._desk, table, check, self._desk.session.term).open()
