"""A cohort's scores gathered into bars of a round width, each split by grade."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple

from gradeapp.engine.grades.cohort import Cohort, score_of
from gradeapp.engine.numbers import EXACT


@dataclass
class Bar:
    start: Decimal
    lowest: Decimal
    highest: Decimal
    by_grade: dict[int, int]


class Histogram(NamedTuple):
    """Empty bars are not listed."""

    width: Decimal
    bars: list[Bar]


def round_step(span: Decimal, most: int, least: Decimal) -> Decimal:
    """The smallest of 1, 2, 5, 10… times `least` that covers a span in `most` steps."""
    while True:
        for factor in (1, 2, 5):
            if least * factor * most >= span:
                return least * factor
        least *= 10


def _bar_width(cohort: Cohort, most_bars: int) -> Decimal:
    scores = cohort.frequencies
    whole = all(score == int(score) for score in scores)
    # A small cohort in many bars is a row of single students, with no shape to see.
    if not whole or cohort.size <= 1000:
        most_bars = max(12, min(most_bars, cohort.size // 5))
    span = EXACT.subtract(max(scores), min(scores))
    least = Decimal(1) if whole else Decimal(1).scaleb(span.adjusted() - 3)
    return round_step(span, most_bars, least)


def histogram(cohort: Cohort, most_bars: int = 110) -> Histogram:
    if not cohort.places:
        return Histogram(width=Decimal(1), bars=[])
    width = _bar_width(cohort, most_bars)
    bars: list[Bar] = []
    for key, place in cohort.places.items():
        score = score_of(key)
        if not bars or score < bars[-1].start:
            start = EXACT.multiply(width, floor(Fraction(score) / Fraction(width)))
            bars.append(Bar(start=start, lowest=score, highest=score, by_grade={}))
        bar = bars[-1]
        bar.lowest = score
        bar.by_grade[place.grade] = bar.by_grade.get(place.grade, 0) + place.tied
    return Histogram(width=width, bars=bars[::-1])
