"""What the menus do to the desk. Dialogs, readers and writers are imported on first use, to keep the start quick."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from gradeapp.document.signature import SUFFIX
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.i18n import _
from gradeapp.views.widgets.dialogs import pick_files
from gradeapp.views.widgets.preferences import set_preference
from gradeapp.views.window.appearance import apply_preferences
from gradeapp.views.window.desk import Desk
from gradeapp.views.window.documents import Documents
from gradeapp.views.window.recent import document_among
from gradeapp.views.window.view_kinds import LIVE, ViewKind

if TYPE_CHECKING:
    from gradeapp.views.widgets.table_view import TableView
    from gradeapp.views.window.exports import Exports
    from gradeapp.views.window.imports import Imports


def _takes_tab_focus(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.isVisible() and widget.isEnabled()


class Operations:
    def __init__(self, desk: Desk, documents: Documents) -> None:
        self._desk = desk
        self._documents = documents
        desk.import_wanted.connect(self.import_files)
        desk.paste_wanted.connect(self.import_clipboard)
        desk.table_pasted.connect(lambda table: self._imports().read_pasted(table))
        desk.unsettled_wanted.connect(self.list_unsettled)
        desk.sample_wanted.connect(self.load_sample)
        desk.print_wanted.connect(self.print_reports)
        desk.export_wanted.connect(self._export_for_view)
        desk.told.connect(self._repeat_remark)

    def perform(self, operation: Callable[[], object]) -> None:
        """An operation sees what is being typed into a cell as already entered. None runs while someone looks on.

        Nor does one run while a task has the document: a dropped file is no key or click, and is not held back.
        """
        if self._desk.workspace.is_private or self._desk.session.busy:
            return
        self._desk.workspace.finish_editing()
        operation()

    # File

    def _imports(self) -> "Imports":
        from gradeapp.views.window.imports import Imports

        return Imports(self._desk, self._documents.new)

    def _exports(self) -> "Exports":
        from gradeapp.views.window.exports import Exports

        return Exports(self._desk)

    def open(self) -> None:
        paths = pick_files(self._desk, _("Open"), _("GradeApp documents") + f" (*{SUFFIX})")
        self.open_paths(paths[:1])

    def open_paths(self, paths: Sequence[Path]) -> None:
        document = document_among(paths)
        if document:
            self._documents.open(document)
        elif paths:
            self._imports().open_files(paths)

    def import_files(self) -> None:
        self._imports().pick_files()

    def import_clipboard(self) -> None:
        self._imports().paste()

    def load_sample(self) -> None:
        self._imports().load_sample()

    def export(self) -> None:
        if self._desk.workspace.kind.shows_contest:
            self._exports().awards()
        elif self._desk.workspace.kind.spans_terms:
            self._exports().records()
        else:
            self._exports().results()

    def _export_for_view(self) -> None:
        self._desk.banner.clear()
        self.export()
        if trouble := self._desk.banner.text():
            self._desk.workspace.view.repeat(trouble, "error")

    def _repeat_remark(self, text: str) -> None:
        if text:
            self._desk.workspace.view.repeat(text, "info")

    def export_chart(self) -> None:
        self._exports().chart()

    def export_cutoff_history(self) -> None:
        self._exports().cutoff_history()

    def print_reports(self) -> None:
        from gradeapp.views.printing.contest_dialog import ContestPrintDialog
        from gradeapp.views.printing.dialog import open_printing

        self._desk.workspace.finish_editing()
        if self._desk.workspace.kind.shows_contest:
            ContestPrintDialog(self._desk, self._desk.session).open()
        else:
            open_printing(self._desk, self._desk.session, self._desk.workspace.view.student_in_view())

    # Edit

    def step(self, *, back: bool) -> None:
        if self._desk.workspace.kind.shows_contest:
            self._desk.session.step_contest(back=back)
        else:
            self._desk.session.step_gradebook(back=back)

    def _clipboard_user(self) -> "TableView | QLineEdit | None":
        from gradeapp.views.widgets.table_view import TableView

        focus = self._desk.window().focusWidget()
        if isinstance(focus, TableView):
            return focus.editor or focus
        if isinstance(focus, QLineEdit):
            return focus
        return None

    def cut(self) -> None:
        if widget := self._clipboard_user():
            widget.cut()

    def copy(self) -> None:
        if widget := self._clipboard_user():
            widget.copy()

    def paste(self) -> None:
        if widget := self._clipboard_user():
            widget.paste()
        else:
            self.import_clipboard()

    def find(self) -> None:
        self._desk.workspace.view.start_search()

    # Grades

    def _subject(self) -> int:
        return self._desk.workspace.view.current_subject() or next(iter(self._desk.session.term.subjects))

    def plan_term(self) -> None:
        from gradeapp.views.subject.plan_dialog import PlanDialog

        PlanDialog(self._desk, self._desk.session).open()

    def set_up_subject(self) -> None:
        from gradeapp.views.subject.setup_dialog import SubjectDialog

        SubjectDialog(self._desk, self._desk.session, self._subject()).open()

    def review_subject(self) -> None:
        from gradeapp.views.subject.review_dialog import ReviewDialog

        ReviewDialog(self._desk, self._desk.session, self._subject()).open()

    def manage_terms(self) -> None:
        from gradeapp.views.subject.terms_dialog import TermsDialog

        TermsDialog(self._desk, self._desk.session).open()

    def set_up_school(self) -> None:
        from gradeapp.views.subject.school_dialog import SchoolDialog

        SchoolDialog(self._desk, self._desk.session).open()

    def list_unsettled(self, over: QWidget | None = None) -> None:
        from gradeapp.views.cohort.unsettled_dialog import UnsettledDialog

        UnsettledDialog(over or self._desk, self._desk.session).open()

    def link_students(self) -> None:
        from gradeapp.views.linking.dialog import LinksDialog

        LinksDialog(self._desk, self._desk.session).open()

    def check_sheet(self) -> None:
        self._imports().check_sheet()

    # View

    def show_view(self, kind: ViewKind) -> None:
        self._desk.workspace.show_view(kind)
        set_preference("page", kind.name)

    def show_contest_results(self) -> None:
        from gradeapp.views.live.view import LiveView

        self.show_view(LIVE)
        view = self._desk.workspace.view
        assert isinstance(view, LiveView)
        view.show_results()

    def focus_next_pane(self) -> None:
        """Tab moves from cell to cell in a table, so this is the way out of one."""
        window = self._desk.window()
        start = window.focusWidget() or window
        widget = start.nextInFocusChain()
        while widget is not None and widget is not start:
            if _takes_tab_focus(widget) and widget.window() is window and not start.isAncestorOf(widget):
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                return
            widget = widget.nextInFocusChain()

    def toggle_names(self) -> None:
        session = self._desk.session
        school = replace(session.term.school, names_hidden=not session.term.school.names_hidden)
        if not session.edit_gradebook(GradebookEdit(_("Hide names"), school=school)):
            self._desk.changed.emit()  # takes back the menu's tick

    def set_appearance(self, appearance: str) -> None:
        set_preference("appearance", appearance)
        apply_preferences()

    # Help

    def show_about(self) -> None:
        from gradeapp.views.window.about import AboutDialog

        AboutDialog(self._desk).open()
