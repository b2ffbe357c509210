"""A student's trend, with grade 1 at the top. The mock exams are beside it, on their own scale of nine."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.scales import NINE
from gradeapp.engine.grades.trend import PointKind
from gradeapp.i18n import _
from gradeapp.reports.student_tables import Trend, TrendPoint
from gradeapp.views.widgets.theme import Colours, colours, pixel_font
from gradeapp.wording.estimates import as_estimate

_SCREEN_TYPE_SIZE = 12
_MOST_GRID_LINES = 9
_LEAST_SHARE = 2  # a chart is as wide as one of this many points, to hold its title
_CENTRE = Qt.AlignmentFlag.AlignCenter
_UNDER_AXIS = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop


@dataclass(frozen=True)
class _Chart:
    title: str
    points: Sequence[TrendPoint]
    highest: int  # the grades run from 1 to this
    box: QRectF
    em: float  # the size of the type, which everything is measured by
    higher_is_better: bool = False

    @property
    def plot(self) -> QRectF:
        return self.box.adjusted(1.5 * self.em, 3.2 * self.em, -0.8 * self.em, -3.4 * self.em)

    @property
    def step(self) -> float:
        return self.plot.width() / len(self.points)

    def height_of(self, grade: float) -> float:
        """The best grade is at the top."""
        from_best = self.highest - grade if self.higher_is_better else grade - 1
        return self.plot.top() + self.plot.height() * from_best / (self.highest - 1)

    def spots(self) -> list[tuple[TrendPoint, QPointF]]:
        found = []
        for at, point in enumerate(self.points):
            across = self.plot.left() + self.step * (at + 0.5)
            found.append((point, QPointF(across, self.height_of(float(point.value)))))
        return found


def _charts(trend: Trend, box: QRectF, em: float) -> list[_Chart]:
    school = trend.of_school
    mock_exams = trend.mock_exams
    school_box = QRectF(box)
    mock_box = QRectF(box)
    if school and mock_exams:
        school_share = max(len(school), _LEAST_SHARE)
        mock_share = max(len(mock_exams), _LEAST_SHARE)
        school_box.setWidth(box.width() * school_share / (school_share + mock_share))
        mock_box.setLeft(school_box.right() + em)
    highest = max([trend.grades, *(ceil(point.value) for point in school)])
    charts = [
        _Chart(
            title=_("Average grade"),
            points=school,
            highest=highest,
            box=school_box,
            em=em,
            higher_is_better=trend.higher_is_better,
        ),
        _Chart(title=_("Mock exams (9 grades)"), points=mock_exams, highest=len(NINE.labels), box=mock_box, em=em),
    ]
    return [chart for chart in charts if chart.points]


def _point_label(point: TrendPoint) -> str:
    return as_estimate(point.label).strip() if point.kind is PointKind.ESTIMATE else point.label


def _two_lines(text: str, metrics: QFontMetricsF, width: float) -> str:
    """Broken at a space, and shortened in the middle, since terms' names differ at their ends."""
    words = text.split()
    lines = [text]
    if metrics.horizontalAdvance(text) > width and len(words) > 1:
        splits = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
        lines = min(splits, key=lambda split: max(map(metrics.horizontalAdvance, split)))
    return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, width) for line in lines)


def paint_trend(painter: QPainter, trend: Trend, box: QRectF, theme: Colours, type_size: float) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for chart in _charts(trend, box, type_size):
        _paint_title(painter, chart, theme)
        _paint_grid(painter, chart, theme)
        _paint_line(painter, chart, theme)
        for point, spot in chart.spots():
            _paint_marker(painter, point, spot, chart.em, theme)
            _paint_labels(painter, chart, point, spot, theme)
    painter.restore()


def _paint_title(painter: QPainter, chart: _Chart, theme: Colours) -> None:
    painter.setFont(pixel_font(chart.em, bold=True))
    painter.setPen(QColor(theme.text))
    title = QFontMetricsF(painter.font()).elidedText(chart.title, Qt.TextElideMode.ElideRight, chart.box.width())
    painter.drawText(chart.box, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop, title)


def _paint_grid(painter: QPainter, chart: _Chart, theme: Colours) -> None:
    plot = chart.plot
    painter.setFont(pixel_font(0.9 * chart.em))
    every = ceil(chart.highest / _MOST_GRID_LINES)
    if plot.height() / (chart.highest - 1) < 1.1 * chart.em:
        every *= 2
    for grade in range(1, chart.highest + 1, every):
        height = chart.height_of(grade)
        painter.setPen(QPen(QColor(theme.border), chart.em / 14))
        painter.drawLine(QPointF(plot.left(), height), QPointF(plot.right(), height))
        painter.setPen(QColor(theme.muted))
        painter.drawText(QRectF(chart.box.left(), height - chart.em, 1.3 * chart.em, 2 * chart.em), _CENTRE, str(grade))


def _colour_of(point: TrendPoint, theme: Colours) -> QColor:
    return QColor(theme.warning if point.kind is PointKind.MOCK_EXAM else theme.accent)


def _paint_line(painter: QPainter, chart: _Chart, theme: Colours) -> None:
    for (earlier, start), (later, end) in pairwise(chart.spots()):
        pen = QPen(_colour_of(later, theme), chart.em / 6)
        if PointKind.ESTIMATE in (earlier.kind, later.kind):
            pen.setStyle(Qt.PenStyle.DashLine)
        painter.setPen(pen)
        painter.drawLine(start, end)


def _paint_marker(painter: QPainter, point: TrendPoint, spot: QPointF, em: float, theme: Colours) -> None:
    """A term is a dot, an estimate a ring, and a mock exam a square."""
    radius = 0.28 * em
    colour = _colour_of(point, theme)
    painter.setPen(QPen(colour, em / 7))
    painter.setBrush(QColor(theme.base) if point.kind is PointKind.ESTIMATE else colour)
    if point.kind is PointKind.MOCK_EXAM:
        painter.drawRect(QRectF(spot.x() - radius, spot.y() - radius, 2 * radius, 2 * radius))
    else:
        painter.drawEllipse(spot, radius, radius)


def _paint_labels(painter: QPainter, chart: _Chart, point: TrendPoint, spot: QPointF, theme: Colours) -> None:
    em = chart.em
    painter.setFont(pixel_font(em, bold=True))
    painter.setPen(QColor(theme.text))
    painter.drawText(QRectF(spot.x() - 2 * em, spot.y() - 1.9 * em, 4 * em, 1.5 * em), _CENTRE, str(point.value))
    painter.setFont(pixel_font(0.9 * em))
    painter.setPen(QColor(theme.muted))
    under = QRectF(spot.x() - chart.step / 2, chart.plot.bottom() + 0.5 * em, chart.step, 2.9 * em)
    text = _two_lines(point.label, QFontMetricsF(painter.font()), chart.step - 0.2 * em)
    painter.drawText(under, _UNDER_AXIS, text)
    if point.kind is PointKind.ESTIMATE:
        has_room_below = spot.y() < chart.plot.center().y()
        top = spot.y() + 0.4 * em if has_room_below else spot.y() - 3 * em
        painter.drawText(QRectF(spot.x() - 3 * em, top, 6 * em, 1.4 * em), _CENTRE, _("Estimate"))


class TrendWidget(QWidget):
    point_chosen = Signal(object)  # the TrendPoint that was clicked

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(260, 170)
        self.setAccessibleName(_("Trend"))
        self.trend = Trend()

    def show_trend(self, trend: Trend) -> None:
        self.trend = trend
        self.setAccessibleDescription(", ".join(f"{_point_label(point)} {point.value}" for point in trend.points))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_trend(painter, self.trend, QRectF(self.rect()), colours(), _SCREEN_TYPE_SIZE)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for chart in _charts(self.trend, QRectF(self.rect()), _SCREEN_TYPE_SIZE):
            for point, spot in chart.spots():
                if abs(spot.x() - event.position().x()) < chart.step / 2:
                    self.point_chosen.emit(point)
