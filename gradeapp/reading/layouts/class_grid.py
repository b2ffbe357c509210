"""One subject with classes across and student numbers down, as in NEIS's 교과목별 일람표."""

from collections.abc import Mapping
from decimal import Decimal

from gradeapp.i18n import _
from gradeapp.reading.by_column import column_of
from gradeapp.reading.choices import Choices
from gradeapp.reading.layouts.headers import class_in
from gradeapp.reading.layouts.people import check_repeats, read_students
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table


def read_class_grid(
    section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices, sat: Mapping[int, Decimal]
) -> Table:
    titles, values = section.titles, ColumnReader(reading, choices)
    subject = MarkColumn(choices.subject or titles.subject or _("Score"), Role.SCORE, maximum=titles.maximum)
    subject.settings = {"credits": titles.credits} if titles.credits else {}
    table = Table(reading.sheet.name, columns=[subject])
    numbered, counts = read_students(section, roles, reading), []
    for column in (column for column, role in sorted(roles.items()) if role is Role.CLASS_SCORES):
        label, texts = section.header.labels[column].text, column_of(section.grid, column)
        while texts and not texts[-1].strip():  # numbers that the class does not use
            texts.pop()
        class_name = class_in(label) or label
        marks, _maximum = values.marks(texts, section.rows, column, label, titles.maximum)
        subject.cells |= {len(table.students) + place: mark for place, mark in marks.items()}
        table.students += [student._replace(class_name=class_name) for student in numbered[: len(texts)]]
        table.rows = [*table.rows, *section.rows[: len(texts)]]
        found = sum(isinstance(mark, Decimal) for mark in marks.values())
        counts.append(f"{class_name}: {found}")
        if sat.get(column, found) != found:
            note = _("Check class {name}: it has {found} scores, but the file says that {stated} sat the exam.")
            reading.notes.append(note.format(name=class_name, found=found, stated=sat[column]))
    reading.notes.append(_("Scores per class: {counts}").format(counts=", ".join(counts)))
    check_repeats(table.students, table.rows, reading)
    return table
