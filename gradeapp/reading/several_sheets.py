"""A workbook with marks on several sheets: one list in pieces, one list shown again, or a question."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.identity import folded
from gradeapp.i18n import _
from gradeapp.reading.choices import ALL_SHEETS, Choices
from gradeapp.reading.exams import exam_named_in
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading
from gradeapp.reading.vocabulary import bare

_CLASS_SHEET = re.compile(r"(?P<year>.*?)(?:\(?(?P<number>\d{1,2})\)?[반班組]|class(?P<code>\d{1,2}[a-z]?|[a-z]))")
_UNNAMED_SHEET = re.compile(r"(?:sheet|시트|工作表|シート)?\d*")
_JUST_SCORE = frozenset("score scores mark marks points 점수 성적 원점수 分数 分數 成绩 成績 得分 点数 得点".split())
_MOST_ANSWERS = 12


def students_of(reading: SheetReading) -> list[Student]:
    students: list[Student] = []
    for table in reading.tables:
        students += table.students
    return students


def _graded_columns(reading: SheetReading) -> list[MarkColumn]:
    columns = [column for table in reading.tables for column in table.columns]
    return [column for column in columns if column.role is not Role.TOTAL]


def _headings(reading: SheetReading) -> frozenset[str]:
    return frozenset(bare(column.subject + column.exam + column.name) for column in _graded_columns(reading))


def _who(student: Student) -> str:
    return student.name or student.id or student.seat


def _class_in_name(reading: SheetReading) -> str:
    found = _CLASS_SHEET.fullmatch(folded(reading.sheet.name))
    if found is None:
        return ""
    return (found["number"] or found["code"]).upper()


def _year_in_name(reading: SheetReading) -> str:
    """What stands before the class: the 2학년 of 2학년 3반."""
    found = _CLASS_SHEET.fullmatch(folded(reading.sheet.name))
    return found["year"] if found else ""


def _are_named_for_classes(readings: Sequence[SheetReading]) -> bool:
    """Different classes of one year."""
    classes = set(map(_class_in_name, readings)) - {""}
    return len(classes) == len(readings) and len(set(map(_year_in_name, readings))) == 1


def _have_the_same_students(readings: Sequence[SheetReading]) -> bool:
    lists = {frozenset(students_of(reading)) for reading in readings}
    return len(lists) == 1 and all(lists)


def are_one_list(readings: Sequence[SheetReading]) -> bool:
    """A sheet for each class, with the same columns; or for each subject, with the same students."""
    headings = list(map(_headings, readings))
    if _are_named_for_classes(readings):
        return len(set(headings)) == 1 and all(map(students_of, readings))
    subjects = frozenset().union(*headings)
    none_comes_twice = len(subjects) == sum(map(len, headings))
    is_a_subject_each = all(len(own) == 1 for own in headings) and subjects.isdisjoint(_JUST_SCORE)
    return none_comes_twice and is_a_subject_each and _have_the_same_students(readings)


def _marks(reading: SheetReading, *, with_totals: bool) -> set[tuple[str, Decimal]]:
    marks = set()
    for table in reading.tables:
        for column in table.columns:
            if column.nameless or (column.role is Role.TOTAL and not with_totals):
                continue
            for place, cell in column.cells.items():
                if isinstance(cell, Decimal):
                    marks.add((_who(table.students[place - 1]), cell))
    return marks


def _cells_by_owner(reading: SheetReading) -> Iterator[tuple[tuple[str, str], Cell]]:
    """Each cell, after whose it is and in what."""
    for table in reading.tables:
        for column in table.columns:
            if not column.nameless and column.role is not Role.TOTAL:
                for place, cell in column.cells.items():
                    yield (_who(table.students[place - 1]), column.name), cell


def _shows_absences_as_zeros(first: SheetReading, others: Sequence[SheetReading]) -> bool:
    """A sheet that looks its marks up in another gets 0 for a blank."""
    zeros = {owner for owner, cell in _cells_by_owner(first) if cell == 0}
    if not zeros:
        return False
    for other in others:
        if any(owner in zeros and not isinstance(cell, Decimal) for owner, cell in _cells_by_owner(other)):
            return True
    return False


def only_repeat(first: SheetReading, others: Sequence[SheetReading]) -> bool:
    """Whether the others show the first sheet's marks again, by class or by subject."""
    known = _marks(first, with_totals=True)
    for other in others:
        marks = _marks(other, with_totals=False)
        if not marks or not marks <= known:
            return False
    return not _shows_absences_as_zeros(first, others)


def take_in_sheet_names(readings: Sequence[SheetReading]) -> None:
    """For sheets that are read together: a sheet's name may be all that says whose marks they are, or in what."""
    if len(readings) < 2:
        return
    if _are_named_for_classes(readings):
        for reading in readings:
            _name_class(reading)
    elif all(_is_named_for_subject(reading) for reading in readings) and _share_students(readings):
        for reading in readings:
            for column in _graded_columns(reading):
                column.name = reading.sheet.name


def _name_class(reading: SheetReading) -> None:
    name = _class_in_name(reading)
    for table in reading.tables:
        table.students = [student._replace(class_name=student.class_name or name) for student in table.students]


def _is_named_for_subject(reading: SheetReading) -> bool:
    name = reading.sheet.name
    columns = _graded_columns(reading)
    if len(columns) != 1 or bare(columns[0].name) not in _JUST_SCORE:
        return False
    return not _UNNAMED_SHEET.fullmatch(folded(name)) and not exam_named_in(name)


def _share_students(readings: Sequence[SheetReading]) -> bool:
    first, *others = (set(students_of(reading)) for reading in readings)
    return all(2 * len(first & other) > len(other) for other in others)


def which_sheet(readings: Sequence[SheetReading]) -> Question:
    names = [reading.sheet.name for reading in readings]
    answers = [Answer(_("Only {sheet}").format(sheet=name), Choices(sheet=name)) for name in names[:_MOST_ANSWERS]]
    answers.append(Answer(_("All sheets"), Choices(sheet=ALL_SHEETS)))
    return Question(
        key="sheet",
        text=_("Several sheets hold marks: {names}. Which should be read?").format(names=", ".join(names)),
        answers=tuple(answers),
        remedy=_('Add --sheet NAME, or --sheet "*" for all of them.'),
    )
