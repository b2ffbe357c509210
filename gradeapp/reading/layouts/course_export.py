"""What the gradebooks of learning platforms share: a header near the top, and a column for each assignment."""

from collections.abc import Callable
from decimal import Decimal

from gradeapp.engine.numbers import parse_number
from gradeapp.engine.scores import is_number
from gradeapp.errors import InputError
from gradeapp.reading.by_column import column_of
from gradeapp.reading.cells import is_near_number
from gradeapp.reading.grid import Sheet, cell_at
from gradeapp.reading.labels import Label
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import spaced

_TOP_ROWS = 10


def points_in(text: str) -> Decimal | None:
    """None also for 0: an assignment for extra credit is out of 0, which is no maximum."""
    try:
        points = parse_number(text.replace(",", "."))
    except InputError:
        return None
    if points > 0:
        return points
    return None


def find_export(sheet: Sheet, is_header: Callable[[list[str]], bool]) -> "CourseExport | None":
    for row, cells in enumerate(sheet.rows[:_TOP_ROWS]):
        if is_header(cells):
            return CourseExport(sheet, row)
    return None


class CourseExport:
    """Collects a description. A column that it is not told about, such as a teacher's own, is judged by its cells."""

    def __init__(self, sheet: Sheet, header_row: int) -> None:
        self.rows = sheet.rows
        self.header_row = header_row
        self.headings = [spaced(cell) for cell in sheet.rows[header_row]]
        self._roles: dict[int, Role] = {}
        self._labels: dict[int, Label] = {}
        self._skipped: dict[int, str] = {}

    def cell(self, row: int, column: int) -> str:
        if row >= len(self.rows):
            return ""
        return cell_at(self.rows[row], column)

    def cells(self, column: int) -> list[str]:
        """The students' filled cells. Skip the other rows first."""
        texts = []
        for row, text in enumerate(column_of(self.rows, column)):
            if row > self.header_row and row not in self._skipped and text.strip():
                texts.append(text.strip())
        return texts

    def holds_marks(self, column: int) -> bool:
        """An assignment may be ungraded as yet, or graded in words."""
        return any(is_number(text) or is_near_number(text) for text in self.cells(column))

    def skip(self, row: int, reason: str) -> None:
        self._skipped[row] = reason

    def assign(self, column: int, role: Role) -> None:
        if self.cells(column):
            self._roles[column] = role

    def assign_headed(self, role: Role, *headings: str) -> None:
        for column, heading in enumerate(self.headings):
            if heading in headings:
                self.assign(column, role)

    def choose_id(self, *headings: str) -> None:
        """The first of these that is as complete as any."""
        self.assign_headed(Role.IGNORE, *headings)
        columns = [self.headings.index(heading) for heading in headings if heading in self.headings]
        if columns:
            self.assign(max(columns, key=lambda column: len(self.cells(column))), Role.ID)

    def add_marks(self, column: int, name: str, *, maximum: Decimal | None = None, role: Role = Role.SCORE) -> None:
        if not self.holds_marks(column):
            self.assign(column, Role.IGNORE)
            return
        self._roles[column] = role
        self._labels[column] = Label(text=self.headings[column], name=name, maximum=maximum)

    def described(self, name: str, *, id_prefix: str = "") -> KnownTable:
        roles = dict(self._roles)
        totals = [column for column, role in roles.items() if role is Role.TOTAL]
        if totals and Role.SCORE not in roles.values():
            roles[totals[-1]] = Role.SCORE
        return KnownTable(
            name=name,
            header_row=self.header_row,
            roles=roles,
            labels=self._labels,
            skipped=self._skipped,
            id_prefix=id_prefix,
        )
