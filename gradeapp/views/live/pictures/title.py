"""The ceremony's title, and the holding screen."""

from PySide6.QtCore import QPointF, QRectF

from gradeapp.views.live.canvas import BODY, CENTRE, HEIGHT, MARGIN, WIDTH, Canvas
from gradeapp.views.live.pictures.logo import paint_logo

_LOGO_ROOM = 320
_TITLE_ROOM = 220
_CAPTION_ROOM = 140


def paint_title(canvas: Canvas, title: str, caption: str, colour: str) -> None:
    if not title:
        title, caption = caption, ""
    canvas.glow(QPointF(WIDTH / 2, HEIGHT / 2), 1000, colour)
    height = _TITLE_ROOM + _LOGO_ROOM * bool(canvas.logo) + _CAPTION_ROOM * bool(caption)
    top = (HEIGHT - height) / 2
    if canvas.logo:
        paint_logo(canvas, QRectF(560, top, 800, _LOGO_ROOM - 40), centred=True)
        top += _LOGO_ROOM
    place = QRectF(2 * MARGIN, top, WIDTH - 4 * MARGIN, _TITLE_ROOM)
    canvas.text(place, title, size=116, align=CENTRE, bold=True)
    canvas.bar(QRectF(WIDTH / 2 - 80, place.bottom() + 8, 160, 8), canvas.ink(colour))
    below = QRectF(MARGIN, place.bottom() + 50, BODY.width(), 90)
    canvas.text(below, caption, size=62, colour=canvas.palette.muted, align=CENTRE)
