"""전과목 성적 일람표: a homeroom's term, with a block of parts and finished results for each subject."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, Sheet, cell_at
from gradeapp.reading.labels import Label, parse_label
from gradeapp.reading.layouts.neis.figures import NeisFigure, Written, figure_headed, read_result
from gradeapp.reading.layouts.neis.pages import TOP_ROWS, Pages, is_title
from gradeapp.reading.layouts.neis.settings import compare_grades_with_ranks, state_settings
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.layouts.weights import settle_maximums
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading
from gradeapp.reading.vocabulary import bare

_HEADER_ROWS = 3  # subjects, kinds of assessment, and then parts and figures
_SUBJECT = re.compile(r"\D.*\(\s*\d+(\.\d+)?\s*\)", re.DOTALL)
_ROUNDING = Fraction(3, 100)  # NEIS rounds each weighted mark before adding them
_ROLES = {
    NeisFigure.TOTAL: Role.TOTAL,
    NeisFigure.RAW_SCORE: Role.RAW_SCORE,
    NeisFigure.ACHIEVEMENT: Role.ACHIEVEMENT,
    NeisFigure.GRADE: Role.GRADE,
    NeisFigure.RANK: Role.RANK,
    NeisFigure.HEAD_COUNT: Role.HEAD_COUNT,
}


@dataclass
class _Subject:
    """Its parts and figures may be spread over pages."""

    label: Label
    total: MarkColumn
    parts: dict[str, MarkColumn] = field(default_factory=dict)
    figures: dict[int, dict[NeisFigure, Written]] = field(default_factory=dict)  # by the student's place


@dataclass(frozen=True)
class _Heading:
    """What one column of a page holds: a part or a figure."""

    subject: _Subject
    part: MarkColumn | None = None
    figure: NeisFigure | None = None


def _starts_header(rows: Sequence[Row], at: int) -> bool:
    if at + _HEADER_ROWS > len(rows) or is_title(rows[at]):
        return False
    if not any(_SUBJECT.fullmatch(cell.strip()) for cell in rows[at][2:]):
        return False
    header = rows[at : at + _HEADER_ROWS]
    lead = bare("".join(cell for row in header for cell in row[:3]))
    has_weights_or_totals = any("%" in cell or bare(cell) == "합계" for cell in header[1] + header[2])
    is_a_student = any(cell_at(row, 0).isdecimal() or cell_at(row, 1).isdecimal() for row in header)
    return "성명" in lead and has_weights_or_totals and not is_a_student


def _is_all_subjects(sheet: Sheet) -> bool:
    return any(_starts_header(sheet.rows, at) for at in range(TOP_ROWS))


class _Reader:
    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self.pages = Pages(reading, choices)
        self.subjects: dict[str, _Subject] = {}
        self.values = ColumnReader(reading, choices)
        self._headings: dict[int, _Heading] = {}
        self._header = range(0)

    def take(self, at: int, row: Row) -> None:
        if at in self._header:
            return
        if _starts_header(self.pages.reading.sheet.rows, at):
            self._take_header(at)
            return
        student = self.pages.student_in(row[: min(self._headings, default=0)])
        if student is None:
            self.pages.pass_over(at, row)
        elif not self.pages.is_left_out(at):
            self._take_student(student, at, row)

    def _take_header(self, at: int) -> None:
        self._header = range(at, at + _HEADER_ROWS)
        names, kinds, labels = self.pages.reading.sheet.rows[at : at + _HEADER_ROWS]
        self._headings = {}
        subject = None
        for index in range(max(len(kinds), len(labels))):
            if _SUBJECT.fullmatch(cell_at(names, index)):
                subject = self._subject(names[index])
            text = cell_at(labels, index) or cell_at(kinds, index)
            if subject and text:
                self._add_heading(subject, index, text)
        roles = dict.fromkeys(self._headings, Role.PART)
        for index, heading in self._headings.items():
            if heading.figure:
                roles[index] = _ROLES.get(heading.figure, Role.IGNORE)
        self.pages.note_header(self._header, roles)

    def _subject(self, text: str) -> _Subject:
        label = parse_label(text, neis=True)
        total = MarkColumn("합계", Role.TOTAL, subject=label.name)
        return self.subjects.setdefault(label.name, _Subject(label=label, total=total))

    def _add_heading(self, subject: _Subject, index: int, text: str) -> None:
        label = parse_label(text)
        if label.weight is None:
            figure = figure_headed(text)
            if figure:
                self._headings[index] = _Heading(subject, figure=figure)
            return
        on_page = [other.part.name for other in self._headings.values() if other.subject is subject and other.part]
        name = unused_name(label.name, on_page)
        part = MarkColumn(name, Role.PART, label=label.text, subject=subject.label.name, index=index)
        part.weight = label.weight
        part.maximum = label.maximum
        self._headings[index] = _Heading(subject, part=subject.parts.setdefault(name, part))

    def _take_student(self, student: Student, at: int, row: Row) -> None:
        place = self.pages.place_of(student, at)
        for index, heading in self._headings.items():
            cell = Written(cell_at(row, index), row=at, column=index)
            if heading.part:
                self.pages.list_once(student, f"{heading.part.subject} {heading.part.name}", at)
                _read_mark(heading.part, place, cell, self.values)
            elif heading.figure:
                heading.subject.figures.setdefault(place, {})[heading.figure] = cell
            if heading.figure is NeisFigure.TOTAL:
                _read_mark(heading.subject.total, place, cell, self.values.quietly())


def _read_mark(column: MarkColumn, place: int, cell: Written, values: ColumnReader) -> None:
    """A blank is left out: most are under subjects that the student does not take."""
    marks, _maximum = values.marks([cell.text], [cell.row], cell.column, column.label, column.maximum)
    for mark in marks.values():
        if mark != BLANK_MARK:
            column.cells[place] = mark


def _is_finished(subject: _Subject) -> bool:
    """Until the term is closed, the sheet has marks and totals alone."""
    for cells in subject.figures.values():
        if any(cell.text for figure, cell in cells.items() if figure not in (NeisFigure.TOTAL, NeisFigure.RAW_SCORE)):
            return True
    return False


def _columns_of(subject: _Subject, values: ColumnReader) -> list[MarkColumn]:
    """The first of them carries the subject's results."""
    columns = list(subject.parts.values()) or [MarkColumn(subject.label.name, Role.SCORE, label=subject.label.text)]
    first = columns[0]
    if subject.label.credits:
        first.settings["credits"] = subject.label.credits
    if _is_finished(subject) or not subject.parts:
        for place, cells in subject.figures.items():
            read_result(first, place, cells, values)
    if subject.parts and first.given:
        _report_figures(subject, first)
    return columns if any(column.cells or column.given for column in columns) else []


def _report_figures(subject: _Subject, column: MarkColumn) -> None:
    """For the check command, which works them out again from the parts."""
    for place in column.given:
        for figure, cell in subject.figures[place].items():
            if figure in _ROLES and cell.text:
                column.reported.setdefault(_ROLES[figure], {})[place] = cell.text


def _total_agrees(subject: _Subject, place: int) -> bool | None:
    """None where a mark is missing."""
    stated = subject.total.cells[place]
    worked_out = Fraction(0)
    for part in subject.parts.values():
        mark = part.cells.get(place)
        if not isinstance(mark, Decimal) or not part.weight or not part.maximum:
            return None
        worked_out += Fraction(mark) * Fraction(part.weight) / Fraction(part.maximum)
    if not subject.parts or not isinstance(stated, Decimal):
        return None
    return abs(worked_out - Fraction(stated)) <= _ROUNDING


def _compare_totals(subjects: Sequence[_Subject], reading: SheetReading, choices: Choices) -> None:
    agreeing = 0
    for subject in subjects:
        verdicts = [_total_agrees(subject, place) for place in subject.total.cells]
        agreeing += verdicts.count(True)
        if False in verdicts:
            text = _("In {subject}, some totals do not follow from the parts and their maximums. Go on?")
            question = Question(
                key=f"totals {reading.sheet.name} {subject.label.name}",
                text=text.format(subject=subject.label.name),
                answers=(Answer(_("Go on")),),
                stops_commands=False,
            )
            reading.ask(question, choices)
    if agreeing:
        reading.agreements.append(_("Totals that follow from their parts: {count:,}").format(count=agreeing))


def read_all_subjects(reading: SheetReading, choices: Choices) -> bool:
    if not _is_all_subjects(reading.sheet):
        return False
    reader = _Reader(reading, choices)
    for at, row in reader.pages.rows():
        reader.take(at, row)
    columns = []
    for subject in reader.subjects.values():
        columns += _columns_of(subject, reader.values)
        settle_maximums([*subject.parts.values(), subject.total], reader.pages.titles.weighted_marks)
    state_settings(columns)
    _compare_totals(list(reader.subjects.values()), reading, choices)
    compare_grades_with_ranks(columns, reading, choices)
    return reader.pages.finish("NEIS 전과목 성적 일람표", columns)
