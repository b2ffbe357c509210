"""The standings in medal colours, with the tiers' lines and the recent changes."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from gradeapp.broadcast.state import AiredPerson, Captions, LatestScore, StandingsRow, StandingsTable
from gradeapp.models.tables import RIGHT
from gradeapp.views.live.canvas import BODY, CENTRE, GAP, Canvas, Line, joined, text_width
from gradeapp.views.live.palette import blend
from gradeapp.views.live.pictures.pages import FOOTER, in_pages, turn_page
from gradeapp.views.live.pictures.winners import figure_of

_ROWS = 12
_TALLEST_ROW = 96
_LINE_HEIGHT = 36
_RECENT_WIDTH = 440
_BOTTOM = 1004


class _Table:
    """Its columns are those in which anyone has something, so they stay put from page to page."""

    def __init__(self, canvas: Canvas, box: QRectF, rows: Sequence[StandingsRow]) -> None:
        self._canvas = canvas
        self._box = box
        self._pages = in_pages(rows, _ROWS)
        self._row_height = min(_TALLEST_ROW, *map(self._height_to_fit, self._pages))
        self._size = self._row_height * 0.56
        people = [row.person for row in rows]
        self._has_ranks = any(person.rank is not None for person in people)
        self._has_schools = any(person.school for person in people)
        longest_score = max(map(figure_of, people), key=len)
        self._score_width = text_width("0" * len(longest_score), self._size, bold=True)
        awards = {person.award for person in people}
        self._award_width = min(max(text_width(award, self._size * 0.7, bold=True) for award in awards), 260)

    def _height_to_fit(self, page: Sequence[StandingsRow]) -> float:
        lines = sum(bool(row.line_below) for row in page)
        return (self._box.height() - lines * _LINE_HEIGHT) / len(page)

    def paint(self) -> None:
        top = self._box.top()
        for row in turn_page(self._canvas, self._pages):
            self._row(QRectF(self._box.left(), top, self._box.width(), self._row_height - 6), row)
            top += self._row_height
            if row.line_below:
                self._line(QRectF(self._box.left(), top, self._box.width(), _LINE_HEIGHT - 6), row)
                top += _LINE_HEIGHT

    def _line(self, box: QRectF, row: StandingsRow) -> None:
        colour = row.person.colour or self._canvas.palette.muted
        self._canvas.bar(QRectF(box.left(), box.center().y() - 2, box.width(), 4), colour)
        width = min(text_width(row.line_below, 24, bold=True) + 40, box.width())
        self._canvas.pill(box.adjusted(box.width() - width, 0, 0, 0), row.line_below, size=24, fill=colour)

    def _recent_mark(self, box: QRectF) -> None:
        canvas = self._canvas
        canvas.outline(box, canvas.palette.text, width=2.5, radius=12)
        tip = QPointF(box.left() - 10, box.center().y())
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(QColor(canvas.palette.text))
        canvas.painter.drawPolygon([tip, tip + QPointF(-20, -13), tip + QPointF(-20, 13)])

    def _row(self, box: QRectF, row: StandingsRow) -> None:
        canvas = self._canvas
        person = row.person
        tint = blend(canvas.palette.card, person.colour, 0.17) if person.colour else ""
        canvas.card(box, tint, radius=12)
        if row.is_recent:
            self._recent_mark(box)
        room = box.adjusted(24, 0, -24, 0)
        if self._has_ranks:
            chip = QRectF(box.left() + 10, box.top() + 7, self._size * 2.6, box.height() - 14)
            rank = "–" if person.rank is None else str(person.rank)
            canvas.pill(chip, rank, size=self._size * 0.86, fill=person.colour or canvas.palette.raised)
            room.setLeft(chip.right() + 22)
        if self._score_width:
            canvas.text(room, figure_of(person), size=self._size, align=RIGHT, bold=True)
            room.setRight(room.right() - self._score_width - GAP)
        if self._award_width:
            award = room.adjusted(room.width() - self._award_width - 4, 0, 0, 0)
            ink = canvas.ink(person.colour or canvas.palette.muted)
            canvas.text(award, person.award, size=self._size * 0.7, colour=ink, bold=True)
            room.setRight(award.left() - GAP)
        self._name(room, person)

    def _name(self, room: QRectF, person: AiredPerson) -> None:
        canvas = self._canvas
        if self._has_schools:
            school = room.adjusted(room.width() * 0.55, 0, 0, 0)
            canvas.text(school, person.school, size=self._size * 0.78, colour=canvas.palette.muted)
            room.setRight(school.left() - 20)
        canvas.text(room, person.name, size=self._size, bold=True)


def _paint_recent(canvas: Canvas, card: QRectF, recent: Sequence[LatestScore], caption: str) -> None:
    muted = canvas.palette.muted
    canvas.card(card)
    place = QRectF(card.left() + GAP, card.top() + 14, card.width() - 2 * GAP, 60)
    canvas.text(place, caption, size=32, colour=muted, bold=True)
    for change in recent:
        person = change.person
        place = QRectF(place.left(), place.bottom(), place.width(), 146)
        canvas.bar(QRectF(place.left(), place.top(), place.width(), 2), canvas.palette.raised)
        lines = [
            Line(person.name, 38, bold=True),
            Line(joined(change.kind, figure_of(person)), 28),
            Line(joined(person.place, person.award), 24, canvas.ink(person.colour or muted)),
        ]
        canvas.lines(place, lines)


def paint_standings(canvas: Canvas, table: StandingsTable, captions: Captions) -> None:
    box = QRectF(BODY)
    box.setBottom(_BOTTOM)
    if table.recent:
        _paint_recent(canvas, box.adjusted(box.width() - _RECENT_WIDTH, 0, 0, -6), table.recent, captions.recent)
        box.setRight(box.right() - _RECENT_WIDTH - GAP)
    if table.rows:
        _Table(canvas, box, table.rows).paint()
        canvas.text(FOOTER, joined(captions.standings, table.others), size=30, colour=canvas.palette.muted)
    else:
        canvas.lines(box, [Line(captions.standings, 96, bold=True), Line(captions.waiting, 54)], CENTRE)
