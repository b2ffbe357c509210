"""Each tier's cutoff in large figures."""

from math import ceil

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.counts import award_counts, tier_counts
from gradeapp.i18n import _
from gradeapp.models.tables import as_tool_tip
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, column, label, row, set_shown
from gradeapp.wording import contests as words

_ACROSS = 3
_MOST_ROWS = 2  # a small screen has no room for more
_LONE_FIGURE = 7  # sizes of the cutoff, in multiples of the font
_ROW_FIGURE = 3.2
_GRID_FIGURE = 2


def _figure_size(card_count: int) -> float:
    if card_count == 1:
        return _LONE_FIGURE
    if card_count <= _ACROSS:
        return _ROW_FIGURE
    return _GRID_FIGURE


def _card_title(tier_name: str, final: bool) -> str:
    if tier_name != "award":
        return words.tier_label(tier_name)
    if final:
        return _("Final cutoff")
    return _("Provisional cutoff")


def _other_awards(contest: Contest) -> str:
    """Those without a line. Counting them looks at everyone, so it is done only where there can be any."""
    texts = []
    if not contest.awards.tiers:
        texts.append(_("There are no award lines here."))
    if contest.awards.mention or _names_an_award_by_hand(contest):
        for count in award_counts(contest, contest.shown.group):
            if count.planned is None:
                texts.append(f"{words.tier_label(count.name)}: {count.awarded:,}")
    return "   ".join(texts)


def _names_an_award_by_hand(contest: Contest) -> bool:
    usual = [None, "", *contest.awards.names]
    return any(contest.entrants[key].decision.award not in usual for key in contest.decided)


class CutoffCard(QFrame):
    def __init__(self, size: float) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._is_small = size == _GRID_FIGURE
        alone = size == _LONE_FIGURE
        self.name = ElidedLabel(kind="muted")
        self.cutoff = ElidedLabel(size)
        self.moved = ElidedLabel(1.6 if alone else 1.05)
        self.counts = ElidedLabel()
        self.range = ElidedLabel(kind="muted")
        self.certainty = ElidedLabel(kind="muted")
        self.cutoff.setFixedHeight(round(self.cutoff.fontMetrics().capHeight() * 1.55))
        if alone:
            top = row(self.name, STRETCH)
            figure = row(self.cutoff, self.moved, STRETCH, spacing=18)
        else:
            top = row((self.name, 1), self.moved)
            figure = row(self.cutoff)
        self.setLayout(column(top, figure, self.counts, self.range, self.certainty, spacing=1, margin=12))

    def show_forecast(self, shown: bool) -> None:
        """A small card has room for it only in the figure's tool tip."""
        forecasts = (self.range, self.certainty)
        for forecast in forecasts:
            forecast.setVisible(shown and not self._is_small)
        if self._is_small:
            parts = (self.cutoff, *forecasts) if shown else (self.cutoff,)
            self.cutoff.setToolTip(as_tool_tip("\n".join(part.text() for part in parts)))


class CutoffCards(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[CutoffCard] = []
        self._grid = QGridLayout()
        self.others = label(wrap=True)
        self.setLayout(column(self._grid, self.others))

    def _make_cards(self, count: int) -> None:
        for card in self.cards:
            self._grid.removeWidget(card)
            card.hide()
            card.deleteLater()
        self.cards = [CutoffCard(_figure_size(count)) for _tier in range(count)]
        across = max(min(count, _ACROSS), ceil(count / _MOST_ROWS))
        for at, card in enumerate(self.cards):
            self._grid.addWidget(card, at // across, at % across)
        for at in range(self._grid.columnCount()):
            self._grid.setColumnStretch(at, int(at < across))

    def show_contest(self, contest: Contest) -> None:
        if len(self.cards) != len(contest.lines):
            self._make_cards(len(contest.lines))
        self.others.setText(_other_awards(contest))
        set_shown(self.others, bool(self.others.text()))
        final = contest.show.final
        outlooks = contest.outlooks() if contest.announced else []
        for at, line in enumerate(tier_counts(contest)):
            card = self.cards[at]
            card.name.setText(_card_title(line.name, final))
            card.cutoff.setText(words.score_text(line.cutoff))
            card.moved.setText(words.movement(contest, at))
            card.counts.setText(words.counts_text(line.planned, line.awarded))
            if outlooks:
                card.range.setText(words.range_text(outlooks[at]))
                card.certainty.setText(words.certainty_text(contest, outlooks[at]))
            card.show_forecast(bool(outlooks) and not final)
