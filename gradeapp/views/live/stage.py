"""Paints the audience's screen from the on-air state alone, on a 1920×1080 canvas that is scaled to fit."""

from collections.abc import Sequence
from decimal import Decimal

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gradeapp.broadcast.state import AiredPerson, LatestScore, OnAirState, TierState
from gradeapp.models.tables import RIGHT
from gradeapp.views.live.canvas import BACKGROUND, CARD, MUTED, RAISED, TEXT, Canvas
from gradeapp.views.live.chart import ChartLine, paint_history
from gradeapp.views.widgets.theme import DARK, mixed
from gradeapp.wording.contests import score_text

WIDTH = 1920
HEIGHT = 1080
_MARGIN = 64
_GAP = 28
_PADDING = 36
_INNER_WIDTH = WIDTH - 2 * _MARGIN
_LEFT_WIDTH = 1010
_RIGHT_START = _MARGIN + _LEFT_WIDTH + _GAP
_RIGHT_WIDTH = _INNER_WIDTH - _LEFT_WIDTH - _GAP
_TIERS_TOP = 184
_TIERS_HEIGHT = 520
_FOOT_TOP = 732
_FOOT_HEIGHT = 292

_REHEARSAL_COLOUR = "#f5b83d"
_CHART_THEME = DARK._replace(muted=MUTED, hover=RAISED)
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _accent(state: OnAirState) -> str:
    """The show's colour, lightened where it would be lost on the dark background."""
    colour = QColor(state.look.colour)
    if colour.lightness() < 160:
        colour = mixed(colour, QColor(TEXT), 0.3)
    return colour.name()


def _paint_holding(canvas: Canvas, state: OnAirState, logo: str) -> None:
    top = 420
    if logo:
        canvas.logo(QRectF(560, 230, 800, 320), logo, centred=True)
        top = 600
    canvas.text(QRectF(_MARGIN, top, _INNER_WIDTH, 140), state.look.title, size=104, align=_CENTRE, bold=True)
    canvas.bar(QRectF(900, top + 164, 120, 8), _accent(state))
    caption = QRectF(_MARGIN, top + 196, _INNER_WIDTH, 80)
    canvas.text(caption, state.look.captions.holding, size=54, colour=MUTED, align=_CENTRE)


def _is_same_score(one: LatestScore | None, other: LatestScore | None) -> bool:
    if one is None or other is None:
        return one is other
    return one.person.name == other.person.name and one.person.score == other.person.score


class _CutoffScene:
    """The cutoffs, those nearest to them, the latest score and the history."""

    def __init__(self, canvas: Canvas, state: OnAirState, before: OnAirState, logo: str) -> None:
        self._canvas = canvas
        self._state = state
        self._before = before
        self._logo = logo
        self._accent = _accent(state)

    def paint(self) -> None:
        self._header()
        self._progress_bar()
        if len(self._state.content.tiers) == 1:
            self._only_tier(self._state.content.tiers[0])
        elif self._state.content.tiers:
            self._tiers_side_by_side()
        self._latest_card(QRectF(_MARGIN, _FOOT_TOP, _LEFT_WIDTH, _FOOT_HEIGHT))
        self._history_card(QRectF(_RIGHT_START, _FOOT_TOP, _RIGHT_WIDTH, _FOOT_HEIGHT))

    def _header(self) -> None:
        canvas = self._canvas
        state = self._state
        left: float = _MARGIN
        if self._logo:
            left += canvas.logo(QRectF(_MARGIN, 44, 260, 100), self._logo) + _GAP
        canvas.text(QRectF(left, 44, 1240 - left, 100), state.heading, size=64, bold=True)
        pill = QRectF(WIDTH - _MARGIN - 230, 64, 230, 60)
        if state.rehearsal:
            canvas.pill(pill, state.status, size=32, fill=_REHEARSAL_COLOUR, ink=BACKGROUND)
        elif state.content.final:
            canvas.pill(pill, state.status, size=32, fill=self._accent, ink=BACKGROUND)
        else:
            canvas.pill(pill, state.status, size=32, fill=RAISED, ink=TEXT)
        progress = QRectF(1260, 64, pill.left() - 1260 - 24, 60)
        canvas.text(progress, state.content.progress, size=36, colour=MUTED, align=RIGHT)

    def _progress_bar(self) -> None:
        if not self._state.content.field_size:
            return
        gained = self._state.content.announced - self._before.content.announced
        announced = self._before.content.announced + gained * self._canvas.phase
        share = min(announced / self._state.content.field_size, 1)
        self._canvas.bar(QRectF(_MARGIN, 156, _INNER_WIDTH, 8), CARD)
        self._canvas.bar(QRectF(_MARGIN, 156, _INNER_WIDTH * share, 8), self._accent)

    def _only_tier(self, tier: TierState) -> None:
        card = QRectF(_MARGIN, _TIERS_TOP, _LEFT_WIDTH, _TIERS_HEIGHT)
        outlook = " · ".join(filter(None, (tier.final_range, tier.certainty)))
        self._tier_card(card, tier, outlook, cutoff_size=290, counts_size=44, outlook_size=34)
        beside = QRectF(_RIGHT_START, _TIERS_TOP, _RIGHT_WIDTH, _TIERS_HEIGHT)
        self._canvas.card(beside)
        self._neighbours(beside.adjusted(_PADDING, 22, -_PADDING, -22), tier, rows=3, size=44)

    def _tiers_side_by_side(self) -> None:
        tiers = self._state.content.tiers
        width = (_INNER_WIDTH - _GAP * (len(tiers) - 1)) / len(tiers)
        for at, tier in enumerate(tiers):
            card = QRectF(_MARGIN + at * (width + _GAP), _TIERS_TOP, width, _TIERS_HEIGHT)
            outlook = tier.final_range or tier.certainty
            self._tier_card(card, tier, outlook, cutoff_size=170, counts_size=36, outlook_size=30)
            self._neighbours(card.adjusted(_PADDING, 380, -_PADDING, -16), tier, rows=1, size=34)

    def _tier_card(
        self, card: QRectF, tier: TierState, outlook: str, *, cutoff_size: int, counts_size: int, outlook_size: int
    ) -> None:
        canvas = self._canvas
        left = card.left() + _PADDING
        width = card.width() - 2 * _PADDING
        canvas.card(card)
        label = QRectF(left, card.top() + 20, width * 0.6, 70)
        canvas.text(label, tier.label, size=54, colour=tier.colour, bold=True)
        canvas.text(QRectF(label.right(), label.top(), width * 0.4, 70), tier.moved, size=50, align=RIGHT, bold=True)
        figure = QRectF(left, card.top() + 88, width, cutoff_size + 4)
        self._cutoff(figure, tier, cutoff_size)
        canvas.text(QRectF(left, figure.bottom(), width, 56), tier.counts, size=counts_size)
        canvas.text(QRectF(left, figure.bottom() + 54, width, 48), outlook, size=outlook_size, colour=MUTED)

    def _cutoff(self, box: QRectF, tier: TierState, size: int) -> None:
        def paint(cutoff: Decimal | None) -> None:
            self._canvas.text(box, score_text(cutoff), size=size, bold=True)

        earlier = next((other for other in self._before.content.tiers if other.name == tier.name), tier)
        rise = -50 if tier.moved.startswith("▼") else 50
        self._canvas.slide(paint, old=earlier.cutoff, new=tier.cutoff, rise=rise)

    def _neighbours(self, box: QRectF, tier: TierState, *, rows: int, size: int) -> None:
        """Those either side of the line, with the line between them."""
        clearance = 6
        middle = box.center().y()
        row_height = (box.height() / 2 - clearance) / rows
        self._canvas.bar(QRectF(box.left(), middle - 2, box.width(), 4), tier.colour)
        inside = tier.last_in[-rows:]
        top = middle - clearance - len(inside) * row_height
        self._people(QRectF(box.left(), top, box.width(), row_height), inside, size=size, colour=TEXT)
        first_below = QRectF(box.left(), middle + clearance, box.width(), row_height)
        self._people(first_below, tier.first_out[:rows], size=size, colour=MUTED)

    def _people(self, first_row: QRectF, people: Sequence[AiredPerson], *, size: int, colour: str) -> None:
        for at, person in enumerate(people):
            row = first_row.translated(0, at * first_row.height())
            right_half = row.adjusted(row.width() / 2, 0, 0, 0)
            score = score_text(person.score)
            used = self._canvas.text(right_half, score, size=size, colour=colour, align=RIGHT, bold=True)
            self._canvas.text(row.adjusted(0, 0, -used - 24, 0), person.name, size=size, colour=colour)

    def _latest_card(self, card: QRectF) -> None:
        def paint(latest: LatestScore | None) -> None:
            if latest is None:
                self._canvas.text(card, self._state.look.captions.waiting, size=48, colour=MUTED, align=_CENTRE)
            else:
                self._latest(card, latest)

        self._canvas.card(card)
        if _is_same_score(self._before.content.latest, self._state.content.latest):
            paint(self._state.content.latest)
        else:
            self._canvas.slide(paint, old=self._before.content.latest, new=self._state.content.latest, rise=36)

    def _latest(self, card: QRectF, latest: LatestScore) -> None:
        canvas = self._canvas
        person = latest.person
        left = card.left() + _PADDING
        width = card.width() - 2 * _PADDING
        canvas.text(QRectF(left, card.top() + 14, width, 46), latest.kind, size=30, colour=MUTED)
        score = QRectF(left + width * 0.62, card.top() + 62, width * 0.38, 130)
        used = canvas.text(score, score_text(person.score), size=112, align=RIGHT, bold=True)
        canvas.text(QRectF(left, score.top(), width - used - 32, 130), person.name, size=84, bold=True)
        foot = QRectF(left, card.top() + 202, width, 64)
        if person.award:
            pill = QRectF(foot.right() - 260, foot.top(), 260, 64)
            canvas.pill(pill, person.award, size=38, fill=person.colour, ink=BACKGROUND)
            foot.setRight(pill.left() - 24)
        details = " · ".join(filter(None, (person.school, person.place, latest.verdict)))
        canvas.text(foot, details, size=40, colour=MUTED)

    def _history_card(self, card: QRectF) -> None:
        state = self._state
        self._canvas.card(card)
        caption = QRectF(card.left() + 32, card.top() + 14, 600, 46)
        self._canvas.text(caption, state.look.captions.history, size=30, colour=MUTED)
        lines = [ChartLine(label=tier.label, colour=tier.colour) for tier in state.content.tiers]
        paint_history(
            self._canvas.painter, card.adjusted(32, 62, -20, -6), state.content.history, lines, _CHART_THEME, em=23
        )


def paint_stage(
    painter: QPainter, area: QRect, state: OnAirState, before: OnAirState, phase: float, logo: str, seconds: float = 0
) -> float | None:
    """`phase` runs from 0 to 1 as the picture changes from `before`."""
    painter.fillRect(area, QColor(BACKGROUND))
    scale = min(area.width() / WIDTH, area.height() / HEIGHT)
    painter.translate((area.width() - WIDTH * scale) / 2, (area.height() - HEIGHT * scale) / 2)
    painter.scale(scale, scale)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    canvas = Canvas(painter, phase)

    def paint_scene(holding: bool) -> None:
        if holding:
            _paint_holding(canvas, state, logo)
        else:
            _CutoffScene(canvas, state, before, logo).paint()

    canvas.slide(paint_scene, old=before.holding, new=state.holding)
    return None
