"""How surely one column's order is another's."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import lgamma, log
from typing import NamedTuple

from gradeapp.reading.evidence.sample import SampledColumn

_GLANCE = 40


class Pair(NamedTuple):
    """One row's numbers."""

    score: float
    value: float


def paired(score: SampledColumn, column: SampledColumn, rows: Iterable[int]) -> list[Pair]:
    pairs = []
    for row in rows:
        own_score = score.numbers[row]
        value = column.numbers[row]
        if own_score is not None and value is not None:
            pairs.append(Pair(score=own_score, value=value))
    return pairs


def steps_against(score: SampledColumn, column: SampledColumn, rows: Sequence[int], direction: int) -> int:
    """A glance at the first rows, which rules out nearly every two columns. `direction` is 1 for rising together."""
    pairs = paired(score, column, rows[:_GLANCE])
    products = [(later.score - earlier.score) * (later.value - earlier.value) for earlier, later in pairwise(pairs)]
    return sum(product * direction < 0 for product in products)


def misfits(pairs: Sequence[Pair]) -> int:
    """The fewest rows to leave out for the values never to rise as the scores do."""
    ends: list[float] = []
    for pair in sorted(pairs, key=lambda pair: (-pair.score, pair.value)):
        length = bisect_right(ends, pair.value)
        ends[length : length + 1] = [pair.value]
    return len(pairs) - len(ends)


def _log_arrangements(items: Iterable[object]) -> float:
    return sum(lgamma(count + 1) for count in Counter(items).values())


def surprise(pairs: Sequence[Pair]) -> float:
    """The log of the odds against two unrelated columns being so nearly in opposite order."""
    if not pairs:
        return 0
    odds = lgamma(len(pairs) + 1) + _log_arrangements(pairs)
    odds -= _log_arrangements(pair.score for pair in pairs)
    odds -= _log_arrangements(pair.value for pair in pairs)
    return odds - misfits(pairs) * 2 * log(len(pairs))


def is_determined(pairs: Sequence[Pair]) -> bool:
    """Equal scores have equal values."""
    return len(set(pairs)) == len({pair.score for pair in pairs})


def leaves_room_for_ties(places: Iterable[float]) -> bool:
    """After three share 4th place, nobody is 5th or 6th."""
    counts = Counter(places)
    return all(place + counts[place] <= following for place, following in pairwise(sorted(counts)))


def is_full_ranking(places: Sequence[float]) -> bool:
    """Every place from the first to the last, as 1, 2, 2, 4."""
    counts = Counter(places)
    ahead = 0
    for place in sorted(counts):
        if place != ahead + 1:
            return False
        ahead += counts[place]
    return True
