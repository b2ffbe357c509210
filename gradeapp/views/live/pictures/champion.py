"""The champion, or the joint champions, under rays and confetti that come to rest after a while."""

from math import cos, pi, sin
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from gradeapp.broadcast.state import Card
from gradeapp.views.live.canvas import BODY, CENTRE, HEIGHT, WIDTH, Canvas, Line, joined
from gradeapp.views.live.palette import WHITE, blend, translucent
from gradeapp.views.live.pictures.grid import tiles
from gradeapp.views.live.pictures.medal import paint_medal
from gradeapp.views.live.pictures.winners import result_of

CELEBRATION_SECONDS = 20
_FRAME_SECONDS = 1 / 40
_RAYS = 18
_RAY_LENGTH = 1150
_PIECES = 170
_LONGEST_FALL = 8  # seconds
_CONFETTI_COLOURS = ("#ffd75e", "#ff6f91", "#4fc3f7", "#5fd6a4")


def _paint_rays(canvas: Canvas, centre: QPointF, colour: str) -> None:
    remaining = max(1 - canvas.seconds / CELEBRATION_SECONDS, 0)
    turned = 1.6 * (1 - remaining**2)
    light = QRadialGradient(centre, _RAY_LENGTH)
    light.setColorAt(0, translucent(colour, 0.42))
    light.setColorAt(0.45, translucent(colour, 0.13))
    light.setColorAt(1, translucent(colour, 0))
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    canvas.painter.setBrush(light)
    ray_angle = pi / _RAYS
    for ray in range(_RAYS):
        angles = (turned + 2 * ray * ray_angle, turned + (2 * ray + 1) * ray_angle)
        ends = [centre + QPointF(cos(angle), sin(angle)) * _RAY_LENGTH for angle in angles]
        canvas.painter.drawPolygon([centre, *ends])


def _paint_piece(painter: QPainter, chance: Random, seconds: float, colour: str) -> None:
    start = chance.random() ** 1.6 * (CELEBRATION_SECONDS - _LONGEST_FALL + 2) - 2
    fallen = (seconds - start) / chance.uniform(_LONGEST_FALL / 2, _LONGEST_FALL)
    left = chance.uniform(0, WIDTH)
    spin = chance.uniform(2, 5) * (seconds - start)
    if not 0 < fallen < 1:
        return
    painter.save()
    painter.translate(left + 36 * sin(spin / 2), fallen * (HEIGHT + 60) - 30)
    painter.rotate(spin * 30)
    painter.fillRect(QRectF(-12, -7 * cos(spin), 24, 14 * cos(spin)).normalized(), QColor(colour))
    painter.restore()


def _paint_confetti(canvas: Canvas, colour: str) -> None:
    colours = (colour, blend(colour, WHITE, 0.4), *_CONFETTI_COLOURS)
    chance = Random(0)  # the same pieces in every frame
    for piece in range(_PIECES):
        _paint_piece(canvas.painter, chance, canvas.seconds, colours[piece % len(colours)])


def _paint_alone(canvas: Canvas, card: Card) -> None:
    person = card.people[0]
    lines = [
        Line(card.heading, 84, canvas.ink(card.colour), bold=True),
        Line(person.name, 160, bold=True),
        Line(person.school, 58, canvas.palette.muted),
        Line(joined(card.detail, result_of(person)), 52),
    ]
    canvas.lines(QRectF(BODY.left(), 520, BODY.width(), 500), lines, CENTRE)


def _paint_joint(canvas: Canvas, card: Card) -> None:
    heading = [Line(card.heading, 84, canvas.ink(card.colour), bold=True), Line(card.detail, 40)]
    canvas.lines(QRectF(BODY.left(), 400, BODY.width(), 170), heading, CENTRE)
    count = len(card.people)
    columns = count if count <= 3 else min((count + 1) // 2, 4)
    places = tiles(count, columns, tallest=340, room=QRectF(BODY.left(), 590, BODY.width(), 440))
    size = min(places[0].height() * 0.32, places[0].width() / 8)
    for tile, person in zip(places, card.people, strict=True):
        canvas.card(tile)
        canvas.outline(tile, card.colour, width=3)
        lines = [
            Line(person.name, size, bold=True),
            Line(person.school, size * 0.52, canvas.palette.muted),
            Line(result_of(person), size * 0.48),
        ]
        canvas.lines(tile.adjusted(24, 0, -24, 0), lines, CENTRE)


def paint_champion(canvas: Canvas, card: Card) -> None:
    is_alone = len(card.people) == 1
    radius = 130 if is_alone else 90
    centre = QPointF(WIDTH / 2, 160 + radius)
    _paint_rays(canvas, centre, card.colour)
    canvas.glow(centre, 460, card.colour, 0.5)
    if canvas.seconds < CELEBRATION_SECONDS:
        _paint_confetti(canvas, card.colour)
        canvas.repaint_in(_FRAME_SECONDS)
    paint_medal(canvas, centre, radius, card.colour)
    if is_alone:
        _paint_alone(canvas, card)
    else:
        _paint_joint(canvas, card)
