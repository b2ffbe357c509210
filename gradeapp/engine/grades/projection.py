"""Results so far: most of a term passes with some parts still to come."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.numbers import round_half_up

WHOLE_TERM = Decimal(100)


@dataclass(frozen=True)
class SoFar:
    """How much of a subject has been held."""

    to_come: tuple[Part, ...] = ()
    weight: Decimal = WHOLE_TERM  # of the parts held

    @property
    def is_part_way(self) -> bool:
        return 0 < self.weight < WHOLE_TERM

    def projected(self, earned: Decimal) -> Decimal:
        """The total that the rest of the term would give, if it went the same way."""
        if not self.is_part_way:
            return earned
        return round_half_up(Fraction(earned) * 100 / Fraction(self.weight), 2)


def _is_mark(cell: Cell) -> bool:
    return isinstance(cell, Decimal) or (isinstance(cell, CreditedMark) and cell.value is not None)


def so_far(subject: Subject, cells: Mapping[int, Mapping[int, Cell]]) -> SoFar:
    """A part that nobody has a mark for is to come: it is no absence, and needs no settling."""
    to_come = tuple(part for part in subject.parts if not any(map(_is_mark, cells.get(part.key, {}).values())))
    if not subject.weighted:
        return SoFar(to_come=to_come)
    weight_to_come = sum(part.weight or 0 for part in to_come)
    return SoFar(to_come=to_come, weight=subject.weight_total - weight_to_come)
