"""The stage's colours, light and dark, and how to keep any other colour readable on them."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor

from gradeapp.views.widgets.theme import mixed

WHITE = "#ffffff"
BLACK = "#000000"
_READABLE = 4.0  # as a contrast ratio


class Palette(NamedTuple):
    background: str
    card: str
    raised: str
    text: str
    muted: str


DARK = Palette(background="#0b1020", card="#171e33", raised="#27304b", text="#ffffff", muted="#aab4cc")
LIGHT = Palette(background="#f4f6fb", card="#ffffff", raised="#dfe4f0", text="#101729", muted="#55607a")


def blend(one: str, other: str, share: float) -> str:
    return mixed(QColor(one), QColor(other), share).name()


def translucent(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def _luminance(colour: QColor) -> float:
    return float(0.2126 * colour.redF() ** 2.2 + 0.7152 * colour.greenF() ** 2.2 + 0.0722 * colour.blueF() ** 2.2)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(QColor(one)), _luminance(QColor(other))))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=64)
def readable(colour: str, palette: Palette) -> str:
    """The colour, brought just near enough to that of the text to be read on a card."""
    for twentieths in range(20):
        ink = blend(colour, palette.text, twentieths / 20)
        if contrast(ink, palette.card) >= _READABLE:
            return ink
    return palette.text


def ink_on(fill: str) -> str:
    return WHITE if contrast(WHITE, fill) >= _READABLE else DARK.background
