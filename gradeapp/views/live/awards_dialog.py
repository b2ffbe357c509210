"""A contest's tiers."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from gradeapp.engine.contest.awards import PRESETS, Awards, Rounding, Tier, parse_rate, rate_text
from gradeapp.engine.contest.edits import set_awards
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import parse_number, parse_whole
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.subject.rows_editor import RowsEditor
from gradeapp.views.widgets.controls import Action, Choice, button, column, field, label, menu_button
from gradeapp.views.widgets.dialogs import Dialog, number_in
from gradeapp.wording.contests import rounding_name, tier_label
from gradeapp.wording.people import cell_text

_KNOWN_NAMES = ("award", "gold", "silver", "bronze")


class TierFields:
    def __init__(self, tier: Tier | None) -> None:
        self.name = field(_("Award"), tier_label(tier.name) if tier else "")
        kinds = [
            (_("Share of the field"), "share"),
            (_("Number of places"), "places"),
            (_("Score set by hand"), "line"),
        ]
        self.kind, self.limit = Choice(_("Limit by"), kinds), field(_("Limit"), width=84)
        self.rounding = Choice(_("Rounding"), [(rounding_name(rounding), rounding) for rounding in Rounding])
        self.minimum = field(_("Minimum score"), cell_text(tier.minimum) if tier else "", width=100)
        if tier:
            self.kind.set_value("share" if tier.share else "places" if tier.places else "line")
            self.limit.setText(rate_text(tier.share) if tier.share else str(tier.places or cell_text(tier.line)))
            self.rounding.set_value(tier.rounding)
        self.kind.chosen.connect(lambda kind: self.rounding.setEnabled(kind != "line"))
        self.rounding.setEnabled(self.kind.value() != "line")

    def widgets(self) -> list[QWidget]:
        return [self.name, self.kind, self.limit, self.rounding, self.minimum]

    def tier(self) -> Tier:
        typed, kind, text = tidy(self.name.text()), self.kind.value(), self.limit.text()
        name = next((known for known in _KNOWN_NAMES if tier_label(known).casefold() == typed.casefold()), typed)
        try:
            share, places = (
                parse_rate(text) if kind == "share" else None,
                parse_whole(text, 1) if kind == "places" else None,
            )
            return Tier(
                name,
                share,
                places,
                parse_number(text) if kind == "line" else None,
                self.rounding.value(),
                number_in(self.minimum),
            )
        except InputError as error:
            raise InputError(f"{typed}: {error}") from None


class AwardsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Awards"))
        self._session = session
        titles = [_("Award"), _("Limit by"), _("Limit"), _("Rounding"), _("Minimum score")]
        self.rows: RowsEditor[TierFields] = RowsEditor(_("Awards"), titles, TierFields.widgets)
        self.unofficial = QCheckBox(_("Unofficial entrants are awarded by the same cutoffs"))
        self.show_awards(session.contest.awards)
        advice = _("Best award first. Limits are cumulative: silver’s 25% includes gold. A share is 30, 1.5 or 1/12.")
        extras = (
            button(_("Add an award"), lambda: self.rows.add(TierFields(None))),
            menu_button(_("Presets"), self._presets),
        )
        self.set_body(column(label(advice, "muted", wrap=True), (self.rows, 1), self.unofficial), None, *extras)
        self.fit(820, 360)

    def _presets(self) -> list[Action | None]:
        names = {"ioi": _("IOI, 2022 and later"), "ioi-2021": _("IOI, until 2021")}
        return [(names[name], partial(self.show_awards, awards)) for name, awards in PRESETS.items()]

    def show_awards(self, awards: Awards) -> None:
        self.rows.clear()
        for tier in awards.tiers:
            self.rows.add(TierFields(tier))
        self.unofficial.setChecked(awards.unofficial_awarded)

    def apply(self) -> bool:
        awards = Awards(tuple(fields.tier() for fields in self.rows.records), self.unofficial.isChecked())
        return awards == self._session.contest.awards or self._session.edit_contest(set_awards(awards))
