"""The roles that the preview offers for a column: those of the user's job that this sheet could use."""

from gradeapp.reading.grid import cell_at
from gradeapp.reading.job import Purpose
from gradeapp.reading.roles import IDENTITY, MARKS, Role
from gradeapp.reading.table import SheetReading
from gradeapp.reading.vocabulary import role_of

_PEOPLE = (Role.NAME, Role.ID, Role.CLASS, Role.NUMBER)
_ONE_COLUMN_EACH = (Role.ID, Role.CLASS, Role.NUMBER, Role.SUBJECT, Role.COUNT, Role.OFFICIAL)


def _other_roles(reading: SheetReading, column: int) -> set[Role]:
    return {role for position, role in reading.roles.items() if position != column}


def _gradebook_roles(reading: SheetReading, column: int) -> list[Role]:
    others = _other_roles(reading, column)
    roles = [Role.SCORE]
    reports_on_scores = others & MARKS and role_of(cell_at(reading.labels, column)) is Role.RANK
    if not reports_on_scores:
        roles.append(Role.RANK)
    if Role.PART in others:
        roles.append(Role.PART)
    if others & {Role.SCORE, Role.PART} and others & IDENTITY:
        roles.append(Role.TIE_BREAK)
    if Role.RANK in others and not others & MARKS:
        roles += [Role.TIED, Role.HEAD_COUNT]
    if not others & {Role.NAME, Role.ID, Role.SEAT}:
        roles.append(Role.COUNT if others <= {Role.SCORE, Role.SUBJECT, Role.IGNORE} else Role.CLASS_SCORES)
    return [*roles, Role.SUBJECT]


def _checking_roles(reading: SheetReading, column: int) -> list[Role]:
    roles = [Role.SCORE, Role.RANK, Role.TIED, Role.HEAD_COUNT, Role.GRADE]
    if Role.PART in _other_roles(reading, column):
        roles += [Role.PART, Role.TOTAL, Role.RAW_SCORE, Role.ACHIEVEMENT]
    return roles


def offered_roles(purpose: Purpose, reading: SheetReading, column: int) -> list[list[Role]]:
    """In groups: the marks, who they belong to, and neither."""
    match purpose:
        case Purpose.GRADEBOOK:
            return [_gradebook_roles(reading, column), [*_PEOPLE, Role.SEAT], [Role.IGNORE]]
        case Purpose.CONTEST:
            return [[Role.SCORE], [Role.NAME, Role.ID, Role.OFFICIAL], [Role.IGNORE]]
        case Purpose.CHECK:
            return [_checking_roles(reading, column), list(_PEOPLE), [Role.IGNORE]]


def roles_on_choosing(purpose: Purpose, reading: SheetReading, column: int, role: Role) -> dict[int, Role]:
    """The choice, and the columns that give way to it."""
    rivals: set[Role] = set()
    if role in _ONE_COLUMN_EACH:
        rivals = {role}
    elif purpose is Purpose.CONTEST and role is Role.SCORE:
        rivals = {Role.SCORE, Role.PART, Role.TOTAL, Role.IGNORE}  # tasks show as ignored beside their total
    roles = {position: Role.IGNORE for position, held in reading.roles.items() if held in rivals}
    return roles | {column: role}
