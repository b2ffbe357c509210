"""All the winners of an award, on as many pages as they need."""

from gradeapp.broadcast.state import Card
from gradeapp.views.live.canvas import CENTRE, Canvas, Line
from gradeapp.views.live.pictures.grid import paint_heading, tiles
from gradeapp.views.live.pictures.pages import in_pages, turn_page

_MOST_WITH_SCHOOLS = 40
_MOST_NAMES_ALONE = 60


def _columns(count: int) -> int:
    for columns, most in ((1, 3), (2, 8), (3, 18), (4, 32)):
        if count <= most:
            return columns
    return 5


def paint_together(canvas: Canvas, card: Card) -> None:
    paint_heading(canvas, card)
    has_schools = any(person.school for person in card.people)
    pages = in_pages(card.people, _MOST_WITH_SCHOOLS if has_schools else _MOST_NAMES_ALONE)
    fullest = max(map(len, pages))
    places = tiles(fullest, _columns(fullest), tallest=200)
    height = places[0].height()
    size = min(height * (0.42 if has_schools else 0.62), places[0].width() / 10)
    for tile, person in zip(places, turn_page(canvas, pages), strict=False):
        canvas.card(tile, radius=12)
        canvas.bar(tile.adjusted(8, 10, 13 - tile.width(), -10), card.colour)
        lines = [Line(person.name, size, bold=True), Line(person.school, size * 0.66, canvas.palette.muted)]
        canvas.lines(tile.adjusted(24, 0, -14, 0), lines, CENTRE)
