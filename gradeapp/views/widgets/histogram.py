"""The histogram: one painter for the screen, for paper and for an image."""

from bisect import bisect_right
from decimal import Decimal
from math import ceil
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from gradeapp.engine.grades.cohort import Cohort
from gradeapp.engine.grades.histogram import Bar, histogram, round_step
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.models.tables import LEFT, RIGHT, as_tool_tip
from gradeapp.safe_write import replacing
from gradeapp.views.widgets.theme import LIGHT, Colours, colours, grade_colour, pixel_font
from gradeapp.wording.grade_table import student_count

_CENTRE = Qt.AlignmentFlag.AlignCenter


class HistogramPainter:
    """Floats here place ink only. A bar of whole scores is centred on its score."""

    def __init__(self, cohort: Cohort) -> None:
        self._cohort = cohort
        self._width, self.bars = histogram(cohort)
        self._low = Decimal(0)
        self._span = Decimal(1)
        if self.bars:
            self._low = self.bars[0].start
            self._span = self.bars[-1].start + self._width - self._low
        self._single = all(bar.lowest == bar.highest == bar.start for bar in self.bars)
        self._plot = QRectF()

    def _x(self, score: Decimal) -> float:
        return self._plot.left() + self._plot.width() * float((score - self._low) / self._span)

    def _centre(self, score: Decimal) -> float:
        return self._x(score + self._width / 2 if self._single else score)

    def bar_at(self, x: float) -> Bar | None:
        at = bisect_right(self.bars, x, key=lambda bar: self._x(bar.start)) - 1
        if at < 0 or x > self._x(self.bars[at].start + self._width):
            return None
        return self.bars[at]

    def describe(self, bar: Bar) -> str:
        scores = number_text(bar.lowest)
        if bar.lowest != bar.highest:
            scores += f" – {number_text(bar.highest)}"
        lines = [scores]
        for index, count in bar.by_grade.items():
            grade = _("Grade {grade}").format(grade=self._cohort.labels[index])
            lines.append(f"{grade}: {student_count(count)}")
        return "\n".join(lines)

    def paint(self, painter: QPainter, area: QRectF, theme: Colours, em: float, marked: Decimal | None = None) -> None:
        painter.save()
        painter.setFont(pixel_font(em))
        if not self.bars:
            painter.setPen(QColor(theme.muted))
            painter.drawText(area, _CENTRE, _("No scores yet"))
        else:
            tallest = max(sum(bar.by_grade.values()) for bar in self.bars)
            step = int(round_step(Decimal(tallest), 4, Decimal(1)))
            top = ceil(tallest / step) * step
            margin = painter.fontMetrics().horizontalAdvance(f"{top:,}") + em * 0.7
            self._plot = area.adjusted(margin, em * 3.1, -em, -em * 1.7)
            self._paint_count_axis(painter, theme, em, step, top)
            self._paint_score_axis(painter, theme, em)
            self._paint_bars(painter, top, em)
            self._paint_cutoffs(painter, theme, em)
            if marked is not None and self._low <= marked <= self._low + self._span:
                self._paint_marker(painter, theme, em, marked)
        painter.restore()

    def _paint_marker(self, painter: QPainter, theme: Colours, em: float, score: Decimal) -> None:
        x = self._centre(score)
        bottom = self._plot.bottom()
        tip = QPointF(x, bottom - em * 0.6)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.base), em / 10))
        painter.setBrush(QColor(theme.text))
        painter.drawPolygon([tip, QPointF(x - em / 2, bottom + 2), QPointF(x + em / 2, bottom + 2)])

    def _paint_count_axis(self, painter: QPainter, theme: Colours, em: float, step: int, top: int) -> None:
        plot = self._plot
        for count in range(0, top + 1, step):
            y = plot.bottom() - plot.height() * count / top
            painter.setPen(QPen(QColor(theme.hover if count else theme.border), em / 12))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(theme.muted))
            painter.drawText(QRectF(plot.left() - em * 10.5, y - em, em * 10, 2 * em), RIGHT, f"{count:,}")

    def _paint_score_axis(self, painter: QPainter, theme: Colours, em: float) -> None:
        plot = self._plot
        most_ticks = max(int(plot.width() / em / 5), 1)
        finest_tick = Decimal(1).scaleb(self._width.adjusted())
        tick = round_step(self._span, most_ticks, finest_tick)
        end = ceil((self._low + self._span) / tick)
        if not self._single:
            end += 1  # the last bar's right edge is a score too
        painter.setPen(QColor(theme.muted))
        for number in range(ceil(self._low / tick), end):
            score = tick * number
            x = self._centre(score)
            if x <= plot.right() + 1:
                painter.drawText(QRectF(x - 5 * em, plot.bottom(), 10 * em, 1.8 * em), _CENTRE, number_text(score))

    def _paint_bars(self, painter: QPainter, top: int, em: float) -> None:
        plot = self._plot
        last = max(len(self._cohort.labels) - 1, 1)
        for bar in self.bars:
            left = self._x(bar.start)
            right = self._x(bar.start + self._width)
            y = plot.bottom()
            gap = min(em / 8, (right - left) / 8)
            for index, count in reversed(bar.by_grade.items()):
                height = max(plot.height() * count / top, em / 12)
                painter.fillRect(
                    QRectF(left + gap, y - height, right - left - 2 * gap, height), grade_colour(index / last)
                )
                y -= height

    def _paint_cutoffs(self, painter: QPainter, theme: Colours, em: float) -> None:
        """Each grade's name over its stretch of scores, and its cutoff at the line, wherever there is room."""
        plot = self._plot
        metrics = painter.fontMetrics()
        bands = [band for band in self._cohort.bands if band.students and band.cutoff is not None]
        right = plot.right()
        room_until = plot.right() + 10 * em
        for band in bands[:-1]:
            assert band.cutoff is not None
            x = self._x(band.cutoff)
            if right - x > metrics.horizontalAdvance(band.label) * 0.8:
                self._paint_grade_name(painter, theme, em, band.label, x, right)
            painter.setPen(QPen(QColor(theme.muted), em / 12, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, plot.top() - em * 1.6), QPointF(x, plot.bottom()))
            text = number_text(band.cutoff)
            half_width = metrics.horizontalAdvance(text) / 2
            if x + half_width < room_until:
                painter.setFont(pixel_font(em * 0.92))
                painter.drawText(QRectF(x - 5 * em, plot.top() - em * 3.1, 10 * em, em * 1.5), _CENTRE, text)
                room_until = x - half_width - em / 4
            right = x
        # The lowest grade has no line: it runs to the edge.
        if bands and right - plot.left() > metrics.horizontalAdvance(bands[-1].label) * 0.8:
            self._paint_grade_name(painter, theme, em, bands[-1].label, plot.left(), right)

    def _paint_grade_name(
        self, painter: QPainter, theme: Colours, em: float, name: str, left: float, right: float
    ) -> None:
        painter.setPen(QColor(theme.text))
        painter.setFont(pixel_font(em, bold=True))
        box = QRectF(left - em, self._plot.top() - em * 1.6, right - left + 2 * em, em * 1.5)
        painter.drawText(box, _CENTRE, name)


class HistogramWidget(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setMinimumSize(260, 170)
        self.setAccessibleName(_("Histogram of scores"))
        self.chart: HistogramPainter | None = None
        self._marked: Decimal | None = None

    def show_cohort(self, cohort: Cohort) -> None:
        self.chart = HistogramPainter(cohort)
        self.update()

    def mark(self, score: Decimal | None) -> None:
        self._marked = score
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.chart:
            with QPainter(self) as painter:
                self.chart.paint(painter, QRectF(self.rect()), colours(), 12, self._marked)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        text = ""
        if self.chart and (bar := self.chart.bar_at(event.position().x())):
            text = as_tool_tip(self.chart.describe(bar))
        QToolTip.showText(event.globalPosition().toPoint(), text, self)


def _paint_heading(painter: QPainter, text: str, *, top: int, font: QFont, ink: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(ink))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 1880)
    painter.drawText(QRectF(60, top, 1880, 75), LEFT, text)


def save_histogram(path: Path, cohort: Cohort, title: str, subtitle: str) -> None:
    image = QImage(2000, 1125, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.base))
    with QPainter(image) as painter:
        _paint_heading(painter, title, top=40, font=pixel_font(52, bold=True), ink=LIGHT.text)
        _paint_heading(painter, subtitle, top=115, font=pixel_font(30), ink=LIGHT.muted)
        HistogramPainter(cohort).paint(painter, QRectF(60, 220, 1880, 860), LIGHT, 28)
    with replacing(path) as temporary:
        if not image.save(str(temporary), "PNG"):  # type: ignore[call-overload]
            raise OSError("PNG")
