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


def _last_digit(number: Decimal) -> Decimal:
    """What a number may have lost by being rounded or cut short."""
    return Decimal(1).scaleb(min(int(number.normalize().as_tuple().exponent), 0))


def _tally(total: MarkColumn, marks: Sequence[MarkColumn], worths: list[Decimal]) -> Tally:
    stated = first_scores(total)
    rounding = min(map(_last_digit, stated.values()), default=Decimal(1))
    compared = 0
    wrong = []
    for place, stated_total in stated.items():
        cells = [column.cells.get(place) for column in marks]
        points = [cell * worth for cell, worth in zip(cells, worths, strict=True) if isinstance(cell, Decimal)]
        if not any(points):
            continue
        if abs(sum(points) - stated_total) < max(rounding, _LEAST_SLACK * len(points)) + _slack_of(cells, worths):
            compared += 1
        elif len(points) == len(marks):  # an absent student may have been credited with a mark
            compared += 1
            wrong.append(place)
    return Tally(compared=compared, wrong=wrong)


def _slack_of(cells: Sequence[object], worths: list[Decimal]) -> Decimal:
    """Marks with decimals may have been rounded after they were added."""
    slack = Decimal(0)
    for cell, worth in zip(cells, worths, strict=True):
        if isinstance(cell, Decimal) and _last_digit(cell) < 1:
            slack += _last_digit(cell) * worth / 2
    return slack
