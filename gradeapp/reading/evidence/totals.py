"""Totals: the sum, the mean or a percentage of other columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn, give_role
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import is_average, total_strength

_ITEM = re.compile(
    r"(q|question|item|p|problem|task|t|aufgabe|frage|문항|문제|객관식|서술형|서답형|第|题|題|問|问题)?\d{1,3}"
    r"(번|번문항|题|題|問)?[a-z]?"
)
_ROWS = 60
_GLANCE = 6
_MOST_COLUMNS = 40
_LONGEST_PARTIAL_RUN = 12
_MOST_ITEM_POINTS = 5
_MANY_ITEMS = 12
_MOST_WEIGHTED = 4
_NEARLY_ALL = 0.8


@dataclass(frozen=True)
class _Row:
    total: float
    marks: list[float]  # of those who have one


def _rows(total: SampledColumn, summands: Sequence[SampledColumn], most: int) -> list[_Row]:
    rows = []
    for row, value in enumerate(total.numbers):
        if value:
            numbers = [summand.numbers[row] for summand in summands]
            rows.append(_Row(total=value, marks=[number for number in numbers if number is not None]))
            if len(rows) == most:
                break
    return rows


def _run_lengths(available: int) -> list[int]:
    lengths = range(available, 1, -1)
    return [length for length in lengths if length == available or length <= _LONGEST_PARTIAL_RUN]


def _runs_beside(total: SampledColumn, scores: Sequence[SampledColumn]) -> Iterator[list[SampledColumn]]:
    """All the others; then those from some column up to the total, and from the total up to some column."""
    left = [score for score in scores if score.index < total.index]
    right = [score for score in scores if score.index > total.index]
    if left and right:
        yield left + right
    for length in _run_lengths(len(left)):
        yield left[-length:]
    for length in _run_lengths(len(right)):
        yield right[:length]


def _share_summed(rows: Sequence[_Row], unit: float) -> float:
    return sum(abs(sum(row.marks) - row.total) <= unit / 2 + 1e-9 for row in rows) / len(rows)


def _is_scaled(rows: Sequence[_Row], unit: float) -> bool:
    """A mean or a percentage, rounded."""
    if all(row.marks and abs(sum(row.marks) / len(row.marks) - row.total) <= unit / 2 + 1e-9 for row in rows):
        return True
    whole = sum(sum(row.marks) for row in rows)
    factor = sum(row.total for row in rows) / (whole or 1)
    return factor > 0 and all(abs(factor * sum(row.marks) - row.total) <= 0.8 * unit for row in rows)


def _proves_a_sum(rows: Sequence[_Row]) -> bool:
    several_marks = sum(len(list(filter(None, row.marks))) > 1 for row in rows)
    return several_marks >= 3 and len({row.total for row in rows}) >= 3


def _proves_a_mean(rows: Sequence[_Row], unit: float) -> bool:
    """Where the marks in a row are all alike, another subject's is near their mean too."""
    spread_out = sum(max(row.marks) - min(row.marks) >= 4 * unit for row in rows if row.marks)
    return spread_out >= 6 and len({row.total for row in rows}) >= 5


def _is_weighted(total: SampledColumn, summands: Sequence[SampledColumn]) -> bool:
    """By weights in steps of 5% that add up to 100%."""
    rows = [row for row in _rows(total, summands, _ROWS) if len(row.marks) == len(summands)]
    if len(rows) < ENOUGH_ROWS + len(summands) or not _proves_a_mean(rows, 3 * total.unit):
        return False
    if not all(min(row.marks) - 1 <= row.total <= max(row.marks) + 1 for row in rows):
        return False
    for leading in product(range(5, 100, 5), repeat=len(summands) - 1):
        weights = [*leading, 100 - sum(leading)]
        if weights[-1] > 0 and all(_fits_weights(row, weights, total.unit) for row in rows):
            return True
    return False


def _fits_weights(row: _Row, weights: Sequence[int], unit: float) -> bool:
    weighted = sum(weight * mark for weight, mark in zip(weights, row.marks, strict=True)) / 100
    return abs(weighted - row.total) <= unit / 2 + 1e-9


def _adds_up(total: SampledColumn, summands: Sequence[SampledColumn], *, at_least: float) -> bool:
    glance = _rows(total, summands, _GLANCE)
    if not glance or _share_summed(glance, total.unit) < 0.5:
        return False
    rows = _rows(total, summands, _ROWS)
    if total.role is not Role.TOTAL and not _proves_a_sum(rows):
        return False
    return _share_summed(rows, total.unit) >= at_least


def _is_mean_or_share(total: SampledColumn, summands: Sequence[SampledColumn]) -> bool:
    if _is_scaled(_rows(total, summands, _GLANCE), 2 * total.unit):
        rows = _rows(total, summands, _ROWS)
        if _is_scaled(rows, total.unit) and _proves_a_mean(rows, total.unit):
            return True
    return len(summands) <= _MOST_WEIGHTED and summands[-1].index < total.index and _is_weighted(total, summands)


def _weigh(total: SampledColumn, scores: Sequence[SampledColumn], sample: Sample) -> None:
    runs = list(_runs_beside(total, scores))
    for summands in runs:
        is_sum = _adds_up(total, summands, at_least=1)
        if is_sum or ((total.is_open or total.role is Role.TOTAL) and _is_mean_or_share(total, summands)):
            total.role = Role.TOTAL
            total.summands = summands
            return
    for summands in runs:
        if _adds_up(total, summands, at_least=_NEARLY_ALL) and (total.is_open or total.role is Role.TOTAL):
            if total.is_open:
                sample.doubt(total)
            total.role = Role.TOTAL
            total.summands = summands
            return


def find_totals(sample: Sample) -> None:
    """From the right, where totals usually are; and again while any is found, since it may have hidden another."""
    candidates = [column for column in sample.having(Role.SCORE, Role.TOTAL) if not column.summands]
    if len(candidates) > _MOST_COLUMNS:
        candidates = [*candidates[:2], *candidates[-4:]]
    for column in reversed(candidates):
        is_provable = len(column.values) >= ENOUGH_ROWS and not column.stated
        if column.role is Role.TOTAL or is_provable:
            _weigh(column, sample.having(Role.SCORE, Role.PART), sample)
    if any(column.summands for column in candidates):
        find_totals(sample)


def _are_items(summands: Sequence[SampledColumn]) -> bool:
    if not summands or not all(summand.role is Role.SCORE and not summand.stated for summand in summands):
        return False
    if all(_ITEM.fullmatch(summand.word) for summand in summands):
        return True
    return len(summands) >= _MANY_ITEMS and all(summand.highest <= _MOST_ITEM_POINTS for summand in summands)


def prefer_totals_to_items(sample: Sample) -> None:
    """A test's questions are not subjects: their sum is the score."""
    for total in sample.having(Role.TOTAL):
        if _are_items(total.summands) and _adds_up(total, total.summands, at_least=_NEARLY_ALL):
            give_role(total.summands, Role.IGNORE)
            total.role = Role.SCORE


def find_tasks(sample: Sample) -> None:
    """On a judge's scoreboard a task may be called id, class or sum. What adds up to the total is a task."""
    totals = sample.having(Role.TOTAL)
    if [column.role for column in sample.columns[:2]] != [Role.RANK, Role.NAME] or not totals:
        return
    total = max(totals, key=lambda column: (total_strength(column.label.name), column.index))
    tasks = [column for column in sample.columns[2:] if column is not total and column.holds_scores]
    if _adds_up(total, tasks, at_least=1):
        for task in tasks:
            task.role = Role.SCORE
            task.named = True


def rival_totals(totals: Sequence[SampledColumn]) -> list[SampledColumn]:
    """Those that could each be the whole total, the likeliest first."""
    sums = [total for total in totals if not is_average(total.label.name)] or list(totals)
    for total in sums:
        if len(sums) > 2 and _adds_up(total, [other for other in sums if other is not total], at_least=1):
            return [total]
    strongest = max((total_strength(total.label.name) for total in sums), default=0)
    return [total for total in sums if total_strength(total.label.name) == strongest]
