"""What comes into the window and goes out of it: imports, samples, checks and exports."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from gradeapp.document.snapshots import Occasion
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.grades.subject import Source
from gradeapp.errors import InputError
from gradeapp.i18n import _, language
from gradeapp.paths import resource
from gradeapp.progress import Progress, unwatched
from gradeapp.reading.checking import check_table
from gradeapp.reading.entrants import entrants_of
from gradeapp.reading.job import ImportFile, ImportJob, Purpose
from gradeapp.reading.table import Choices
from gradeapp.reports.contest_listings import awards_listing, history_listing
from gradeapp.reports.gradebook_files import export_listing, export_results
from gradeapp.views.importing.check_dialog import CheckDialog
from gradeapp.views.importing.dialog import ImportDialog
from gradeapp.views.widgets.dialogs import pick_files, pick_target, run_long, shown_in, table_kinds
from gradeapp.views.widgets.histogram import save_histogram
from gradeapp.views.window.workspace import ViewName
from gradeapp.wording.entries import marked_name
from gradeapp.wording.rules import method_name

if TYPE_CHECKING:
    from gradeapp.views.window.main_window import MainWindow

_SAMPLES = {ViewName.RANKS: "ranks.csv", ViewName.COHORT: "cohort.csv", ViewName.LIVE: "contest.csv"}


class Transfers:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def _pick(self, title: str) -> list[Path]:
        return pick_files(self._window, title, _("Tables") + " (*.xlsx *.xls *.xlsb *.xlsm *.ods *.csv *.tsv *.txt)")

    def _starting_point(self) -> tuple[Purpose, Choices]:
        page = self._window.workspace.page
        return Purpose.CONTEST if page is ViewName.LIVE else Purpose.GRADEBOOK, Choices(
            as_ranks=page is ViewName.RANKS or None
        )

    def _preview(self, purpose: Purpose, items: Sequence[ImportFile]) -> None:
        if items:
            finishes: dict[Purpose, Callable[[ImportJob, bool], bool]]
            finishes = {Purpose.GRADEBOOK: self._import, Purpose.CONTEST: self._enqueue, Purpose.CHECK: self._check}
            ImportDialog(self._window, purpose, items, self._window.session.term, finishes[purpose]).open()

    def import_files(self, paths: Sequence[Path] | None = None) -> None:
        """A file that is dropped or opened is ranks only if it says so; one asked for from the rank table is."""
        purpose, choices = self._starting_point()
        if paths is not None and not any(s.source is Source.RANKS for s in self._window.session.term.subjects.values()):
            choices = Choices()
        self._preview(purpose, [ImportFile.of_path(path, choices) for path in paths or self._pick(_("Import"))])

    def import_clipboard(self) -> None:
        purpose, choices = self._starting_point()
        data = QGuiApplication.clipboard().text().encode("utf-8", "replace")
        self._preview(purpose, [ImportFile(_("Pasted cells"), lambda: data + b"\n", choices)])

    def check_sheet(self) -> None:
        self._preview(
            Purpose.CHECK, [ImportFile.of_path(path, Choices()) for path in self._pick(_("Check a finished sheet"))]
        )

    def load_sample(self) -> None:
        window, (purpose, choices) = self._window, self._starting_point()
        item = ImportFile.of_path(resource("samples", language(), _SAMPLES[window.workspace.page]), choices)
        job = ImportJob(purpose, (replace(item, may_recall=False),), window.session.term).worked_out(unwatched)
        if purpose is Purpose.CONTEST:
            self._enqueue(job, False, {"title": _("Sample contest"), "lowest": "0", "highest": "600"})
        else:
            self._import(job, False)
        window.tell(_("These people are made up. Undo removes them."))

    def _import(self, job: ImportJob, new_document: bool) -> bool:
        window = self._window
        assert job.plan
        if new_document and not window.documents.new():
            return False
        document = window.session.document
        run_long(window, _("Saving…"), lambda _progress: document.snapshot(Occasion.IMPORT))
        sources = {subject.source for subject in job.plan.edit.subjects.values() if subject}
        if not window.session.edit(job.plan.edit):
            return False
        window.workspace.show_page(ViewName.RANKS if sources == {Source.RANKS} else ViewName.COHORT)
        return True

    def _enqueue(self, job: ImportJob, _new_document: bool, show: dict[str, str] | None = None) -> bool:
        session = self._window.session
        assert job.joined
        edit = contest_edits.enqueue(session.contest, entrants_of(job.joined.table))
        session.document.snapshot(Occasion.IMPORT)
        loaded = session.edit_contest(replace(edit, show=show or {}))
        self._window.workspace.view.take_focus()
        return loaded

    def _check(self, job: ImportJob, _new_document: bool) -> bool:
        assert job.joined
        table = job.joined.table
        check = run_long(self._window, _("Checking…"), lambda _progress: check_table(table))
        CheckDialog(self._window, table, check, self._window.session.term).open()
        return True

    def _export(self, name: str, kinds: dict[str, str], write: Callable[[Path], object]) -> None:
        with shown_in(self._window.banner):
            if path := pick_target(self._window, _("Export"), name, kinds):
                write(path)
                self._window.tell(_("Saved {name}.").format(name=path.name))

    def _in_background(self, write: Callable[[Path, Progress], None], path: Path) -> None:
        run_long(self._window, _("Writing…"), partial(write, path))

    def export_results(self) -> None:
        term = self._window.session.term

        def write(path: Path, progress: Progress) -> None:
            export_results(path, term, list(term.subjects), progress)

        self._export(
            f"{self._window.documents.name} {_('Results')}", table_kinds(), partial(self._in_background, write)
        )

    def export_chart(self) -> None:
        term, key = self._window.session.term, self._window.workspace.view.current_subject()
        with shown_in(self._window.banner):
            if key is None or term.subjects[key].source is Source.RANKS:
                raise InputError(_("Choose a subject of scores first."))
            titles = marked_name(term, key), method_name(term.subjects[key])
            self._export(
                titles[0], {".png": "PNG"}, lambda path: save_histogram(path, term.results(key).cohort, *titles)
            )

    def export_contest(self, *, history: bool) -> None:
        name = _("Cutoff over time") if history else _("Awards")
        listing = (history_listing if history else awards_listing)(self._window.session.contest)

        def write(path: Path, progress: Progress) -> None:
            export_listing(path, name, listing, progress)

        self._export(name, table_kinds(), partial(self._in_background, write))
