"""From a student's marks to the total and the tie-breaks."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from math import lcm

from gradeapp.engine.grades.cohort import Key
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.numbers import EXACT, round_half_up


def worth(part: Part) -> Fraction:
    """What one mark of a part adds to the total."""
    if not part.weight:
        return Fraction(1)
    return Fraction(part.weight) / Fraction(part.maximum or 100)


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
        weighted = [part for part in parts if part.weight]
        self._total = _WeightedSum(parts, weighted) if weighted else None
        self._tie_breaks: list[_WeightedSum] = []
        for keys in subject.tie_breaks:
            group = [part for part in parts if part.key in keys]
            if group:
                self._tie_breaks.append(_WeightedSum(parts, group))

    def key(self, marks: Sequence[Decimal]) -> Key:
        score = marks[0]
        if self._total:
            score = round_half_up(Fraction(self._total.numerator(marks)) / self._total.denominator, 2)
        if not self._tie_breaks:
            return score
        return (score, *(group.numerator(marks) for group in self._tie_breaks))
