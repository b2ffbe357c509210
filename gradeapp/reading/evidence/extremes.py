"""Columns that only repeat each student's highest or lowest mark."""

from collections.abc import Callable, Sequence

from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn, give_role
from gradeapp.reading.roles import Role

_MOST_MARKS = 30
_FEWEST_TURNS = 2


def _picks_from(column: SampledColumn, marks: Sequence[SampledColumn], pick: Callable[[list[float]], float]) -> bool:
    """Its number comes now from one of the marks and now from another, as an easy quiz's would not."""
    compared = 0
    misses = dict.fromkeys(marks, 0)
    for row, value in enumerate(column.numbers):
        numbers = [mark.numbers[row] for mark in marks]
        present = [number for number in numbers if number is not None]
        if value is None or not present:
            continue
        if value != pick(present):
            return False
        compared += 1
        for mark, number in zip(marks, numbers, strict=True):
            misses[mark] += number != value
    return compared >= ENOUGH_ROWS and min(misses.values()) >= _FEWEST_TURNS and len(set(column.values)) > 3


def find_extremes(sample: Sample) -> None:
    """The highest beside the lowest is a summary. Either alone may be what counts, as the best of two tries is."""
    found: list[SampledColumn] = []
    for column in sample.open_columns():
        marks = [mark for mark in sample.having(Role.SCORE) if mark.index < column.index and mark not in found]
        if 1 < len(marks) <= _MOST_MARKS and (_picks_from(column, marks, max) or _picks_from(column, marks, min)):
            found.append(column)
    give_role(found, Role.IGNORE)
    if len(found) == 1:
        sample.doubt(found[0])
