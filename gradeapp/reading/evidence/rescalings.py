"""Percentiles, standard scores and percentages: a score over again, on another scale.

Subjects rise together too, so order alone proves this only over many rows.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import linear_regression

from gradeapp.reading.corrections import heads_new_marks, heads_old_marks
from gradeapp.reading.evidence.orders import Pair, is_determined, misfits, paired, steps_against
from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn, nearest
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import is_standard_score

_SCORES = (Role.SCORE, Role.PART, Role.TOTAL, Role.RAW_SCORE)
_FEWEST_DISTINCT = 7
_DISTINCT_FOR_ORDER_ALONE = 25
_MOST_GRADES = 10


@dataclass(frozen=True)
class _Finding:
    role: Role
    is_sure: bool = True


def _rising_pairs(column: SampledColumn, score: SampledColumn) -> list[Pair]:
    """None at all, unless the column is in the score's very order."""
    rows = range(len(column.texts))
    if steps_against(score, column, rows, direction=1):
        return []
    pairs = paired(score, column, rows)
    if len(pairs) < max(ENOUGH_ROWS, 0.9 * len(column.values)) or not is_determined(pairs):
        return []
    if misfits([Pair(score=pair.score, value=-pair.value) for pair in pairs]):
        return []
    if len({pair.score for pair in pairs}) < _FEWEST_DISTINCT:
        return []
    return pairs


def _is_percentile(pairs: Sequence[Pair]) -> bool:
    """By any of the usual definitions, among these very rows."""
    scores = sorted(pair.score for pair in pairs)
    for pair in pairs:
        below = 100 * bisect_left(scores, pair.score) / len(scores)
        up_to = 100 * bisect_right(scores, pair.score) / len(scores)
        if not below - 1 <= pair.value <= up_to + 1:
            return False
    return True


def _is_linear(pairs: Sequence[Pair], unit: float) -> bool:
    line = linear_regression([pair.score for pair in pairs], [pair.value for pair in pairs])
    return all(abs(line.slope * pair.score + line.intercept - pair.value) <= 0.75 * unit for pair in pairs)


def _keeps_close(pairs: Sequence[Pair]) -> bool:
    """As two like subjects do."""
    gaps = [pair.value - pair.score for pair in pairs]
    scores = [pair.score for pair in pairs]
    return max(gaps) - min(gaps) <= 0.3 * (max(scores) - min(scores))


def _is_centred(column: SampledColumn) -> bool:
    mean = sum(column.values) / len(column.values)
    return min(abs(mean - 50), abs(mean - 100)) < 0.5


def _finding(column: SampledColumn, pairs: Sequence[Pair]) -> _Finding | None:
    distinct = len({pair.value for pair in pairs})
    if all(pair.value == pair.score for pair in pairs):
        return None
    if distinct <= _MOST_GRADES and column.highest <= _MOST_GRADES and column.unit == 1:
        is_banded = distinct > 2 and len({pair.score for pair in pairs}) >= max(3 * distinct, 18)
        return _Finding(Role.GRADE, is_sure=len(pairs) >= 40) if is_banded else None
    if _is_percentile(pairs):
        return _Finding(Role.PERCENTILE)
    if distinct >= _FEWEST_DISTINCT and _is_linear(pairs, column.unit):
        return _Finding(Role.STANDARD_SCORE, is_sure=_is_centred(column) or not _keeps_close(pairs))
    if distinct >= _DISTINCT_FOR_ORDER_ALONE:
        return _Finding(Role.PERCENTILE if column.highest <= 100 else Role.STANDARD_SCORE)
    if distinct >= ENOUGH_ROWS and not _keeps_close(pairs):
        return _Finding(Role.PERCENTILE, is_sure=False)
    return None


def _comes_first(score: SampledColumn, column: SampledColumn, pairs: Sequence[Pair]) -> bool:
    """Of two columns in the same order, the score is the left one, unless the values or the headings say otherwise."""
    if score.index < column.index or not score.is_open:
        return True
    return _is_percentile(pairs) or (_is_centred(column) and not _is_centred(score))


def find_rescalings(sample: Sample) -> None:
    for column in sample.open_columns():
        if heads_new_marks(column.label.name) or heads_old_marks(column.label.name):
            continue  # a correction often adds the same to every mark
        for score in nearest(column, sample.having(*_SCORES)):
            pairs = _rising_pairs(column, score)
            if not pairs or column in score.summands or not _comes_first(score, column, pairs):
                continue
            if finding := _finding(column, pairs):
                column.role = finding.role
                column.follows = score
                if not finding.is_sure:
                    sample.doubt(column)
                break


def find_headed_standard_scores(sample: Sample) -> None:
    """표준점수 or 赋分 just after the score that it was made from. Alone, it is the score."""
    for before, column in zip(sample.columns, sample.columns[1:], strict=False):
        if column.role is not Role.SCORE or column.stated or not is_standard_score(column.label.name):
            continue
        if before.role is Role.RAW_SCORE and before.label.group == column.label.group:
            column.role = Role.STANDARD_SCORE
            column.follows = before
