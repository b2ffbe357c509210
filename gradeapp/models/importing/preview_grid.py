"""A file's cells as the reader understood them."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from gradeapp.engine.grades.absences import is_absence
from gradeapp.i18n import _
from gradeapp.models.importing.role_names import role_name
from gradeapp.models.tables import DISPLAY, HORIZONTAL, LOOK, CellLook, CellModel
from gradeapp.reading.by_column import width_of
from gradeapp.reading.grid import cell_at, column_letter
from gradeapp.reading.limits import MAX_COLUMNS
from gradeapp.reading.roles import MARKS, Role
from gradeapp.reading.table import Choices, Problem, Scope, SheetReading


class PreviewGrid(CellModel):
    typed = Signal(object)  # texts by row and column

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.reading: SheetReading | None = None
        self._choices = Choices()
        self._faults: dict[tuple[int, int], Problem] = {}
        self._faulty_rows: dict[int, Problem] = {}

    def show(self, reading: SheetReading | None, choices: Choices) -> None:
        rows = reading.sheet.rows if reading else []
        width = min(width_of(rows), MAX_COLUMNS)
        same_shape = (len(rows), width) == (self.row_total(), len(self.titles))
        if not same_shape:
            self.beginResetModel()
        self.reading, self._choices, self.titles = reading, choices, list(map(column_letter, range(width)))
        problems = reading.problems if reading else []
        self._faults = {(problem.row, problem.column): problem for problem in problems if problem.scope is Scope.CELL}
        self._faulty_rows = {problem.row: problem for problem in problems if problem.scope is Scope.ROW}
        if not same_shape:
            self.endResetModel()
        elif width:
            self.headerDataChanged.emit(HORIZONTAL, 0, width - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(rows) - 1)
            self.repaint_all()

    def row_total(self) -> int:
        return len(self.reading.sheet.rows) if self.reading else 0

    def role_of(self, column: int) -> Role:
        return self.reading.roles.get(column, Role.IGNORE) if self.reading else Role.IGNORE

    def look(self, row: int, column: int) -> CellLook:
        assert self.reading
        reading, role = self.reading, self.role_of(column)
        text, address = " ".join(cell_at(reading.sheet.rows[row], column).split()), (reading.sheet.name, row, column)
        if problem := self._faults.get((row, column)) or self._faulty_rows.get(row):
            return CellLook(text, right=role in MARKS, fault=True, tip=problem.cause)
        if row in reading.skipped or role is Role.IGNORE:
            return CellLook(text, right=role in MARKS, muted=True, tip=reading.skipped.get(row, ""))
        absent = role in MARKS and bool(text) and row not in reading.header_rows and is_absence(text)
        note = _("left out") if absent or address in self._choices.left_out else ""
        return CellLook(text, right=role in MARKS, note=note or (_("edited") if address in self._choices.fixes else ""))

    def editable(self, row: int, column: int) -> bool:
        return True

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        inside = {(r, c): text for (r, c), text in cells.items() if r < self.row_total() and c < len(self.titles)}
        if changed := {place: text for place, text in inside.items() if text != self.edit_text(*place)}:
            self.typed.emit(changed)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if self.reading and orientation == HORIZONTAL and role in (LOOK, DISPLAY) and 0 <= section < len(self.titles):
            heading = " ".join("".join(self.reading.labels[section : section + 1]).split())
            return f"{role_name(self.role_of(section))} ▼\n" + f"{self.titles[section]}  {heading}".rstrip()
        if self.reading and orientation != HORIZONTAL and role == DISPLAY:
            why = _("header") if section in self.reading.header_rows else self.reading.skipped.get(section)
            return f"{section + 1}  {why}" if why else str(section + 1)
        return super().headerData(section, orientation, role)

    def right_aligned(self, column: int) -> bool:
        return self.role_of(column) in MARKS
