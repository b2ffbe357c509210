"""From a student's marks to the total and the tie-breaks, with credited marks for missed exams."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from math import lcm

from gradeapp.engine.cohort import Key
from gradeapp.engine.numbers import EXACT, round_half_up
from gradeapp.engine.records import Cell, Credit, Part, Policy, Subject
from gradeapp.engine.statistics import Statistics


def worth(part: Part) -> Fraction:
    """What one mark of a part adds to the total."""
    return Fraction(part.weight) / Fraction(part.maximum or 100) if part.weight else Fraction(1)


class _WeightedSum:
    """Marks times their worth, over one denominator so that each student costs only exact multiplications."""

    def __init__(self, parts: Sequence[Part], chosen: Sequence[Part]) -> None:
        self.denominator = lcm(*(worth(part).denominator for part in chosen))
        self._terms = [(parts.index(part), int(worth(part) * self.denominator)) for part in chosen]

    def numerator(self, marks: Sequence[Decimal]) -> Decimal:
        return reduce(EXACT.add, [EXACT.multiply(marks[at], factor) for at, factor in self._terms])


class Totals:
    """Turns one mark per part, in the subject's order, into the key that students are ranked by."""

    def __init__(self, subject: Subject) -> None:
        parts = subject.parts
        self._total = _WeightedSum(parts, [part for part in parts if part.weight]) if subject.weighted else None
        groups = ([part for part in parts if part.key in group] for group in subject.tie_breaks)
        self._tie_breaks = [_WeightedSum(parts, group) for group in groups if group]

    def key(self, marks: Sequence[Decimal]) -> Key:
        score = marks[0]
        if self._total:
            score = round_half_up(Fraction(self._total.numerator(marks)) / self._total.denominator, 2)
        if not self._tie_breaks:
            return score
        return (score, *(group.numerator(marks) for group in self._tie_breaks))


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

    def mark(self, part: Part, student: int, credit: Credit) -> Decimal | None:
        """None where the policy needs a mark or a mean that does not exist."""
        exact = self._exact(part, student, credit)
        if exact is None:
            return None
        mark = max(round_half_up(exact, 2), Decimal(0))
        return mark if part.maximum is None else min(mark, part.maximum)

    def _exact(self, part: Part, student: int, credit: Credit) -> Fraction | None:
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
