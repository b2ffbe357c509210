"""A list of names with no header and no marks, perhaps after ids, classes and numbers."""

import re
from itertools import pairwise

from gradeapp.i18n import _
from gradeapp.reading.by_column import width_of
from gradeapp.reading.cells import is_mark
from gradeapp.reading.choices import NO_HEADER
from gradeapp.reading.grid import Row, Sheet, cell_at, filled
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.people import NUMBERED_NAME
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import known_word_count

_LONGEST_ROSTER = 5000
_NAME = re.compile(r"[^\W\d_]+(?:[ .,'’·-]{1,2}[^\W\d_]+){0,4}\.?")
_ID = re.compile(r"[A-Za-z-]*\d{4,}|[A-Za-z-]+\d+")
_TITLE = re.compile(r"명단|명렬|名单|名單|名簿|名册|roster|class list|\d\s*(학년|반|班)|\bclass \d", re.IGNORECASE)


def roster_name() -> str:
    return _("A list of students")


def describe_roster(sheet: Sheet) -> KnownTable | None:
    if len(sheet.rows) > _LONGEST_ROSTER:
        return None
    lines = {at: row for at, row in enumerate(sheet.rows) if filled(row)}
    skipped = {}
    first = min(lines, default=None)
    if first is not None and _is_title(lines[first], sheet):
        skipped[first] = _("title")
        del lines[first]
    rows = list(lines.values())
    if len(rows) < 2 or any(known_word_count(filled(row)) for row in rows[:3]):
        return None
    roles = _roles(rows, is_split_at_spaces=sheet.separator == " ")
    if roles is None:
        return None
    return KnownTable(name=roster_name(), header_row=NO_HEADER, roles=roles, skipped=skipped)


def _is_title(row: Row, sheet: Sheet) -> bool:
    cells = filled(row)
    return (len(cells) == 1 or sheet.separator == " ") and bool(_TITLE.search(" ".join(cells)))


def _roles(rows: list[Row], *, is_split_at_spaces: bool) -> dict[int, Role] | None:
    """None if any column might hold marks."""
    roles: dict[int, Role] = {}
    for column in range(width_of(rows)):
        cells = [cell_at(row, column) for row in rows]
        if not any(cells):
            continue
        is_after_name = Role.NAME in roles.values()
        role = _role_after_name(cells, is_split_at_spaces) if is_after_name else _role_before_name(cells)
        if role is None or (role in roles.values() and role not in (Role.NAME, Role.IGNORE)):
            return None
        roles[column] = role
    is_class_alone = Role.CLASS in roles.values() and Role.NUMBER not in roles.values()  # those may be marks
    if Role.NAME not in roles.values() or is_class_alone:
        return None
    return roles


def _role_before_name(cells: list[str]) -> Role | None:
    if all(map(NUMBERED_NAME.fullmatch, cells)):
        return Role.NAME
    if _are_names(cells):
        return Role.NAME if _are_varied(cells) else Role.IGNORE
    if _are_ids(cells):
        return Role.ID
    if not all(cell.isdecimal() and len(cell) < 4 for cell in cells):
        return None
    numbers = list(map(int, cells))
    if _count_up(numbers):
        return Role.NUMBER
    if numbers == sorted(numbers):
        return Role.CLASS
    return None


def _role_after_name(cells: list[str], is_split_at_spaces: bool) -> Role | None:
    if _are_names(cells):
        return Role.NAME if is_split_at_spaces or _are_varied(cells) else Role.IGNORE
    if _are_ids(cells) and len(cells[0]) > 4:
        return Role.ID
    return None


def _are_names(cells: list[str]) -> bool:
    return all(_NAME.fullmatch(cell) and not is_mark(cell) for cell in cells if cell)


def _are_varied(cells: list[str]) -> bool:
    """Unlike 남 and 여."""
    return len(set(cells)) > 2 or len(set(cells)) == len(cells)


def _are_ids(cells: list[str]) -> bool:
    are_alike = len(set(map(len, cells))) == 1 and all(map(_ID.fullmatch, cells))
    return are_alike and len(set(cells)) == len(cells)


def _count_up(numbers: list[int]) -> bool:
    """From 1, and again in each class, with a gap where somebody has left."""
    steps = [(after - before, after) for before, after in pairwise(numbers)]
    in_step = sum(step == 1 for step, _number in steps)
    is_orderly = all(0 < step < 4 or (step < 0 and number == 1) for step, number in steps)
    return numbers[0] == 1 and is_orderly and 2 * in_step >= len(steps)
