"""An award's heading, and tiles for its winners below it."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF

from gradeapp.broadcast.state import Card
from gradeapp.models.tables import RIGHT
from gradeapp.views.live.canvas import BODY, GAP, Canvas
from gradeapp.views.live.pictures.medal import paint_medal

_ROOM = QRectF(BODY.left(), 300, BODY.width(), 704)
_SPACING = 14


def paint_heading(canvas: Canvas, card: Card) -> None:
    centre = QPointF(BODY.left() + 46, 208)
    canvas.glow(centre, 1100, card.colour, 0.24)
    paint_medal(canvas, centre, 44, card.colour)
    room = QRectF(BODY.left() + 116, 166, BODY.width() - 116, 110)
    used = canvas.text(room, card.detail, size=40, colour=canvas.palette.muted, align=RIGHT)
    room.setRight(room.right() - used - GAP)
    canvas.text(room, card.heading, size=80, colour=canvas.ink(card.colour), bold=True)


def tiles(count: int, columns: int, *, tallest: float, room: QRectF = _ROOM) -> list[QRectF]:
    """In reading order. They keep to the middle of the room, and so does a short last row."""
    rows = ceil(count / columns)
    across = (room.width() + _SPACING) / columns
    down = min((room.height() + _SPACING) / rows, tallest + _SPACING)
    top = room.center().y() - (rows * down - _SPACING) / 2
    found = []
    for at in range(count):
        row, column = divmod(at, columns)
        unused = max(columns - (count - row * columns), 0)
        left = room.left() + (column + unused / 2) * across
        found.append(QRectF(left, top + row * down, across - _SPACING, down - _SPACING))
    return found
