"""How many have each award, above the results."""

from PySide6.QtWidgets import QGridLayout, QWidget

from gradeapp.engine.contest.counts import AwardCount, added_up
from gradeapp.engine.contest.results import GroupResults
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import ElidedLabel, column, holder
from gradeapp.wording.contests import score_text, tier_label

_ACROSS = 6
_FEWEST_ACROSS = 4  # so that a lone card is not as wide as the window


def _details(count: AwardCount) -> str:
    details = []
    if count.cutoff is not None:
        details.append(_("Cutoff {score}").format(score=score_text(count.cutoff)))
    if count.planned is not None and count.planned != count.awarded:
        details.append(_("{count:,} planned").format(count=count.planned))
    if count.guests:
        details.append(_("plus {count:,} unofficial").format(count=count.guests))
    return " · ".join(details)


class AwardCounts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[tuple[str, str]] = []
        self._cards: list[QWidget] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def show_groups(self, groups: list[GroupResults]) -> None:
        counts = added_up([group.counts for group in groups])
        texts = [(f"{tier_label(count.name)}: {count.awarded:,}", _details(count)) for count in counts]
        if texts == self.texts:
            return
        self.texts = texts
        for card in self._cards:
            self._grid.removeWidget(card)
            card.hide()
            card.deleteLater()
        self._cards = [self._card(title, details) for title, details in texts]
        for at, card in enumerate(self._cards):
            self._grid.addWidget(card, at // _ACROSS, at % _ACROSS)
        for at in range(_ACROSS):
            self._grid.setColumnStretch(at, int(at < max(len(texts), _FEWEST_ACROSS)))

    def _card(self, title: str, details: str) -> QWidget:
        heading = ElidedLabel(1.25)
        heading.setText(title)
        beneath = ElidedLabel(kind="muted")
        beneath.setText(details)
        return holder(column(heading, beneath, spacing=1, margin=10), "card")
