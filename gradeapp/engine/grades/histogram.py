"""A cohort's scores gathered into bars of a round width, each split by grade."""

from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple

from gradeapp.engine.grades.cohort import Cohort, score_of
from gradeapp.engine.numbers import EXACT


class Bar(NamedTuple):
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


def histogram(cohort: Cohort, most_bars: int = 110) -> Histogram:
    scores = cohort.frequencies
    if not scores:
        return Histogram(Decimal(1), [])
    whole = all(score == int(score) for score in scores)
    # A small cohort in many bars is a row of single students, with no shape to see.
    most = most_bars if whole and cohort.size > 1000 else max(12, min(most_bars, cohort.size // 5))
    span = EXACT.subtract(max(scores), min(scores))
    width = round_step(span, most, Decimal(1) if whole else Decimal(1).scaleb(span.adjusted() - 3))
    bars: list[Bar] = []
    for key, place in cohort.places.items():
        score = score_of(key)
        if not bars or score < bars[-1].start:
            bars.append(Bar(EXACT.multiply(width, floor(Fraction(score) / Fraction(width))), score, score, {}))
        elif score != bars[-1].lowest:
            bars[-1] = Bar(bars[-1].start, score, *bars[-1][2:])
        bars[-1].by_grade[place.grade] = bars[-1].by_grade.get(place.grade, 0) + place.tied
    return Histogram(width, bars[::-1])
