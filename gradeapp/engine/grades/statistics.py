"""Mean, deviation, median and standard scores of a frequency table."""

from collections.abc import Mapping
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from math import floor, isqrt

from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.numbers import EXACT, round_half_up, rounded_root


class Statistics:
    """Of a table with at least one student. The deviation is the population's."""

    def __init__(self, frequencies: Mapping[Decimal, int]) -> None:
        self._frequencies = frequencies
        self.count = sum(frequencies.values())
        with localcontext(EXACT):
            total = sum(score * count for score, count in frequencies.items())
            squares = sum(score * score * count for score, count in frequencies.items())
        self.exact_mean = Fraction(total) / self.count
        self._variance = Fraction(squares) / self.count - self.exact_mean**2

    def mean(self, places: int = 1) -> Decimal:
        return round_half_up(self.exact_mean, places)

    def deviation(self, places: int = 1) -> Decimal:
        return rounded_root(self._variance, places)

    @cached_property
    def median(self) -> Decimal:
        lower = self._score_at((self.count - 1) // 2)
        upper = self._score_at(self.count // 2)
        return EXACT.divide(EXACT.add(lower, upper), 2)

    @cached_property
    def _rising(self) -> list[Decimal]:
        return sorted(self._frequencies)

    def _score_at(self, place: int) -> Decimal:
        """Counted from 0, lowest first."""
        passed = 0
        for score in self._rising:
            passed += self._frequencies[score]
            if place < passed:
                return score
        raise IndexError(place)

    def standard_score(self, score: Decimal, centre: int) -> int:
        """100 + 20z for a centre of 100, 50 + 10z for 50; rounded half up without taking a root."""
        if not self._variance:
            return centre
        distance = (Fraction(score) - self.exact_mean) * centre / 5
        square = 4 * distance**2 / self._variance
        twice = isqrt(floor(square))
        if distance >= 0:
            return centre + (twice + 1) // 2
        if twice**2 != square:
            twice += 1  # below the centre, only an exact half rounds towards it
        return centre - twice // 2


def percentile(standing: Standing) -> int:
    below = standing.size - standing.last_rank
    return int(round_half_up(Fraction(100 * (2 * below + standing.tied), 2 * standing.size)))
