"""Brightspace's grade export: `Essay Points Grade <Numeric MaxPoints:20 Weight:50>`, and ids such as #001."""

import re

from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.course_export import find_export, points_in
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.roles import Role

_ITEM = re.compile(r"(?P<name>.+) Points Grade(?: <.*>)?")
_MAXIMUM = re.compile(r"MaxPoints:(?P<number>[\d.,]+)")
_FINAL_GRADE = "Calculated Final Grade Numerator"
_LAST_HEADING = "End-of-Line Indicator"
# Subtotals, and other views of the same marks.
_DERIVED = re.compile(r".+ (Numerator|Denominator|Weighted Grade|Scheme Symbol|Text Grade)( <.*>)?")


def _is_header(cells: list[str]) -> bool:
    return any(cell.strip() == _LAST_HEADING or " Points Grade <" in cell for cell in cells)


def describe_brightspace(sheet: Sheet) -> KnownTable | None:
    export = find_export(sheet, _is_header)
    if export is None:
        return None
    export.choose_id("OrgDefinedId", "Org Defined ID", "Username")
    export.assign_headed(Role.NAME, "Last Name", "First Name")
    export.assign_headed(Role.IGNORE, "Email", _LAST_HEADING)
    for column, heading in enumerate(export.headings):
        if item := _ITEM.fullmatch(heading):
            stated = _MAXIMUM.search(heading)
            maximum = points_in(stated["number"]) if stated else None
            export.add_marks(column, item["name"], maximum=maximum)
        elif heading == _FINAL_GRADE:
            export.add_marks(column, heading.removesuffix(" Numerator"), role=Role.TOTAL)
        elif _DERIVED.fullmatch(heading):
            export.assign(column, Role.IGNORE)
    return export.described("Brightspace", id_prefix="#")
