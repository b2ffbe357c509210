"""교과목별 일람표: one exam in one subject, with classes across and student numbers down."""

from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.headers import is_class_grid
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.neis.pages import TOP_ROWS


def describe(sheet: Sheet) -> KnownTable | None:
    if any(map(is_class_grid, sheet.rows[:TOP_ROWS])):
        return KnownTable(name="NEIS 교과목별 일람표", neis=True)
    return None
