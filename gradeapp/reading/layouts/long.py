"""Tables with a subject column: a row per student and subject, or a frequency table."""

from collections import Counter
from collections.abc import Hashable, Sequence

from gradeapp.engine.grades.roster import Student
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.layouts.people import identity, read_students, repeated, text_column
from gradeapp.reading.layouts.reported import SETTINGS, stated_settings
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.subject_rows import SubjectNames, some_rows
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.layouts.wide import read_columns
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Problem, SheetReading, Table, renumbered
from gradeapp.reading.vocabulary import bare

_MOST_NOTES = 10


def _by_subject(section: Section, roles: dict[int, Role], reading: SheetReading) -> dict[str, Section]:
    """A subject may be written only on its first row."""
    column = next((column for column, role in roles.items() if role is Role.SUBJECT), None)
    if column is None:
        return {"": section}
    places: dict[str, list[int]] = {}
    names = SubjectNames()
    name = ""
    for at, text in enumerate(text_column(section, reading, column)):
        if text:
            name = names[text]
        places.setdefault(name, []).append(at)
    return {name: some_rows(section, own) for name, own in places.items()}


def read_frequencies(section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices) -> Table:
    at = {role: column for column, role in roles.items()}
    score_label = section.header.labels[at[Role.SCORE]].text
    count_label = section.header.labels[at[Role.COUNT]].text
    table = Table(reading.sheet.name)
    values = ColumnReader(reading, choices)
    for name, own in _by_subject(section, roles, reading).items():
        column = MarkColumn(
            name or choices.subject or section.titles.subject or score_label or _("Score"),
            role=Role.SCORE,
            label=score_label,
            frequencies=values.frequencies(own.rows, at[Role.SCORE], at[Role.COUNT], (score_label, count_label)),
            index=at[Role.SCORE],
        )
        for role in SETTINGS:
            if role in at:
                column.settings |= stated_settings(role, own.column(at[role]))
        table.columns.append(column)
    return table


class _Roll:
    """Gathers the students of one subject after another, each of them once."""

    def __init__(self, reading: SheetReading) -> None:
        self.students: list[Student] = []
        self.rows: list[int] = []
        self._reading = reading
        self._places: dict[tuple[Hashable, int], int] = {}  # by who they are, and which of their namesakes
        self._doubts: dict[Hashable, Problem] = {}
        self._namesakes: dict[Hashable, int] = {}  # how many in each subject; 0 where that varies

    def enter(self, students: Sequence[Student], rows: Sequence[int]) -> dict[int, int]:
        """For each place among one subject's rows, the student's place in the table."""
        places = {}
        first_rows: dict[Hashable, int] = {}
        turns: Counter[Hashable] = Counter()
        for place, (student, row) in enumerate(zip(students, rows, strict=True), 1):
            key = identity(student) or student
            turns[key] += 1
            if first_rows.setdefault(key, row) != row:
                self._note_repeat(student, first_rows[key], row)
            if (key, turns[key]) not in self._places:
                self.students.append(student)
                self.rows.append(row)
                self._places[key, turns[key]] = len(self.students)
            places[place] = self._places[key, turns[key]]
        for key, count in turns.items():
            if self._namesakes.setdefault(key, count) != count:
                self._namesakes[key] = 0
        return places

    def _note_repeat(self, student: Student, first_row: int, row: int) -> None:
        problem = repeated(student, first_row, row, self._reading.sheet.name)
        if identity(student):
            self._reading.problems.append(problem)
        else:
            self._doubts[student] = problem

    def settle_namesakes(self) -> None:
        """With nothing else to tell them apart they go by their order, if every subject has them all."""
        notes = []
        for key, problem in self._doubts.items():
            if self._namesakes[key]:
                notes.append(_("{cause}; they are counted as different students.").format(cause=problem.cause))
            else:
                self._reading.problems.append(problem)
        self._reading.notes += notes[:_MOST_NOTES]


def read_long(section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices) -> Table:
    values = ColumnReader(reading, choices)
    roll = _Roll(reading)
    nobody = Student()
    columns = []
    for name, own in _by_subject(section, roles, reading).items():
        students = read_students(own, roles, reading)
        own_columns = _columns_of_subject(name, own, roles, values, choices)
        if all(student == nobody for student in students):
            for column in own_columns:
                column.nameless = True
            columns += own_columns
        else:
            places = roll.enter(students, own.rows)
            columns += [renumbered(column, places) for column in own_columns]
    roll.settle_namesakes()
    return Table(reading.sheet.name, students=roll.students, rows=roll.rows, columns=columns)


def _columns_of_subject(
    name: str, own: Section, roles: dict[int, Role], values: ColumnReader, choices: Choices
) -> list[MarkColumn]:
    # A column that this subject leaves empty is not its own, so subjects of scores and of ranks can share a table.
    used = {at: role for at, role in roles.items() if any(map(str.strip, own.column(at)))}
    if not {Role.SCORE, Role.PART, Role.RANK} & set(used.values()):
        used = roles
    columns = read_columns(own, used, values, choices)
    subjects = [column for column in columns if column.role in (Role.SCORE, Role.RANK)]
    for column in columns:
        column.subject = name
        if subjects == [column]:
            column.name = name or column.name
        elif column.role is not Role.PART and bare(name):
            column.name = f"{name} {column.name}"
    return columns
