"""Credited marks for missed exams (인정점)."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, assert_never

from gradeapp.engine.grades.marks import Cell, CreditedMark, Policy
from gradeapp.engine.grades.statistics import Statistics
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.numbers import round_half_up


class Sitting(NamedTuple):
    """The marks of the students who sat an exam."""

    mean: Fraction
    lowest: Decimal


class Crediting:
    """Works out one subject's credited marks."""

    def __init__(self, subject: Subject, cells: Mapping[int, Mapping[int, Cell]]) -> None:
        self._parts = {part.key: part for part in subject.parts}
        self._cells = cells
        self._sittings: dict[int, Sitting | None] = {}

    def mean_and_lowest(self, part_key: int) -> Sitting | None:
        """None if nobody sat the exam."""
        if part_key not in self._sittings:
            self._sittings[part_key] = _sitting(self._cells.get(part_key, {}))
        return self._sittings[part_key]

    def mark(self, part: Part, student: int, credit: CreditedMark) -> Decimal | None:
        """None where the policy needs a mark or a mean that does not exist."""
        exact = self._exact(part, student, credit)
        if exact is None:
            return None
        mark = max(round_half_up(exact, 2), Decimal(0))
        if part.maximum is None:
            return mark
        return min(mark, part.maximum)

    def _exact(self, part: Part, student: int, credit: CreditedMark) -> Fraction | None:
        match credit.policy:
            case Policy.TYPED:
                return None if credit.value is None else Fraction(credit.value)
            case Policy.BELOW_LOWEST:
                return self._below_lowest(part)
            case Policy.BY_REFERENCE | Policy.BY_MEANS:
                return self._from_reference(part, student, credit)
            case _:
                assert_never(credit.policy)

    def _below_lowest(self, part: Part) -> Fraction | None:
        sitting = self.mean_and_lowest(part.key)
        if sitting is None:
            return None
        return Fraction(sitting.lowest) - 1

    def _from_reference(self, part: Part, student: int, credit: CreditedMark) -> Fraction | None:
        if credit.reference not in self._parts:
            return None
        reference = self._parts[credit.reference]
        mark = self._cells.get(reference.key, {}).get(student)
        if not isinstance(mark, Decimal):
            return None
        at_rate = Fraction(mark) * Fraction(credit.rate) / 100
        if credit.policy is Policy.BY_REFERENCE:
            # 18 of 20 stands for 90 of 100, not for 18.
            return at_rate * Fraction(part.maximum or 100) / Fraction(reference.maximum or 100)
        missed = self.mean_and_lowest(part.key)
        sat = self.mean_and_lowest(reference.key)
        if missed is None or sat is None or sat.mean == 0:
            return None
        return at_rate * missed.mean / sat.mean


def _sitting(cells: Mapping[int, Cell]) -> Sitting | None:
    marks = Counter(cell for cell in cells.values() if isinstance(cell, Decimal))
    if not marks:
        return None
    return Sitting(mean=Statistics(marks).exact_mean, lowest=min(marks))
