"""Pages that turn by themselves."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from PySide6.QtCore import QRectF

from gradeapp.models.tables import RIGHT
from gradeapp.views.live.canvas import BODY, Canvas

PAGE_SECONDS = 8
FOOTER = QRectF(BODY.left(), 1010, BODY.width(), 50)
_MOST_DOTS = 12

Item = TypeVar("Item")


def in_pages(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """As evenly filled as they can be, so that nobody is alone on the last. There must be an item."""
    count = ceil(len(items) / most)
    starts = [ceil(page * len(items) / count) for page in range(count + 1)]
    return [items[starts[page] : starts[page + 1]] for page in range(count)]


def turn_page(canvas: Canvas, pages: Sequence[Sequence[Item]]) -> Sequence[Item]:
    """Paints the page indicator, and returns the page whose turn it is."""
    if len(pages) == 1:
        return pages[0]
    turns, shown_for = divmod(canvas.seconds, PAGE_SECONDS)
    canvas.repaint_in(PAGE_SECONDS - shown_for)
    current = int(turns) % len(pages)
    used = canvas.text(FOOTER, f"{current + 1} / {len(pages)}", size=30, colour=canvas.palette.muted, align=RIGHT)
    if len(pages) <= _MOST_DOTS:
        left = FOOTER.right() - used - 12 - 28 * len(pages)
        for page in range(len(pages)):
            colour = canvas.palette.text if page == current else canvas.palette.raised
            canvas.bar(QRectF(left + 28 * page, FOOTER.center().y() - 8, 16, 16), colour)
    return pages[current]
