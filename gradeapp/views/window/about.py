"""The About box, with the notices that ship with the app."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QWidget

from gradeapp import __version__
from gradeapp.i18n import _
from gradeapp.paths import resource
from gradeapp.views.widgets.controls import column, label, row
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.widgets.theme import icon


def _notices() -> str:
    """Our notice first. A release also has the texts that its build gathered from the libraries inside it."""
    paths = sorted(resource("licences").glob("*.txt"), key=lambda path: path.name != "NOTICE.txt")
    return "\n\n".join(path.read_text(encoding="utf-8") for path in paths)


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _("About GradeApp"))
        picture = QLabel()
        picture.setPixmap(icon("app").pixmap(72, 72))
        words = [
            _("Rank-based grades and live award cutoffs."),
            _("Marks stay on this computer: there is no account and no telemetry."),
            _("GradeApp uses Qt {version} and PySide6 under the GNU LGPL, version 3.").format(version=qVersion()),
        ]
        self.notices = QPlainTextEdit(_notices(), readOnly=True)
        self.notices.setAccessibleName(_("Third-party notices"))
        about = column(label(f"GradeApp {__version__}", size=1.5), label("\n".join(words), wrap=True), spacing=2)
        heading = row(picture, (about, 1), spacing=16)
        self.set_body(column(heading, label(_("Third-party notices"), "muted"), (self.notices, 1)), "")
        self.fit(720, 560)
