"""학기말 성적 종합일람표: subjects across, and five rows of finished results for each student."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from gradeapp.engine.grades.roster import Student
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, Sheet, cell_at, filled
from gradeapp.reading.labels import parse_label
from gradeapp.reading.layouts.neis.figures import NeisFigure, Written, fields_in, figure_headed, read_result
from gradeapp.reading.layouts.neis.pages import Pages, is_title, top_text
from gradeapp.reading.layouts.neis.settings import compare_grades_with_ranks, state_settings
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading
from gradeapp.reading.vocabulary import bare, exact_role, role_of

_LINES = (NeisFigure.TOTAL, NeisFigure.ACHIEVEMENT, NeisFigure.GRADE, NeisFigure.RANK, NeisFigure.HEAD_COUNT)
_WITH_CREDITS = re.compile(r"(?![A-E]\s*\()\D.*\(\s*\d+(\.\d+)?\s*\)", re.DOTALL)
_FIRST_SUBJECT = 2  # at the earliest, after the number and the name


def _is_term_summary(sheet: Sheet) -> bool:
    if "종합일람표" in top_text(sheet):
        return True
    for above, below in pairwise(sheet.rows[:40]):
        for upper, lower in zip(above[:4], below, strict=False):
            if exact_role(upper) is Role.RANK and exact_role(lower) is Role.HEAD_COUNT:
                return True
    return False


def _subjects_in(row: Row) -> dict[int, str]:
    """A header's subjects by column. They have their credits in brackets, unless the names are headed too."""
    cells = {at: cell.strip() for at, cell in enumerate(row) if at >= _FIRST_SUBJECT and cell.strip()}
    with_credits = {at: cell for at, cell in cells.items() if _WITH_CREDITS.fullmatch(cell)}
    if not any(exact_role(cell) is Role.NAME for cell in row[:3]):
        return {} if is_title(row) else with_credits
    first = min(with_credits, default=_FIRST_SUBJECT + 1)
    return with_credits | {at: cell for at, cell in cells.items() if at >= first and role_of(cell) is None}


@dataclass
class _Block:
    """One student's rows under one header."""

    student: Student
    first_row: int
    subjects: dict[int, MarkColumn]
    rows: dict[NeisFigure, int] = field(default_factory=dict)
    is_labelled: bool = False

    @property
    def next_line(self) -> NeisFigure | None:
        return _LINES[len(self.rows)] if len(self.rows) < len(_LINES) else None


class _Reader:
    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self.pages = Pages(reading, choices)
        self.columns: dict[str, MarkColumn] = {}
        self.blocks: list[_Block] = []
        self._subjects: dict[int, MarkColumn] = {}
        self._of_cohort: dict[str, dict[str, str]] = {}  # each subject's mean, deviation and shares

    def take(self, at: int, row: Row) -> None:
        subjects = _subjects_in(row)
        if subjects:
            self._take_header(at, subjects)
        elif not self._subjects or is_title(row) or not self._take_line(at, row):
            self._take_cohort_figures(row)
            self.pages.pass_over(at, row)

    def _take_header(self, at: int, subjects: dict[int, str]) -> None:
        self._subjects = {}
        for index, text in subjects.items():
            label = parse_label(text, neis=True)
            column = MarkColumn(label.name, Role.SCORE, label=label.text, index=index)
            if label.credits:
                column.settings["credits"] = label.credits
            self._subjects[index] = self.columns.setdefault(label.name, column)
        self.pages.note_header(range(at, at + 1), dict.fromkeys(subjects, Role.SCORE))

    def _take_line(self, at: int, row: Row) -> bool:
        """False for a row that is no line of a student's."""
        lead = row[: min(self._subjects)]
        labelled = next(filter(None, map(figure_headed, lead)), None)
        student = self.pages.student_in([cell for cell in lead if not figure_headed(cell)])
        if student and not self._carries_on(student, labelled):
            self.blocks.append(_Block(student, first_row=at, subjects=self._subjects, is_labelled=bool(labelled)))
        if not self.blocks:
            return False
        block = self.blocks[-1]
        line = labelled
        is_shares = any(fields_in(NeisFigure.SHARES, cell) for cell in row)
        if line is None and not block.is_labelled and not is_shares and (student or not filled(lead)):
            line = block.next_line
        if line is None or line in block.rows or line not in (*_LINES, NeisFigure.RAW_SCORE):
            return False
        block.rows[line] = at
        return True

    def _carries_on(self, student: Student, labelled: NeisFigure | None) -> bool:
        """The name may be written again on each line, or after a page break."""
        if not self.blocks or self.blocks[-1].student != student:
            return False
        block = self.blocks[-1]
        return labelled not in block.rows if labelled else block.next_line is not None

    def _take_cohort_figures(self, row: Row) -> None:
        """Those just under a header are the whole cohort's. A class's own mean would follow its students."""
        if not self._subjects or (self.blocks and self.blocks[-1].subjects is self._subjects):
            return
        label = bare("".join(row[: min(self._subjects)]))
        figure = NeisFigure.DEVIATION if label.startswith("표준편차") else NeisFigure.MEAN
        may_be_mean = not label or "평균" in label or "표준편차" in label
        for index, column in self._subjects.items():
            text = cell_at(row, index)
            found = fields_in(NeisFigure.SHARES, text)
            if found is None and may_be_mean:
                found = fields_in(figure, text)
            self._of_cohort[column.name] = (found or {}) | self._of_cohort.get(column.name, {})

    def read_block(self, block: _Block, values: ColumnReader) -> None:
        rows = self.pages.reading.sheet.rows
        if self.pages.is_left_out(block.first_row):
            return
        place = self.pages.place_of(block.student, block.first_row)
        for index, column in block.subjects.items():
            self.pages.list_once(block.student, column.name, block.first_row)
            cells = {line: Written(cell_at(rows[at], index), row=at, column=index) for line, at in block.rows.items()}
            read_result(column, place, cells, values)
            if place in column.given:
                column.given[place] = column.given[place]._replace(**self._of_cohort.get(column.name, {}))


def read_term_summary(reading: SheetReading, choices: Choices) -> bool:
    if not _is_term_summary(reading.sheet):
        return False
    reader = _Reader(reading, choices)
    for at, row in reader.pages.rows():
        reader.take(at, row)
    if not reader.blocks or len(reader.blocks[0].rows) < len(_LINES) - 1:
        return reader.pages.give_up()  # a row per student, under the same title
    values = ColumnReader(reading, choices)
    for block in reader.blocks:
        reader.read_block(block, values)
    columns = [column for column in reader.columns.values() if column.given or column.cells]
    state_settings(columns)
    compare_grades_with_ranks(columns, reading, choices)
    return reader.pages.finish("NEIS 학기말 성적 종합일람표", columns)
