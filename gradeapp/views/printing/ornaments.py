"""What is on a certificate besides its words: a border and a seal, or the organizer's pictures."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from gradeapp.reports.pages.blocks import Certificate
from gradeapp.views.printing.ink import Ink
from gradeapp.views.widgets.pictures import decoded_picture

_GOLD = "#b8913a"
_METALS = {"gold": _GOLD, "award": _GOLD, "silver": "#8d96a3", "bronze": "#a9683a"}
_DARK_TEXT = "#22262e"
_WHITE = "#ffffff"
_LIGHTEST_ACCENT = 0.3
_DARK_GROUND = 110  # of 255
_MOST_STRETCH = 1.12  # enough for a picture made for A4 to fill Letter, with its border whole
_BORDER_INSET = 85.0  # beyond what an office printer leaves blank
_INNER_INSET = 34.0
_CORNER = 150.0
_SEAL_RADIUS = 105.0
_SEAL_POINTS = 28
_WIDEST_LOGO = 900.0


class Colours(NamedTuple):
    text: str
    accent: str
    metal: str
    is_medal: bool


@lru_cache(maxsize=4)
def _picture(encoded: str) -> QImage:
    """A PDF holds a picture once, however many pages draw this same object."""
    return decoded_picture(encoded)


@lru_cache(maxsize=2)
def _is_dark(background: str) -> bool:
    """In the middle, where the words are."""
    image = _picture(background)
    middle = image.copy(image.width() // 4, image.height() // 4, image.width() // 2, image.height() // 2)
    dot = middle.scaled(1, 1, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    return dot.convertToFormat(QImage.Format.Format_Grayscale8).pixelColor(0, 0).red() < _DARK_GROUND


def colours_of(certificate: Certificate) -> Colours:
    metal = _METALS.get(certificate.award or "", _GOLD)
    is_medal = certificate.award in _METALS
    if certificate.background and _is_dark(certificate.background):
        return Colours(text=_WHITE, accent=_WHITE, metal=metal, is_medal=is_medal)
    # A colour chosen for a screen is too bright for ink.
    own = QColor(certificate.colour)
    accent = QColor.fromHslF(own.hslHueF(), own.hslSaturationF() * 0.7, min(own.lightnessF(), _LIGHTEST_ACCENT))
    return Colours(text=_DARK_TEXT, accent=accent.name(), metal=metal, is_medal=is_medal)


def _draw_picture(painter: QPainter, box: QRectF, image: QImage) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(box, image)


def _centred(size: QSizeF, centre: QPointF) -> QRectF:
    box = QRectF(QPointF(), size)
    box.moveCenter(centre)
    return box


def background_ink(background: str, page: QRectF) -> Ink:
    """A picture of another shape is cropped, not distorted."""
    image = _picture(background)
    covering = QSizeF(image.size()).scaled(page.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    overhang = max(covering.width() / page.width(), covering.height() / page.height())
    box = page if overhang <= _MOST_STRETCH else _centred(covering, page.center())

    def draw(painter: QPainter) -> None:
        painter.save()
        painter.setClipRect(page)
        _draw_picture(painter, box, image)
        painter.restore()

    return draw


def logo_ink(logo: str, room: QRectF) -> Ink:
    image = _picture(logo)
    size = QSizeF(image.size()).scaled(_WIDEST_LOGO, room.height(), Qt.AspectRatioMode.KeepAspectRatio)
    return lambda painter: _draw_picture(painter, _centred(size, room.center()), image)


def _star(centre: QPointF, points: int, outer: float, inner: float) -> QPolygonF:
    corners = []
    for at in range(2 * points):
        radius = inner if at % 2 else outer
        angle = math.pi * at / points
        corners.append(centre + QPointF(math.sin(angle), -math.cos(angle)) * radius)
    return QPolygonF(corners)


def _fill(painter: QPainter, shape: QPolygonF, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(shape)


def _take_pen(painter: QPainter, colour: str, weight: float) -> None:
    pen = QPen(QColor(colour), weight)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _diamond(centre: QPointF, radius: float) -> QPolygonF:
    return _star(centre, points=2, outer=radius, inner=radius)


def _inset(box: QRectF, by: float) -> QRectF:
    return box.adjusted(by, by, -by, -by)


def border_ink(page: QRectF, colours: Colours) -> Ink:
    outer = _inset(page, _BORDER_INSET)
    inner = _inset(outer, _INNER_INSET)
    corners = _inset(inner, _INNER_INSET)

    def draw(painter: QPainter) -> None:
        _take_pen(painter, colours.accent, weight=22)
        painter.drawRect(outer)
        _take_pen(painter, colours.metal, weight=5)
        painter.drawRect(inner)
        for corner in (corners.topLeft(), corners.topRight(), corners.bottomLeft(), corners.bottomRight()):
            inwards = page.center() - corner
            across = QPointF(math.copysign(_CORNER, inwards.x()), 0)
            down = QPointF(0, math.copysign(_CORNER, inwards.y()))
            _take_pen(painter, colours.metal, weight=3)
            painter.drawPolyline([corner + across, corner, corner + down])
            _fill(painter, QPolygonF([corner, corner + across * 0.4, corner + down * 0.4]), colours.metal)

    return draw


def divider_ink(centre: QPointF, colours: Colours) -> Ink:
    def draw(painter: QPainter) -> None:
        _take_pen(painter, colours.metal, weight=3)
        for side in (-1, 1):
            painter.drawLine(centre + QPointF(side * 36, 0), centre + QPointF(side * 340, 0))
        _fill(painter, _diamond(centre, radius=15), colours.metal)

    return draw


def seal_ink(centre: QPointF, colours: Colours) -> Ink:
    """A rosette with two ribbons. Only a medal's is of metal, so that a mention does not outshine a silver."""
    rosette_colour = colours.metal if colours.is_medal else colours.accent
    ribbon_colour = colours.accent if colours.is_medal else colours.metal

    def draw(painter: QPainter) -> None:
        for side in (-1, 1):
            ribbon = [(5, 40), (60, 20), (108, 165), (68, 150), (50, 188)]
            _fill(painter, QPolygonF([centre + QPointF(side * x, y) for x, y in ribbon]), ribbon_colour)
        _fill(painter, _star(centre, _SEAL_POINTS, outer=_SEAL_RADIUS, inner=_SEAL_RADIUS * 0.9), rosette_colour)
        _take_pen(painter, _WHITE, weight=3)
        painter.drawEllipse(centre, _SEAL_RADIUS * 0.74, _SEAL_RADIUS * 0.74)
        _fill(painter, _star(centre, points=5, outer=_SEAL_RADIUS * 0.52, inner=_SEAL_RADIUS * 0.21), _WHITE)

    return draw
