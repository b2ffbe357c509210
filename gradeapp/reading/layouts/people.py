"""Who each row of a table is, and the rows that repeat a student."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import islice
from operator import attrgetter, lt

from gradeapp.engine.grades.roster import Student, students_from_columns
from gradeapp.i18n import _
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.values import as_text
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Problem, Scope, SheetReading
from gradeapp.reading.vocabulary import bare

# A spreadsheet turns 1/4 into the 4th of January.
_SEAT = re.compile(r"(?:\d{4}-)?0*(\d+)\s*(?:[/-]|반|월)\s*0*(\d+)\s*[번일]?")
_YEARS = frozenset("학년 学年 學年 年级 年級 年 year yeargroup gradelevel".split())


def text_column(section: Section, reading: SheetReading, column: int, *, fill_merged: bool = False) -> list[str]:
    cells = section.column(column).copy()
    spans = [span for span in reading.sheet.merged if span.left == column and span.bottom > span.top]
    for span in spans if fill_merged else ():
        first, end = bisect_right(section.rows, span.top - 1), bisect_right(section.rows, span.bottom)
        cells[first:end] = cells[first : first + 1] * (end - first)
    return as_text(cells, unwrap=bool(reading.sheet.separator))


def read_students(section: Section, roles: dict[int, Role], reading: SheetReading) -> list[Student]:
    def texts(role: Role) -> list[list[str]]:
        columns = sorted(column for column, other in roles.items() if other is role)
        return [text_column(section, reading, column, fill_merged=True) for column in columns]

    blank = [""] * len(section.rows)
    ids, classes, numbers = ((texts(role) or [blank])[0] for role in (Role.ID, Role.CLASS, Role.NUMBER))
    halves = texts(Role.NAME) or [blank]
    names = halves[0] if len(halves) == 1 else [" ".join(filter(None, name)) for name in zip(*halves, strict=True)]
    for seats in texts(Role.SEAT):
        found = [_SEAT.fullmatch(seat) for seat in seats]
        classes = [seat[1] if seat else other for seat, other in zip(found, classes, strict=True)]
        numbers = [seat[2] if seat else text for seat, text in zip(found, seats, strict=True)]
    if classes is blank and any(section.class_from.values()) and (numbers is not blank or names is not blank):
        pages = sorted(section.class_from)
        classes = [section.class_from[pages[bisect_right(pages, row) - 1]] for row in section.rows]
    for column, label in enumerate(section.header.labels):
        years = section.column(column) if bare(label.text) in _YEARS and roles.get(column) is Role.IGNORE else []
        if len(set(years)) > 1:  # a whole school, in which each year has its own class 1
            classes = [f"{year.strip()}-{own}".rstrip("-") for year, own in zip(years, classes, strict=True)]
    return students_from_columns(id=ids, name=names, class_name=classes, number=numbers)


def identity(student: Student) -> Hashable | None:
    """What no two students share. A name alone is not that, nor is a number outside its class."""
    if student.id:
        return student.id
    if student.number and (student.class_name or student.name):
        return (student.class_name, student.number, "" if student.class_name else student.name)
    return None


def repeated(student: Student, first_row: int, row: int, sheet: str) -> Problem:
    who = student.id or f"{student.seat} {student.name}".strip()
    cause = _("{student} is in both row {first} and row {second}").format(
        student=who, first=first_row + 1, second=row + 1
    )
    return Problem(Scope.ROW, cause, sheet, row, repeats=True)


def check_repeats(students: Sequence[Student], rows: Sequence[int], reading: SheetReading) -> None:
    ids = list(map(attrgetter("id"), students))
    if all(ids) and (all(map(lt, ids, islice(ids, 1, None))) or len(set(ids)) == len(ids)):  # in order is quicker
        return
    first_rows: dict[Hashable, int] = {}
    namesakes: Counter[str] = Counter()
    for student, row in zip(students, rows, strict=True):
        key = identity(student)
        if key is None:
            namesakes[student.name] += 1
        elif first_rows.setdefault(key, row) != row:
            reading.problems.append(repeated(student, first_rows[key], row, reading.sheet.name))
    if shared := [name for name, count in namesakes.items() if name and count > 1]:
        note = _("Rows with the same name are counted as different students: {names}")
        reading.notes.append(note.format(names=", ".join(shared[:10]) + ("…" if len(shared) > 10 else "")))
