"""How wide a printed table's columns are, and how its rows are painted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from gradeapp.models.tables import LEFT
from gradeapp.reports.columns import Column
from gradeapp.reports.pages.blocks import TableBlock
from gradeapp.views.printing.ink import CENTRE, FittedText, Font, Ink, Lettering, fill_ink, line_ink
from gradeapp.views.widgets.theme import LIGHT

_PAD = 14.0
_AROUND_TEXT = 2 * _PAD + 2
_ROW_PADDING = 1.7 * _PAD
_LINES_MEASURED = 40
_WIDEST_TITLE_WORD = 260
_WIDEST_TITLE = 420
_WORDS_WRAP_FROM = 200
_TITLE_FILL = "#eef1f6"
_ROW_LINE = "#b9c0cc"


@dataclass
class _LaidColumn:
    title: str
    head: Lettering
    body: Lettering
    wanted: float  # the width at which nothing in the body wraps
    width: float  # at first, the least that it can do with

    @property
    def shortfall(self) -> float:
        return self.wanted - self.width

    @property
    def inner_width(self) -> float:
        return self.width - 2 * _PAD


class _Fonts:
    """Made once for a table, since fonts are slow to make and to measure."""

    def __init__(self, type_size: float) -> None:
        self.title = Font(type_size - 1, bold=True)
        self.plain = Font(type_size)
        self.strong = Font(type_size, bold=True)


def _laid_column(column: Column[Any], texts: Sequence[str], fonts: _Fonts) -> _LaidColumn:
    """Figures never wrap; words may."""
    alignment = LEFT if column.words else CENTRE
    head = Lettering(fonts.title, alignment)
    content = _widest_line(texts, fonts.strong.metrics)
    longest_word = max(map(head.metrics.horizontalAdvance, column.title.split()), default=0)
    title_word = min(longest_word, _WIDEST_TITLE_WORD)
    if column.words:
        whole_title = min(head.metrics.horizontalAdvance(column.title), _WIDEST_TITLE)
        wanted = max(content, whole_title)
        least = max(title_word, min(content, _WORDS_WRAP_FROM))
    else:
        wanted = max(content, title_word)
        least = wanted
    return _LaidColumn(
        title=column.title,
        head=head,
        body=Lettering(fonts.strong if column.strong else fonts.plain, alignment),
        wanted=wanted + _AROUND_TEXT,
        width=least + _AROUND_TEXT,
    )


def _widest_line(texts: Sequence[str], metrics: QFontMetricsF) -> float:
    lines = set("\n".join(texts).split("\n"))
    longest = sorted(lines, key=len)[-_LINES_MEASURED:]
    return max(map(metrics.horizontalAdvance, longest))


def _share_out(columns: Sequence[_LaidColumn], room: float) -> None:
    wanted = sum(column.wanted for column in columns)
    least = sum(column.width for column in columns)
    if wanted <= room:
        for column in columns:
            column.width = column.wanted + (room - wanted) / len(columns)
    elif least > room:
        for column in columns:
            column.width = column.width * room / least
    else:
        _share_among_words(columns, room - least)


def _share_among_words(columns: Sequence[_LaidColumn], spare: float) -> None:
    """The column that lacks least is served first."""
    needy = [column for column in columns if column.shortfall > 0]
    needy.sort(key=lambda column: column.shortfall)
    for served, column in enumerate(needy):
        more = min(column.shortfall, spare / (len(needy) - served))
        column.width += more
        spare -= more


@dataclass
class FittedRow:
    cells: list[FittedText]

    @property
    def height(self) -> float:
        return max(cell.height for cell in self.cells) + _ROW_PADDING


class TableLayout:
    def __init__(self, table: TableBlock[Any], room: float) -> None:
        texts = table.texts()
        fonts = _Fonts(table.type_size)
        self._columns = []
        for at, column in enumerate(table.columns):
            self._columns.append(_laid_column(column, [row[at] for row in texts], fonts))
        _share_out(self._columns, room)
        self.titles = FittedRow([column.head.fit(column.title, column.inner_width) for column in self._columns])
        self.rows = [self._fitted(row) for row in texts]

    def _fitted(self, texts: Sequence[str]) -> FittedRow:
        pairs = zip(self._columns, texts, strict=True)
        return FittedRow([column.body.fit(text, column.inner_width) for column, text in pairs])

    def title_inks(self, box: QRectF) -> list[Ink]:
        ground = [fill_ink(box, _TITLE_FILL), line_ink(box.topLeft(), box.topRight(), LIGHT.text, weight=3)]
        return ground + self.row_inks(self.titles, box)

    def row_inks(self, row: FittedRow, box: QRectF) -> list[Ink]:
        inks = []
        left = box.left()
        for column, cell in zip(self._columns, row.cells, strict=True):
            lettering = column.head if row is self.titles else column.body
            inner = QRectF(left + _PAD, box.top(), column.inner_width, box.height())
            inks.append(lettering.ink(inner, cell.text, cell.wrap))
            left += column.width
        inks.append(line_ink(box.bottomLeft(), box.bottomRight(), _ROW_LINE, weight=1.5))
        return inks
