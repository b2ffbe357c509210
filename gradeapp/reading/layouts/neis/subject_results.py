"""성적일람표: one subject's weighted parts, with each student's total, rank and grade."""

from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.neis.pages import TOP_ROWS, top_text


def describe(sheet: Sheet) -> KnownTable | None:
    has_weights = any("%" in "".join(row) for row in sheet.rows[:TOP_ROWS])
    if has_weights and "석차등급" in top_text(sheet):
        return KnownTable(name="NEIS 성적일람표", neis=True)
    return None
