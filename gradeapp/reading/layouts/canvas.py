"""Canvas's gradebook: `Quiz (1234)` columns, a Points Possible row, read-only totals and a test student."""

import re

from gradeapp.engine.identity import folded
from gradeapp.i18n import _
from gradeapp.reading.grid import Sheet, filled
from gradeapp.reading.layouts.course_export import CourseExport, find_export, points_in
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.roles import Role

_ASSIGNMENT = re.compile(r"(?P<name>.+) \(\d+\)")
_TOTAL = re.compile(r"(.+ )?(Current|Final) (Points|Score|Grade)|Override (Score|Grade|Status)")
_COURSE_TOTAL = "Current Score"
_NAMES = ("Student", "LastName", "FirstName")
_IDS = ("SIS User ID", "SIS Login ID", "ID")
_POINTS_POSSIBLE = "pointspossible"
_TEST_STUDENT = ("student,test", "teststudent", "studenttest")


def _is_header(cells: list[str]) -> bool:
    return "ID" in cells and any(name in cells for name in _NAMES)


def _name_in(export: CourseExport, row: int) -> str:
    columns = [column for column, heading in enumerate(export.headings) if heading in _NAMES]
    return folded("".join(export.cell(row, column) for column in columns))


def _points_row(export: CourseExport) -> int | None:
    """A row that says how marks are posted may come before it."""
    for row in (export.header_row + 1, export.header_row + 2):
        if _name_in(export, row) == _POINTS_POSSIBLE:
            return row
    return None


def _skip_other_rows(export: CourseExport, points_row: int | None) -> None:
    id_column = export.headings.index("ID")
    for row in range(export.header_row + 1, len(export.rows)):
        name = _name_in(export, row)
        is_posting_row = row == export.header_row + 1 and not name and not export.cell(row, id_column)
        if row == points_row or (is_posting_row and filled(export.rows[row])):
            export.skip(row, _("facts about the columns"))
        elif name in _TEST_STUDENT:
            export.skip(row, _("Canvas’s test student"))


def describe_canvas(sheet: Sheet) -> KnownTable | None:
    export = find_export(sheet, _is_header)
    if export is None:
        return None
    points_row = _points_row(export)
    if points_row is None and not any(heading.startswith("SIS ") for heading in export.headings):
        return None
    _skip_other_rows(export, points_row)
    export.assign_headed(Role.NAME, *_NAMES)
    export.assign_headed(Role.CLASS, "Section")
    export.assign_headed(Role.IGNORE, "Integration ID", "Root Account")
    export.choose_id(*_IDS)
    for column, heading in enumerate(export.headings):
        points = "" if points_row is None else export.cell(points_row, column)
        maximum = points_in(points)
        if assignment := _ASSIGNMENT.fullmatch(heading):
            export.add_marks(column, assignment["name"], maximum=maximum)
        elif maximum:  # a column that the teacher has added, to upload
            export.add_marks(column, heading, maximum=maximum)
        elif heading == _COURSE_TOTAL:
            export.add_marks(column, heading, role=Role.TOTAL)
        elif points == "(read only)" or _TOTAL.fullmatch(heading):
            export.assign(column, Role.IGNORE)
    return export.described("Canvas")
