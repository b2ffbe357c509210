"""The cutoff's history as a step chart, for the console and for the audience."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gradeapp.broadcast.state import history_json
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.grades.histogram import round_step
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.models.contest.lists import tier_colour
from gradeapp.models.tables import LEFT, RIGHT
from gradeapp.views.widgets.theme import Colours, colours, pixel_font
from gradeapp.wording.contests import tier_label

History = Sequence[Sequence[int | str | None]]  # an event's number, then each tier's cutoff


def paint_history(
    painter: QPainter, area: QRectF, history: History, tiers: Sequence[tuple[str, str]], theme: Colours, em: float
) -> None:
    """`tiers` gives each line's label and colour. Floats here place ink only."""
    cutoffs = {Decimal(cutoff) for _number, *row in history for cutoff in row if cutoff is not None}
    if not cutoffs:
        return
    span = (max(cutoffs) - min(cutoffs)) or Decimal(2)
    step = round_step(span, 4, Decimal(1).scaleb(span.adjusted() - 1))
    ticks = [step * at for at in range(ceil(min(cutoffs) / step) - 1, floor(max(cutoffs) / step) + 2)]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(pixel_font(em))
    advance = painter.fontMetrics().horizontalAdvance
    names = max(min(advance(name), 7 * em) for name, _colour in tiers) if len(tiers) > 1 else 0
    plot = area.adjusted(max(advance(number_text(tick)) for tick in ticks) + em * 0.7, em * 0.7, -names - em, -em * 1.8)
    last, low, height = int(history[-1][0] or 1), float(ticks[0]), float(ticks[-1] - ticks[0]) or 1

    first = int(history[0][0] or 1)

    def point(number: int, cutoff: float) -> QPointF:
        x = plot.left() + plot.width() * ((number - first) / (last - first) if last > first else 1)
        return QPointF(x, plot.bottom() - plot.height() * (cutoff - low) / height)

    for tick in ticks:
        y = point(first, float(tick)).y()
        painter.setPen(QPen(QColor(theme.hover), em / 12))
        painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
        painter.setPen(QColor(theme.muted))
        painter.drawText(QRectF(plot.left() - em * 20.5, y - em, em * 20, 2 * em), RIGHT, number_text(tick))
    below = QRectF(plot.left(), plot.bottom(), plot.width(), 1.8 * em)
    painter.drawText(below, LEFT, f"{first:,}" if last > first else "")
    painter.drawText(below, RIGHT, f"{last:,}")
    free_from = area.top()
    for at, (name, colour) in enumerate(tiers, 1):
        painter.setPen(QPen(QColor(colour), em / 5.5, c=Qt.PenCapStyle.SquareCap))
        previous = None
        for row in history:
            here = None if (cutoff := row[at]) is None else point(int(row[0] or 1), float(cutoff))
            if previous is not None and here is not None:
                painter.drawPolyline([previous, QPointF(here.x(), previous.y()), here])
            previous = here
        if previous is not None:
            painter.setBrush(QColor(colour))
            painter.drawEllipse(previous, em / 4, em / 4)
            top = max(previous.y() - 0.7 * em, free_from)
            painter.drawText(QRectF(previous.x() + 0.7 * em, top, names + 1, 1.4 * em), LEFT, name if names else "")
            free_from = top + 1.2 * em
    painter.restore()


class HistoryChart(QWidget):
    def __init__(self, contest: Contest) -> None:
        super().__init__()
        self._contest = contest
        self.setAccessibleName(_("Cutoff over time"))
        self.setMinimumHeight(110)

    def paintEvent(self, event: QPaintEvent) -> None:
        tiers = [(tier_label(line.name), tier_colour(line.name, at)) for at, line in enumerate(self._contest.lines)]
        with QPainter(self) as painter:
            paint_history(painter, QRectF(self.rect()), history_json(self._contest), tiers, colours(), 12)
