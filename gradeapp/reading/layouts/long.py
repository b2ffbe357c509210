"""Tables with a subject column: a row per student and subject, or a frequency table."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from gradeapp.engine.grades.roster import Student
from gradeapp.i18n import _
from gradeapp.reading.by_column import column_of, rows_at
from gradeapp.reading.choices import Choices
from gradeapp.reading.layouts.people import identity, read_students, repeated, text_column
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.layouts.wide import read_columns, stated_settings
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table
from gradeapp.reading.vocabulary import bare, spaced


def _by_subject(section: Section, roles: dict[int, Role], reading: SheetReading) -> dict[str, Section]:
    """A subject may be written only on its first row."""
    column = next((column for column, role in roles.items() if role is Role.SUBJECT), None)
    if column is None:
        return {"": section}
    places: dict[str, list[int]] = {}
    names: dict[str, str] = {}
    spellings: dict[str, str] = {}
    name = ""
    for at, text in enumerate(text_column(section, reading, column)):
        if text:
            if text not in names:
                names[text] = spellings.setdefault("".join(text.casefold().split()), spaced(text))
            name = names[text]
        places.setdefault(name, []).append(at)
    return {
        name: replace(section, rows=[section.rows[at] for at in own], grid=rows_at(section.grid, own))
        for name, own in places.items()
    }


def read_frequencies(section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices) -> Table:
    at = {role: column for column, role in roles.items()}
    labels = (section.header.labels[at[Role.SCORE]].text, section.header.labels[at[Role.COUNT]].text)
    table, values = Table(reading.sheet.name), ColumnReader(reading, choices)
    for name, rows in _by_subject(section, roles, reading).items():
        frequencies = values.frequencies(rows.rows, at[Role.SCORE], at[Role.COUNT], labels)
        name = name or choices.subject or section.titles.subject or labels[0] or _("Score")
        column = MarkColumn(name, Role.SCORE, label=labels[0], frequencies=frequencies)
        for role in (Role.RULE, Role.SCALE, Role.CREDITS):
            column.settings |= stated_settings(role, column_of(rows.grid, at[role])) if role in at else {}
        table.columns.append(column)
    return table


def read_long(section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices) -> Table:
    table, values = Table(reading.sheet.name), ColumnReader(reading, choices)
    places: dict[Hashable, int] = {}
    namesakes: dict[Hashable, int] = {}
    doubts = {}
    own_rows: list[int] = []
    table.rows = own_rows
    for name, rows in _by_subject(section, roles, reading).items():
        students = read_students(rows, roles, reading)
        nameless = all(student == Student() for student in students)
        first_rows: dict[Hashable, int] = {}
        turns: Counter[Hashable] = Counter()
        own_places = [0]
        for student, row in zip(students, rows.rows, strict=True) if not nameless else ():
            key = identity(student) or student
            turn = turns[key] = turns[key] + 1
            if first_rows.setdefault(key, row) != row:
                problem = repeated(student, first_rows[key], row, table.sheet)
                if identity(student):
                    reading.problems.append(problem)
                else:
                    doubts[key] = problem
            if places.setdefault((key, turn), len(table.students) + 1) > len(table.students):
                table.students.append(student)
                own_rows.append(row)
            own_places.append(places[key, turn])
        # Namesakes with nothing else to tell them apart go by their order, if every subject has them all.
        for key, count in turns.items():
            namesakes[key] = count if namesakes.get(key, count) == count else 0
        for column in _columns_of_subject(name, rows, roles, values, choices):
            column.nameless = nameless
            if not nameless:
                column.cells = {own_places[place]: cell for place, cell in column.cells.items()}
                column.not_completed = {own_places[place] for place in column.not_completed}
                for role, texts in column.reported.items():
                    column.reported[role] = {own_places[place]: text for place, text in texts.items()}
            table.columns.append(column)
    reading.problems += [problem for key, problem in doubts.items() if not namesakes[key]]
    reading.notes += [
        _("{cause}; they are counted as different students.").format(cause=problem.cause)
        for key, problem in doubts.items()
        if namesakes[key]
    ][:10]
    return table


def _columns_of_subject(
    name: str, rows: Section, roles: dict[int, Role], values: ColumnReader, choices: Choices
) -> list[MarkColumn]:
    # A column that this subject leaves empty is not its own, so subjects of scores and of ranks can share a table.
    used = {at: role for at, role in roles.items() if any(map(str.strip, column_of(rows.grid, at)))}
    if not {Role.SCORE, Role.PART, Role.RANK} & set(used.values()):
        used = roles
    columns = read_columns(rows, used, values, choices)
    subjects = [column for column in columns if column.role in (Role.SCORE, Role.RANK)]
    for column in columns:
        column.subject = name
        if subjects == [column]:
            column.name = name or column.name
        elif column.role is not Role.PART and bare(name):
            column.name = f"{name} {column.name}"
    return columns
