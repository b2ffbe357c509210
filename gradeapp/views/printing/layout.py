"""Lays a paper's blocks out on pages."""

from dataclasses import dataclass
from typing import Any, assert_never

from PySide6.QtCore import QRectF, QSizeF, Qt

from gradeapp.models.tables import LEFT, RIGHT
from gradeapp.reports.pages.blocks import Block, HistogramChart, Paper, TableBlock, Text, TextStyle
from gradeapp.views.printing.ink import CENTRE, UNITS_PER_POINT, Font, Lettering, Page
from gradeapp.views.printing.table_layout import TableLayout
from gradeapp.views.widgets.histogram import HistogramPainter
from gradeapp.views.widgets.theme import LIGHT

_MARGIN = 180.0
_FOOTER_HEIGHT = 45.0
_PAGE_NUMBER_WIDTH = 300
_CHART_TYPE_SIZE = 34
_CHART_GAP = 10  # in points


@dataclass(frozen=True)
class _Type:
    points: float
    gap: float  # points below it
    bold: bool = False
    colour: str = LIGHT.text
    alignment: Qt.AlignmentFlag = LEFT


_TYPES = {
    TextStyle.TITLE: _Type(19, gap=2, bold=True, alignment=CENTRE),
    TextStyle.SUBTITLE: _Type(11, gap=14, colour=LIGHT.muted, alignment=CENTRE),
    TextStyle.HEADING: _Type(10, gap=6, bold=True),
    TextStyle.KEY_FIGURE: _Type(12, gap=12, bold=True),
    TextStyle.LEAD: _Type(10.5, gap=6, bold=True),
    TextStyle.BODY: _Type(10.5, gap=6),
    TextStyle.WARNING: _Type(9, gap=4, colour=LIGHT.error),
    TextStyle.FOOTNOTE: _Type(8, gap=2, colour=LIGHT.muted),
    TextStyle.WARNING_FOOTNOTE: _Type(8, gap=2, colour=LIGHT.error),
}


class _Layout:
    def __init__(self, size: QSizeF) -> None:
        self.pages: list[Page] = [[]]
        self._area = QRectF(_MARGIN, _MARGIN, size.width() - 2 * _MARGIN, size.height() - 2 * _MARGIN - _FOOTER_HEIGHT)
        self._top = self._area.top()  # of the room that is left

    def add(self, block: Block) -> None:
        match block:
            case Text():
                self._add_text(block)
            case TableBlock():
                self._add_table(block)
            case HistogramChart():
                self._add_histogram(block)
            case _:
                assert_never(block)

    def _make_room(self, height: float) -> bool:
        """Whether that took a new page."""
        fits = self._top + height <= self._area.bottom()
        if fits or self._top == self._area.top():
            return False
        self.pages.append([])
        self._top = self._area.top()
        return True

    def _take(self, height: float) -> QRectF:
        box = QRectF(self._area.left(), self._top, self._area.width(), height)
        self._top += height
        return box

    def _skip(self, points: float) -> None:
        self._top += points * UNITS_PER_POINT

    def _add_text(self, block: Text) -> None:
        style = _TYPES[block.style]
        lettering = Lettering(Font(style.points, bold=style.bold), style.alignment, style.colour)
        fitted = lettering.fit(block.text, self._area.width())
        self._make_room(fitted.height)
        self.pages[-1].append(lettering.ink(self._take(fitted.height), fitted.text, fitted.wrap))
        self._skip(style.gap)

    def _add_histogram(self, block: HistogramChart) -> None:
        height = block.height * UNITS_PER_POINT
        self._make_room(height)
        box = self._take(height)
        histogram = HistogramPainter(block.cohort)
        self.pages[-1].append(lambda painter: histogram.paint(painter, box, LIGHT, _CHART_TYPE_SIZE))
        self._skip(_CHART_GAP)

    def _add_table(self, block: TableBlock[Any]) -> None:
        table = TableLayout(block, self._area.width())
        for at, row in enumerate(table.rows):
            if at == 0:
                self._make_room(table.titles.height + row.height)
                self._add_titles(table)
            elif self._make_room(row.height):
                self._add_titles(table)
            self.pages[-1] += table.row_inks(row, self._take(row.height))
        self._skip(block.gap)

    def _add_titles(self, table: TableLayout) -> None:
        self.pages[-1] += table.title_inks(self._take(table.titles.height))

    def add_footers(self, name: str) -> None:
        box = QRectF(self._area.left(), self._area.bottom() + _FOOTER_HEIGHT, self._area.width(), _FOOTER_HEIGHT)
        font = Font(8)
        at_left = Lettering(font, LEFT, LIGHT.muted)
        at_right = Lettering(font, RIGHT, LIGHT.muted)
        name = at_left.metrics.elidedText(name, Qt.TextElideMode.ElideRight, box.width() - _PAGE_NUMBER_WIDTH)
        for number, page in enumerate(self.pages, 1):
            page.append(at_left.ink(box, name))
            page.append(at_right.ink(box, f"{number} / {len(self.pages)}"))


def pages_of(paper: Paper, size: QSizeF) -> list[Page]:
    layout = _Layout(size)
    for block in paper.blocks:
        layout.add(block)
    layout.add_footers(paper.name)
    return layout.pages
