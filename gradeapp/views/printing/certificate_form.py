"""The fields for a certificate's wording and look."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.contest.show import Show
from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.reports.contest import wording
from gradeapp.views.printing.settings_form import TextBox
from gradeapp.views.widgets.controls import STRETCH, Banner, Choice, button, column, field, label, row
from gradeapp.views.widgets.dialogs import shown_in
from gradeapp.views.widgets.pictures import decoded_picture, encoded_background, encoded_logo, pick_picture

_WORDING_LINES = 8


class PictureChoice(QWidget):
    changed = Signal()

    def __init__(self, name: str, picture: str, encode: Callable[[Path], str], banner: Banner) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.picture = picture
        self._encode = encode
        self._banner = banner
        self.choose = button(_("Choose…"), self._pick)
        self.remove = button(_("Remove"), partial(self._take, ""))
        self.setLayout(row(self.choose, self.remove, STRETCH))
        self.remove.setVisible(bool(picture))

    def _pick(self) -> None:
        with shown_in(self._banner):
            if path := pick_picture(self, self.accessibleName()):
                self._take(self._encode(path))

    def _take(self, picture: str) -> None:
        self.picture = picture
        self.remove.setVisible(bool(picture))
        self.changed.emit()


class CertificateForm(QWidget):
    """It shows the wording itself. Its other `fields` go in the dialog's form, to line up with the rest."""

    changed = Signal()
    finished = Signal()  # the document is to keep what has changed

    def __init__(self, show: Show, banner: Banner) -> None:
        super().__init__()
        self._wordings = {"award_wording": show.award_wording, "participation_wording": show.participation_wording}
        self._wording_shown = "award_wording"
        self._usual = ""
        self.issuer = field(_("Issued by"), show.issuer, hint=_("Such as the chair of the jury"))
        self.landscape = Choice(_("Orientation"), [(_("Landscape"), True), (_("Portrait"), False)])
        self.landscape.set_value(show.landscape)
        self.logo = PictureChoice(_("Logo"), show.logo, encoded_logo, banner)
        self.background = PictureChoice(_("Background"), show.background, encoded_background, banner)
        self.fields: list[QWidget] = [self.issuer, self.landscape, self.logo, self.background]
        self.wording = TextBox(_("Wording"), lines=_WORDING_LINES)
        self.fault = Banner()
        advice = _("The first line is the heading. Empty the box to get the usual wording back.")
        hint = label(f"{wording.braced(wording.PLACEHOLDERS)}\n{advice}", "muted", wrap=True)
        self.setLayout(column(label(_("Wording")), self.wording, self.fault, hint, spacing=4))

        self.wording.textChanged.connect(self._take_wording)
        self.wording.finished.connect(self._show_wording)
        self.wording.finished.connect(self.finished)
        self.issuer.textChanged.connect(self.changed)
        self.issuer.editingFinished.connect(self.finished)
        self.landscape.chosen.connect(self.finished)
        self.logo.changed.connect(self.finished)
        self.background.changed.connect(self._take_background)

    def values(self) -> dict[str, object]:
        """By the fields of `Show`."""
        return {
            **self._wordings,
            "issuer": tidy(self.issuer.text()),
            "landscape": self.landscape.value(),
            "logo": self.logo.picture,
            "background": self.background.picture,
        }

    def show_wording_for(self, *, taking_part: bool) -> None:
        if taking_part:
            self._wording_shown = "participation_wording"
            self._usual = wording.usual_participation_wording()
        else:
            self._wording_shown = "award_wording"
            self._usual = wording.usual_award_wording()
        self._show_wording()

    def _show_wording(self) -> None:
        text = self._wordings[self._wording_shown] or self._usual
        if text != self.wording.toPlainText().strip():
            with QSignalBlocker(self.wording):
                self.wording.setPlainText(text)
        self._show_fault()

    def _show_fault(self) -> None:
        self.fault.say(wording.wording_fault(self.wording.toPlainText()), "error")

    def _take_wording(self) -> None:
        """The usual wording is not kept, so it follows the language."""
        text = self.wording.toPlainText().strip()
        self._wordings[self._wording_shown] = "" if text == self._usual else text
        self._show_fault()
        self.changed.emit()

    def _take_background(self) -> None:
        if self.background.picture:
            image = decoded_picture(self.background.picture)
            self.landscape.set_value(image.width() > image.height())
        self.finished.emit()
