"""The strokes that a page is painted with. The same ones go to the preview, the printer and the PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import get_ident

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QGuiApplication, QPainter, QPen, QTextLayout, QTextOption

from gradeapp.views.widgets.theme import LIGHT, pixel_font

# Fonts take whole sizes, so the page is measured in quarters of a point.
UNITS_PER_POINT = 4
CENTRE = Qt.AlignmentFlag.AlignCenter
TITLE_FILL = "#eef1f6"
RULED_LINE = "#b9c0cc"
_CUTTING_WEIGHT = 2.5
_WIDTHS_KEPT = 512
_NO_WRAP = 0
_WRAP_WORDS = Qt.TextFlag.TextWordWrap.value
_DO_NOT_CLIP = Qt.TextFlag.TextDontClip.value

Ink = Callable[[QPainter], None]
Page = list[Ink]


class Font:
    def __init__(self, points: float, *, bold: bool = False, families: Sequence[str] = ()) -> None:
        self.face = pixel_font(points * UNITS_PER_POINT, bold=bold)
        if families:
            self.face.setFamilies(families)
        self.metrics = QFontMetricsF(self.face)
        self.line_height = self.metrics.height()
        self.width_of = lru_cache(maxsize=_WIDTHS_KEPT)(self._width_of)  # titles recur on every card

    def _width_of(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text)


def font_of(points: float, *, bold: bool = False, preferred: Sequence[str] = ()) -> Font:
    """Fonts are slow to make, so the row “Report cards, as PDF” needs them kept. No two threads share one."""
    return _kept_font(points, bold, (*preferred, *QGuiApplication.font().families()), get_ident())


@lru_cache(maxsize=64)
def _kept_font(points: float, bold: bool, families: tuple[str, ...], _thread: int) -> Font:
    return Font(points, bold=bold, families=families)


@dataclass
class FittedText:
    """Text with a way to wrap it that loses none of it, and the height that it then has."""

    text: str
    wrap: int
    height: float


class Lettering:
    def __init__(self, font: Font, alignment: Qt.AlignmentFlag, colour: str = LIGHT.text) -> None:
        self.metrics = font.metrics
        self._font = font
        self._flags = alignment.value | _DO_NOT_CLIP
        self._colour = QColor(colour)

    def fit(self, text: str, width: float) -> FittedText:
        if "\n" not in text and self._font.width_of(text) <= width:
            return FittedText(text, wrap=_NO_WRAP, height=self._font.line_height)
        room = QRectF(0, 0, width, 0)
        box = self.metrics.boundingRect(room, _WRAP_WORDS, text)
        if box.width() <= width + 1:
            return FittedText(text, wrap=_WRAP_WORDS, height=box.height())
        broken = "\n".join(line for paragraph in text.split("\n") for line in self._lines_of(paragraph, width))
        return FittedText(broken, wrap=_NO_WRAP, height=self.metrics.boundingRect(room, _NO_WRAP, broken).height())

    def longest_word(self, text: str) -> float:
        """The width of the widest piece that wrapping does not break."""
        return self.metrics.boundingRect(QRectF(0, 0, 1, 0), _WRAP_WORDS, text).width()

    def _lines_of(self, paragraph: str, width: float) -> list[str]:
        """Only a word that is wider than a line is broken, which no flag of `drawText` can ask for."""
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout = QTextLayout(paragraph, self._font.face)
        layout.setTextOption(option)
        units = paragraph.encode("utf-16-le", "surrogatepass")  # Qt counts in these
        lines = []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            own_units = units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())]
            lines.append(own_units.decode("utf-16-le", "surrogatepass").rstrip())
        layout.endLayout()
        return lines

    def ink(self, box: QRectF, text: str, wrap: int = _NO_WRAP) -> Ink:
        def write(painter: QPainter) -> None:
            painter.setFont(self._font.face)
            painter.setPen(self._colour)
            painter.drawText(box, self._flags | wrap, text)

        return write


def line_ink(start: QPointF, end: QPointF, colour: str, weight: float) -> Ink:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(colour), weight))
        painter.drawLine(start, end)

    return draw


def fill_ink(box: QRectF, colour: str) -> Ink:
    return lambda painter: painter.fillRect(box, QColor(colour))


def frame_ink(box: QRectF, colour: str, weight: float) -> Ink:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(colour), weight))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)

    return draw


def cutting_ink(start: QPointF, end: QPointF) -> Ink:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(LIGHT.muted), _CUTTING_WEIGHT, Qt.PenStyle.DashLine))
        painter.drawLine(start, end)

    return draw


def scaled_ink(page: Page, scale: float) -> Ink:
    def draw(painter: QPainter) -> None:
        painter.save()
        painter.scale(scale, scale)
        for ink in page:
            ink(painter)
        painter.restore()

    return draw
