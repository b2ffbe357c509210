"""교과학습발달상황: a class's every past term, with a row per student, term and subject."""

import re
from dataclasses import dataclass
from decimal import Decimal

from gradeapp.engine.grades.roster import Student
from gradeapp.engine.numbers import shortened
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, cell_at, filled
from gradeapp.reading.layouts.neis.figures import NeisFigure, Written, figure_headed, read_result
from gradeapp.reading.layouts.neis.pages import TOP_ROWS, Pages, is_title, top_text
from gradeapp.reading.layouts.neis.settings import state_settings
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Problem, Scope, SheetReading
from gradeapp.reading.vocabulary import bare, spaced

STUDENT_RECORD = "NEIS 교과학습발달상황"
_CREDITS = ("학점", "학점수", "단위", "단위수", "이수학점", "이수단위", "이수시간")
_YEAR_TITLE = re.compile(r"\[\s*(\d)\s*학년\s*\]")
_ORDINAL = re.compile(r"(\d)(?:학년|학기)?")
_ROLES = {NeisFigure.RAW_SCORE: Role.SCORE, NeisFigure.ACHIEVEMENT: Role.ACHIEVEMENT, NeisFigure.GRADE: Role.GRADE}


@dataclass(frozen=True)
class _Header:
    """Columns. The sections for 체육·예술 and 교양 have fewer figures."""

    number: int | None
    name: int | None
    year: int | None
    semester: int
    group: int | None
    subject: int
    credits: int | None
    figures: dict[NeisFigure, int]

    def roles(self) -> dict[int, Role]:
        named = {self.number: Role.NUMBER, self.name: Role.NAME, self.subject: Role.SUBJECT, self.credits: Role.CREDITS}
        roles = {column: role for column, role in named.items() if column is not None}
        return roles | {column: _ROLES[figure] for figure, column in self.figures.items() if figure in _ROLES}


def _header_in(row: Row) -> _Header | None:
    columns = {bare(cell): at for at, cell in enumerate(row)}
    subject = columns.get("과목", columns.get("과목명"))
    if subject is None or "학기" not in columns:
        return None
    figures: dict[NeisFigure, int] = {}
    for at, cell in enumerate(row):
        figure = figure_headed(cell)
        if figure:
            figures.setdefault(figure, at)
    return _Header(
        number=columns.get("번호"),
        name=columns.get("성명", columns.get("이름")),
        year=columns.get("학년"),
        semester=columns["학기"],
        group=columns.get("교과"),
        subject=subject,
        credits=next((columns[word] for word in _CREDITS if word in columns), None),
        figures=figures,
    )


def _is_student_record(reading: SheetReading) -> bool:
    header = next(filter(None, map(_header_in, reading.sheet.rows[:TOP_ROWS])), None)
    if header is None or header.name is None:
        return False
    titles = top_text(reading.sheet)
    return "교과학습발달상황" in titles or "원점수과목평균" in titles


def _text(row: Row, column: int | None) -> str:
    return "" if column is None else spaced(cell_at(row, column))


class _Reader:
    """The student, the year and the semester are written only where they change."""

    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self.pages = Pages(reading, choices)
        self.columns: dict[str, MarkColumn] = {}  # by term and subject
        self._values = ColumnReader(reading, choices)
        self._header: _Header | None = None
        self._student: Student | None = None
        self._year = ""
        self._semester = ""

    def take(self, at: int, row: Row) -> None:
        header = _header_in(row)
        if header:
            self._header = header
            self.pages.note_header(range(at, at + 1), header.roles())
        elif self._header and self._is_result(self._header, row):
            self._follow(self._header, at, row)
            if not self.pages.is_left_out(at):
                self._read(self._header, at, row)
        else:
            year = _YEAR_TITLE.search("".join(row))
            if year:
                self._year = year[1]
            self.pages.pass_over(at, row)

    def _is_result(self, header: _Header, row: Row) -> bool:
        if is_title(row) or any(re.fullmatch("이수(학점|단위)합계", bare(cell)) for cell in row):
            return False
        if not _text(row, header.subject):
            return any(re.match(r"\d+\s*/\s*\d+\.\d", _text(row, column)) for column in header.figures.values())
        return len(filled(row)) > 1

    def _follow(self, header: _Header, at: int, row: Row) -> None:
        number = _text(row, header.number)
        name = _text(row, header.name)
        if name:
            self._student = Student(name=name, class_name=self.pages.titles.class_name, number=number)
        elif number and self._student and number != self._student.number:
            self._student = None
        self._year = self._ordinal(at, row, header.year) or self._year
        self._semester = self._ordinal(at, row, header.semester) or self._semester

    def _ordinal(self, at: int, row: Row, column: int | None) -> str:
        text = _text(row, column)
        if not text or column is None:
            return ""
        found = _ORDINAL.fullmatch(bare(text))
        if found is None:
            self._refuse(at, column, _("“{text}” is not what NEIS writes here").format(text=shortened(text)))
            return ""
        return found[1]

    def _refuse(self, at: int, column: int, cause: str) -> None:
        reading = self.pages.reading
        reading.problems.append(Problem(Scope.ROW, cause=cause, sheet=reading.sheet.name, row=at, column=column))

    def _read(self, header: _Header, at: int, row: Row) -> None:
        name = _text(row, header.subject)
        if self._student is None or not self._semester or not name:
            self._refuse(at, header.subject, _("the row does not say whose result it is, or of which term or subject"))
            return
        term = f"{self._year}-{self._semester}".lstrip("-")
        key = f"{term} {bare(name)}"
        if key not in self.columns:
            self.columns[key] = _new_column(header, row, name=name, term=term)
        self.pages.list_once(self._student, key, at)
        cells = {figure: Written(_text(row, index), row=at, column=index) for figure, index in header.figures.items()}
        read_result(self.columns[key], self.pages.place_of(self._student, at), cells, self._values)
        credits = _text(row, header.credits)
        if re.fullmatch(r"\d{1,2}(\.\d+)?", credits):  # someone who did not complete the subject has none
            self.columns[key].settings.setdefault("credits", Decimal(credits))


def _new_column(header: _Header, row: Row, *, name: str, term: str) -> MarkColumn:
    column = MarkColumn(name, Role.SCORE, label=name, term=term)
    group = _text(row, header.group)
    if group:
        column.settings["group"] = group
    return column


def read_student_record(reading: SheetReading, choices: Choices) -> bool:
    if not _is_student_record(reading):
        return False
    reader = _Reader(reading, choices)
    for at, row in reader.pages.rows():
        reader.take(at, row)
    columns = [column for column in reader.columns.values() if column.given or column.cells]
    columns.sort(key=lambda column: column.term)
    state_settings(columns)
    return reader.pages.finish(STUDENT_RECORD, columns)
