"""The cutoffs, those nearest to them, the latest score and the history. What is left out gives its room to the rest."""

from PySide6.QtCore import QRectF

from gradeapp.broadcast.state import LatestScore, OnAirState
from gradeapp.models.tables import RIGHT
from gradeapp.views.live.canvas import BODY, CENTRE, GAP, PADDING, Canvas, Line, joined
from gradeapp.views.live.chart import ChartLine, paint_history
from gradeapp.views.live.pictures.tier_cards import TierCards, paint_neighbours
from gradeapp.views.live.pictures.winners import figure_of
from gradeapp.views.widgets import theme

_LEFT_WIDTH = 1010
_FOOT_HEIGHT = 292
_MOST_LABELLED_LINES = 4


def _side_by_side(box: QRectF) -> tuple[QRectF, QRectF]:
    return box.adjusted(0, 0, _LEFT_WIDTH - box.width(), 0), box.adjusted(_LEFT_WIDTH + GAP, 0, 0, 0)


def _paint_tiers(canvas: Canvas, room: QRectF, state: OnAirState, before: OnAirState) -> None:
    first, *others = state.content.tiers
    if not others and (first.last_in or first.first_out):
        room, beside = _side_by_side(room)
        canvas.card(beside)
        above = len(first.last_in)
        below = len(first.first_out)
        box = beside.adjusted(PADDING, 0, -PADDING, 0)
        box.setHeight(min(box.height() - 44, 110 * (above + below)))
        box.moveCenter(beside.center())
        paint_neighbours(canvas, box, first, above=above, below=below)
    TierCards(canvas, room, state.content, before.content.tiers).paint()


def _is_same_score(one: LatestScore | None, other: LatestScore | None) -> bool:
    if one is None or other is None:
        return one is other
    return one.person.name == other.person.name and one.person.score == other.person.score


def _paint_score(canvas: Canvas, card: QRectF, latest: LatestScore) -> None:
    person = latest.person
    muted = canvas.palette.muted
    scale = min(card.height() / _FOOT_HEIGHT, 1.7)
    room = card.adjusted(PADDING * scale, 0, -PADDING * scale, 0)
    if person.score is not None or person.award:
        result = room.adjusted(room.width() - 300 * scale, 0, 0, 0)
        award = Line(person.award, 40 * scale, canvas.ink(person.colour or muted), bold=True)
        canvas.lines(result, [Line(figure_of(person), 108 * scale, bold=True), award], RIGHT)
        room.setRight(result.left() - GAP)
    lines = [
        Line(latest.kind, 28 * scale, muted),
        Line(person.name, 80 * scale, bold=True),
        Line(person.school, 36 * scale, muted),
        Line(joined(person.place, latest.verdict), 36 * scale),
    ]
    canvas.lines(room, lines)


def _paint_latest(canvas: Canvas, card: QRectF, state: OnAirState, before: OnAirState) -> None:
    caption = state.look.captions.waiting
    inside = card.adjusted(PADDING, 0, -PADDING, 0)

    def paint(latest: LatestScore | None) -> None:
        if latest is None:
            canvas.text(inside, caption, size=48, colour=canvas.palette.muted, align=CENTRE)
        else:
            _paint_score(canvas, card, latest)

    canvas.card(card)
    if state.content.final:
        canvas.text(inside, caption, size=72, colour=canvas.ink(state.look.colour), align=CENTRE, bold=True)
    elif _is_same_score(before.content.latest, state.content.latest):
        paint(state.content.latest)
    else:
        canvas.slide(paint, old=before.content.latest, new=state.content.latest, rise=36)


def _paint_chart(canvas: Canvas, card: QRectF, state: OnAirState) -> None:
    palette = canvas.palette
    tiers = state.content.tiers
    canvas.card(card)
    caption = QRectF(card.left() + 32, card.top() + 14, 600, 46)
    canvas.text(caption, state.look.captions.history, size=28, colour=palette.muted)
    has_room_for_labels = len(tiers) <= _MOST_LABELLED_LINES
    lines = [
        ChartLine(label=tier.label if has_room_for_labels else "", colour=canvas.ink(tier.colour)) for tier in tiers
    ]
    colours = theme.DARK._replace(muted=palette.muted, hover=palette.raised)
    paint_history(canvas.painter, card.adjusted(32, 62, -20, -6), state.content.history, lines, colours, em=23)


def paint_cutoff(canvas: Canvas, state: OnAirState, before: OnAirState) -> None:
    if not state.content.tiers:
        _paint_latest(canvas, BODY, state, before)
        return
    _paint_tiers(canvas, BODY.adjusted(0, 0, 0, -_FOOT_HEIGHT - GAP), state, before)
    foot = BODY.adjusted(0, BODY.height() - _FOOT_HEIGHT, 0, 0)
    if state.content.history:
        foot, chart = _side_by_side(foot)
        _paint_chart(canvas, chart, state)
    _paint_latest(canvas, foot, state, before)
