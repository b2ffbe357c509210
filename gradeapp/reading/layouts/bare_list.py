"""Nothing but scores, perhaps after their count."""

from gradeapp.i18n import _
from gradeapp.reading.by_column import width_of
from gradeapp.reading.cells import is_mark, is_near_number
from gradeapp.reading.choices import NO_HEADER, Choices
from gradeapp.reading.grid import filled
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.limits import MAX_COLUMNS
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Problem, Scope, SheetReading, Table


def read_bare_list(reading: SheetReading, choices: Choices) -> bool:
    sheet = reading.sheet
    first = next((cells for row in sheet.rows if (cells := filled(row))), [])
    if not first or not all(is_mark(cell) or is_near_number(cell) for cell in first):
        return False
    lines = [(at, cells) for at, row in enumerate(sheet.rows) if (cells := filled(row))]
    widths = {len(cells) for _at, cells in lines[1:]}
    following = sum(len(cells) for _at, cells in lines[1:])
    may_count = choices.header_row != NO_HEADER and first[0].isdecimal() and len(first[0]) < 10 and len(lines) > 1
    # The count may have the award rate beside it, as the cutoffs command reads them.
    counted = may_count and int(first[0]) == following and (len(first) == 1 or (len(first) == 2 and widths != {2}))
    count_shaped = may_count and len(first) == 1 and max(widths) > 1
    if not (counted or count_shaped or len(lines) == 1 or {len(first), *widths} == {1} or _is_wrapped(reading, lines)):
        return False
    if not counted and count_shaped:
        message = _("The first line gives a count of {count}, but {found} scores follow.")
        reading.problems.append(Problem(Scope.FILE, message.format(count=first[0], found=following)))
    start = lines[0][0] + (counted or count_shaped)
    if start > lines[0][0]:
        reading.skipped[lines[0][0]] = _("the number of scores")
        reading.notes.append(_("The first line, {count}, is taken as the number of scores.").format(count=first[0]))
    column = MarkColumn(choices.subject or _("Score"), Role.SCORE, nameless=True)
    values, found = ColumnReader(reading, choices), {}
    for at in range(width_of(sheet.rows)):
        rows = [
            row for row, _cells in lines if row >= start and at < len(sheet.rows[row]) and sheet.rows[row][at].strip()
        ]
        marks, column.maximum = values.marks([sheet.rows[row][at] for row in rows], rows, at, "")
        found.update({(rows[place - 1], at): mark for place, mark in marks.items()})
        if rows and at < MAX_COLUMNS:
            reading.roles[at] = Role.SCORE
    column.cells = {place: found[address] for place, address in enumerate(sorted(found), 1)}
    reading.layout = _("A list of scores")
    reading.tables.append(Table(sheet.name, columns=[column]))
    return True


def _is_wrapped(reading: SheetReading, lines: list[tuple[int, list[str]]]) -> bool:
    """Numbers run on over several lines, with no columns."""
    uneven = len({len(cells) for _at, cells in lines}) > 1
    return reading.sheet.separator == " " and uneven and all(is_mark(cells[0]) for _at, cells in lines[:50])
