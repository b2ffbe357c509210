"""Moodle's grade export, in any language: two names, items such as `Quiz: X (Real)`, and the time of the download."""

import re
from decimal import Decimal
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.course_export import CourseExport, find_export, points_in
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import exact_role

_VIEW = re.compile(r"(?P<item>.+?) ?[(（](?P<kind>[^\d()（）]+)[)）]")
_TIME_STAMP = re.compile(r"[12]\d{9}")
_LONGEST_DOWNLOAD = 600  # seconds: each row is stamped as it is written
_NAME_COLUMNS = (0, 1)
_ID = re.compile(r"\bid(?![a-z])|identifi|matri[ck]|학번|学号|學號", re.IGNORECASE)
_TOTAL = re.compile(r"\b(totaa?le?|gesamt|summe)\b|합계|총점|总分|總分|总计|總計|合計|итог", re.IGNORECASE)
_ROUNDING = Decimal("0.01")
_SAMPLE_ROWS = 50


class _View(NamedTuple):
    """One way of showing an item: as points, a percentage or a letter, in that order; or its feedback."""

    column: int
    item: str
    kind: str


def _views(headings: list[str]) -> list[_View]:
    views = []
    for column, heading in enumerate(headings):
        found = _VIEW.fullmatch(heading.strip())
        if found and column > 0:
            views.append(_View(column=column, item=found["item"], kind=found["kind"]))
    return views


def _is_header(cells: list[str]) -> bool:
    return bool(_views(cells))


def _is_time_of_download(export: CourseExport, column: int) -> bool:
    if not _TIME_STAMP.fullmatch(export.cell(export.header_row + 1, column)):
        return False
    stamps = set(export.cells(column))
    if not all(map(_TIME_STAMP.fullmatch, stamps)):
        return False
    return int(max(stamps)) - int(min(stamps)) <= _LONGEST_DOWNLOAD


def _describe_people(export: CourseExport, first_item: int) -> None:
    """The school chooses the fields after the names. Whatever they hold, they are no marks."""
    fields = export.headings[:first_item]
    for column, heading in enumerate(fields):
        role = exact_role(heading)
        if role is None and column in _NAME_COLUMNS and not export.holds_marks(column):
            export.assign(column, Role.NAME)
        elif role is None:
            export.assign(column, Role.IGNORE)
        elif role is Role.NAME and column in _NAME_COLUMNS:
            export.assign(column, Role.NAME)
    export.choose_id(*filter(_ID.search, fields))


def _first_views(export: CourseExport, views: list[_View]) -> list[_View]:
    """One for each item. Two items may share a name, and then the kinds start again."""
    firsts = []
    for _item, group in groupby(views, key=attrgetter("item")):
        same_name = list(group)
        for view in same_name:
            if view.kind == same_name[0].kind:
                firsts.append(view)
            else:
                export.assign(view.column, Role.IGNORE)
    return firsts


def _are_other_marks(export: CourseExport, views: list[_View]) -> bool:
    """Maths (mid) and Maths (final) are not views of one item. But Moodle's letters may be numbers."""
    has_addresses = "@" in "".join(export.rows[export.header_row + 1])
    if has_addresses:
        return False
    for view, following in pairwise(views):
        in_points = export.holds_marks(following.column) and "%" not in "".join(export.cells(following.column))
        if view.item == following.item and in_points:
            return True
    return False


def _adds_up(export: CourseExport, total: _View, others: list[_View]) -> bool:
    def mark(row: int, view: _View) -> Decimal:
        return points_in(export.cell(row, view.column)) or Decimal(0)

    start = export.header_row + 1
    rows = [row for row in range(start, start + _SAMPLE_ROWS) if mark(row, total)]
    for row in rows:
        summed = sum(mark(row, view) for view in others)
        if abs(summed - mark(row, total)) > _ROUNDING * len(others):
            return False
    return bool(rows) and len(others) > 1


def _is_total(export: CourseExport, view: _View, items: list[_View]) -> bool:
    """An activity is headed by its kind and a colon, and a total is not."""
    if re.search("[:：]", view.item):
        return False
    if _TOTAL.search(view.item):
        return True
    return view == items[-1] and _adds_up(export, view, items[:-1])


def describe_moodle(sheet: Sheet) -> KnownTable | None:
    export = find_export(sheet, _is_header)
    if export is None:
        return None
    views = _views(export.headings)
    if not views:
        return None
    last_column = max(column for column, heading in enumerate(export.headings) if heading)
    if _is_time_of_download(export, last_column) and not _are_other_marks(export, views):
        export.assign(last_column, Role.IGNORE)
    elif not any(view.kind == "Real" for view in views):
        return None
    _describe_people(export, first_item=views[0].column)
    items = _first_views(export, views)
    for view in items:
        role = Role.TOTAL if _is_total(export, view, items) else Role.SCORE
        export.add_marks(view.column, view.item, role=role)
    return export.described("Moodle")
