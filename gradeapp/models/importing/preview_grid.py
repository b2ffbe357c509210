"""A file's cells as the reader understood them."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from gradeapp.engine.grades.absences import is_absence
from gradeapp.i18n import _
from gradeapp.models.importing.role_names import role_name
from gradeapp.models.tables import DISPLAY, HORIZONTAL, LOOK, CellLook, CellModel
from gradeapp.reading.by_column import width_of
from gradeapp.reading.choices import Address, Choices
from gradeapp.reading.contest.details import DetailColumns
from gradeapp.reading.grid import cell_at, column_letter
from gradeapp.reading.limits import MAX_COLUMNS
from gradeapp.reading.roles import MARKS, Role
from gradeapp.reading.table import Problem, Scope, SheetReading


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _guests_rows(reading: SheetReading) -> set[int]:
    rows = set()
    for table in reading.tables:
        rows |= {table.rows[place - 1] for place in table.unofficial if place <= len(table.rows)}
    return rows


def _row_heading(reading: SheetReading, row: int, guests_rows: set[int]) -> str:
    if row in guests_rows:
        return f"{row + 1}  " + _("unofficial")
    if row in reading.header_rows:
        return f"{row + 1}  " + _("header")
    return f"{row + 1}  {reading.skipped.get(row, '')}".rstrip()


def _detail_uses(reading: SheetReading, details: DetailColumns) -> dict[int, str]:
    """What a contest takes from columns that have no role."""
    by_name = dict.fromkeys(details.figures, _("Kept"))
    by_name[details.school] = _("School")
    by_name[details.group] = _("Group")
    uses = {}
    for at, heading in enumerate(map(_one_line, reading.labels)):
        if heading and heading in by_name and reading.roles.get(at) not in (Role.SCORE, Role.PART, Role.TIE_BREAK):
            uses[at] = by_name[heading]
    return uses


class PreviewGrid(CellModel):
    typed = Signal(object)  # texts by row and column

    labels_rows = True

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.reading: SheetReading | None = None
        self._choices = Choices()
        self._uses: dict[int, str] = {}
        self._guests_rows: set[int] = set()
        self._faults: dict[tuple[int, int], Problem] = {}
        self._faulty_rows: dict[int, Problem] = {}

    def show(self, reading: SheetReading | None, choices: Choices, details: DetailColumns | None = None) -> None:
        rows = reading.sheet.rows if reading else []
        width = min(width_of(rows), MAX_COLUMNS)
        same_shape = (len(rows), width) == (self.row_total(), len(self.titles))
        if not same_shape:
            self.beginResetModel()
        self.reading = reading
        self._choices = choices
        self._uses = _detail_uses(reading, details) if reading and details else {}
        self._guests_rows = _guests_rows(reading) if reading else set()
        self.titles = list(map(column_letter, range(width)))
        self._place_problems(reading.problems if reading else [])
        if not same_shape:
            self.endResetModel()
        elif width:
            self.headerDataChanged.emit(HORIZONTAL, 0, width - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(rows) - 1)
            self.repaint_all()

    def _place_problems(self, problems: list[Problem]) -> None:
        self._faults = {(problem.row, problem.column): problem for problem in problems if problem.scope is Scope.CELL}
        self._faulty_rows = {problem.row: problem for problem in problems if problem.scope is Scope.ROW}

    def row_total(self) -> int:
        return len(self.reading.sheet.rows) if self.reading else 0

    def role_of(self, column: int) -> Role:
        return self.reading.roles.get(column, Role.IGNORE) if self.reading else Role.IGNORE

    def look(self, row: int, column: int) -> CellLook:
        assert self.reading
        reading = self.reading
        role = self.role_of(column)
        text = _one_line(cell_at(reading.sheet.rows[row], column))
        holds_marks = role in MARKS
        problem = self._faults.get((row, column)) or self._faulty_rows.get(row)
        if problem:
            return CellLook(text, right=holds_marks, fault=True, tip=problem.cause)
        if row in reading.skipped or (role is Role.IGNORE and column not in self._uses):
            return CellLook(text, right=holds_marks, muted=True, tip=reading.skipped.get(row, ""))
        absent = holds_marks and bool(text) and row not in reading.header_rows and is_absence(text)
        return CellLook(text, right=holds_marks, note=self._note((reading.sheet.name, row, column), absent))

    def _note(self, address: Address, absent: bool) -> str:
        if address in self._choices.left_out:
            return _("left out")
        if absent:
            return _("absent")
        if address in self._choices.fixes:
            return _("edited")
        return ""

    def editable(self, row: int, column: int) -> bool:
        return True

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        changed = {}
        for (row, column), text in cells.items():
            inside = row < self.row_total() and column < len(self.titles)
            if inside and text != self.edit_text(row, column):
                changed[row, column] = text
        if changed:
            self.typed.emit(changed)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if self.reading and orientation == HORIZONTAL and role in (LOOK, DISPLAY) and 0 <= section < len(self.titles):
            return self._column_heading(self.reading, section)
        if self.reading and orientation != HORIZONTAL and role == DISPLAY:
            return _row_heading(self.reading, section, self._guests_rows)
        return super().headerData(section, orientation, role)

    def _column_heading(self, reading: SheetReading, column: int) -> str:
        label = _one_line(cell_at(reading.labels, column))
        use = self._uses.get(column) or role_name(self.role_of(column))
        return f"{use} ▼\n{self.titles[column]}  {label}".rstrip()

    def right_aligned(self, column: int) -> bool:
        return self.role_of(column) in MARKS
