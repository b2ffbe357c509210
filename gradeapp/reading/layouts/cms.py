"""CMS's ranking: Username, User, perhaps Team, then each task and Global, each with a P for "still being judged"."""

from gradeapp.i18n import _
from gradeapp.reading.grid import Sheet, cell_at
from gradeapp.reading.layouts.known import KnownTable, top_row
from gradeapp.reading.roles import Role
from gradeapp.reading.table import SheetReading

NAME = "CMS"


def describe_cms(sheet: Sheet) -> KnownTable | None:
    header_row, headings = top_row(sheet)
    if headings[:2] != ["Username", "User"] or headings[-2:] != ["Global", "P"]:
        return None
    total = len(headings) - 2
    roles = dict.fromkeys(range(len(headings)), Role.IGNORE)
    for task in range(total - 2, 1, -2):
        roles[task] = Role.SCORE
    roles |= {0: Role.ID, 1: Role.NAME, total: Role.TOTAL}
    return KnownTable(name=NAME, header_row=header_row, roles=roles)


def pending_notes(reading: SheetReading) -> list[str]:
    last_column = len(reading.labels) - 1
    pending = sum(cell_at(row, last_column) == "*" for row in reading.sheet.rows)
    if not pending:
        return []
    return [_("Still being judged, and counted with their scores so far: {count:,}").format(count=pending)]
