"""Paints the audience's screen from the on-air state alone, on a 1920×1080 canvas that is scaled to fit."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from gradeapp.broadcast.state import OnAirState, Picture
from gradeapp.views.live.canvas import HEIGHT, WIDTH, Canvas
from gradeapp.views.live.palette import DARK, LIGHT
from gradeapp.views.live.pictures.award import paint_award
from gradeapp.views.live.pictures.champion import paint_champion
from gradeapp.views.live.pictures.cutoff import paint_cutoff
from gradeapp.views.live.pictures.header import paint_header, paint_rehearsal_mark
from gradeapp.views.live.pictures.standings import paint_standings
from gradeapp.views.live.pictures.title import paint_title
from gradeapp.views.live.pictures.together import paint_together
from gradeapp.views.live.pictures.winners import paint_winners
from gradeapp.views.live.stage_clock import is_same_picture

_CARD_PAINTERS = {
    Picture.AWARD: paint_award,
    Picture.WINNERS: paint_winners,
    Picture.TOGETHER: paint_together,
    Picture.CHAMPION: paint_champion,
}


def _paint_picture(canvas: Canvas, state: OnAirState, before: OnAirState) -> None:
    content = state.content
    if state.holding:
        paint_title(canvas, state.look.title, state.look.captions.holding, state.look.colour)
    elif content.standings is not None:
        paint_standings(canvas, content.standings, state.look.captions)
    elif content.card is None:
        paint_cutoff(canvas, state, before)
    elif content.picture == Picture.TITLE:
        paint_title(canvas, state.heading, content.card.heading, state.look.colour)
    else:
        _CARD_PAINTERS[content.picture](canvas, content.card)


def paint_stage(
    painter: QPainter, area: QRect, state: OnAirState, before: OnAirState, phase: float, logo: str, seconds: float = 0
) -> float | None:
    """`phase` runs from 0 to 1 as the picture changes from `before`, and `seconds` count from when it appeared.

    Returns the seconds until it must be painted again, or None if it stands still.
    """
    palette = LIGHT if state.look.is_light else DARK
    painter.save()
    painter.fillRect(area, QColor(palette.background))
    scale = min(area.width() / WIDTH, area.height() / HEIGHT)
    painter.translate(QRectF(area).center())
    painter.scale(scale, scale)
    painter.translate(-WIDTH / 2, -HEIGHT / 2)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    canvas = Canvas(painter, palette, logo=logo, phase=phase, seconds=seconds)
    if is_same_picture(state, before):
        _paint_picture(canvas, state, before)
    else:
        with canvas.faded(phase, shift=30 * (1 - phase)):
            _paint_picture(canvas, state, state)
    if not state.holding and state.content.picture != Picture.TITLE:
        paint_header(canvas, state)
    if state.rehearsal:
        paint_rehearsal_mark(canvas, state.status)
    painter.restore()
    return canvas.still_for
