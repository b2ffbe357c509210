"""What NEIS's lists share: titles, page footers, and students who come again on later pages."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gradeapp.engine.grades.roster import Student
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, Sheet, filled
from gradeapp.reading.labels import Titles, parse_titles
from gradeapp.reading.layouts.people import repeated
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table
from gradeapp.reading.vocabulary import bare, spaced

TOP_ROWS = 15  # the first header is within these
_FOOTER = re.compile(r"\d+ / \d+.*|\d+/\d+( \D*학교.*)?|\D*학교 \d+ ?/ ?\d+.*")
_TITLE = re.compile(r"학년도|\d\s*학년.*\d\s*반|^\s*\d+\s*반\s*$")


def top_text(sheet: Sheet) -> str:
    """The titles and the header, without spaces and punctuation."""
    return "\n".join(bare("".join(row)) for row in sheet.rows[:TOP_ROWS])


def is_footer(row: Row) -> bool:
    return bool(_FOOTER.fullmatch(spaced(" ".join(filled(row)))))


def is_title(row: Row) -> bool:
    text = " ".join(filled(row))
    return "일람표" in bare(text) or bool(_TITLE.search(text))


class Pages:
    """Gathers the students and columns of one sheet, page after page."""

    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self.reading = reading
        self.titles = Titles()
        self._choices = choices
        self._places: dict[Student, int] = {}
        self._first_rows: list[int] = []
        self._listed: dict[tuple[int, str], int] = {}  # the row, by place and subject
        self._title_lines: dict[str, None] = {}

    def rows(self) -> Iterator[tuple[int, Row]]:
        """Each with its index, but for the footers."""
        for at, row in enumerate(self.reading.sheet.rows):
            if is_footer(row):
                self.reading.skipped[at] = _("page number")
            else:
                yield at, row

    def is_left_out(self, at: int) -> bool:
        """Whether the user chose to go without the row."""
        if (self.reading.sheet.name, at) not in self._choices.skipped_rows:
            return False
        self.reading.skipped[at] = _("skipped by you")
        return True

    def pass_over(self, at: int, row: Row) -> None:
        """A row that is nobody's. A title may name the class."""
        if not filled(row):
            return
        if self.reading.header_rows and not is_title(row):
            self.reading.skipped[at] = _("summary")
            return
        titles = parse_titles([row], self.titles)
        self.titles = replace(titles, class_name=titles.class_name.lstrip("0"))
        self.reading.skipped[at] = _("title")
        if not self.reading.header_rows:
            self._title_lines[spaced(" ".join(filled(row)))] = None

    def note_header(self, rows: range, roles: dict[int, Role]) -> None:
        """The preview shows the first page's."""
        if self.reading.header_rows:
            self.reading.skipped |= dict.fromkeys(rows, _("repeated header"))
            return
        self.reading.header_rows += rows
        self.reading.labels = [spaced(cell) for cell in self.reading.sheet.rows[rows[-1]]]
        self.reading.roles |= roles

    def student_in(self, cells: Row) -> Student | None:
        """From the cells before the subjects: a number, perhaps an id, and a name."""
        texts = [spaced(text) for text in filled(cells)]
        if len(texts) < 2 or not texts[0].isdecimal():
            return None
        ids = [text for text in texts[1:] if text.isdecimal()]
        names = [text for text in texts[1:] if not text.isdecimal()]
        return Student(id="".join(ids[:1]), name="".join(names[:1]), class_name=self.titles.class_name, number=texts[0])

    def place_of(self, student: Student, at: int) -> int:
        if student not in self._places:
            self._places[student] = len(self._places) + 1
            self._first_rows.append(at)
        return self._places[student]

    def list_once(self, student: Student, subject: str, at: int) -> None:
        """Two rows for one student and subject are a problem."""
        first = self._listed.setdefault((self.place_of(student, at), subject), at)
        problems = self.reading.problems
        if first != at and not any(problem.repeats and problem.row == at for problem in problems[-1:]):
            problems.append(repeated(student, first, at, self.reading.sheet.name))

    def finish(self, layout: str, columns: list[MarkColumn]) -> bool:
        """False, with the reading as it was, if the sheet turned out to list nobody."""
        reading = self.reading
        if not self._places:
            return self.give_up()
        reading.layout = layout
        reading.neis = True
        reading.roles = self._identity_roles() | reading.roles
        table = Table(reading.sheet.name, students=list(self._places), rows=self._first_rows, columns=columns)
        table.title = "\n".join(self._title_lines)
        reading.tables.append(table)
        return True

    def _identity_roles(self) -> dict[int, Role]:
        """For the preview: where the first student's number, id and name were found."""
        student = next(iter(self._places))
        cells = [spaced(cell) for cell in self.reading.sheet.rows[self._first_rows[0]]]
        lead = cells[: cells.index(student.name) + 1] if student.name in cells else []
        written = {
            Role.NUMBER: student.number,
            Role.SEAT: f"{student.class_name}/{student.number}",
            Role.ID: student.id,
            Role.NAME: student.name,
        }
        return {lead.index(text): role for role, text in written.items() if text and text in lead}

    def give_up(self) -> bool:
        reading = self.reading
        for found in (reading.header_rows, reading.labels, reading.skipped, reading.roles, reading.problems):
            found.clear()
        return False
