"""From a student's marks to the total and the tie-breaks."""

from collections.abc import Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from gradeapp.engine.grades.cohort import Key, score_of
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.numbers import EXACT, round_half_up, rounded_quotients


def worth(part: Part) -> Fraction:
    """What one mark of a part adds to the total."""
    if not part.weight:
        return Fraction(1)
    return Fraction(part.weight) / Fraction(part.maximum or 100)


class Decider(NamedTuple):
    """The tie-break that parts two students, with what each has in it."""

    parts: tuple[Part, ...]
    own: Decimal
    other: Decimal


class _WeightedSum:
    """Marks times their worth, over one denominator so that each student costs only exact multiplications."""

    def __init__(self, parts: Sequence[Part], chosen: Sequence[Part]) -> None:
        self.parts = tuple(chosen)
        worths = {parts.index(part): worth(part) for part in chosen}
        self.denominator = lcm(*(each.denominator for each in worths.values()))
        self._terms = [(at, Decimal(int(each * self.denominator))) for at, each in worths.items()]

    def numerators(self, columns: Sequence[Sequence[Decimal]]) -> list[Decimal]:
        sums = [Decimal(0)] * len(columns[0])
        with localcontext(EXACT):
            for at, factor in self._terms:
                sums = [so_far + mark * factor for so_far, mark in zip(sums, columns[at], strict=True)]
        return sums

    def as_marks(self, numerator: Decimal) -> Decimal:
        """One part's mark as it was entered, or the weighted sum of several."""
        total = Fraction(numerator) / self.denominator
        if len(self.parts) == 1:
            total /= worth(self.parts[0])
        return round_half_up(total, 4)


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
        return self.keys([[mark] for mark in marks])[0]

    def keys(self, columns: Sequence[Sequence[Decimal]]) -> Sequence[Key]:
        """Of many students, from a column of their marks for each part."""
        scores = columns[0]
        if self._total:
            scores = rounded_quotients(self._total.numerators(columns), self._total.denominator, 2)
        if not self._tie_breaks:
            return scores
        tie_breaks = [group.numerators(columns) for group in self._tie_breaks]
        return list(zip(scores, *tie_breaks, strict=True))

    def decider(self, own: Key, other: Key) -> Decider | None:
        """The first tie-break in which two keys differ. None if their scores already do."""
        if not isinstance(own, tuple) or not isinstance(other, tuple) or score_of(own) != score_of(other):
            return None
        for group, own_sum, other_sum in zip(self._tie_breaks, own[1:], other[1:], strict=True):
            if own_sum != other_sum:
                return Decider(parts=group.parts, own=group.as_marks(own_sum), other=group.as_marks(other_sum))
        return None
