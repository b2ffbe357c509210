"""Lines up a column's decimal points without writing zeros that nobody typed."""

import re
from functools import lru_cache

from PySide6.QtGui import QFontMetrics

_NUMBER = re.compile(r"\D{0,2}\d[\d,]*(?P<decimals>\.\d{1,4})?")  # a sign may lead it


@lru_cache(maxsize=4096)
def _decimals_of(text: str) -> str | None:
    """With their point. None for text that is no number."""
    number = _NUMBER.fullmatch(text)
    if number is None:
        return None
    return number["decimals"] or ""


class DecimalPoints:
    """It learns from the cells that are measured or painted, so no column is ever walked to its end."""

    def __init__(self) -> None:
        self._widths = {"": 0}  # by decimals
        self._widest: dict[int, int] = {}  # by column
        self.moved = False  # whether cells that were painted before are now out of line

    def forget(self) -> None:
        self._widths = {"": 0}
        self._widest.clear()

    def gap_after(self, text: str, column: int, metrics: QFontMetrics) -> int:
        """The pixels to leave at the right of a cell's text."""
        decimals = _decimals_of(text)
        if decimals is None:
            return 0
        if decimals not in self._widths:
            self._widths[decimals] = metrics.horizontalAdvance(decimals)
        width = self._widths[decimals]
        widest = self._widest.get(column, 0)
        if width <= widest:
            return widest - width
        self._widest[column] = width
        self.moved = True
        return 0
