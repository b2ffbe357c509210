"""The rounding of a CMS board, to the last digit.

Its page works in binary doubles, where 1.005 is a little less than it looks and so rounds to 1.
Ties on the board must be ties here, so each of its steps is repeated in exact fractions.
"""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import floor

from gradeapp.engine.numbers import EXACT

_SIGNIFICANT_BITS = 53
_LARGEST_EXPONENT = 30


def _nearest_double(value: Fraction) -> Fraction:
    exponent = value.numerator.bit_length() - value.denominator.bit_length()
    if abs(value) >= Fraction(2) ** exponent:
        exponent += 1
    last_bit = Fraction(2) ** (exponent - _SIGNIFICANT_BITS)
    return round(value / last_bit) * last_bit


@lru_cache(maxsize=4096)
def _as_double(score: Decimal) -> Fraction:
    return _nearest_double(Fraction(score))


def _rounded(double: Fraction, precision: int) -> Decimal:
    scaled = _nearest_double(double * 10**precision)
    units = floor(scaled + Fraction(1, 2))
    return Decimal(units).scaleb(-precision, EXACT)


@lru_cache(maxsize=4096)
def task_score(text: str, precision: int) -> Decimal:
    """The server's scores have residues, such as 69.71000000000001 and 1.4210854715202004e-14."""
    score = Decimal(text)
    if not score.is_finite() or score.adjusted() > _LARGEST_EXPONENT:
        raise ValueError(text)
    if score.adjusted() <= -_LARGEST_EXPONENT:
        return Decimal(0)
    return _rounded(_as_double(score), precision)


def contest_score(task_scores: Iterable[Decimal], precision: int) -> Decimal:
    """The scores must be in the order of the board's columns, which can decide a half."""
    total = Fraction(0)
    for score in filter(None, task_scores):
        total = _nearest_double(total + _as_double(score))
    return _rounded(total, precision)
