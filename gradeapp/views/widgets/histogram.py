"""The histogram: one painter for the screen, for paper and for an image."""

from bisect import bisect_right
from decimal import Decimal
from math import ceil
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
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
        self._low = self.bars[0].start if self.bars else Decimal(0)
        self._span = (self.bars[-1].start + self._width - self._low) if self.bars else Decimal(1)
        self._single = all(bar.lowest == bar.highest == bar.start for bar in self.bars)
        self._plot = QRectF()

    def _x(self, score: Decimal) -> float:
        return self._plot.left() + self._plot.width() * float((score - self._low) / self._span)

    def _centre(self, score: Decimal) -> float:
        return self._x(score + self._width / 2 if self._single else score)

    def bar_at(self, x: float) -> Bar | None:
        at = bisect_right(self.bars, x, key=lambda bar: self._x(bar.start)) - 1
        return self.bars[at] if at >= 0 and x <= self._x(self.bars[at].start + self._width) else None

    def describe(self, bar: Bar) -> str:
        scores = number_text(bar.lowest) + (f" – {number_text(bar.highest)}" if bar.lowest != bar.highest else "")
        grades = (
            _("Grade {grade}").format(grade=self._cohort.labels[index]) + f": {student_count(count)}"
            for index, count in bar.by_grade.items()
        )
        return "\n".join([scores, *grades])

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
            self._paint_axes(painter, theme, em, step, top)
            self._paint_bars(painter, top, em)
            self._paint_cutoffs(painter, theme, em)
            if marked is not None and self._low <= marked <= self._low + self._span:
                x, bottom = self._centre(marked), self._plot.bottom()
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.base), em / 10))
                painter.setBrush(QColor(theme.text))
                painter.drawPolygon(
                    [QPointF(x, bottom - em * 0.6), QPointF(x - em / 2, bottom + 2), QPointF(x + em / 2, bottom + 2)]
                )
        painter.restore()

    def _paint_axes(self, painter: QPainter, theme: Colours, em: float, step: int, top: int) -> None:
        plot = self._plot
        for count in range(0, top + 1, step):
            y = plot.bottom() - plot.height() * count / top
            painter.setPen(QPen(QColor(theme.hover if count else theme.border), em / 12))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(theme.muted))
            painter.drawText(QRectF(plot.left() - em * 10.5, y - em, em * 10, 2 * em), RIGHT, f"{count:,}")
        tick = round_step(self._span, max(int(plot.width() / em / 5), 1), Decimal(1).scaleb(self._width.adjusted()))
        for number in range(ceil(self._low / tick), ceil((self._low + self._span) / tick) + (not self._single)):
            if (x := self._centre(tick * number)) <= plot.right() + 1:
                painter.drawText(
                    QRectF(x - 5 * em, plot.bottom(), 10 * em, 1.8 * em), _CENTRE, number_text(tick * number)
                )

    def _paint_bars(self, painter: QPainter, top: int, em: float) -> None:
        plot, last = self._plot, max(len(self._cohort.labels) - 1, 1)
        for bar in self.bars:
            left, right, y = self._x(bar.start), self._x(bar.start + self._width), plot.bottom()
            gap = min(em / 8, (right - left) / 8)
            for index, count in reversed(bar.by_grade.items()):
                height = max(plot.height() * count / top, em / 12)
                painter.fillRect(
                    QRectF(left + gap, y - height, right - left - 2 * gap, height), grade_colour(index / last)
                )
                y -= height

    def _paint_cutoffs(self, painter: QPainter, theme: Colours, em: float) -> None:
        """Each grade's name over its stretch of scores, and its cutoff at the line, wherever there is room."""
        plot, metrics = self._plot, painter.fontMetrics()
        bands = [band for band in self._cohort.bands if band.students and band.cutoff is not None]
        right, room_until = plot.right(), plot.right() + 10 * em
        for band in bands:
            assert band.cutoff is not None
            x = plot.left() if band is bands[-1] else self._x(band.cutoff)
            painter.setPen(QColor(theme.text))
            painter.setFont(pixel_font(em, bold=True))
            if right - x > metrics.horizontalAdvance(band.label) * 0.8:
                painter.drawText(
                    QRectF(x - em, plot.top() - em * 1.6, right - x + 2 * em, em * 1.5), _CENTRE, band.label
                )
            painter.setFont(pixel_font(em * 0.92))
            text, right = number_text(band.cutoff), x
            if band is not bands[-1]:
                painter.setPen(QPen(QColor(theme.muted), em / 12, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(x, plot.top() - em * 1.6), QPointF(x, plot.bottom()))
                if x + (half := metrics.horizontalAdvance(text) / 2) < room_until:
                    painter.drawText(QRectF(x - 5 * em, plot.top() - em * 3.1, 10 * em, em * 1.5), _CENTRE, text)
                    room_until = x - half - em / 4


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
        bar = self.chart.bar_at(event.position().x()) if self.chart else None
        text = as_tool_tip(self.chart.describe(bar)) if self.chart and bar else ""
        QToolTip.showText(event.globalPosition().toPoint(), text, self)


def save_histogram(path: Path, cohort: Cohort, title: str, subtitle: str) -> None:
    image = QImage(2000, 1125, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.base))
    with QPainter(image) as painter:
        for text, top, size, colour in ((title, 40, 52, LIGHT.text), (subtitle, 115, 30, LIGHT.muted)):
            painter.setFont(pixel_font(size, bold=size > 40))
            painter.setPen(QColor(colour))
            painter.drawText(
                QRectF(60, top, 1880, 75),
                LEFT,
                painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 1880),
            )
        HistogramPainter(cohort).paint(painter, QRectF(60, 220, 1880, 860), LIGHT, 28)
    with replacing(path) as temporary:
        if not image.save(str(temporary), "PNG"):  # type: ignore[call-overload]
            raise OSError("PNG")
