"""The cells that stand beside a contest's scores, whatever role their columns were given."""

from dataclasses import dataclass
from decimal import Decimal

from gradeapp.reading.by_column import column_of
from gradeapp.reading.layouts import hydro
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table
from gradeapp.reading.vocabulary import role_of


@dataclass(frozen=True)
class CandidateColumn:
    """One table of contestants, with its column of scores."""

    reading: SheetReading
    table: Table
    column: MarkColumn

    @property
    def headings(self) -> dict[int, str]:
        """By column. The reading holds only those of a sheet's first table."""
        if self.table is not self.reading.tables[0]:
            return {}
        return {at: heading for at, heading in enumerate(self.reading.labels) if at != self.column.index}

    @property
    def official_scores(self) -> dict[int, Decimal]:
        """By place in the table."""
        scores = {}
        for place, cell in self.column.cells.items():
            if isinstance(cell, Decimal) and place not in self.table.unofficial:
                scores[place] = cell
        return scores

    @property
    def rank_columns(self) -> list[int]:
        if self.reading.layout == hydro.NAME:
            return [at for at, heading in self.headings.items() if heading == "#"]
        return [at for at in self.headings if self._holds_ranks(at)]

    def _holds_ranks(self, at: int) -> bool:
        role = self.reading.roles.get(at)
        if role in (Role.NAME, Role.SCORE):
            return False
        return role is Role.RANK or role_of(self.reading.labels[at]) is Role.RANK

    def texts(self, at: int) -> dict[int, str]:
        """By place in the table."""
        cells = column_of(self.reading.sheet.rows, at)
        return {place: cells[row].strip() for place, row in enumerate(self.table.rows, 1)}

    def row_of(self, place: int) -> int:
        return self.table.rows[place - 1]
