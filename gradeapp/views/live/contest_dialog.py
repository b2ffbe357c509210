"""A contest's title, look, size and range of scores."""

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QGridLayout, QWidget

from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.show import Detail
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, Choice, button, column, field, form, label, row
from gradeapp.views.widgets.dialogs import Dialog, count_in, score_in, shown_in
from gradeapp.views.widgets.pictures import decoded_picture, encoded_logo, pick_picture
from gradeapp.wording.people import cell_text

_DETAILS_ACROSS = 3


def _detail_names() -> dict[Detail, str]:
    return {
        Detail.SCHOOL: _("School"),
        Detail.SCORE: _("Score"),
        Detail.PLACE: _("Place"),
        Detail.COUNTS: _("Counts of awards"),
        Detail.OUTLOOK: _("Forecast"),
        Detail.CHART: _("Cutoff over time"),
        Detail.NEIGHBOURS: _("Names at the line"),
    }


class ContestDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Contest"))
        self._session = session
        show = session.contest.show
        self._colour = show.colour
        self._logo = show.logo
        self.title = field(_("Title"), show.title)
        self.field_size = field(_("Official contestants"), str(show.field_size or ""), width=100)
        self.field_size.setPlaceholderText(str(session.contest.field_size or ""))
        self.lowest = field(_("Lowest score"), show.lowest, width=100)
        self.highest = field(_("Highest score"), show.highest, width=100)
        self.colour = button(_("Choose…"), self._pick_colour)
        self.logo = button(_("Choose…"), self.pick_logo)
        self._no_logo = button(_("Remove"), lambda: self._set_logo(""))
        self.is_light = Choice(_("Appearance"), [(_("Dark"), False), (_("Light"), True)])
        self.is_light.set_value(show.is_light)
        self.details = {detail: QCheckBox(name) for detail, name in _detail_names().items()}
        details = QGridLayout()
        for at, (detail, box) in enumerate(self.details.items()):
            box.setChecked(detail not in show.hidden)
            details.addWidget(box, *divmod(at, _DETAILS_ACROSS))
        self.names_everyone = QCheckBox(_("Final standings also name those without an award"))
        self.names_everyone.setChecked(show.names_everyone)
        advice = _(
            "With the number of contestants, the app can tell who is safe and who is out. "
            "A score outside the range gets a second look."
        )
        fields = form(
            (_("Title"), self.title),
            (_("Colour"), row(self.colour, self.is_light, STRETCH)),
            (_("Logo"), row(self.logo, self._no_logo, STRETCH)),
            (_("Shown on air"), column(details, self.names_everyone)),
            (_("Official contestants"), self.field_size),
            (_("Possible scores"), row(self.lowest, label("–"), self.highest, STRETCH)),
        )
        self.set_body(column(fields, label(advice, "muted", wrap=True), STRETCH))
        self._set_colour(QColor(show.colour))
        self._set_logo(show.logo)
        self.fit(620, 460)
        self.title.setFocus()

    def _set_colour(self, colour: QColor) -> None:
        if colour.isValid():
            self._colour = colour.name()
            swatch = QPixmap(16, 16)
            swatch.fill(colour)
            self.colour.setIcon(QIcon(swatch))

    def _pick_colour(self) -> None:
        self._set_colour(QColorDialog.getColor(QColor(self._colour), self, _("Colour")))

    def _set_logo(self, logo: str) -> None:
        self._logo = logo
        self.logo.setIcon(QIcon(QPixmap.fromImage(decoded_picture(logo))) if logo else QIcon())
        self._no_logo.setVisible(bool(logo))

    def pick_logo(self) -> None:
        with shown_in(self.banner):
            if path := pick_picture(self, _("Logo")):
                self._set_logo(encoded_logo(path))

    def apply(self) -> bool:
        low = score_in(self.lowest)
        high = score_in(self.highest)
        if low is not None and high is not None and low >= high:
            raise InputError(_("The lowest score must be below the highest."))
        wanted = {
            "title": tidy(self.title.text()),
            "colour": self._colour,
            "logo": self._logo,
            "is_light": self.is_light.value(),
            "hidden": [detail for detail, box in self.details.items() if not box.isChecked()],
            "names_everyone": self.names_everyone.isChecked(),
            "field_size": count_in(self.field_size, held=self._session.contest.show.field_size),
            "lowest": cell_text(low),
            "highest": cell_text(high),
        }
        changed = {name: value for name, value in wanted.items() if value != getattr(self._session.contest.show, name)}
        return not changed or self._session.edit_contest(ContestEdit(_("Set up the contest"), show=changed))
