"""How wide a printed table's columns are, and how its rows are painted."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from PySide6.QtCore import QRectF

from gradeapp.models.tables import LEFT
from gradeapp.reports.columns import Column
from gradeapp.reports.pages.blocks import TableBlock
from gradeapp.views.printing.ink import (
    CENTRE,
    RULED_LINE,
    TITLE_FILL,
    UNITS_PER_POINT,
    FittedText,
    Font,
    Ink,
    Lettering,
    fill_ink,
    font_of,
    line_ink,
)
from gradeapp.views.widgets.theme import LIGHT

_PAD = 14.0
_DENSE_PAD = 6.0
_DENSE_LINE = 1.45  # times the size of the type
_SLACK = 2
_ROW_PADDING = 1.7 * _PAD
_COMPACT_PADDING = 10.0
_LINES_MEASURED = 40
_WIDEST_TITLE_WORD = 260
_WIDEST_TITLE = 420
_WORDS_WRAP_FROM = 200


@dataclass
class _LaidColumn:
    title: str
    stacked: bool
    pad: float
    head: Lettering
    body: Lettering
    texts: Sequence[str]
    least: float  # the width that it can do with
    wanted: float  # the width at which nothing in the body wraps
    width: float = 0

    @property
    def shortfall(self) -> float:
        return self.wanted - self.width

    @property
    def inner_width(self) -> float:
        return self.width - 2 * self.pad

    def width_for_whole_words(self) -> float:
        if self.least >= self.wanted:
            return self.least
        words = sorted(set(" ".join(self.texts).split()), key=len)[-_LINES_MEASURED:]
        return max(self.least, self.body.longest_word(" ".join(words)) + 2 * self.pad + _SLACK)


class _Fonts:
    def __init__(self, type_size: float) -> None:
        self.title = font_of(type_size - 1, bold=True)
        self.plain = font_of(type_size)
        self.strong = font_of(type_size, bold=True)


def _laid_column(column: Column[Any], texts: Sequence[str], fonts: _Fonts, *, stacked: bool, pad: float) -> _LaidColumn:
    """Figures never wrap; words may."""
    alignment = LEFT if column.words else CENTRE
    head = Lettering(fonts.title, alignment)
    content = _widest_line(texts, fonts.strong)
    longest_word = max(map(fonts.title.width_of, column.title.split()), default=0)
    title_word = min(longest_word, _WIDEST_TITLE_WORD)
    if column.words:
        whole_title = min(fonts.title.width_of(column.title), _WIDEST_TITLE)
        wanted = max(content, whole_title)
        least = max(title_word, min(content, _WORDS_WRAP_FROM))
    else:
        wanted = max(content, title_word)
        least = wanted
    return _LaidColumn(
        title=column.title,
        stacked=stacked,
        pad=pad,
        head=head,
        body=Lettering(fonts.strong if column.strong else fonts.plain, alignment),
        texts=texts,
        least=least + 2 * pad + _SLACK,
        wanted=wanted + 2 * pad + _SLACK,
    )


def _widest_line(texts: Sequence[str], font: Font) -> float:
    lines = set("\n".join(texts).split("\n"))
    longest = sorted(lines, key=len)[-_LINES_MEASURED:]
    return max(map(font.width_of, longest))


def _share_as_told(columns: Sequence[_LaidColumn], shares: Sequence[float], room: float) -> None:
    for column, share in zip(columns, shares, strict=True):
        column.width = room * share / sum(shares)


def _share_out(columns: Sequence[_LaidColumn], room: float) -> None:
    wanted = sum(column.wanted for column in columns)
    least = sum(column.least for column in columns)
    if wanted <= room:
        for column in columns:
            column.width = column.wanted + (room - wanted) / len(columns)
    elif least > room:
        for column in columns:
            column.width = column.least * room / least
    else:
        _share_among_words(columns, room - least)


def _share_among_words(columns: Sequence[_LaidColumn], spare: float) -> None:
    """The column that lacks least is served first."""
    for column in columns:
        column.width = column.least
    needy = [column for column in columns if column.shortfall > 0]
    needy.sort(key=lambda column: column.shortfall)
    for served, column in enumerate(needy):
        more = min(column.shortfall, spare / (len(needy) - served))
        column.width += more
        spare -= more


def _keep_words_whole(columns: Sequence[_LaidColumn]) -> None:
    """A column too narrow for its longest word takes from those that can wrap, if they have that much to give."""
    if all(column.shortfall <= 0 for column in columns):
        return
    surpluses = [column.width - column.width_for_whole_words() for column in columns]
    spare = sum(surplus for surplus in surpluses if surplus > 0)
    taken = 0.0
    for column, surplus in zip(columns, surpluses, strict=True):
        if 0 < -surplus <= spare - taken:
            column.width -= surplus
            taken -= surplus
    for column, surplus in zip(columns, surpluses, strict=True):
        if surplus > 0:
            column.width -= taken * surplus / spare


@dataclass
class FittedRow:
    cells: list[list[FittedText]]  # a stacked cell has a text for each of its lines, and any other has one
    line_heights: list[float]  # of the stacked cells
    height: float


def _row_padding(table: TableBlock[Any], fonts: _Fonts) -> float:
    if table.dense:  # Korean and Chinese faces bring that much room with them
        return max(0, _DENSE_LINE * table.type_size * UNITS_PER_POINT - fonts.plain.line_height)
    return _COMPACT_PADDING if table.compact else _ROW_PADDING


class TableLayout:
    def __init__(self, table: TableBlock[Any], room: float) -> None:
        texts = table.texts()
        fonts = _Fonts(table.type_size)
        self._padding = _row_padding(table, fonts)
        pad = _DENSE_PAD if table.dense else _PAD
        self._columns = []
        for at, column in enumerate(table.columns):
            own_texts = [row[at] for row in texts]
            self._columns.append(_laid_column(column, own_texts, fonts, stacked=column.key in table.stacked, pad=pad))
        self.least_width = sum(column.least for column in self._columns)
        if table.shares:
            _share_as_told(self._columns, [table.shares[column.key] for column in table.columns], room)
        else:
            _share_out(self._columns, room)
        _keep_words_whole(self._columns)
        self.titles = self._row_of([[column.head.fit(column.title, column.inner_width)] for column in self._columns])
        self.rows = [self._fitted(row) for row in texts]

    def _fitted(self, texts: Sequence[str]) -> FittedRow:
        cells = []
        for column, text in zip(self._columns, texts, strict=True):
            lines = text.split("\n") if column.stacked else [text]
            cells.append([column.body.fit(line, column.inner_width) for line in lines])
        return self._row_of(cells)

    def _row_of(self, cells: list[list[FittedText]]) -> FittedRow:
        stacks = [cell for cell in cells if len(cell) > 1]
        line_heights = [max(text.height for text in level if text) for level in zip_longest(*stacks)]
        tallest = max(sum(line_heights), *(cell[0].height for cell in cells))
        # The lines spread over the row where another cell is taller.
        spread = [height * tallest / sum(line_heights) for height in line_heights]
        return FittedRow(cells=cells, line_heights=spread, height=tallest + self._padding)

    def title_inks(self, box: QRectF) -> list[Ink]:
        ground = [fill_ink(box, TITLE_FILL), line_ink(box.topLeft(), box.topRight(), LIGHT.text, weight=3)]
        return ground + self.row_inks(self.titles, box)

    def row_inks(self, row: FittedRow, box: QRectF) -> list[Ink]:
        inks = []
        left = box.left()
        for column, cell in zip(self._columns, row.cells, strict=True):
            lettering = column.head if row is self.titles else column.body
            inner = QRectF(left + column.pad, box.top(), column.inner_width, box.height())
            if len(cell) == 1:
                inks.append(lettering.ink(inner, cell[0].text, cell[0].wrap))
            else:
                inks += _stack_inks(lettering, cell, row.line_heights, inner)
            left += column.width
        inks.append(line_ink(box.bottomLeft(), box.bottomRight(), RULED_LINE, weight=1.5))
        return inks


def _stack_inks(lettering: Lettering, lines: Sequence[FittedText], heights: Sequence[float], box: QRectF) -> list[Ink]:
    inks = []
    top = box.center().y() - sum(heights) / 2
    for line, height in zip(lines, heights, strict=False):
        inks.append(lettering.ink(QRectF(box.left(), top, box.width(), height), line.text, line.wrap))
        top += height
    return inks
