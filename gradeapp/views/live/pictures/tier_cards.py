"""A card for each tier's cutoff. They are all laid out alike, with figures of one size."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil

from PySide6.QtCore import QRectF

from gradeapp.broadcast.state import AiredPerson, Content, TierState
from gradeapp.models.tables import LEFT, RIGHT
from gradeapp.views.live.canvas import CENTRE, PADDING, Canvas, common_size, joined
from gradeapp.views.live.pictures.grid import tiles
from gradeapp.views.live.pictures.winners import figure_of
from gradeapp.wording.contests import score_text

_MOST_IN_A_ROW = 4
# The heights of a card's parts, before they are scaled to fill it.
_LABEL = 76
_FIGURE = 180
_COUNTS = 52
_OUTLOOK = 44
_NEIGHBOUR = 62


def _paint_person(canvas: Canvas, row: QRectF, person: AiredPerson, colour: str) -> None:
    size = min(row.height() * 0.58, 48)
    used = canvas.text(row, figure_of(person), size=size, colour=colour, align=RIGHT, bold=True)
    canvas.text(row.adjusted(0, 0, -used - 24, 0), person.name, size=size, colour=colour)


def paint_neighbours(canvas: Canvas, box: QRectF, tier: TierState, *, above: int, below: int) -> None:
    """So many of those either side of the line, with the line between them."""
    height = box.height() / (above + below)
    level = box.top() + above * height
    canvas.bar(QRectF(box.left(), level - 2, box.width(), 4), tier.colour)
    row = QRectF(box.left(), level, box.width(), height)
    for at, person in enumerate(tier.last_in[::-1][:above]):
        _paint_person(canvas, row.translated(0, -(at + 1) * height), person, canvas.palette.text)
    for at, person in enumerate(tier.first_out[:below]):
        _paint_person(canvas, row.translated(0, at * height), person, canvas.palette.muted)


class TierCards:
    def __init__(self, canvas: Canvas, room: QRectF, content: Content, before: Sequence[TierState]) -> None:
        self._canvas = canvas
        self._tiers = tiers = content.tiers
        self._earlier = {tier.name: tier.cutoff for tier in before}
        rows = ceil(len(tiers) / _MOST_IN_A_ROW)
        self._cards = tiles(len(tiers), ceil(len(tiers) / rows), tallest=room.height(), room=room)
        self._width = self._cards[0].width() - 2 * PADDING
        self._is_final = content.final
        self._align = CENTRE if content.final or self._width > 1200 else LEFT
        self._has_counts = any(tier.counts for tier in tiers)
        self._has_outlook = rows == 1 and any(map(self._outlook, tiers))
        names_neighbours = rows == 1 and len(tiers) > 1  # a single tier has a card of them beside it
        self._above = int(names_neighbours and any(tier.last_in for tier in tiers))
        self._below = int(names_neighbours and any(tier.first_out for tier in tiers))
        height = _LABEL + _FIGURE + _COUNTS * self._has_counts + _OUTLOOK * self._has_outlook
        height += _NEIGHBOUR * (self._above + self._below)
        self._scale = min((self._cards[0].height() - PADDING) / height, 1.8)
        self._height = height * self._scale

    def _outlook(self, tier: TierState) -> str:
        if len(self._tiers) == 1:
            return joined(tier.final_range, tier.certainty)
        return tier.final_range or tier.certainty

    def paint(self) -> None:
        for card, tier in zip(self._cards, self._tiers, strict=True):
            self._card(card, tier)

    def _card(self, card: QRectF, tier: TierState) -> None:
        canvas = self._canvas
        canvas.card(card)
        canvas.bar(QRectF(card.left() + PADDING, card.top() - 3, self._width, 8), tier.colour)
        part = QRectF(card.left() + PADDING, card.center().y() - self._height / 2, self._width, 0)

        def next_part(height: float) -> QRectF:
            part.setRect(part.left(), part.bottom(), part.width(), height * self._scale)
            return QRectF(part)

        self._label(next_part(_LABEL), tier)
        self._cutoff(next_part(_FIGURE), tier)
        if self._has_counts:
            size = common_size((each.counts for each in self._tiers), self._width, max(34 * self._scale, 26))
            canvas.text(next_part(_COUNTS), tier.counts, size=size, align=self._align)
        if self._has_outlook:
            muted = canvas.palette.muted
            canvas.text(
                next_part(_OUTLOOK), self._outlook(tier), size=28 * self._scale, colour=muted, align=self._align
            )
        if self._above or self._below:
            box = next_part(_NEIGHBOUR * (self._above + self._below))
            paint_neighbours(canvas, box, tier, above=self._above, below=self._below)

    def _label(self, box: QRectF, tier: TierState) -> None:
        """One very long name does not make all the others small."""
        largest = min(54 * self._scale, 72)
        size = max(common_size((each.label for each in self._tiers), box.width(), largest, bold=True), largest * 0.7)
        self._canvas.text(
            box, tier.label, size=size, colour=self._canvas.ink(tier.colour), align=self._align, bold=True
        )

    def _cutoff(self, box: QRectF, tier: TierState) -> None:
        figure = QRectF(box)
        if not self._is_final:
            moved = box.adjusted(box.width() * 0.76, 0, 0, 0)
            moves = (each.moved for each in self._tiers)
            moved_size = common_size(moves, moved.width(), 44 * self._scale, bold=True)
            self._canvas.text(moved, tier.moved, size=moved_size, align=RIGHT, bold=True)
            figure.setRight(moved.left() - 8)
            if self._align == CENTRE:
                figure.setLeft(box.left() + moved.width() + 8)
        figures = (score_text(each.cutoff) for each in self._tiers)
        size = common_size(figures, figure.width(), box.height() * 0.95, bold=True)

        def paint(cutoff: Decimal | None) -> None:
            self._canvas.text(figure, score_text(cutoff), size=size, align=self._align, bold=True)

        rise = -50 if tier.moved.startswith("▼") else 50
        self._canvas.slide(paint, old=self._earlier.get(tier.name, tier.cutoff), new=tier.cutoff, rise=rise)
