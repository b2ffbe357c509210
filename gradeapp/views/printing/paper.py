"""Lays text, tables and pictures out on pages. The same pages go to the preview, the printer and the PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from gradeapp.models.tables import LEFT, RIGHT
from gradeapp.views.widgets.theme import LIGHT, pixel_font

# Fonts take whole sizes, so the page is measured in quarters of a point.
UNITS_PER_POINT = 4
_MARGIN, _FOOTER, _PAD = 180.0, 90.0, 14.0
_CENTRE = Qt.AlignmentFlag.AlignCenter
_WORDS, _ANYWHERE = Qt.TextFlag.TextWordWrap.value, Qt.TextFlag.TextWrapAnywhere.value

Ink = Callable[[QPainter], None]


@dataclass
class Text:
    text: str
    size: float = 9.5
    bold: bool = False
    colour: str = LIGHT.text
    gap: float = 4  # points below it
    centred: bool = False


@dataclass
class Grid:
    """A table whose header repeats on every page. `left` are the columns of words; the rest are centred."""

    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)
    strong: Sequence[int] = ()
    size: float = 9
    gap: float = 12


@dataclass
class Picture:
    height: float  # in points
    paint: Callable[[QPainter, QRectF], None]


@dataclass
class Paper:
    """Numbered on its own, so that one student's card says nothing about the others."""

    name: str
    blocks: list[Text | Grid | Picture] = field(default_factory=list)


def _font(size: float, bold: bool = False) -> QFont:
    return pixel_font(size * UNITS_PER_POINT, bold=bold)


def _wrapped(metrics: QFontMetricsF, text: str, width: float) -> tuple[int, float]:
    """How to wrap text so that none of it is lost, and how tall it then is."""
    if "\n" not in text and metrics.horizontalAdvance(text) <= width:
        return 0, metrics.height()
    box = metrics.boundingRect(QRectF(0, 0, width, 0), _WORDS, text)
    if box.width() <= width + 1:
        return _WORDS, box.height()
    return _ANYWHERE, metrics.boundingRect(QRectF(0, 0, width, 0), _ANYWHERE, text).height()


def _write(box: QRectF, flags: int, text: str, font: QFont, colour: str, painter: QPainter) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, flags | Qt.TextFlag.TextDontClip.value, text)


def _rule(left: float, right: float, y: float, weight: float, painter: QPainter) -> None:
    painter.setPen(QPen(QColor(LIGHT.text if weight > 2 else "#b9c0cc"), weight))
    painter.drawLine(QPointF(left, y), QPointF(right, y))


def _fill(box: QRectF, painter: QPainter) -> None:
    painter.fillRect(box, QColor("#eef1f6"))


def _column_widths(grid: Grid, room: float) -> list[float]:
    """Figures never wrap. Words share what is left, the shortest being served first."""
    body, head = QFontMetricsF(_font(grid.size, True)), QFontMetricsF(_font(grid.size - 1, True))
    wanted, least = [], []
    for at, title in enumerate(grid.titles):
        texts = sorted({line for row in grid.rows for line in row[at].split("\n")}, key=len)[-40:]
        content = max(map(body.horizontalAdvance, texts), default=0)
        word = min(max(map(head.horizontalAdvance, title.split() or [""])), 260)
        wanted.append(max(content, min(head.horizontalAdvance(title), 420) if at in grid.left else word) + 2 * _PAD + 2)
        least.append(max(word, min(content, 200) if at in grid.left else content) + 2 * _PAD + 2)
    if sum(wanted) <= room:
        return [width + (room - sum(wanted)) / len(wanted) for width in wanted]
    widths, spare = least.copy(), room - sum(least)
    if spare < 0:
        return [width * room / sum(least) for width in least]
    needy = sorted((at for at in range(len(widths)) if wanted[at] > least[at]), key=lambda at: wanted[at] - least[at])
    for served, at in enumerate(needy):
        widths[at] += (more := min(wanted[at] - least[at], spare / (len(needy) - served)))
        spare -= more
    return widths


class _Layout:
    def __init__(self, size: QSizeF) -> None:
        self.pages: list[list[Ink]] = [[]]
        self.area = QRectF(_MARGIN, _MARGIN, size.width() - 2 * _MARGIN, size.height() - 2 * _MARGIN - _FOOTER / 2)
        self._y = self.area.top()

    def _make_room(self, height: float) -> bool:
        full = self._y + height > self.area.bottom() and self._y > self.area.top()
        if full:
            self.pages.append([])
            self._y = self.area.top()
        return full

    def _take(self, height: float) -> QRectF:
        self._y += height
        return QRectF(self.area.left(), self._y - height, self.area.width(), height)

    def text(self, block: Text) -> None:
        font = _font(block.size, block.bold)
        wrap, height = _wrapped(QFontMetricsF(font), block.text, self.area.width())
        self._make_room(height)
        flags = (_CENTRE if block.centred else LEFT).value | wrap
        self.pages[-1].append(partial(_write, self._take(height), flags, block.text, font, block.colour))
        self._y += block.gap * UNITS_PER_POINT

    def picture(self, block: Picture) -> None:
        self._make_room(block.height * UNITS_PER_POINT)
        box = self._take(block.height * UNITS_PER_POINT)
        self.pages[-1].append(lambda painter: block.paint(painter, box))
        self._y += 10 * UNITS_PER_POINT

    def grid(self, grid: Grid) -> None:
        widths = _column_widths(grid, self.area.width())
        head = [_font(grid.size - 1, True)] * len(widths)
        body = [_font(grid.size, at in grid.strong) for at in range(len(widths))]
        head_metrics, body_metrics = (list(map(QFontMetricsF, fonts)) for fonts in (head, body))

        def measure(texts: Sequence[str], metrics: list[QFontMetricsF]) -> tuple[list[int], float]:
            sizes = [_wrapped(m, text, width - 2 * _PAD) for m, text, width in zip(metrics, texts, widths, strict=True)]
            return [wrap for wrap, _height in sizes], max(height for _wrap, height in sizes) + 1.7 * _PAD

        def put(texts: Sequence[str], fonts: list[QFont], wraps: list[int], height: float) -> None:
            box, page = self._take(height), self.pages[-1]
            if fonts is head:
                page += [partial(_fill, box), partial(_rule, box.left(), box.right(), box.top(), 3)]
            x = box.left()
            for at, (text, font, wrap, width) in enumerate(zip(texts, fonts, wraps, widths, strict=True)):
                flags = (LEFT if at in grid.left else _CENTRE).value | wrap
                page.append(
                    partial(
                        _write, QRectF(x + _PAD, box.top(), width - 2 * _PAD, height), flags, text, font, LIGHT.text
                    )
                )
                x += width
            page.append(partial(_rule, box.left(), box.right(), box.bottom(), 1.5))

        header = measure(grid.titles, head_metrics)
        for at, texts in enumerate(grid.rows):
            wraps, height = measure(texts, body_metrics)
            if self._make_room(height + (0 if at else header[1])) or not at:
                put(grid.titles, head, *header)
            put(texts, body, wraps, height)
        self._y += grid.gap * UNITS_PER_POINT


def pages_of(paper: Paper, size: QSizeF) -> list[list[Ink]]:
    layout = _Layout(size)
    for block in paper.blocks:
        if isinstance(block, Text):
            layout.text(block)
        elif isinstance(block, Grid):
            layout.grid(block)
        else:
            layout.picture(block)
    font, box = _font(8), QRectF(_MARGIN, size.height() - _MARGIN, size.width() - 2 * _MARGIN, _FOOTER / 2)
    name = QFontMetricsF(font).elidedText(paper.name, Qt.TextElideMode.ElideRight, box.width() - 300)
    for number, page in enumerate(layout.pages, 1):
        page.append(partial(_write, box, LEFT.value, name, font, LIGHT.muted))
        page.append(partial(_write, box, RIGHT.value, f"{number} / {len(layout.pages)}", font, LIGHT.muted))
    return layout.pages
