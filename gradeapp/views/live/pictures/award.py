"""An award's name and cutoff, before its winners are called."""

from PySide6.QtCore import QPointF, QRectF

from gradeapp.broadcast.state import Card
from gradeapp.views.live.canvas import BODY, CENTRE, MARGIN, WIDTH, Canvas, Line
from gradeapp.views.live.pictures.medal import paint_medal


def paint_award(canvas: Canvas, card: Card) -> None:
    centre = QPointF(WIDTH / 2, 370)
    canvas.glow(centre, 900, card.colour, 0.36)
    paint_medal(canvas, centre, 160, card.colour)
    lines = [Line(card.heading, 160, canvas.ink(card.colour), bold=True), Line(card.detail, 60)]
    canvas.lines(QRectF(MARGIN, 650, BODY.width(), 320), lines, CENTRE)
