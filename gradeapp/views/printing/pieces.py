"""Blocks that are never split between pages: each is measured first, and painted where there is room."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Qt

from gradeapp.models.tables import LEFT
from gradeapp.reports.pages.blocks import SigningBoxes, SigningLines, TableBlock, Text, TextStyle, TrendChart
from gradeapp.views.printing.ink import (
    CENTRE,
    TITLE_FILL,
    UNITS_PER_POINT,
    Ink,
    Lettering,
    fill_ink,
    font_of,
    frame_ink,
    line_ink,
)
from gradeapp.views.printing.table_layout import TableLayout
from gradeapp.views.widgets.theme import LIGHT
from gradeapp.views.widgets.trend import paint_trend

_BOX_WIDTH = 235.0
_LONE_BOX_WIDTH = 360.0
_BOX_HEIGHT = 130.0  # under its title
_BOX_TITLE_SIZE = 7.5
_BOX_PAD = 6.0
_BESIDE_BOXES = 40.0
_UNDER_BOXES = 5  # in points
_TREND_TYPE_SIZE = 32
_ROOM_TO_SIGN = 150.0
_BETWEEN_LINES = 90.0


@dataclass(frozen=True)
class _Type:
    points: float
    gap: float  # points below it
    bold: bool = False
    colour: str = LIGHT.text
    alignment: Qt.AlignmentFlag = LEFT


_TYPES = {
    TextStyle.TITLE: _Type(19, gap=2, bold=True, alignment=CENTRE),
    TextStyle.SUBTITLE: _Type(11, gap=10, colour=LIGHT.muted, alignment=CENTRE),
    TextStyle.SIDE_TITLE: _Type(15, gap=2, bold=True),
    TextStyle.SPOKEN: _Type(14, gap=8),
    TextStyle.HEADING: _Type(10, gap=6, bold=True),
    TextStyle.KEY_FIGURE: _Type(11, gap=4, bold=True),
    TextStyle.LEAD: _Type(10.5, gap=6, bold=True),
    TextStyle.BODY: _Type(10.5, gap=6),
    TextStyle.DETAIL: _Type(9, gap=2),
    TextStyle.WARNING: _Type(9, gap=4, colour=LIGHT.error),
    TextStyle.FOOTNOTE: _Type(8, gap=2, colour=LIGHT.muted),
    TextStyle.WARNING_FOOTNOTE: _Type(8, gap=2, colour=LIGHT.error),
}


@dataclass(frozen=True)
class Piece:
    height: float
    inks: Callable[[QRectF], list[Ink]]  # in the box that it is given
    gap: float = 0  # points below it
    is_cramped: bool = False  # whether some table's figures had to wrap


def text_piece(block: Text, width: float) -> Piece:
    style = _TYPES[block.style]
    lettering = Lettering(font_of(style.points, bold=style.bold), style.alignment, style.colour)
    fitted = lettering.fit(block.text, width)
    return Piece(fitted.height, inks=lambda box: [lettering.ink(box, fitted.text, fitted.wrap)], gap=style.gap)


def stack(pieces: Sequence[Piece], *, spaced: bool = True) -> Piece:
    """One under another."""

    def step(piece: Piece) -> float:
        return piece.height + piece.gap * UNITS_PER_POINT if spaced else piece.height

    def inks(box: QRectF) -> list[Ink]:
        found = []
        top = box.top()
        for piece in pieces:
            found += piece.inks(QRectF(box.left(), top, box.width(), piece.height))
            top += step(piece)
        return found

    return Piece(sum(map(step, pieces)), inks=inks, is_cramped=any(piece.is_cramped for piece in pieces))


def table_piece(block: TableBlock[Any], width: float) -> Piece:
    table = TableLayout(block, width)
    rows = [Piece(row.height, inks=partial(table.row_inks, row)) for row in table.rows]
    whole = stack([Piece(table.titles.height, inks=table.title_inks), *rows])
    return replace(whole, gap=block.gap, is_cramped=table.least_width > width)


def trend_piece(block: TrendChart) -> Piece:
    def inks(box: QRectF) -> list[Ink]:
        return [lambda painter: paint_trend(painter, block.trend, box, LIGHT, _TREND_TYPE_SIZE)]

    return Piece(block.height * UNITS_PER_POINT if block.trend.points else 0, inks=inks)


def signing_piece(block: SigningBoxes, width: float) -> Piece:
    box_width = _LONE_BOX_WIDTH if len(block.titles) == 1 else _BOX_WIDTH
    boxes_width = box_width * len(block.titles)
    words = stack([text_piece(text, width - boxes_width - _BESIDE_BOXES) for text in block.beside], spaced=False)
    lettering = Lettering(font_of(_BOX_TITLE_SIZE, bold=True), CENTRE)
    titles = [lettering.fit(title, box_width - 2 * _BOX_PAD) for title in block.titles]
    title_height = max(title.height for title in titles) + _BOX_PAD
    height = max(words.height, title_height + _BOX_HEIGHT)

    def inks(box: QRectF) -> list[Ink]:
        words_top = box.center().y() - words.height / 2
        found = words.inks(QRectF(box.left(), words_top, width - boxes_width - _BESIDE_BOXES, words.height))
        left = box.right() - boxes_width
        for title in titles:
            head = QRectF(left, box.top(), box_width, title_height)
            found.append(fill_ink(head, TITLE_FILL))
            found.append(lettering.ink(head.adjusted(_BOX_PAD, 0, -_BOX_PAD, 0), title.text, title.wrap))
            found.append(frame_ink(QRectF(left, box.top(), box_width, height), LIGHT.muted, weight=2))
            left += box_width
        return found

    return Piece(height, inks=inks, gap=_UNDER_BOXES)


def signing_lines_piece(block: SigningLines, width: float) -> Piece:
    step = (width + _BETWEEN_LINES) / len(block.titles)
    line_width = step - _BETWEEN_LINES
    titles = [text_piece(Text(title, TextStyle.FOOTNOTE), line_width) for title in block.titles]

    def inks(box: QRectF) -> list[Ink]:
        found = []
        for at, title in enumerate(titles):
            under = QRectF(box.left() + at * step, box.top() + _ROOM_TO_SIGN, line_width, title.height)
            found.append(line_ink(under.topLeft(), under.topRight(), LIGHT.text, weight=2))
            found += title.inks(under.translated(0, _BOX_PAD))
        return found

    lines = Piece(_ROOM_TO_SIGN + _BOX_PAD + max(title.height for title in titles), inks=inks)
    return stack([*(text_piece(text, width) for text in block.above), lines])
