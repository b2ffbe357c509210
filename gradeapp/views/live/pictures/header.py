"""The top of the screen: logo, title, progress, time left and status."""

from math import ceil
from time import time

from PySide6.QtCore import QRectF

from gradeapp.broadcast.state import OnAirState
from gradeapp.models.tables import RIGHT
from gradeapp.views.live.canvas import BODY, GAP, HEIGHT, MARGIN, WIDTH, Canvas, Line, text_width
from gradeapp.views.live.pictures.logo import paint_logo

_STATUS = QRectF(WIDTH - MARGIN - 230, 64, 230, 60)
_REHEARSAL_COLOUR = "#f5b83d"


def paint_rehearsal_mark(canvas: Canvas, status: str) -> None:
    canvas.outline(QRectF(6, 6, WIDTH - 12, HEIGHT - 12), _REHEARSAL_COLOUR, width=12, radius=0)
    canvas.pill(_STATUS, status, size=32, fill=_REHEARSAL_COLOUR)


def _paint_clock(canvas: Canvas, room: QRectF, end: int, caption: str) -> float:
    """Returns the width that it takes, which stays the same from second to second."""
    left = max(end - time(), 0)
    if left:
        canvas.repaint_in(left % 1)
    minutes, seconds = divmod(ceil(left), 60)
    hours, minutes = divmod(minutes, 60)
    lines = [Line(caption, 24, canvas.palette.muted), Line(f"{hours}:{minutes:02}:{seconds:02}", 52, bold=True)]
    canvas.lines(room, lines, RIGHT)
    return max(text_width(f"{hours}:00:00", 52, bold=True), text_width(caption, 24))


def _paint_progress(canvas: Canvas, state: OnAirState) -> None:
    content = state.content
    if content.field_size and not content.final:
        share = min(content.announced / content.field_size, 1)
        canvas.bar(QRectF(MARGIN, 156, BODY.width(), 8), canvas.palette.raised)
        canvas.bar(QRectF(MARGIN, 156, BODY.width() * share, 8), canvas.ink(state.look.colour))


def paint_header(canvas: Canvas, state: OnAirState) -> None:
    content = state.content
    room = QRectF(MARGIN, 44, BODY.width(), 100)
    is_card = content.card is not None
    if not is_card and not state.rehearsal:
        fill = state.look.colour if content.final else canvas.palette.raised
        canvas.pill(_STATUS, state.status, size=32, fill=fill)
    if not is_card or state.rehearsal:
        room.setRight(_STATUS.left() - GAP)
    if content.clock_end is not None:
        used = _paint_clock(canvas, room, content.clock_end, state.look.captions.time_left)
        room.setRight(room.right() - used - 2 * GAP)
    used = canvas.text(room, content.progress, size=32, colour=canvas.palette.muted, align=RIGHT)
    room.setRight(room.right() - used - GAP)
    if canvas.logo:
        used = paint_logo(canvas, QRectF(MARGIN, 44, 260, 100))
        room.setLeft(room.left() + used + GAP)
    canvas.text(room, state.heading, size=44 if is_card else 56, bold=True)
    _paint_progress(canvas, state)
