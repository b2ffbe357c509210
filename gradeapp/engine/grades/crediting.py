"""Credited marks for missed exams (인정점)."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.marks import Cell, CreditedMark, Policy
from gradeapp.engine.grades.statistics import Statistics
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.numbers import round_half_up


class Crediting:
    """Works out credited marks. Means and the lowest mark are those of the students who sat the exam."""

    def __init__(self, subject: Subject, cells: Mapping[int, Mapping[int, Cell]]) -> None:
        self._parts = {part.key: part for part in subject.parts}
        self._cells = cells
        self._sat: dict[int, tuple[Fraction, Decimal] | None] = {}

    def mean_and_lowest(self, part_key: int) -> tuple[Fraction, Decimal] | None:
        if part_key not in self._sat:
            marks = Counter(cell for cell in self._cells.get(part_key, {}).values() if isinstance(cell, Decimal))
            self._sat[part_key] = (Statistics(marks).exact_mean, min(marks)) if marks else None
        return self._sat[part_key]

    def mark(self, part: Part, student: int, credit: CreditedMark) -> Decimal | None:
        """None where the policy needs a mark or a mean that does not exist."""
        exact = self._exact(part, student, credit)
        if exact is None:
            return None
        mark = max(round_half_up(exact, 2), Decimal(0))
        return mark if part.maximum is None else min(mark, part.maximum)

    def _exact(self, part: Part, student: int, credit: CreditedMark) -> Fraction | None:
        if credit.policy is Policy.TYPED:
            return None if credit.value is None else Fraction(credit.value)
        missed = self.mean_and_lowest(part.key)
        if credit.policy is Policy.BELOW_LOWEST:
            return Fraction(missed[1]) - 1 if missed else None
        reference = self._parts.get(credit.reference or 0)
        mark = self._cells.get(reference.key, {}).get(student) if reference else None
        if reference is None or not isinstance(mark, Decimal):
            return None
        credited = Fraction(mark) * Fraction(credit.rate) / 100
        if credit.policy is Policy.BY_REFERENCE:
            # 18 of 20 stands for 90 of 100, not for 18.
            return credited * Fraction(part.maximum or 100) / Fraction(reference.maximum or 100)
        sat = self.mean_and_lowest(reference.key)
        return credited * missed[0] / sat[0] if missed and sat and sat[0] else None
