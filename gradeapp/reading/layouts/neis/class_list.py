"""학급별 일람표: one exam of one class, with a column per subject."""

from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.neis.pages import top_text


def describe(sheet: Sheet) -> KnownTable | None:
    if "학급별일람표" in top_text(sheet):
        return KnownTable(name="NEIS 학급별 일람표", neis=True)
    return None
