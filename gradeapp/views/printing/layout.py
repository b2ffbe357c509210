"""Lays a paper's blocks out on pages."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, assert_never

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt

from gradeapp.models.tables import LEFT, RIGHT
from gradeapp.reports.pages.blocks import (
    Abreast,
    Block,
    Certificate,
    HistogramChart,
    Panel,
    Paper,
    SideBySide,
    SigningBoxes,
    SigningLines,
    Slip,
    TableBlock,
    Text,
    TextStyle,
    TrendChart,
    WritingRoom,
)
from gradeapp.views.printing.certificate import certificate_inks
from gradeapp.views.printing.ink import (
    RULED_LINE,
    UNITS_PER_POINT,
    Lettering,
    Page,
    cutting_ink,
    font_of,
    frame_ink,
    line_ink,
    scaled_ink,
)
from gradeapp.views.printing.pieces import (
    Piece,
    signing_lines_piece,
    signing_piece,
    stack,
    table_piece,
    text_piece,
    trend_piece,
)
from gradeapp.views.printing.table_layout import TableLayout
from gradeapp.views.widgets.histogram import HistogramPainter
from gradeapp.views.widgets.theme import LIGHT

_MARGIN = 180.0
_FOOTER_HEIGHT = 45.0
_PAGE_NUMBER_WIDTH = 300
_CHART_TYPE_SIZE = 34
_CHART_GAP = 10  # in points
_BLOCK_GAP = 6  # in points
_CUTTING_GAP = 8  # in points, on either side of the line
_PANEL_PAD = 20.0
_SMALLER_SCALES = (0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6)
_GUTTER = 40.0
_WRITING_LINE = 80.0  # as printed, whatever the scale
_LEAST_WRITING_LINES = 2


def _printed_area(size: QSizeF) -> QRectF:
    return QRectF(_MARGIN, _MARGIN, size.width() - 2 * _MARGIN, size.height() - 2 * _MARGIN - _FOOTER_HEIGHT)


class _Layout:
    def __init__(self, size: QSizeF, scale: float) -> None:
        """Under a scale of 1, it has more room, and is to be painted that much smaller. The margins stay."""
        self.pages: list[Page] = [[]]
        self.scale = scale
        self.is_cramped = False  # whether some table's figures had to wrap
        self._size = size
        area = _printed_area(size)
        self._area = QRectF(area.topLeft() / scale, area.size() / scale)
        self._top = self._area.top()  # of the room that is left

    def add(self, block: Block) -> None:
        match block:
            case Text():
                self._place(text_piece(block, self._area.width()))
            case SigningBoxes():
                self._add_signing_boxes(block)
            case SigningLines():
                self._place(signing_lines_piece(block, self._area.width()))
            case Certificate():
                self.pages[-1] += certificate_inks(block, self._size)
            case Panel():
                self._add_panel(block)
            case Slip():
                self._add_slip(block)
            case TableBlock():
                self._add_table(block)
            case HistogramChart():
                self._add_histogram(block)
            case SideBySide():
                self._add_side_by_side(block)
            case WritingRoom():
                self._add_writing_room(block)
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

    def _place(self, piece: Piece) -> None:
        self._make_room(piece.height)
        self.pages[-1] += piece.inks(self._take(piece.height))
        self._skip(piece.gap)

    def _add_signing_boxes(self, block: SigningBoxes) -> None:
        if self._top > self._area.top():
            self._skip(_BLOCK_GAP)
        self._place(signing_piece(block, self._area.width()))

    def _add_panel(self, block: Panel) -> None:
        """A long text goes on in a frame on the next page."""
        width = self._area.width() - 2 * _PANEL_PAD
        paragraphs = [Text(line, TextStyle.DETAIL) for line in block.text.splitlines()]
        pieces = [text_piece(text, width) for text in (Text(block.title, TextStyle.HEADING), *paragraphs)]
        self._skip(_BLOCK_GAP)
        while pieces:
            self._make_room(stack(pieces[:2], spaced=False).height + 2 * _PANEL_PAD)
            count = _how_many_fit(pieces, self._area.bottom() - self._top - 2 * _PANEL_PAD)
            words = stack(pieces[:count], spaced=False)
            frame = self._take(words.height + 2 * _PANEL_PAD)
            self.pages[-1] += words.inks(frame.adjusted(_PANEL_PAD, _PANEL_PAD, -_PANEL_PAD, -_PANEL_PAD))
            self.pages[-1].append(frame_ink(frame, RULED_LINE, weight=2))
            pieces = pieces[count:]

    def _add_slip(self, block: Slip) -> None:
        width = self._area.width()
        tables = [table_piece(table, width) for table in block.tables]
        self._place(stack([signing_piece(block.head, width), *tables]))
        self._skip(_CUTTING_GAP)
        margin = self._area.left()
        self.pages[-1].append(cutting_ink(QPointF(0, self._top), QPointF(self._area.right() + margin, self._top)))
        self._skip(_CUTTING_GAP)

    def _add_side_by_side(self, block: SideBySide) -> None:
        left_width = (self._area.width() - _GUTTER) * block.left_share
        right_width = self._area.width() - _GUTTER - left_width
        left = stack([_piece_of(part, left_width) for part in block.left])
        right = stack([_piece_of(part, right_width) for part in block.right])
        self.is_cramped |= left.is_cramped or right.is_cramped
        self._skip(block.space_above)
        height = max(left.height, right.height)
        self._make_room(height)
        box = self._take(height)
        self.pages[-1] += left.inks(QRectF(box.left(), box.top(), left_width, height))
        self.pages[-1] += right.inks(QRectF(box.right() - right_width, box.top(), right_width, height))

    def _add_writing_room(self, block: WritingRoom) -> None:
        spacing = _WRITING_LINE / self.scale
        if block.title:
            self._skip(_BLOCK_GAP)
            title = text_piece(Text(block.title, TextStyle.HEADING), self._area.width())
            self._make_room(title.height + _LEAST_WRITING_LINES * spacing)
            self.pages[-1] += title.inks(self._take(title.height))
        self._make_room(_LEAST_WRITING_LINES * spacing)
        while self._top + spacing <= self._area.bottom():
            line = self._take(spacing)
            self.pages[-1].append(line_ink(line.bottomLeft(), line.bottomRight(), RULED_LINE, weight=1.5))

    def _add_histogram(self, block: HistogramChart) -> None:
        height = block.height * UNITS_PER_POINT
        self._make_room(height)
        box = self._take(height)
        histogram = HistogramPainter(block.cohort)
        self.pages[-1].append(lambda painter: histogram.paint(painter, box, LIGHT, _CHART_TYPE_SIZE))
        self._skip(_CHART_GAP)

    def _add_table(self, block: TableBlock[Any]) -> None:
        table = TableLayout(block, self._area.width())
        self.is_cramped |= table.least_width > self._area.width()
        caption = [text_piece(text, self._area.width()) for text in block.caption]
        head = stack([*caption, Piece(table.titles.height, inks=table.title_inks)])
        for at, row in enumerate(table.rows):
            if at == 0:
                self._make_room(head.height + row.height)
                self._place(head)
            elif self._make_room(row.height):
                self._place(head)
            self.pages[-1] += table.row_inks(row, self._take(row.height))
        self._skip(block.gap)

    @property
    def fits_one_page(self) -> bool:
        return len(self.pages) == 1 and not self.is_cramped


def _piece_of(block: Abreast, width: float) -> Piece:
    match block:
        case Text():
            return text_piece(block, width)
        case TableBlock():
            return table_piece(block, width)
        case TrendChart():
            return trend_piece(block)
        case _:
            assert_never(block)


def _how_many_fit(pieces: Sequence[Piece], room: float) -> int:
    """At least one."""
    bottoms = accumulate(piece.height for piece in pieces)
    return max(1, sum(bottom <= room for bottom in bottoms))


def _add_footers(pages: Sequence[Page], name: str, size: QSizeF) -> None:
    area = _printed_area(size)
    box = QRectF(area.left(), area.bottom() + _FOOTER_HEIGHT, area.width(), _FOOTER_HEIGHT)
    font = font_of(8)
    at_left = Lettering(font, LEFT, LIGHT.muted)
    at_right = Lettering(font, RIGHT, LIGHT.muted)
    name = at_left.metrics.elidedText(name, Qt.TextElideMode.ElideRight, box.width() - _PAGE_NUMBER_WIDTH)
    for number, page in enumerate(pages, 1):
        page.append(at_left.ink(box, name))
        page.append(at_right.ink(box, f"{number} / {len(pages)}"))


def _laid_out(paper: Paper, size: QSizeF, scale: float) -> _Layout:
    layout = _Layout(size, scale)
    for block in paper.blocks:
        layout.add(block)
    return layout


def _best_layout(paper: Paper, size: QSizeF) -> _Layout:
    """The largest that fits one page; failing that, the largest whose figures do not wrap."""
    tried = [_laid_out(paper, size, scale=1)]
    if not paper.one_page or tried[0].fits_one_page:
        return tried[0]
    for scale in _SMALLER_SCALES:
        if scale < paper.least_scale:
            break
        tried.append(_laid_out(paper, size, scale))
        if tried[-1].fits_one_page:
            return tried[-1]
    return next((layout for layout in tried if not layout.is_cramped), tried[-1])


def turned_for(paper: Paper, upright: QSizeF) -> QSizeF:
    return upright.transposed() if paper.landscape else upright


def pages_of(paper: Paper, upright: QSizeF) -> list[Page]:
    size = turned_for(paper, upright)
    layout = _best_layout(paper, size)
    pages = [[scaled_ink(page, layout.scale)] for page in layout.pages]
    if paper.has_footer:
        _add_footers(pages, paper.name, size)
    return pages
