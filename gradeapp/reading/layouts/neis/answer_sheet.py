"""학생답 정오표: each student's answer to each item of one exam. Only the total is a score."""

import re
from dataclasses import dataclass
from decimal import Decimal

from gradeapp.engine.grades.absences import BLANK_MARK, Absence, is_absence
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.roster import Student
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, cell_at, filled
from gradeapp.reading.labels import parse_label
from gradeapp.reading.layouts.neis.pages import TOP_ROWS, Pages
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading
from gradeapp.reading.vocabulary import bare, spaced

_TOTALS = ("과목총점", "영역총점")
_SUBTOTALS = ("선택형점수", "서답형점수", "기타점수")
# A spreadsheet turns 2/1 into the 1st of February.
_SEAT = re.compile(r"(?:\d{4}-)?0*(?P<class_name>\d+)\s*[/-]\s*0*(?P<number>\d+)")
_EXAM_AND_SUBJECT = re.compile(r"(?P<exam>\S*(?:\d[차회]|고사)\S*(?: (?:정기시험|지필평가|시험))?) (?P<subject>\S.*)$")
_NUMBER = re.compile(r"\d+(\.\d+)?")


@dataclass(frozen=True)
class _Header:
    first_item: int
    subtotals: list[int]
    total: int
    label: str


def _header_in(row: Row) -> _Header | None:
    words = [bare(cell) for cell in row]
    totals = [words.index(word) for word in _TOTALS if word in words]
    subtotals = [at for at, word in enumerate(words) if word in _SUBTOTALS]
    if not totals or not subtotals:
        return None
    items = [at for at, word in enumerate(words) if word.isdecimal()]
    return _Header(
        first_item=min(items + subtotals), subtotals=subtotals, total=totals[0], label=spaced(row[totals[0]])
    )


def _student_in(cells: Row, class_name: str) -> Student | None:
    """By the look of the cells: the headings are off, with 번호 over the names."""
    fields: dict[str, str] = {}
    for text in map(spaced, filled(cells)):
        seat = _SEAT.fullmatch(text)
        if seat:
            fields |= seat.groupdict()
        elif not text.isdecimal():
            fields["name"] = text
        else:
            fields["id" if len(text) > 3 else "number"] = text
    if "id" not in fields and "number" not in fields:
        return None
    return Student(
        id=fields.get("id", ""),
        name=fields.get("name", ""),
        class_name=fields.get("class_name", class_name),
        number=fields.get("number", ""),
    )


def _number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text) else None


class _Reader:
    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self.pages = Pages(reading, choices)
        self.columns: dict[str, MarkColumn] = {}  # by subject and exam
        self.agreeing = 0
        self.differing: list[int] = []  # rows
        self._choices = choices
        self._values = ColumnReader(reading, choices)
        self._header: _Header | None = None
        self._subject = ""
        self._exam = ""

    def take(self, at: int, row: Row) -> None:
        header = _header_in(row)
        if header:
            self._header = header
            self.pages.note_header(range(at, at + 1), {header.total: Role.SCORE})
        elif any(bare(cell) == "반번호" for cell in row):  # a page of items alone, whose totals are on another
            self._header = None
            self.pages.pass_over(at, row)
        elif self._header is None or not self._take_student(self._header, at, row):
            self._take_facts(row)
            self.pages.pass_over(at, row)

    def _take_facts(self, row: Row) -> None:
        text = spaced(" ".join(filled(row)))
        named = _EXAM_AND_SUBJECT.search(text)
        if named and "학년" in text:
            self._exam = named["exam"]
            self._subject = named["subject"]
        if self._header and any(bare(cell) == "배점" for cell in row):
            self._column(self._header).maximum = _number(cell_at(row, self._header.total)) or None

    def _column(self, header: _Header) -> MarkColumn:
        label = parse_label(self._subject, neis=True)
        name = self._choices.subject or self.pages.titles.subject or label.name.rpartition(":")[2].strip()
        column = MarkColumn(name or _("Score"), Role.SCORE, label=header.label, exam=self._exam, index=header.total)
        if label.credits:
            column.settings["credits"] = label.credits
        return self.columns.setdefault(f"{name} {self._exam}", column)

    def _take_student(self, header: _Header, at: int, row: Row) -> bool:
        student = _student_in(row[: header.first_item], self.pages.titles.class_name)
        if student is None:
            return False
        if self.pages.is_left_out(at):
            return True
        column = self._column(header)
        self.pages.list_once(student, f"{column.name} {column.exam}", at)
        text = cell_at(row, header.total)
        marks, _maximum = self._values.marks([text], [at], header.total, header.label, column.maximum)
        for mark in marks.values():
            column.cells[self.pages.place_of(student, at)] = _or_absence(mark, row[header.first_item :])
            self._compare(header, at, row, mark)
        return True

    def _compare(self, header: _Header, at: int, row: Row, total: Cell) -> None:
        subtotals = [_number(cell_at(row, column)) for column in header.subtotals]
        if not isinstance(total, Decimal) or not any(subtotals):
            return
        if sum(filter(None, subtotals)) == total:
            self.agreeing += 1
        else:
            self.differing.append(at)


def _or_absence(total: Cell, answers: Row) -> Cell:
    """A word such as 인정결 among the answers says why the total is blank or nought."""
    reasons = [text for text in filled(answers) if len(bare(text)) > 1 and is_absence(text)]
    if reasons and total in (BLANK_MARK, 0):
        return Absence(reasons[0])
    return total


def _report_totals(reader: _Reader, reading: SheetReading, choices: Choices) -> None:
    if reader.differing:
        text = _("The total in row {row} is not the sum of the scores beside it. Use the file’s totals?")
        question = Question(
            key=f"totals {reading.sheet.name}",
            text=text.format(row=reader.differing[0] + 1),
            answers=(Answer(_("Go on")),),
            stops_commands=False,
        )
        reading.ask(question, choices)
    elif reader.agreeing:
        reading.agreements.append(_("Totals that follow from their parts: {count:,}").format(count=reader.agreeing))


def _is_answer_sheet(reading: SheetReading) -> bool:
    """The totals of a long exam first appear on its second page."""
    top = reading.sheet.rows[:TOP_ROWS]
    return any("정오표" in bare("".join(row)) or _header_in(row) for row in top)


def read_answer_sheet(reading: SheetReading, choices: Choices) -> bool:
    if not _is_answer_sheet(reading):
        return False
    reader = _Reader(reading, choices)
    for at, row in reader.pages.rows():
        reader.take(at, row)
    _report_totals(reader, reading, choices)
    return reader.pages.finish("NEIS 학생답 정오표", list(reader.columns.values()))
