"""A medal on its ribbon, with a place or a star on it."""

from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPen

from gradeapp.views.live.canvas import CENTRE, Canvas
from gradeapp.views.live.palette import BLACK, WHITE, blend, ink_on

# One tail of the ribbon, and the stripe along it, where the medal's radius is 1.
_TAIL = ((0.0, 0.5), (0.56, 0.4), (0.92, 1.5), (0.56, 1.38), (0.32, 1.68))
_STRIPE = ((0.2, 0.5), (0.34, 0.46), (0.65, 1.41), (0.56, 1.38), (0.5, 1.455))


def _paint_ribbon(canvas: Canvas, centre: QPointF, radius: float, colour: str) -> None:
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    for shape, fill in ((_TAIL, blend(colour, BLACK, 0.3)), (_STRIPE, blend(colour, WHITE, 0.4))):
        canvas.painter.setBrush(QColor(fill))
        for side in (-1, 1):
            canvas.painter.drawPolygon([centre + QPointF(side * x, y) * radius for x, y in shape])


def _star(centre: QPointF, outer: float, inner: float, points: int) -> list[QPointF]:
    corners = []
    for at in range(2 * points):
        reach = inner if at % 2 else outer
        angle = at * pi / points
        corners.append(centre + QPointF(sin(angle), -cos(angle)) * reach)
    return corners


def _sheen(centre: QPointF, reach: float, colour: str) -> QLinearGradient:
    sheen = QLinearGradient(centre - QPointF(reach, reach), centre + QPointF(reach, reach))
    sheen.setColorAt(0.1, QColor(blend(colour, WHITE, 0.55)))
    sheen.setColorAt(0.5, QColor(colour))
    sheen.setColorAt(0.95, QColor(blend(colour, BLACK, 0.3)))
    return sheen


def paint_medal(canvas: Canvas, centre: QPointF, radius: float, colour: str, rank: int | None = None) -> None:
    painter = canvas.painter
    _paint_ribbon(canvas, centre, radius, colour)
    painter.setBrush(_sheen(centre, radius, colour))
    painter.drawPolygon(_star(centre, radius, radius * 0.94, 36))
    painter.setPen(QPen(_sheen(centre, -radius, colour), radius / 16))
    painter.drawEllipse(centre, radius * 0.78, radius * 0.78)
    ink = blend(ink_on(colour), colour, 0.15)
    if rank is None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(blend(colour, WHITE, 0.85)))
        painter.drawPolygon(_star(centre, radius * 0.52, radius * 0.22, 5))
        return
    face = QRectF(0, 0, radius * 1.2, radius * 0.6)
    face.moveCenter(centre)
    canvas.text(face, str(rank), size=radius * 0.85, colour=ink, align=CENTRE, bold=True)
