"""One subject with classes across and student numbers down, as in NEIS's 교과목별 일람표."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.layouts.headers import class_in
from gradeapp.reading.layouts.people import check_repeats, read_students
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.stated_counts import ask_about_count
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table


@dataclass(frozen=True)
class _ClassCount:
    name: str
    column: int
    found: int
    stated: Decimal | None
    is_readable: bool


def _used_cells(section: Section, column: int) -> list[str]:
    """The blanks below a class's last score are numbers that it does not use."""
    texts = section.column(column).copy()
    while texts and not texts[-1].strip():
        texts.pop()
    return texts


def _is_all_read(marks: Mapping[int, Cell], texts: Sequence[str]) -> bool:
    """An unreadable cell explains a short count, and is reported by itself."""
    has_skipped = any(isinstance(mark, Absence) and mark.unreadable for mark in marks.values())
    return len(marks) == len(texts) and not has_skipped


def _subject_of(section: Section, choices: Choices) -> MarkColumn:
    titles = section.titles
    subject = MarkColumn(choices.subject or titles.subject or _("Score"), Role.SCORE, maximum=titles.maximum)
    if titles.credits:
        subject.settings["credits"] = titles.credits
    return subject


def _compare_counts(counts: Sequence[_ClassCount], section: Section, reading: SheetReading, choices: Choices) -> None:
    listed = ", ".join(f"{count.name}: {count.found}" for count in counts)
    reading.notes.append(_("Scores per class: {counts}").format(counts=listed))
    stated = [count for count in counts if count.stated is not None]
    differing = [count for count in stated if count.found != count.stated]
    if len(differing) < len(stated):
        text = _("{agreeing} of {count} classes have as many scores as the file says sat the exam.")
        lines = reading.mismatches if differing else reading.agreements
        lines.append(text.format(agreeing=len(stated) - len(differing), count=len(stated)))
    for count in differing:
        if count.is_readable:
            text = _("Check class {name}: it has {found} scores, but the file says that {stated} sat the exam.")
            ask_about_count(
                reading,
                choices,
                of=f"{section.titles.subject} {count.name}",
                text=text.format(name=count.name, found=count.found, stated=count.stated),
                address=(reading.sheet.name, section.rows[0], count.column),
            )


def read_class_grid(
    section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices, sat: Mapping[int, Decimal]
) -> Table:
    """`sat` is the number who sat the exam, by column, as the file states it."""
    values = ColumnReader(reading, choices)
    subject = _subject_of(section, choices)
    table = Table(reading.sheet.name, columns=[subject])
    numbered = read_students(section, roles, reading)
    counts = []
    for column in sorted(column for column, role in roles.items() if role is Role.CLASS_SCORES):
        label = section.header.labels[column].text
        class_name = class_in(label) or label
        texts = _used_cells(section, column)
        marks, _maximum = values.marks(texts, section.rows, column, label, subject.maximum)
        subject.cells |= {len(table.students) + place: mark for place, mark in marks.items()}
        table.students += [student._replace(class_name=class_name) for student in numbered[: len(texts)]]
        table.rows = [*table.rows, *section.rows[: len(texts)]]
        count = _ClassCount(
            name=class_name,
            column=column,
            found=sum(isinstance(mark, Decimal) for mark in marks.values()),
            stated=sat.get(column),
            is_readable=_is_all_read(marks, texts),
        )
        counts.append(count)
    _compare_counts(counts, section, reading, choices)
    check_repeats(table.students, table.rows, reading)
    return table
