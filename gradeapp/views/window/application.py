"""Starts the window."""

import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import appnope
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from gradeapp import __version__
from gradeapp.errors import GradeAppError, out_of_memory
from gradeapp.i18n import _
from gradeapp.models.garbage import collect_garbage_on_this_thread
from gradeapp.models.tasks import finish_all_tasks
from gradeapp.views.widgets.dialogs import banner_in_front
from gradeapp.views.widgets.theme import icon
from gradeapp.views.window.appearance import apply_preferences, starting_language
from gradeapp.views.window.crash_log import log_error, log_path
from gradeapp.views.window.main_window import MainWindow
from gradeapp.views.window.recent import clear_up_after_kills, document_among, first_document, start_empty_next_time


class FinderEvents(QObject):
    """On macOS, a double-clicked document arrives as an event and not as an argument.

    It arrives under a dialog too, whose document must not be taken away. So it waits until the window is free.
    At the start it arrives while the last document is being opened, before there is any window.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.window: MainWindow | None = None
        self._waiting: list[Path] = []
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._open_if_free)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._waiting.append(Path(event.file()))
            self._timer.start()
            return True
        return False

    def _open_if_free(self) -> None:
        if self.window is None or self.window.session.busy:
            return
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            return
        self._timer.stop()
        paths = self._waiting
        self._waiting = []
        self.window.open_paths(paths)


def _logged(error: BaseException) -> str:
    """Logs an error, and gives the words for it."""
    log_error(error)
    if isinstance(error, GradeAppError):
        return str(error)
    if isinstance(error, MemoryError):
        return str(out_of_memory())
    text = _("Something went wrong, but your work is saved. The details, with no names or marks, are in {path}")
    return text.format(path=log_path())


def error_reporter(window: MainWindow) -> Callable[..., None]:
    """In a banner and never a dialog, so that a show goes on."""

    def report(_kind: object, error: BaseException, _trace: object) -> None:
        text = _logged(error)
        is_in_use = window.session.busy or window.session.closed
        if not is_in_use and (loss := window.documents.loss()):  # “your work is saved” would be untrue
            window.documents.offer_another_place(loss)
        else:
            banner_in_front(window.banner).complain(text)

    return report


class ThreadFailures(QObject):
    """Brings the error that has ended a thread to the GUI thread, where it is reported like any other."""

    _failed = Signal(object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._report = error_reporter(window)
        self._failed.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def hear(self, about: threading.ExceptHookArgs) -> None:
        self._failed.emit(about.exc_value or about.exc_type())

    def _tell(self, error: BaseException) -> None:
        self._report(type(error), error, None)


def make_application() -> QApplication:
    # App Nap would slow a show's timers while OBS covers the window. It is turned off here, for good:
    # inside Qt's event loop, macOS would free the token that appnope holds.
    appnope.nope()
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("GradeApp")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(icon("app"))
    collect_garbage_on_this_thread(app)
    apply_preferences(starting_language())
    return app


def open_window(paths: Sequence[Path]) -> MainWindow:
    wanted = document_among(paths)
    first = first_document(wanted)
    window = MainWindow(first.document)
    window.show()
    clear_up_after_kills()
    if first.trouble:
        window.banner.complain(first.trouble)
    if paths and not wanted:
        QTimer.singleShot(0, window, lambda: window.open_paths(paths))
    return window


def _report_failed_start(error: Exception) -> None:
    text = str(error) if isinstance(error, OSError) else _logged(error)
    box = QMessageBox(QMessageBox.Icon.Critical, "GradeApp", text, QMessageBox.StandardButton.Ok)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def run_window(paths: Sequence[Path]) -> int:
    app = make_application()
    finder = FinderEvents(app)
    if sys.platform == "darwin":
        app.installEventFilter(finder)
    try:
        window = open_window(paths)
    except Exception as error:
        start_empty_next_time()  # or the document that failed would be opened at every start
        _report_failed_start(error)
        return 1
    sys.excepthook = error_reporter(window)
    threading.excepthook = ThreadFailures(window).hear
    app.styleHints().colorSchemeChanged.connect(lambda _scheme: apply_preferences())
    finder.window = window
    status = app.exec()
    finish_all_tasks()
    return status
