"""The card of one winner, or a page of those who are called together."""

from PySide6.QtCore import QPointF, QRectF

from gradeapp.broadcast.state import AiredPerson, Card
from gradeapp.i18n import _
from gradeapp.models.tables import RIGHT
from gradeapp.views.live.canvas import BODY, Canvas, Line, joined
from gradeapp.views.live.pictures.grid import paint_heading, tiles
from gradeapp.views.live.pictures.medal import paint_medal
from gradeapp.wording.contests import score_text


def figure_of(person: AiredPerson) -> str:
    """Their score, unless it is not shown."""
    return "" if person.score is None else score_text(person.score)


def result_of(person: AiredPerson) -> str:
    if person.score is None:
        return person.place
    return joined(person.place, f"{_('Score')} {figure_of(person)}")


def _paint_one(canvas: Canvas, card: Card, person: AiredPerson) -> None:
    panel = QRectF(BODY.left(), 230, BODY.width(), 700)
    centre = QPointF(panel.left() + 290, panel.center().y() - 60)
    canvas.card(panel, radius=36)
    canvas.glow(centre, 800, card.colour, 0.36)
    canvas.outline(panel, card.colour, width=4, radius=36)
    paint_medal(canvas, centre, 190, card.colour, person.rank)
    lines = [
        Line(card.heading, 72, canvas.ink(card.colour), bold=True),
        Line(person.name, 150, bold=True),
        Line(person.school, 66, canvas.palette.muted),
        Line(result_of(person), 66),
    ]
    canvas.lines(panel.adjusted(570, 0, -60, 0), lines)


def _paint_tile(canvas: Canvas, tile: QRectF, person: AiredPerson, colour: str, size: float) -> None:
    canvas.card(tile)
    canvas.bar(QRectF(tile.left() + 16, tile.top() + 20, 8, tile.height() - 40), colour)
    room = tile.adjusted(44, 0, -24, 0)
    if person.place or person.score is not None:
        result = QRectF(room)
        result.setLeft(room.right() - size * 2.7)
        figures = [Line(figure_of(person), size * 0.8, canvas.ink(colour), bold=True), Line(person.place, size * 0.52)]
        canvas.lines(result, figures, RIGHT)
        room.setRight(result.left() - 12)
    canvas.lines(room, [Line(person.name, size, bold=True), Line(person.school, size * 0.64, canvas.palette.muted)])


def paint_winners(canvas: Canvas, card: Card) -> None:
    count = len(card.people)
    if count == 1:
        _paint_one(canvas, card, card.people[0])
        return
    paint_heading(canvas, card)
    places = tiles(count, 1 if count <= 3 else 2, tallest=220)
    size = min(places[0].height() * 0.42, places[0].width() / 14)
    for tile, person in zip(places, card.people, strict=True):
        _paint_tile(canvas, tile, person, card.colour, size)
