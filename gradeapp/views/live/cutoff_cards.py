"""Each tier's cutoff in large figures."""

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from gradeapp.engine.contest.contest import Contest
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, column, row
from gradeapp.wording import contests as words

_ACROSS = 3


class CutoffCard(QFrame):
    def __init__(self, size: float) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.name, self.cutoff, self.moved = (
            ElidedLabel(kind="muted"),
            ElidedLabel(size),
            ElidedLabel(1.6 if size > 4 else 1.05),
        )
        self.counts, self.range, self.certainty = ElidedLabel(), ElidedLabel(kind="muted"), ElidedLabel(kind="muted")
        self.cutoff.setFixedHeight(round(self.cutoff.fontMetrics().capHeight() * 1.55))
        if size > 4:
            top, figure = row(self.name, STRETCH), row(self.cutoff, self.moved, STRETCH, spacing=18)
        else:
            top, figure = row((self.name, 1), self.moved), row(self.cutoff)
        self.setLayout(column(top, figure, self.counts, self.range, self.certainty, spacing=1, margin=12))


class CutoffCards(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[CutoffCard] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def show_contest(self, contest: Contest) -> None:
        count = len(contest.lines)
        if len(self.cards) != count:
            for card in self.cards:
                self._grid.removeWidget(card)
                card.hide()
                card.deleteLater()
            self.cards = [CutoffCard(7 if count == 1 else 3.2 if count <= _ACROSS else 2) for _line in contest.lines]
            for at, card in enumerate(self.cards):
                self._grid.addWidget(card, *divmod(at, _ACROSS))
            for at in range(_ACROSS):
                self._grid.setColumnStretch(at, int(at < count))
        outlooks, final = contest.outlooks() if contest.announced else [], contest.show.final
        for at, (card, line) in enumerate(zip(self.cards, contest.lines, strict=True)):
            alone = _("Final cutoff") if final else _("Provisional cutoff")
            card.name.setText(alone if line.name == "award" else words.tier_label(line.name))
            card.cutoff.setText(words.score_text(line.cutoff))
            card.moved.setText(words.movement(contest, at))
            card.counts.setText(words.counts_text(line.planned, line.awarded))
            card.range.setText(words.range_text(outlooks[at]) if outlooks else "")
            card.certainty.setText(words.certainty_text(outlooks[at]) if outlooks else "")
            card.range.setVisible(bool(outlooks) and not final)
            card.certainty.setVisible(bool(outlooks) and not final)
