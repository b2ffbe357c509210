"""What reading a file gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from typing import Any

from gradeapp.engine.grades.absences import BLANK_MARK, Absence
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.participation import Given
from gradeapp.engine.grades.roster import Student
from gradeapp.i18n import _, ngettext
from gradeapp.reading.cells import Fault
from gradeapp.reading.choices import Choices
from gradeapp.reading.destination import Destination, Origin
from gradeapp.reading.grid import LoadedFile, Sheet, column_letter
from gradeapp.reading.questions import Question
from gradeapp.reading.roles import Role


class Scope(Enum):
    CELL = auto()
    ROW = auto()
    FILE = auto()


@dataclass(frozen=True)
class Problem:
    """Something that stops the grading until it is fixed or knowingly skipped."""

    scope: Scope
    cause: str
    sheet: str = ""
    row: int = 0
    column: int = 0
    label: str = ""
    repeats: bool = False  # the row's student is also in an earlier row
    fault: Fault = Fault.NO_SCORE  # of a cell

    def describe(self, with_sheet: bool = False) -> str:
        if self.scope is Scope.FILE:
            return self.cause
        if with_sheet and self.sheet:
            return f"{self.sheet}, {self.place()}: {self.cause}"
        return f"{self.place()}: {self.cause}"

    def place(self) -> str:
        if self.scope is Scope.ROW:
            return _("row {row}").format(row=self.row + 1)
        place = _("row {row}, column {column}").format(row=self.row + 1, column=column_letter(self.column))
        if self.label:
            return f"{place} ({self.label})"
        return place


@dataclass
class MarkColumn:
    """Scores, ranks or a frequency table. Cells go by the student's place in the table, counted from 1."""

    name: str
    role: Role
    cells: dict[int, Cell] = field(default_factory=dict)
    label: str = ""  # as the file has it
    subject: str = ""  # of a part or a tie-break
    exam: str = ""  # tells these marks from others in the same subject
    weight: Decimal | None = None
    maximum: Decimal | None = None
    frequencies: dict[Decimal, int] | None = None
    nameless: bool = False
    settings: dict[str, Any] = field(default_factory=dict)  # fields of Subject that the file states
    reported: dict[Role, dict[int, str]] = field(default_factory=dict)
    not_completed: set[int] = field(default_factory=set)
    index: int | None = None  # of the sheet's column that it was read from
    term: str = ""  # where the file holds several terms, such as 2-1; the columns of earlier terms come first
    given: dict[int, Given] = field(default_factory=dict)  # finished results, kept in place of cells
    destination: Destination | None = None  # with None, its own names say where it goes
    origins: tuple[Origin, ...] = ()  # the files' columns that it was joined from, once it has a destination
    file_stem: str = ""  # names a part that has no other name

    def has_score(self, place: int) -> bool:
        return isinstance(self.cells.get(place), Decimal)


def renumbered(column: MarkColumn, places: Mapping[int, int]) -> MarkColumn:
    """The column with its students at other places, as when one table becomes part of another."""
    reported = {}
    for role, texts in column.reported.items():
        reported[role] = {places[place]: text for place, text in texts.items()}
    return replace(
        column,
        cells={places[place]: cell for place, cell in column.cells.items()},
        reported=reported,
        given={places[place]: given for place, given in column.given.items()},
        not_completed={places[place] for place in column.not_completed},
    )


@dataclass
class Table:
    sheet: str
    students: list[Student] = field(default_factory=list)
    rows: Sequence[int] = ()  # each student's row
    columns: list[MarkColumn] = field(default_factory=list)
    unofficial: set[int] = field(default_factory=set)
    title: str = ""  # the text above the header, a line for each row
    headings: list[str] = field(default_factory=list)  # of all the sheet's columns, over these rows
    roles: dict[int, Role] = field(default_factory=dict)
    # What a contest's list says besides the score, by place.
    schools: dict[int, str] = field(default_factory=dict)
    groups: dict[int, str] = field(default_factory=dict)
    figures: dict[str, dict[int, Decimal]] = field(default_factory=dict)  # by the figure's name first


@dataclass
class SheetReading:
    """How one sheet was understood, for the preview."""

    sheet: Sheet
    layout: str = ""
    neis: bool = False
    header_rows: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    roles: dict[int, Role] = field(default_factory=dict)
    skipped: dict[int, str] = field(default_factory=dict)  # the reason, by row
    tables: list[Table] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    agreements: list[str] = field(default_factory=list)  # the file's own figures that bear the reading out
    mismatches: list[str] = field(default_factory=list)  # those that do so only in part

    def ask(self, question: Question, choices: Choices) -> None:
        """Unless it has been answered or asked already."""
        asked = {other.key for other in self.questions}
        if question.key not in choices.settled and question.key not in asked:
            self.questions.append(question)


@dataclass
class Reading:
    loaded: LoadedFile
    sheets: list[SheetReading]
    notes: list[str]

    @property
    def tables(self) -> list[Table]:
        return [table for sheet in self.sheets for table in sheet.tables]

    @property
    def columns(self) -> list[MarkColumn]:
        return [column for table in self.tables for column in table.columns]

    @property
    def problems(self) -> list[Problem]:
        return [problem for sheet in self.sheets for problem in sheet.problems]

    @property
    def questions(self) -> list[Question]:
        return [question for sheet in self.sheets for question in sheet.questions]

    @property
    def agreements(self) -> list[str]:
        return [agreement for sheet in self.sheets for agreement in sheet.agreements]

    @property
    def mismatches(self) -> list[str]:
        return [mismatch for sheet in self.sheets for mismatch in sheet.mismatches]

    @property
    def neis(self) -> bool:
        return any(sheet.neis for sheet in self.sheets)

    @property
    def needs_scale(self) -> bool:
        """A NEIS file shows whether it has five grades or nine only by its finished results."""
        return self.neis and any("scale" not in column.settings for column in self.columns)

    def describe(self, problem: Problem) -> str:
        return problem.describe(with_sheet=len(self.loaded.sheets) > 1)

    @property
    def is_roster(self) -> bool:
        """Students, and nothing else."""
        return not self.columns and any(table.students for table in self.tables)

    def summary(self) -> str:
        """254 scores, 3 absent, 1 unreadable."""
        if self.is_roster:
            count = sum(len(table.students) for table in self.tables)
            return ngettext("{count:,} student", "{count:,} students", count).format(count=count)
        scores = ranks = 0
        absences: list[Absence] = []
        for column in self.columns:
            if column.role is Role.RANK:
                ranks += len(column.cells)
            elif column.role in (Role.SCORE, Role.PART):
                without_mark = [cell for cell in column.cells.values() if type(cell) is Absence]
                scores += len(column.cells) - len(without_mark) + sum((column.frequencies or {}).values())
                scores += len(column.given.keys() - column.cells.keys()) if column.given else 0
                absences += without_mark
        # A blank is most often a subject that the student does not take, so it is no absence.
        blank = absences.count(BLANK_MARK)
        absent = len(absences) - blank
        unreadable = sum(problem.scope is Scope.CELL for problem in self.problems)
        pieces = []
        if scores or not ranks:
            pieces.append(ngettext("{count:,} score", "{count:,} scores", scores).format(count=scores))
        if ranks:
            pieces.append(ngettext("{count:,} rank", "{count:,} ranks", ranks).format(count=ranks))
        if absent:
            pieces.append(_("{count:,} absent").format(count=absent))
        if blank:
            pieces.append(_("{count:,} blank").format(count=blank))
        if unreadable:
            pieces.append(_("{count:,} unreadable").format(count=unreadable))
        return ", ".join(pieces)
