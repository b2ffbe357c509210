"""The first page of the Awards dialog: the contest's tiers."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from gradeapp.engine.contest.awards import PRESETS, Awards, Rounding, Tier, parse_rate, rate_text
from gradeapp.engine.identity import tidy
from gradeapp.engine.limits import check_tier_count
from gradeapp.engine.numbers import parse_whole
from gradeapp.engine.scores import parse_score
from gradeapp.i18n import _
from gradeapp.views.contest.rules_page import FieldError, RulesPage, blamed_on
from gradeapp.views.subject.rows_editor import RowsEditor
from gradeapp.views.widgets.controls import STRETCH, Action, Choice, button, field, label, menu_button, row
from gradeapp.wording.contests import award_named, rounding_name, tier_label
from gradeapp.wording.people import cell_text


class TierFields:
    def __init__(self, tier: Tier | None) -> None:
        self.name = field(_("Award"))
        self.name.setMinimumWidth(90)
        kinds = [
            (_("Share of the field"), "share"),
            (_("Number of places"), "places"),
            (_("Score set by hand"), "line"),
        ]
        self.kind = Choice(_("Limit by"), kinds)
        self.limit = field(_("Limit"), width=84)
        self.rounding = Choice(_("Rounding"), [(rounding_name(rounding), rounding) for rounding in Rounding])
        self.minimum = field(_("Minimum score"), width=100)
        self.known_as = ""  # the name that the table of groups has for it
        if tier:
            self._show(tier)
        self.kind.chosen.connect(self._enable_rounding)
        self._enable_rounding(self.kind.value())

    def _show(self, tier: Tier) -> None:
        self.known_as = tier.name
        self.name.setText(tier_label(tier.name))
        self.rounding.set_value(tier.rounding)
        self.minimum.setText(cell_text(tier.minimum))
        if tier.share:
            self.kind.set_value("share")
            self.limit.setText(rate_text(tier.share))
        elif tier.places:
            self.kind.set_value("places")
            self.limit.setText(str(tier.places))
        else:
            self.kind.set_value("line")
            self.limit.setText(cell_text(tier.line))

    def _enable_rounding(self, kind: str) -> None:
        self.rounding.setEnabled(kind != "line")

    def widgets(self) -> list[QWidget]:
        return [self.name, self.kind, self.limit, self.rounding, self.minimum]

    def stored_name(self) -> str:
        typed = tidy(self.name.text())
        if typed == tier_label(self.known_as):
            return self.known_as
        return award_named(typed)

    def tier(self) -> Tier:
        name = self.stored_name()
        limit = self.limit.text()
        minimum = None
        if self.minimum.text().strip():
            with blamed_on(self.minimum, tier_label(name)):
                minimum = parse_score(self.minimum.text())
        if not limit.strip():
            raise FieldError(_("Give {award} a limit.").format(award=tier_label(name)), self.limit)
        limited = partial(Tier, name, rounding=self.rounding.value(), minimum=minimum)
        with blamed_on(self.limit, tier_label(name)):
            if self.kind.value() == "share":
                return limited(share=parse_rate(limit))
            if self.kind.value() == "places":
                return limited(places=parse_whole(limit, 1))
            return limited(line=parse_score(limit))


class TiersPage(RulesPage):
    def __init__(self, held_count: int) -> None:
        """`held_count` is how many awards the contest has. It may keep that many, even over the limit."""
        super().__init__()
        self._held_count = held_count
        titles = [_("Award"), _("Limit by"), _("Limit"), _("Rounding"), _("Minimum score")]
        self.rows: RowsEditor[TierFields] = RowsEditor(_("Awards"), titles, TierFields.widgets, self.tell_change)
        self.unofficial = QCheckBox(_("Unofficial entrants are awarded by the same cutoffs"))
        self.unofficial.toggled.connect(self.tell_change)
        advice = _(
            "Best award first. Limits are cumulative: each includes the awards above it. "
            "For 10 gold and 20 silver, the limits are 10 and 30 places. A share is 30, 1.5 or 1/12."
        )
        buttons = row(button(_("Add an award"), self._add_blank), menu_button(_("Presets"), self._presets), STRETCH)
        self.lay_out(label(advice, "muted", wrap=True), (self.rows, 1), self.unofficial, buttons)

    def _add(self, tier: Tier | None) -> TierFields:
        fields = TierFields(tier)
        for box in (fields.name, fields.limit, fields.minimum):
            box.textChanged.connect(self.tell_change)
        fields.kind.chosen.connect(self.tell_change)
        fields.rounding.chosen.connect(self.tell_change)
        self.rows.add(fields)
        return fields

    def _add_blank(self) -> None:
        self._add(None).name.setFocus()

    def _presets(self) -> list[Action | None]:
        names = {"ioi": _("IOI, 2022 and later"), "ioi-2021": _("IOI, until 2021")}
        return [(names[name], partial(self.show_awards, awards)) for name, awards in PRESETS.items()]

    def show_awards(self, awards: Awards) -> None:
        self.rows.clear()
        for tier in awards.tiers:
            self._add(tier)
        self.unofficial.setChecked(awards.unofficial_awarded)

    def awards(self) -> Awards:
        """Without the rules of the other pages."""
        awards = Awards((), unofficial_awarded=self.unofficial.isChecked())
        for fields in self.rows.records:
            name = fields.stored_name()
            if not name or name in awards.names:
                raise FieldError(_("Give each award a name of its own."), fields.name)
            tiers = (*awards.tiers, fields.tier())
            with blamed_on(fields.limit, tier_label(name)):
                if len(tiers) > self._held_count:
                    check_tier_count(len(tiers))
                awards = Awards(tiers, unofficial_awarded=awards.unofficial_awarded)
        return awards

    def take_renamings(self) -> dict[str, str]:
        """The new names by the old, since this was last asked."""
        renamings = {}
        for fields in self.rows.records:
            name = fields.stored_name()
            if fields.known_as and fields.known_as != name:
                renamings[fields.known_as] = name
            fields.known_as = name
        return renamings
