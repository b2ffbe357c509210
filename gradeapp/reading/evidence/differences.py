"""A change of place or of score, such as 进退步: it is as often below zero as above."""

from itertools import permutations

from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn, nearest
from gradeapp.reading.roles import Role

_SHARE_BELOW_ZERO = 0.2
_SHARE_THAT_AGREES = 0.9


def _is_often_negative(column: SampledColumn) -> bool:
    below_zero = sum(value < 0 for value in column.values)
    return len(column.values) >= ENOUGH_ROWS and below_zero >= _SHARE_BELOW_ZERO * len(column.values)


def _is_difference(column: SampledColumn, minuend: SampledColumn, subtrahend: SampledColumn) -> bool:
    agreeing = 0
    for own, first, second in zip(column.numbers, minuend.numbers, subtrahend.numbers, strict=True):
        if own is not None and first is not None and second is not None and abs(first - second - own) < column.unit:
            agreeing += 1
    return agreeing >= _SHARE_THAT_AGREES * len(column.values)


def find_differences(sample: Sample) -> None:
    """Marks can be negative too, so one that no two columns explain is asked about."""
    for column in sample.open_columns():
        if not _is_often_negative(column):
            continue
        others = nearest(column, (other for other in sample.columns if other.values))
        if any(_is_difference(column, *pair) for pair in permutations(others, 2)):
            column.role = Role.IGNORE
        elif not any(map(_is_often_negative, others)):
            column.role = Role.IGNORE
            sample.doubt(column)
