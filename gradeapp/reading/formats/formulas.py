"""Tells a formula's result from the 0 or the blank that a program stores when it cannot calculate."""

from dataclasses import dataclass, field

UNKNOWN_FORMULA = "=…"


@dataclass
class Formulas:
    """Those of one sheet. It matters only where the workbook does not show that it has been calculated."""

    _zero_or_blank: dict[tuple[int, int], str] = field(default_factory=dict)
    _calculated_columns: set[int] = field(default_factory=set)

    def note(self, row: int, column: int, *, zero_or_blank: bool, text: str = UNKNOWN_FORMULA) -> None:
        if zero_or_blank:
            self._zero_or_blank[row, column] = text
        else:
            self._calculated_columns.add(column)

    def uncalculated(self) -> dict[tuple[int, int], str]:
        """Their texts, by row and column. A 0 among other results is a result too."""
        texts = {}
        for (row, column), text in self._zero_or_blank.items():
            if column not in self._calculated_columns:
                texts[row, column] = text
        return texts
