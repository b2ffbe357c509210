"""Compares a file's totals with the sums and means of its marks."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from gradeapp.reading.evidence.tally import Tally, best_of, first_scores
from gradeapp.reading.table import MarkColumn

_LEAST_SLACK = Decimal("0.011")


def tally_totals(total: MarkColumn, marks: Sequence[MarkColumn]) -> Tally:
    """By a plain sum, a mean or the stated weights, whichever fits best."""
    return best_of(_tally(total, marks, worths) for worths in _ways_to_add(marks))


def _ways_to_add(marks: Sequence[MarkColumn]) -> Iterator[list[Decimal]]:
    """What one point is worth in each column."""
    weighted = [column.weight / column.maximum for column in marks if column.weight and column.maximum]
    if len(weighted) == len(marks):
        yield weighted
    yield [Decimal(1) for _column in marks]
    yield [Decimal(1) / len(marks) for _column in marks]


def _last_digit(column: MarkColumn) -> Decimal:
    """What the column's numbers may have lost by being rounded or cut short."""
    exponents = (int(number.normalize().as_tuple().exponent) for number in set(first_scores(column).values()))
    return Decimal(1).scaleb(min([0, *exponents]))


def _tolerance(total: MarkColumn, marks: Sequence[MarkColumn], worths: list[Decimal]) -> Decimal:
    """The total may have been rounded, and marks with decimals too, after they were added."""
    tolerance = max(_last_digit(total), _LEAST_SLACK * len(marks))
    for column, worth in zip(marks, worths, strict=True):
        last_digit = _last_digit(column)
        if last_digit < 1:
            tolerance += last_digit * worth / 2
    return tolerance


def _tally(total: MarkColumn, marks: Sequence[MarkColumn], worths: list[Decimal]) -> Tally:
    tolerance = _tolerance(total, marks, worths)
    compared = 0
    wrong = []
    for place, stated in first_scores(total).items():
        cells = [column.cells.get(place) for column in marks]
        points = [cell * worth for cell, worth in zip(cells, worths, strict=True) if isinstance(cell, Decimal)]
        if not any(points):
            continue
        if abs(sum(points) - stated) < tolerance:
            compared += 1
        elif len(points) == len(marks):  # an absent student may have been credited with a mark
            compared += 1
            wrong.append(place)
    return Tally(compared=compared, wrong=wrong)
