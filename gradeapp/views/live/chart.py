"""The cutoff's history as a step chart, for the console and for the audience. Floats here place ink only."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gradeapp.broadcast.colours import tier_colour
from gradeapp.broadcast.live_content import cutoff_history
from gradeapp.broadcast.state import HistoryPoint
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.grades.histogram import round_step
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.models.tables import LEFT, RIGHT
from gradeapp.views.widgets.theme import Colours, colours, pixel_font
from gradeapp.wording.contests import tier_label


@dataclass(frozen=True, kw_only=True)
class ChartLine:
    label: str
    colour: str


@dataclass(frozen=True, kw_only=True)
class _Plot:
    """Where events' numbers and cutoffs fall in a box."""

    box: QRectF
    first: int
    last: int
    lowest: float
    span: float

    def x(self, number: int) -> float:
        if self.last == self.first:
            return self.box.right()
        return self.box.left() + self.box.width() * ((number - self.first) / (self.last - self.first))

    def y(self, cutoff: Decimal) -> float:
        return self.box.bottom() - self.box.height() * (float(cutoff) - self.lowest) / self.span


def _cutoffs_in(history: Sequence[HistoryPoint]) -> list[Decimal]:
    return [cutoff for point in history for cutoff in point.cutoffs if cutoff is not None]


def _ticks(lowest: Decimal, highest: Decimal) -> list[Decimal]:
    """Round numbers, up to above the highest cutoff. The axis starts at the lowest cutoff, which someone has scored."""
    span = (highest - lowest) or Decimal(2)
    step = round_step(span, 4, Decimal(1).scaleb(span.adjusted() - 1))
    first = ceil(lowest / step + Decimal("0.6"))  # any nearer, and its label would run into the lowest
    above = floor(highest / step) + 1
    return [lowest, *(step * multiple for multiple in range(first, max(first, above) + 1))]


def _paint_axes(painter: QPainter, plot: _Plot, ticks: list[Decimal], theme: Colours, em: float) -> None:
    box = plot.box
    for tick in ticks:
        level = plot.y(tick)
        painter.setPen(QPen(QColor(theme.hover), em / 12))
        painter.drawLine(QPointF(box.left(), level), QPointF(box.right(), level))
        painter.setPen(QColor(theme.muted))
        painter.drawText(QRectF(box.left() - em * 20.5, level - em, em * 20, 2 * em), RIGHT, number_text(tick))
    below = QRectF(box.left(), box.bottom(), box.width(), 1.8 * em)
    if plot.last > plot.first:
        painter.drawText(below, LEFT, f"{plot.first:,}")
    painter.drawText(below, RIGHT, f"{plot.last:,}")


def _paint_steps(painter: QPainter, plot: _Plot, history: Sequence[HistoryPoint], tier: int) -> QPointF | None:
    """Returns where the line ends, unless the tier has no cutoff now."""
    previous = None
    for point in history:
        cutoff = point.cutoffs[tier]
        if cutoff is None:
            previous = None
            continue
        here = QPointF(plot.x(point.number), plot.y(cutoff))
        if previous is not None:
            painter.drawPolyline([previous, QPointF(here.x(), previous.y()), here])
        previous = here
    return previous


def paint_history(
    painter: QPainter,
    area: QRectF,
    history: Sequence[HistoryPoint],
    lines: Sequence[ChartLine],
    theme: Colours,
    em: float,
) -> None:
    cutoffs = _cutoffs_in(history)
    if not cutoffs:
        return
    ticks = _ticks(min(cutoffs), max(cutoffs))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(pixel_font(em))
    width_of = painter.fontMetrics().horizontalAdvance
    ticks_width = max(width_of(number_text(tick)) for tick in ticks)
    labels_width = 0.0  # a single line needs no label
    if len(lines) > 1:
        labels_width = min(max(width_of(line.label) for line in lines), 7 * em)
    plot = _Plot(
        box=area.adjusted(ticks_width + em * 0.7, em * 0.7, -labels_width - em, -em * 1.8),
        first=history[0].number,
        last=history[-1].number,
        lowest=float(ticks[0]),
        span=float(ticks[-1] - ticks[0]) or 1,
    )
    _paint_axes(painter, plot, ticks, theme, em)
    free_from = area.top()  # labels of lines that end close together are stacked
    for at, line in enumerate(lines):
        painter.setPen(QPen(QColor(line.colour), em / 5.5, c=Qt.PenCapStyle.SquareCap))
        end = _paint_steps(painter, plot, history, at)
        if end is None:
            continue
        painter.setBrush(QColor(line.colour))
        painter.drawEllipse(end, em / 4, em / 4)
        if labels_width:
            top = max(end.y() - 0.7 * em, free_from)
            label = painter.fontMetrics().elidedText(line.label, Qt.TextElideMode.ElideRight, ceil(labels_width) + 1)
            painter.drawText(QRectF(end.x() + 0.7 * em, top, labels_width + 1, 1.4 * em), LEFT, label)
            free_from = top + 1.2 * em
    painter.restore()


class HistoryChart(QWidget):
    def __init__(self, contest: Contest) -> None:
        super().__init__()
        self._contest = contest
        self.setAccessibleName(_("Cutoff over time"))
        self.setMinimumHeight(110)

    def paintEvent(self, event: QPaintEvent) -> None:
        lines = [
            ChartLine(label=tier_label(line.name), colour=tier_colour(line.name, at))
            for at, line in enumerate(self._contest.lines)
        ]
        with QPainter(self) as painter:
            paint_history(painter, QRectF(self.rect()), cutoff_history(self._contest), lines, colours(), em=12)
