"""What goes out of the window as a file: results, the chart, awards and the cutoff's history."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gradeapp.engine.grades.subject import Source
from gradeapp.i18n import _
from gradeapp.progress import Progress
from gradeapp.reports.contest.files import export_awards
from gradeapp.reports.contest.outcome import dotted, outcome_of
from gradeapp.reports.contest_listings import history_listing
from gradeapp.reports.gradebook_files import export_listing, export_results
from gradeapp.reports.record_files import export_records
from gradeapp.views.widgets.dialogs import pick_target, shown_in, table_kinds
from gradeapp.views.widgets.histogram import save_histogram
from gradeapp.views.window.desk import Desk
from gradeapp.views.window.documents import shown_name
from gradeapp.wording.entries import marked_name
from gradeapp.wording.rules import method_name


class Exports:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def results(self) -> None:
        term = self._desk.session.term
        name = shown_name(self._desk.document.path) + " " + _("Results")
        self._export_table(name, lambda path, progress: export_results(path, term, list(term.subjects), progress))

    def records(self) -> None:
        from gradeapp.views.students.view import StudentsView

        view = self._desk.workspace.view
        assert isinstance(view, StudentsView)
        if not view.catch_up():
            return
        year_group = view.table.year_group
        records = view.table.records()
        gradebook = self._desk.document.gradebook
        name = shown_name(self._desk.document.path) + " " + _("Student records")
        self._export_table(name, lambda path, progress: export_records(path, year_group, gradebook, records, progress))

    def awards(self) -> None:
        outcome = outcome_of(self._desk.session.contest)
        name = dotted(_("Results"), outcome.show.title)
        self._export_table(name, lambda path, progress: export_awards(path, outcome, progress))

    def cutoff_history(self) -> None:
        name = _("Cutoff over time")
        listing = history_listing(self._desk.session.contest)
        self._export_table(name, lambda path, progress: export_listing(path, name, listing, progress))

    def chart(self) -> None:
        term = self._desk.session.term
        key = self._desk.workspace.view.current_subject()
        if key is None or term.subjects[key].source is Source.RANKS:
            self._desk.banner.complain(_("Choose a subject of scores first."))
            return
        title = marked_name(term, key)
        method = method_name(term.subjects[key])
        self._export(title, {".png": "PNG"}, lambda path: save_histogram(path, term.results(key).cohort, title, method))

    def _export_table(self, name: str, write: Callable[[Path, Progress], None]) -> None:
        def write_in_background(path: Path) -> None:
            self._desk.session.run_long(_("Writing…"), partial(write, path))

        self._export(name, table_kinds(), write_in_background)

    def _export(self, name: str, kinds: dict[str, str], write: Callable[[Path], object]) -> None:
        path = pick_target(self._desk, _("Export"), name, kinds)
        if path is None:
            return
        with shown_in(self._desk.banner):
            write(path)
            self._desk.tell(_("Saved {name}.").format(name=path.name))
