"""Gradescope's grades: each assignment is followed by its maximum, its time of submission and its lateness."""

from decimal import Decimal

from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.course_export import CourseExport, find_export, points_in
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.roles import Role

_MAXIMUM = " - Max Points"
_BOOKKEEPING = (_MAXIMUM, " - Submission Time", "Lateness (H:M:S)")


def _is_header(cells: list[str]) -> bool:
    return any(cell.strip().endswith(_MAXIMUM) for cell in cells)


def _maximum(export: CourseExport, column: int) -> Decimal | None:
    """The versions of an assignment may differ in it."""
    stated = filter(None, map(points_in, set(export.cells(column))))
    return max(stated, default=None)


def describe_gradescope(sheet: Sheet) -> KnownTable | None:
    export = find_export(sheet, _is_header)
    if export is None:
        return None
    export.choose_id("SID")
    export.assign_headed(Role.CLASS, "section_name")
    headings = export.headings
    for column, heading in enumerate(headings):
        if heading.endswith(_BOOKKEEPING):
            export.assign(column, Role.IGNORE)
        elif heading + _MAXIMUM in headings[column:]:
            maximum = _maximum(export, headings.index(heading + _MAXIMUM, column))
            export.add_marks(column, heading, maximum=maximum)
    return export.described("Gradescope")
