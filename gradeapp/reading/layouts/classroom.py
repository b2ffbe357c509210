"""Google Classroom's grades, in any language: two names and an address, under a row of dates and a row of points."""

from gradeapp.engine.scores import is_number
from gradeapp.i18n import _
from gradeapp.reading.grid import Row, Sheet, cell_at, filled
from gradeapp.reading.layouts.course_export import CourseExport, points_in
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import role_of

_NAME_COLUMNS = (0, 1)
_ADDRESS_COLUMN = 2
_FIRST_ASSIGNMENT = 3
_HEADER_ROW = 0
_DATES_ROW = 1
_POINTS_ROW = 2
_FIRST_STUDENT_ROW = 3


def _is_about_columns(row: Row) -> bool:
    """One word where a student has two names and an address."""
    return len(filled(row[:_FIRST_ASSIGNMENT])) == 1 and not cell_at(row, _ADDRESS_COLUMN)


def _is_classroom(sheet: Sheet) -> bool:
    if len(sheet.rows) <= _FIRST_STUDENT_ROW or "@" not in cell_at(sheet.rows[_FIRST_STUDENT_ROW], _ADDRESS_COLUMN):
        return False
    dates = sheet.rows[_DATES_ROW]
    points = sheet.rows[_POINTS_ROW]
    if not _is_about_columns(dates) or not _is_about_columns(points):
        return False
    has_dates = not any(map(is_number, dates)) and any(map(str.isdigit, "".join(dates)))
    is_named_so = cell_at(dates, 0) == "Date" and cell_at(points, 0) == "Points"
    return is_named_so or (has_dates and any(map(is_number, points)))


def describe_classroom(sheet: Sheet) -> KnownTable | None:
    if not _is_classroom(sheet):
        return None
    export = CourseExport(sheet, _HEADER_ROW)
    export.skip(_DATES_ROW, _("facts about the columns"))
    export.skip(_POINTS_ROW, _("facts about the columns"))
    for column in _NAME_COLUMNS:
        export.assign(column, Role.NAME)
    export.assign(_ADDRESS_COLUMN, Role.IGNORE)
    for column in range(_FIRST_ASSIGNMENT, len(export.headings)):
        heading = export.headings[column]
        maximum = points_in(export.cell(_POINTS_ROW, column))
        if maximum or export.cell(_DATES_ROW, column):
            export.add_marks(column, heading, maximum=maximum)
        elif _is_overall_grade(export, column):
            export.add_marks(column, heading, role=Role.TOTAL)
    return export.described("Google Classroom")


def _is_overall_grade(export: CourseExport, column: int) -> bool:
    in_percent = all(text.endswith("%") for text in export.cells(column))
    return in_percent or role_of(export.headings[column]) in (Role.TOTAL, Role.GRADE)
