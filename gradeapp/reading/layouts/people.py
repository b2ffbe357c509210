"""Who each row of a table is, and the rows that repeat a student."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from operator import lt
from statistics import mode

from gradeapp.engine.grades.roster import Student, field_of_each, students_from_columns
from gradeapp.engine.identity import code_key
from gradeapp.engine.limits import MAX_NAME_LENGTH, too_long
from gradeapp.engine.numbers import in_ascii_digits
from gradeapp.i18n import _
from gradeapp.reading.cells import is_rounded_id, rounded_id_cause
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.values import has_cell_longer_than, join_cells, texts_of_joined
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Problem, Scope, SheetReading
from gradeapp.reading.vocabulary import bare

# A spreadsheet turns 1/4 into the 4th of January.
_SEAT = re.compile(r"(?:\d{4}-)?0*(?P<class>\d+)\s*(?:[/-]|반|월)\s*0*(?P<number>\d+)\s*[번일]?")
_YEARS = frozenset("학년 学年 學年 年级 年級 年 year yeargroup gradelevel".split())
_MOST_NAMESAKES = 10
_SHORTEST_ID = 4
_FEWEST_IN_ROUNDS = 10
NUMBERED_NAME = re.compile(r"(?P<code>\d+)[.)번]?\s+(?P<name>[^\W\d]\D{0,40})")


def text_column(section: Section, reading: SheetReading, column: int, *, fill_merged: bool = False) -> list[str]:
    cells = section.column(column).copy()
    if fill_merged:
        for span in reading.sheet.merged:
            if span.left == column and span.bottom > span.top:
                first = bisect_right(section.rows, span.top - 1)
                end = bisect_right(section.rows, span.bottom)
                cells[first:end] = cells[first : first + 1] * (end - first)
    joined = join_cells(cells)
    texts = texts_of_joined(cells, joined, unwrap=bool(reading.sheet.separator))
    if has_cell_longer_than(MAX_NAME_LENGTH, joined):
        _report_long_texts(texts, section.rows, reading, column)
    return texts


def _report_long_texts(texts: list[str], rows: Sequence[int], reading: SheetReading, column: int) -> None:
    for row, text in zip(rows, texts, strict=True):
        if len(text) > MAX_NAME_LENGTH:
            cause = str(too_long(text))
            reading.problems.append(Problem(Scope.ROW, cause=cause, sheet=reading.sheet.name, row=row, column=column))


def _as_whole_numbers(cells: list[str]) -> list[str]:
    """A program may write class 1 as 1.0, and an input method as １."""
    plain = {}
    for text in set(cells):
        digits = in_ascii_digits(text).removesuffix(".0")
        plain[text] = digits if digits.isdecimal() else text
    return [plain[text] for text in cells]


def read_students(section: Section, roles: dict[int, Role], reading: SheetReading) -> list[Student]:
    def columns(role: Role) -> list[list[str]]:
        having = sorted(column for column, other in roles.items() if other is role)
        return [text_column(section, reading, column, fill_merged=True) for column in having]

    blank = [""] * len(section.rows)
    ids = next(iter(columns(Role.ID)), blank)
    classes = next(map(_as_whole_numbers, columns(Role.CLASS)), blank)
    numbers = next(map(_as_whole_numbers, columns(Role.NUMBER)), blank)
    names = _whole_names(columns(Role.NAME) or [blank])
    if not section.header.rows and list(roles.values()) == [Role.NAME] and all(map(NUMBERED_NAME.fullmatch, names)):
        return list(map(_numbered_student, names))
    for seats in columns(Role.SEAT):
        classes = list(map(_class_of_seat, seats, classes))
        numbers = list(map(_number_of_seat, seats))
    is_anybody = numbers is not blank or names is not blank
    if classes is blank and is_anybody and any(section.class_from.values()):
        classes = _classes_from_titles(section)
    for years in _columns_of_several_years(section, roles):
        classes = list(map(_class_in_year, years, classes))
    _report_rounded_ids(ids, reading)
    fields = {"id": ids, "class_name": classes, "number": numbers}
    in_the_file = {field: texts for field, texts in fields.items() if texts is not blank}
    return students_from_columns(name=names, **in_the_file)


def _numbered_student(line: str) -> Student:
    """From a line of a typed list: 10101 김하나, or 1. Ann Lee."""
    code = NUMBERED_NAME.sub(r"\g<code>", line)
    name = NUMBERED_NAME.sub(r"\g<name>", line)
    if len(code) >= _SHORTEST_ID:
        return Student(id=code, name=name)
    return Student(number=code, name=name)


def _whole_names(halves: list[list[str]]) -> list[str]:
    if len(halves) == 1:
        return halves[0]
    return [" ".join(filter(None, name)) for name in zip(*halves, strict=True)]


def _class_of_seat(seat: str, otherwise: str) -> str:
    found = _SEAT.fullmatch(seat)
    return found["class"] if found else otherwise


def _number_of_seat(seat: str) -> str:
    found = _SEAT.fullmatch(seat)
    return found["number"] if found else seat


def _classes_from_titles(section: Section) -> list[str]:
    page_starts = sorted(section.class_from)
    classes = []
    for row in section.rows:
        page = bisect_right(page_starts, row) - 1
        classes.append(section.class_from[page_starts[page]] if page >= 0 else "")
    return classes


def _columns_of_several_years(section: Section, roles: dict[int, Role]) -> list[list[str]]:
    """In a whole school's list, each year has its own class 1."""
    found = []
    for column, label in enumerate(section.header.labels):
        if bare(label.text) in _YEARS and roles.get(column) is Role.IGNORE:
            years = section.column(column)
            if len(set(years)) > 1:
                found.append(years)
    return found


def _class_in_year(year: str, class_name: str) -> str:
    return f"{year.strip()}-{class_name}".rstrip("-")


def _report_rounded_ids(ids: list[str], reading: SheetReading) -> None:
    """They stop the reading once they no longer tell the students apart."""
    if "+" not in "".join(ids):
        return
    rounded = list(filter(is_rounded_id, ids))
    if not rounded:
        return
    text = rounded_id_cause(rounded[0]) + "."
    problem = Problem(Scope.FILE, cause=text)
    if len(set(rounded)) == len(rounded):
        if text not in reading.notes:
            reading.notes.append(text)
    elif problem not in reading.problems:
        reading.problems.append(problem)


def identity(student: Student, id_key: Callable[[str], str] = code_key) -> Hashable | None:
    """What no two students share. A name alone is not that, nor is a number outside its class."""
    if student.id and not is_rounded_id(student.id):
        return id_key(student.id)
    if student.number and student.class_name:
        return (code_key(student.class_name), code_key(student.number), "")
    if student.number and student.name:
        return ("", code_key(student.number), student.name)
    return None


def repeated(student: Student, first_row: int, row: int, sheet: str) -> Problem:
    who = student.id or f"{student.seat} {student.name}".strip()
    message = _("{student} is in both row {first} and row {second}")
    cause = message.format(student=who, first=first_row + 1, second=row + 1)
    return Problem(Scope.ROW, cause=cause, sheet=sheet, row=row, repeats=True)


def _are_written_alike(ids: list[str]) -> bool:
    """Then no two ways of writing mean one id. It spares a key for each, for “grade, 500,000 students, CSV”."""
    joined = "\n" + "\n".join(ids)
    if not joined.isascii() or " " in joined or "." in joined or "\t" in joined:
        return False
    is_one_case = joined in (joined.upper(), joined.lower())
    return is_one_case and ("\n0" not in joined or len(set(map(len, ids))) == 1)


def _all_have_own_ids(students: Sequence[Student]) -> bool:
    ids = list(field_of_each(students, "id"))
    if not all(ids):
        return False
    if not _are_written_alike(ids):
        ids = list(map(code_key, ids))
    are_in_order = all(map(lt, ids, islice(ids, 1, None)))  # quicker than a set
    return are_in_order or len(set(ids)) == len(ids)


def check_repeats(
    students: Sequence[Student], rows: Sequence[int], reading: SheetReading, *, for_contest: bool = False
) -> None:
    """In a gradebook 7 and 0007 are one student. A judge's user names count as they are written."""
    if _all_have_own_ids(students):
        return
    first_rows: dict[Hashable, int] = {}
    names: Counter[str] = Counter()
    id_key = str if for_contest else code_key
    for student, row in zip(students, rows, strict=True):
        key = identity(student, id_key)
        if key is None:
            names[student.name] += 1
        elif key in first_rows and first_rows[key] != row:
            reading.problems.append(repeated(student, first_rows[key], row, reading.sheet.name))
        else:
            first_rows[key] = row
    if _all_come_again(names):
        _report_repeated_names(students, rows, reading)
    else:
        _note_namesakes(names, reading)


def _all_come_again(names: Counter[str]) -> bool:
    """A few are namesakes. When nearly all come equally often, the list holds several rounds or exams."""
    counts = [count for name, count in names.items() if name]
    if len(counts) < _FEWEST_IN_ROUNDS:
        return False
    usual = mode(counts)
    return usual > 1 and counts.count(usual) * 4 >= len(counts) * 3


def _report_repeated_names(students: Sequence[Student], rows: Sequence[int], reading: SheetReading) -> None:
    first_rows: dict[Student, int] = {}
    for student, row in zip(students, rows, strict=True):
        if student.name and first_rows.setdefault(student, row) != row:
            reading.problems.append(repeated(student, first_rows[student], row, reading.sheet.name))


def _note_namesakes(names: Counter[str], reading: SheetReading) -> None:
    shared = [name for name, count in names.items() if name and count > 1]
    if not shared:
        return
    listed = ", ".join(shared[:_MOST_NAMESAKES])
    if len(shared) > _MOST_NAMESAKES:
        listed += "…"
    note = _("Rows with the same name are counted as different students: {names}")
    reading.notes.append(note.format(names=listed))
