"""What the dialogs share: errors shown in place, file pickers, and progress for long work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QEventLoop, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QLayout,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QProgressDialog,
    QWidget,
)

from gradeapp.engine.numbers import parse_number, parse_whole
from gradeapp.errors import GradeAppError, InputError
from gradeapp.i18n import _
from gradeapp.models.worker import Job
from gradeapp.progress import Cancelled, Progress
from gradeapp.views.widgets.controls import STRETCH, Banner, LayoutItem, button, column, row
from gradeapp.views.widgets.preferences import preference, set_preference

T = TypeVar("T")

_PATIENCE_SECONDS = 0.2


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

    def fit(self, width: int, height: int) -> None:
        room = self.screen().availableGeometry()
        self.resize(min(width, room.width() - 40), min(height, room.height() - 70))

    def apply(self) -> bool:
        return True

    def accept(self) -> None:
        with shown_in(self.banner):
            if self.apply():
                super().accept()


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
    try:
        return parse(box.text()) if box.text().strip() else None
    except InputError as error:
        box.setFocus()
        raise InputError(f"{box.accessibleName()}: {error}") from None


def number_in(box: QLineEdit) -> Decimal | None:
    return _parsed(box, parse_number)


def count_in(box: QLineEdit) -> int | None:
    return _parsed(box, lambda text: parse_whole(text.replace(",", ""), 1))


def ask(parent: QWidget, question: str, confirm: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Question, "GradeApp", question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    yes = box.addButton(confirm, QMessageBox.ButtonRole.AcceptRole)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


def _last_folder() -> Path:
    return Path(
        preference("folder") or QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    )


def pick_files(parent: QWidget, title: str, kinds: str = "") -> list[Path]:
    kinds = ";;".join(filter(None, (kinds, _("All files") + " (*)")))
    paths = [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, str(_last_folder()), kinds)[0]]
    if paths:
        set_preference("folder", str(paths[0].parent))
    return paths


def pick_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_last_folder()))
    return Path(name) if name else None


def file_name(text: str) -> str:
    """Text that every system takes as a file's name."""
    safe = "".join("_" if character in '<>:"/\\|?*' or character < " " else character for character in text)
    return safe[:70].strip(" .") or "_"


def pick_target(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` gives a description for each suffix."""
    filters = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    start = _last_folder() / (file_name(name) + next(iter(kinds)))
    chosen, kind = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(filters))
    if not chosen:
        return None
    path = Path(chosen)
    set_preference("folder", str(path.parent))
    if path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + filters.get(kind, next(iter(kinds))))
    # The picker asked about another name.
    question = _("{name} already exists. Replace it?").format(name=path.name)
    return None if path.exists() and not ask(parent, question, _("Replace")) else path


def table_kinds() -> dict[str, str]:
    return {".xlsx": _("Excel workbook"), ".csv": "CSV"}


def _progress_dialog(parent: QWidget, text: str) -> QProgressDialog:
    dialog = QProgressDialog(text, _("Cancel"), 0, 0, parent)
    dialog.setWindowTitle("GradeApp")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setAutoReset(False)
    dialog.setMinimumWidth(360)
    return dialog


def run_long(parent: QWidget, text: str, work: Callable[[Progress], T]) -> T:
    """Work on another thread. If it takes a while, show progress and keep the window alive. May raise Cancelled."""
    job = Job(work)
    if not job.wait(_PATIENCE_SECONDS):
        dialog, loop = _progress_dialog(parent, text), QEventLoop()
        timer = QTimer(dialog, interval=30)

        def poll() -> None:
            if dialog.wasCanceled():
                job.cancel()
            if job.wait():
                loop.quit()
            elif job.total:
                dialog.setMaximum(100)
                dialog.setValue(min(100 * job.done // job.total, 99))

        timer.timeout.connect(poll)
        # Stay up, and modal, until the work has really stopped.
        dialog.canceled.connect(dialog.show, Qt.ConnectionType.QueuedConnection)
        timer.start()
        dialog.show()
        loop.exec()
        timer.stop()
        job.wait(None)
        dialog.hide()
        dialog.deleteLater()
    return cast(T, job.result())


@contextmanager
def painting_progress(parent: QWidget, text: str) -> Iterator[Progress]:
    """For long work that must stay on the GUI thread, which it hands back at each report."""
    dialog = _progress_dialog(parent, text)
    dialog.setMinimumDuration(300)

    def progress(done: int, total: int) -> None:
        dialog.setMaximum(total)
        dialog.setValue(done)
        if dialog.wasCanceled():
            raise Cancelled

    try:
        yield progress
    finally:
        dialog.reset()
        dialog.hide()
        dialog.deleteLater()
