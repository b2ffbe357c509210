"""The one window."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QTableView

from gradeapp.document.document import Document
from gradeapp.document.store import SUFFIX
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.models.worker import collect_all_garbage
from gradeapp.views.widgets.controls import Banner, column, holder
from gradeapp.views.widgets.dialogs import run_long
from gradeapp.views.widgets.preferences import preference, set_preference
from gradeapp.views.window.appearance import apply_preferences
from gradeapp.views.window.documents import Documents
from gradeapp.views.window.menus import Menus
from gradeapp.views.window.workspace import ViewName, Workspace, likely_page

if TYPE_CHECKING:
    from gradeapp.views.window.transfers import Transfers


class MainWindow(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.documents, self.banner = Documents(self), Banner()
        self._body = column(self.banner, spacing=0)
        self.setCentralWidget(holder(self._body))
        self._notice = QTimer(self, singleShot=True, interval=6000)
        self._notice.timeout.connect(self._end_notice)
        self._attach(document)
        self._build(likely_page(self.session, ViewName.__members__.get(preference("page"), ViewName.RANKS)))
        if not self.restoreGeometry(QByteArray.fromBase64(preference("geometry").encode())):
            room = self.screen().availableGeometry()
            self.resize(min(1360, room.width()), min(840, room.height() - 30))

    @cached_property
    def transfers(self) -> "Transfers":
        from gradeapp.views.window.transfers import Transfers  # the readers are a third of the start-up time

        return Transfers(self)

    def _attach(self, document: Document) -> None:
        self.session = Session(document, lambda work: run_long(self, _("Working…"), work), self)
        self.control = ShowControl(self.session)
        self.session.failed.connect(self._show_failure)
        self.session.term_changed.connect(self.show_state)
        self.session.contest_changed.connect(self.show_state)
        self.documents.note_use()

    def _detach(self) -> None:
        self.control.close()
        self.session.close()
        self.session.deleteLater()

    def _build(self, page: ViewName) -> None:
        self.workspace, self.menus = Workspace(self.session, self.control), Menus(self)
        self._body.addWidget(self.workspace, 1)
        self.workspace.page_changed.connect(self.show_state)
        self.workspace.import_wanted.connect(lambda: self.transfers.import_files())
        self.workspace.paste_wanted.connect(lambda: self.transfers.import_clipboard())
        self.workspace.sample_wanted.connect(lambda: self.transfers.load_sample())
        self.workspace.show_page(page)

    def _take_down(self) -> None:
        self._finish_editing()
        for view in self.workspace.views.values():
            view.shut_down()
        self.menus.remove()
        self._body.removeWidget(self.workspace)
        self.workspace.hide()
        self.workspace.deleteLater()

    def set_document(self, document: Document, between: Callable[[], object] | None = None) -> None:
        """`between` runs while no view is looking at the document."""
        old, page = self.session.document, self.workspace.page
        self._take_down()
        self._detach()
        if old is not document:
            old.close()
        if between:
            between()
        self.banner.clear()
        self._attach(document)
        self._build(likely_page(self.session, page))
        QTimer.singleShot(0, self, collect_all_garbage)

    def _finish_editing(self) -> None:
        from gradeapp.views.widgets.table_view import TableView  # an empty window starts without it

        for sheet in self.workspace.findChildren(TableView):
            sheet.finish_editing()

    def perform(self, act: Callable[[], object]) -> None:
        """A command from a menu sees what is being typed into a cell as already entered."""
        self._finish_editing()
        act()

    def show_state(self) -> None:
        self.setWindowTitle(f"{self.documents.name.replace('[*]', '[*][*]')} — GradeApp")
        self.menus.show_state()

    def show_page(self, page: ViewName) -> None:
        self.workspace.show_page(page)
        set_preference("page", page.name)

    def tell(self, text: str) -> None:
        """For a few seconds, in the toolbar: a banner that came and went would move things under the pointer."""
        self.menus.notice.setText(text)
        self._notice.start()

    def _end_notice(self) -> None:
        if not self.session.closed:
            self.menus.notice.setText("")

    def _show_failure(self, text: str) -> None:
        self.banner.say(text, "error", [(_("Save As…"), self.documents.save_as)], closable=True)

    @property
    def has_audience(self) -> bool:
        return any(view.has_audience for view in self.workspace.views.values())

    @property
    def is_on_air(self) -> bool:
        return bool(self.control.viewers) or self.has_audience

    def step(self, *, back: bool) -> None:
        (self.session.step_contest if self.workspace.page is ViewName.LIVE else self.session.step_gradebook)(back=back)

    def use_clipboard(self, verb: str) -> None:
        focus = self.focusWidget()
        if isinstance(focus, QTableView | QLineEdit):
            getattr(focus, verb)()
        elif verb == "paste":
            self.transfers.import_clipboard()

    def focus_next_pane(self) -> None:
        """Tab moves from cell to cell in a table, so this is the way out of one."""
        start = widget = self.focusWidget() or self
        while (widget := widget.nextInFocusChain() or start) is not start:
            reachable = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isVisible() and widget.isEnabled()
            if reachable and widget.window() is self and not start.isAncestorOf(widget):
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                return

    def toggle_names(self) -> None:
        school = self.session.term.school
        hidden = replace(school, names_hidden=not school.names_hidden)
        self.session.edit_gradebook(GradebookEdit(_("Hide names"), school=hidden))
        self.show_state()

    def export(self) -> None:
        if self.workspace.page is ViewName.LIVE:
            self.transfers.export_contest(history=False)
        else:
            self.transfers.export_results()

    def print_reports(self) -> None:
        from gradeapp.views.printing.dialog import open_printing

        open_printing(self, self.session)

    def _subject(self) -> int:
        return self.workspace.view.current_subject() or next(iter(self.session.term.subjects))

    def set_up_subject(self) -> None:
        from gradeapp.views.subject.setup_dialog import SubjectDialog

        SubjectDialog(self, self.session, self._subject()).open()

    def review_subject(self) -> None:
        from gradeapp.views.subject.review_dialog import ReviewDialog

        ReviewDialog(self, self.session.document, self._subject()).open()

    def show_help(self) -> None:
        from gradeapp.views.window.help import GuideDialog

        GuideDialog(self).show()

    def show_about(self) -> None:
        from gradeapp.views.window.help import AboutDialog

        AboutDialog(self).open()

    def set_appearance(self, appearance: str) -> None:
        set_preference("appearance", appearance)
        apply_preferences()

    def set_language(self, code: str) -> None:
        set_preference("language", code)
        self._take_down()
        apply_preferences(code)
        self._build(self.workspace.page)

    def open_paths(self, paths: Sequence[Path]) -> None:
        if documents := [path for path in paths if path.suffix.lower() == SUFFIX]:
            self.documents.open(documents[0])
        elif paths:
            self.transfers.import_files(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Later, so that the file manager is not kept waiting on a dialog.
        QTimer.singleShot(0, self, partial(self.perform, partial(self.open_paths, paths)))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.closed:
            return
        if self.session.busy or QApplication.activeModalWidget() or not self.documents.may_leave():
            event.ignore()
            return
        set_preference("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        set_preference("page", self.workspace.page.name)
        self._take_down()
        self._detach()
        self.session.document.close()
