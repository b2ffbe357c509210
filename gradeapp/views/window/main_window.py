"""The one window. It puts the desk and the menus together, takes dropped files, and remembers its place."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from gradeapp.document.document import Document
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.views.widgets.composing import finish_typing
from gradeapp.views.widgets.preferences import preference, set_preference
from gradeapp.views.window.appearance import apply_preferences
from gradeapp.views.window.desk import Desk
from gradeapp.views.window.documents import Documents
from gradeapp.views.window.help_key import HelpKey
from gradeapp.views.window.menus import Menus
from gradeapp.views.window.operations import Operations
from gradeapp.views.window.view_kinds import view_named
from gradeapp.views.window.workspace import Workspace


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class MainWindow(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._desk = Desk()
        self.setCentralWidget(self._desk)
        self.banner = self._desk.banner
        self.stage_bar = self._desk.stage_bar
        self.documents = Documents(self._desk)
        self._operations = Operations(self._desk, self.documents)
        self.help_key = HelpKey(self, self._desk)
        self._build_menus()
        self._desk.changed.connect(self._show_state)
        self._desk.lay_out(document, view_named(preference("page")))
        self._restore_place()

    @property
    def session(self) -> Session:
        return self._desk.session

    @property
    def control(self) -> ShowControl:
        return self._desk.control

    @property
    def workspace(self) -> Workspace:
        return self._desk.workspace

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._operations.perform(partial(self._operations.open_paths, paths))

    def _build_menus(self) -> None:
        self.menus = Menus(self, self._desk, self.documents, self._operations, self.help_key, self._set_language)

    def _show_state(self) -> None:
        name = self.documents.name.replace("[*]", "[*][*]")  # Qt takes a single one for its mark of unsaved work
        if self.workspace.is_private:
            self.setWindowTitle("GradeApp")  # a document may be named after a student
        else:
            self.setWindowTitle(f"{name} — GradeApp")
        self.menus.show_state()

    def _set_language(self, code: str) -> None:
        def switch() -> None:
            self.help_key.close_manual()
            self.menus.remove()
            apply_preferences(code)
            self._build_menus()

        if self._desk.enter_typing() is not None:  # it would go with the views
            self.menus.remove()
            self._build_menus()  # takes back the choice
            self._show_state()
            return
        set_preference("language", code)
        self._desk.rebuild_views(between=switch)

    def _restore_place(self) -> None:
        geometry = QByteArray.fromBase64(preference("geometry").encode())
        if not self.restoreGeometry(geometry):
            room = self.screen().availableGeometry()
            self.resize(min(1360, room.width()), min(840, room.height() - 30))

    def _remember_place(self) -> None:
        geometry = self.saveGeometry().toBase64()
        set_preference("geometry", bytes(geometry.data()).decode())
        set_preference("page", self.workspace.kind.name)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()) and not self.workspace.is_private and not self.session.busy:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _local_paths(event.mimeData())
        event.acceptProposedAction()
        # Later, so that the file manager is not kept waiting on a dialog.
        QTimer.singleShot(0, self, partial(self.open_paths, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.closed:
            return
        finish_typing()  # it is part of the work that leaving may have to save
        if self.session.busy or QApplication.activeModalWidget() or not self.documents.may_leave():
            event.ignore()
            return
        self._remember_place()
        self.help_key.close_manual()
        self._desk.clear()
        self.menus.remove()
        self.session.document.close()
