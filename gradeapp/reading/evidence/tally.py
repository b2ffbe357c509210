"""How a file's own figures compare with the marks that were read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice

from gradeapp.reading.table import MarkColumn

STUDENTS_COMPARED = 3000  # enough to show a misreading, and no time at all in the largest file


@dataclass(frozen=True)
class Tally:
    compared: int = 0
    wrong: list[int] = field(default_factory=list)  # the students' places

    @property
    def agreeing(self) -> int:
        return self.compared - len(self.wrong)


def best_of(tallies: Iterable[Tally]) -> Tally:
    """Of several ways to account for the same figures, the first that fits best."""
    best = Tally()
    for tally in tallies:
        if tally.agreeing > best.agreeing:
            best = tally
        if best.compared and not best.wrong:
            break
    return best


def first_scores(column: MarkColumn) -> dict[int, Decimal]:
    cells = islice(column.cells.items(), STUDENTS_COMPARED)
    return {place: cell for place, cell in cells if isinstance(cell, Decimal)}
