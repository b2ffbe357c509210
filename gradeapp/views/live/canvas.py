"""What the audience's screen is drawn with: text that fits its box, cards, a logo, and the slide from old to new."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gradeapp.models.tables import LEFT
from gradeapp.views.widgets.pictures import decoded_picture
from gradeapp.views.widgets.theme import pixel_font

BACKGROUND = "#0b1020"
CARD = "#171e33"
RAISED = "#27304b"
TEXT = "#ffffff"
MUTED = "#aab4cc"

Shown = TypeVar("Shown")


class _Fit(NamedTuple):
    font: QFont
    wrap_flag: int = 0


@lru_cache(maxsize=2)
def _fit_on_two_lines(box: QRectF, text: str, size: float, bold: bool) -> _Fit:
    """A smaller name reads better than one broken inside a word."""
    between_words = Qt.TextFlag.TextWordWrap.value
    largest = min(size / 2, box.height() / 2.6)
    for factor in (1, 0.85, 0.7):
        font = pixel_font(largest * factor, bold=bold)
        metrics = QFontMetricsF(font)
        needed = metrics.boundingRect(box, between_words, text)
        if needed.width() <= box.width() and needed.height() < metrics.height() * 2.8:
            return _Fit(font, wrap_flag=between_words)
    return _Fit(font, wrap_flag=Qt.TextFlag.TextWrapAnywhere.value)


class Canvas:
    """`phase` runs from 0 to 1 as the picture changes."""

    def __init__(self, painter: QPainter, phase: float) -> None:
        self.painter = painter
        self.phase = phase

    def text(
        self,
        box: QRectF,
        text: str,
        *,
        size: float,
        colour: str = TEXT,
        align: Qt.AlignmentFlag = LEFT,
        bold: bool = False,
    ) -> float:
        """Shrinks to half its size to fit, then takes two lines, and is cut short only after that.

        Returns the width that it takes.
        """
        text = " ".join(text.split())
        full_width = QFontMetricsF(pixel_font(size, bold=bold)).horizontalAdvance(text)
        if full_width / 2 > box.width():
            fit = _fit_on_two_lines(box, text, size, bold)
        else:
            fitting_size = min(size, int(size * box.width() / (full_width + 1)))
            fit = _Fit(pixel_font(max(size / 2, fitting_size), bold=bold))
        text = QFontMetricsF(fit.font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() * 1.9)
        self.painter.setFont(fit.font)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box, align.value | Qt.TextFlag.TextDontClip.value | fit.wrap_flag, text)
        return min(full_width, box.width())

    def card(self, box: QRectF, colour: str = CARD, *, radius: float = 18) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawRoundedRect(box, radius, radius)

    def bar(self, box: QRectF, colour: str) -> None:
        """A card with round ends."""
        self.card(box, colour, radius=box.height() / 2)

    def pill(self, box: QRectF, text: str, *, size: float, fill: str, ink: str) -> None:
        self.bar(box, fill)
        inside = box.adjusted(16, 0, -16, 0)
        self.text(inside, text, size=size, colour=ink, align=Qt.AlignmentFlag.AlignCenter, bold=True)

    def logo(self, box: QRectF, logo: str, *, centred: bool = False) -> float:
        """Returns the width that it takes."""
        image = decoded_picture(logo)
        size = QRectF(image.rect()).size().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio)
        left = box.left()
        if centred:
            left = box.center().x() - size.width() / 2
        top = box.center().y() - size.height() / 2
        self.painter.drawImage(QRectF(left, top, size.width(), size.height()), image)
        return size.width()

    @contextmanager
    def _faded(self, opacity: float, shift: float) -> Iterator[None]:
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
            with self._faded(old_opacity, -rise * self.phase):
                paint(old)
        if self.phase > 0:
            with self._faded(self.phase, rise * (1 - self.phase)):
                paint(new)
