"""What a pass over a sheet's raw data finds that the workbook library does not tell."""

from dataclasses import dataclass, field

from gradeapp.reading import limits
from gradeapp.reading.formats.formulas import Formulas


@dataclass
class Survey:
    cells_before: int = 0  # in the workbook's earlier sheets
    rows: int = 0
    columns: int = 0
    hidden_rows: set[int] = field(default_factory=set)
    texts: dict[tuple[int, int], str] = field(default_factory=dict)  # errors, and formulas with no value
    formats: dict[tuple[int, int], str] = field(default_factory=dict)
    formulas: Formulas = field(default_factory=Formulas)

    @property
    def cells_so_far(self) -> int:
        return self.cells_before + self.rows * self.columns

    def reach(self, row: int, column: int) -> None:
        """Note a filled cell. The library allocates the whole rectangle up to the farthest one."""
        if row >= self.rows or column >= self.columns:
            self.rows = max(self.rows, row + 1)
            self.columns = max(self.columns, column + 1)
            limits.check_table_size(self.rows, self.columns)
            limits.check_workbook_cell_count(self.cells_so_far)
