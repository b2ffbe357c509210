"""What the audience's screen is drawn with: text that fits its box, cards, and the slide from old to new."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QRadialGradient

from gradeapp.models.tables import LEFT
from gradeapp.views.live.palette import Palette, ink_on, readable, translucent
from gradeapp.views.widgets.theme import pixel_font

WIDTH = 1920
HEIGHT = 1080
MARGIN = 64
GAP = 28
PADDING = 36
BODY = QRectF(MARGIN, 184, WIDTH - 2 * MARGIN, 840)  # below the header
CENTRE = Qt.AlignmentFlag.AlignCenter

_LEADING = 1.36
_SMALLEST_TYPE = 15

Shown = TypeVar("Shown")


class Line(NamedTuple):
    text: str
    size: float
    colour: str = ""
    bold: bool = False


class _Fit(NamedTuple):
    text: str
    font: QFont
    wrap_flag: int = 0


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return QFontMetricsF(pixel_font(size, bold=bold)).horizontalAdvance(text)


def common_size(texts: Iterable[str], width: float, size: float, *, bold: bool = False) -> float:
    """The largest, up to `size`, at which each of them fits."""
    widest = max((text_width(text, size, bold=bold) for text in texts), default=0)
    return min(size, int(size * width / (widest + 2)))


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _falling_sizes(largest: float) -> Iterator[float]:
    size = largest
    while size >= min(largest * 0.7, _SMALLEST_TYPE):
        yield size
        size *= 0.85


def _wrapped(box: QRectF, text: str, size: float, bold: bool) -> _Fit:
    """A smaller name reads better than one that is broken inside a word, and that better than one cut short."""
    largest = max(min(size * 0.8, box.height() / 2.6), 1)
    for wrap in (Qt.TextFlag.TextWordWrap, Qt.TextFlag.TextWrapAnywhere):
        for tried in _falling_sizes(largest):
            font = pixel_font(tried, bold=bold)
            metrics = QFontMetricsF(font)
            needed = metrics.boundingRect(box, wrap.value, text)
            if needed.width() <= box.width() and needed.height() <= max(box.height(), metrics.height() * 2.8):
                return _Fit(text, font, wrap_flag=wrap.value)
    font = pixel_font(largest * 0.7, bold=bold)
    short = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() * 1.9)
    return _Fit(short, font, wrap_flag=Qt.TextFlag.TextWrapAnywhere.value)


class Canvas:
    """`phase` runs from 0 to 1 as the picture changes, and `seconds` count from when it appeared."""

    def __init__(self, painter: QPainter, palette: Palette, *, logo: str, phase: float, seconds: float) -> None:
        self.painter = painter
        self.palette = palette
        self.logo = logo
        self.phase = phase
        self.seconds = seconds
        self.still_for: float | None = None  # seconds until the picture moves by itself

    def repaint_in(self, seconds: float) -> None:
        if self.still_for is None or seconds < self.still_for:
            self.still_for = seconds

    def ink(self, colour: str) -> str:
        return readable(colour, self.palette)

    def text(
        self,
        box: QRectF,
        text: str,
        *,
        size: float,
        colour: str = "",
        align: Qt.AlignmentFlag = LEFT,
        bold: bool = False,
    ) -> float:
        """Shrinks to fit, wraps once that is larger, and is cut short only after that.

        Returns the width that it takes.
        """
        text = " ".join(text.split())
        if not text:
            return 0
        fitting_size = common_size([text], box.width(), size, bold=bold)
        if fitting_size < min(size * 0.7, box.height() / 2.6):
            fit = _wrapped(box, text, size, bold)
        else:
            fit = _Fit(text, pixel_font(fitting_size, bold=bold))
        metrics = QFontMetricsF(fit.font)
        self.painter.setFont(fit.font)
        self.painter.setPen(QColor(colour or self.palette.text))
        self.painter.drawText(box, align.value | Qt.TextFlag.TextDontClip.value | fit.wrap_flag, fit.text)
        return min(metrics.horizontalAdvance(fit.text), box.width())

    def lines(self, box: QRectF, lines: Sequence[Line], align: Qt.AlignmentFlag = LEFT) -> None:
        """One below the other in the middle of the box. An empty one takes no room."""
        present = [line for line in lines if line.text]
        top = box.center().y() - sum(line.size for line in present) * _LEADING / 2
        for line in present:
            place = QRectF(box.left(), top, box.width(), line.size * _LEADING)
            self.text(place, line.text, size=line.size, colour=line.colour, align=align, bold=line.bold)
            top = place.bottom()

    def card(self, box: QRectF, colour: str = "", *, radius: float = 18) -> None:
        """Without a colour it is a plain card, with a hairline round it."""
        self.painter.setPen(Qt.PenStyle.NoPen if colour else QPen(QColor(self.palette.raised), 1.5))
        self.painter.setBrush(QColor(colour or self.palette.card))
        self.painter.drawRoundedRect(box, radius, radius)

    def outline(self, box: QRectF, colour: str, *, width: float, radius: float = 18) -> None:
        self.painter.setPen(QPen(QColor(colour), width))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, radius, radius)

    def bar(self, box: QRectF, colour: str) -> None:
        """A card with round ends."""
        self.card(box, colour, radius=min(box.height(), box.width()) / 2)

    def pill(self, box: QRectF, text: str, *, size: float, fill: str) -> None:
        self.bar(box, fill)
        rim = box.height() / 5
        self.text(box.adjusted(rim, 0, -rim, 0), text, size=size, colour=ink_on(fill), align=CENTRE, bold=True)

    def glow(self, centre: QPointF, radius: float, colour: str, strength: float = 0.3) -> None:
        light = QRadialGradient(centre, radius)
        light.setColorAt(0, translucent(colour, strength))
        light.setColorAt(0.5, translucent(colour, strength / 3))
        light.setColorAt(1, translucent(colour, 0))
        self.painter.fillRect(QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius), light)

    @contextmanager
    def faded(self, opacity: float, shift: float = 0) -> Iterator[None]:
        self.painter.save()
        self.painter.setOpacity(self.painter.opacity() * opacity)
        self.painter.translate(0, shift)
        yield
        self.painter.restore()

    def slide(self, paint: Callable[[Shown], object], *, old: Shown, new: Shown, rise: float = 0) -> None:
        """The old slides out as the new slides in. Figures never roll through values that were not announced."""
        if old == new:
            paint(new)
            return
        old_opacity = 1 - 2.5 * self.phase
        if old_opacity > 0:
            with self.faded(old_opacity, -rise * self.phase):
                paint(old)
        if self.phase > 0:
            with self.faded(self.phase, rise * (1 - self.phase)):
                paint(new)
