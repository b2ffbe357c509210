"""DMOJ's rankings have no fixed columns, and are known by one thing: the disqualified are given −9999."""

from decimal import Decimal

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell
from gradeapp.i18n import _
from gradeapp.reading.table import MarkColumn, SheetReading, Table

DISQUALIFIED = Absence("disqualified")

_DISQUALIFIED_SCORE = Decimal(-9999)


def disqualified_cells(column: MarkColumn) -> dict[int, Cell]:
    return {place: cell for place, cell in column.cells.items() if cell == _DISQUALIFIED_SCORE}


def leave_out_disqualified(reading: SheetReading, table: Table, column: MarkColumn) -> list[str]:
    """Returns the notes that say so."""
    places = list(disqualified_cells(column))
    if not places:
        return []
    column.cells |= dict.fromkeys(places, DISQUALIFIED)
    cells = {(reading.sheet.name, table.rows[place - 1], column.index) for place in places}
    reading.questions = [question for question in reading.questions if question.address not in cells]
    return [_("Left out as disqualified, with a score of −9999: {count:,}").format(count=len(places))]
