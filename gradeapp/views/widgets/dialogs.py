"""What the dialogs share: errors shown in place, file pickers, and progress for long work."""

import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QStandardPaths, Qt
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLayout,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QProgressDialog,
    QWidget,
)

from gradeapp.engine.limits import parse_head_count
from gradeapp.engine.numbers import parse_number
from gradeapp.engine.scores import parse_score
from gradeapp.errors import GradeAppError, InputError
from gradeapp.i18n import _
from gradeapp.models.tasks import UNKNOWN_PERCENT, Task, Work
from gradeapp.progress import Cancelled
from gradeapp.views.widgets.composing import finish_typing
from gradeapp.views.widgets.controls import STRETCH, Banner, LayoutItem, button, column, row
from gradeapp.views.widgets.preferences import preference, set_preference

T = TypeVar("T")

_PATIENCE_SECONDS = 0.3
_TURN_SECONDS = 0.02
_LONGEST_FILE_NAME = 70
_MOST_FILE_NAME_BYTES = 210  # of 255, which leaves room for a number and a suffix


class Dialog(QDialog):
    """A subclass's `apply` does the work; an error from it shows in the dialog, which keeps what was typed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.banner = Banner()
        self.confirm = button(_("OK"), self.accept, "primary")
        self.dismiss = button(_("Cancel"), self.reject)

    def set_body(self, body: QLayout, confirm: str | None = None, *extras: LayoutItem) -> None:
        """An empty `confirm` leaves only Close."""
        buttons = row(*extras, STRETCH, self.dismiss, self.confirm)
        self.setLayout(column((body, 1), self.banner, buttons, spacing=12, margin=16))
        if confirm == "":
            self.confirm.hide()
            self.dismiss.setText(_("Close"))
        else:
            self.confirm.setText(confirm or _("OK"))
            self.confirm.setDefault(True)

    def showEvent(self, event: QShowEvent) -> None:
        # A list filled before it had its style keeps narrow rows, which then jump at the first click.
        for listing in self.findChildren(QListWidget):
            listing.doItemsLayout()
        super().showEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()  # some dialogs keep what was typed when they are closed
        super().closeEvent(event)

    def fit(self, width: int, height: int) -> None:
        room = self.screen().availableGeometry()
        self.resize(min(width, room.width() - 40), min(height, room.height() - 70))

    def apply(self) -> bool:
        return True

    def accept(self) -> None:
        with shown_in(self.banner):
            if self.apply():
                super().accept()


def banner_in_front(behind: Banner) -> Banner:
    """That of the dialog that is open, if there is one: it covers `behind`, and keeps it out of reach."""
    widget = QApplication.activeModalWidget()
    while widget is not None:
        if isinstance(widget, Dialog):
            return widget.banner
        widget = widget.parentWidget()  # of a question, or of progress
    return behind


@contextmanager
def shown_in(banner: Banner) -> Iterator[None]:
    """Foreseen failures go to a banner, and a cancellation goes unremarked."""
    try:
        yield
    except GradeAppError as error:
        banner.complain(str(error))
    except Cancelled:
        pass


def _parsed(box: QLineEdit, parse: Callable[[str], T]) -> T | None:
    if not box.text().strip():
        return None
    try:
        return parse(box.text())
    except InputError as error:
        box.setFocus()
        raise InputError(f"{box.accessibleName()}: {error}") from None


def number_in(box: QLineEdit) -> Decimal | None:
    return _parsed(box, parse_number)


def score_in(box: QLineEdit) -> Decimal | None:
    return _parsed(box, parse_score)


def count_in(box: QLineEdit, held: int | None = None) -> int | None:
    """`held` is the count that the document has. It may stay, even over the limit."""
    if held is not None and box.text() == str(held):
        return held
    return _parsed(box, lambda text: parse_head_count(text.replace(",", "")))


def ask(parent: QWidget, question: str, confirm: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Question, "GradeApp", question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    yes = box.addButton(confirm, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)  # a clicker's Space must not be a yes
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


def _last_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(preference("folder") or documents)


def pick_files(parent: QWidget, title: str, kinds: str = "") -> list[Path]:
    filters = _("All files") + " (*)"
    if kinds:
        filters = f"{kinds};;{filters}"
    names, _chosen_filter = QFileDialog.getOpenFileNames(parent, title, str(_last_folder()), filters)
    paths = [Path(name) for name in names]
    if paths:
        set_preference("folder", str(paths[0].parent))
    return paths


def pick_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_last_folder()))
    if not name:
        return None
    return Path(name)


def file_name(text: str) -> str:
    """Text that every system takes as a file's name."""
    from pathvalidate import sanitize_filename

    short = unicodedata.normalize("NFC", text)[:_LONGEST_FILE_NAME]
    encodable = short.encode(errors="replace").decode()
    visible = encodable.strip(" .")  # a leading dot would hide the file
    safe = sanitize_filename(visible, "_", platform="universal", max_len=_MOST_FILE_NAME_BYTES, fs_encoding="utf-8")
    return safe or "_"


def pick_target(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` gives a description for each suffix."""
    usual_suffix = next(iter(kinds))
    suffix_by_filter = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    suggested = _last_folder() / (file_name(name) + usual_suffix)
    chosen, chosen_filter = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(suffix_by_filter))
    if not chosen:
        return None
    path = Path(chosen)
    set_preference("folder", str(path.parent))
    if path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + suffix_by_filter.get(chosen_filter, usual_suffix))
    # The picker asked about the name without its suffix.
    question = _("{name} already exists. Replace it?").format(name=path.name)
    if path.exists() and not ask(parent, question, _("Replace")):
        return None
    return path


def table_kinds() -> dict[str, str]:
    return {".xlsx": _("Excel workbook"), ".csv": "CSV"}


class _ProgressDialog(QProgressDialog):
    def __init__(self, parent: QWidget | None, text: str) -> None:
        super().__init__(text, _("Cancel"), 0, 0, parent)
        self.setWindowTitle("GradeApp")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAutoReset(False)
        self.setMinimumWidth(360)
        # Stay up, and modal, until the work has really stopped.
        self.canceled.connect(self.show, Qt.ConnectionType.QueuedConnection)

    def show_percent(self, percent: int) -> None:
        if percent != UNKNOWN_PERCENT:
            self.setMaximum(100)
            self.setValue(min(percent, 99))


def _take_turns(task: Task[T], events: QEventLoop.ProcessEventsFlag) -> bool:
    """The work has a turn, and then the window. True once the work has ended."""
    if task.wait(_TURN_SECONDS):
        return True
    with task.held():
        QCoreApplication.processEvents(events)
    return False


def _ends_soon(task: Task[T]) -> bool:
    """Keys and clicks wait meanwhile, and none is lost."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if _take_turns(task, QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents):
            return True
    return False


def _show_progress_until_finished(parent: QWidget | None, text: str, task: Task[T]) -> None:
    dialog = _ProgressDialog(QApplication.activeModalWidget() or parent, text)
    dialog.canceled.connect(task.cancel)
    dialog.show()
    while not _take_turns(task, QEventLoop.ProcessEventsFlag.AllEvents):
        with task.held():
            dialog.show_percent(task.percent)
    # A cancellation in the last moment must not bring the dialog back.
    QCoreApplication.removePostedEvents(dialog, QEvent.Type.MetaCall)
    dialog.hide()
    dialog.deleteLater()


def run_long(parent: QWidget | None, text: str, work: Work[T]) -> T:
    """Work on another thread. If it takes a while, show progress and keep the window alive. May raise Cancelled."""
    task = Task(work)
    if not _ends_soon(task):
        _show_progress_until_finished(parent, text, task)
    return task.result()
