"""A column that holds one number all the way down: the maximum of the score beside it, or else bookkeeping."""

import re
from decimal import Decimal

from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn, nearest
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import is_maximum

_BRACKETED = re.compile(r"(?P<name>.+?)\s*[(（\[](?P<number>[1-9]\d{0,2})[)）\]]")
_LEAST_MAXIMUM = 5


def _is_constant(column: SampledColumn) -> bool:
    return len(set(column.values)) == 1


def drop_constants(sample: Sample) -> list[SampledColumn]:
    """Gives those that may be maximums."""
    headed = [column for column in sample.having(Role.IGNORE) if is_maximum(column.label.text)]
    found = list(filter(_is_constant, headed))
    for column in sample.open_columns():
        if not _is_constant(column):
            continue
        if sample.is_before_names(column) and len(column.values) > 1:
            column.role = Role.IGNORE
        elif len(column.values) >= ENOUGH_ROWS:
            column.role = Role.IGNORE
            found.append(column)
    return found


def give_maximums(sample: Sample, constants: list[SampledColumn]) -> None:
    marks = sample.having(Role.SCORE, Role.PART, Role.TOTAL)
    for constant in constants:
        beside = nearest(constant, marks)
        if not beside or constant.highest <= 0 or beside[0].label.maximum:
            continue
        score = beside[0]
        # A year or a room's number is above every mark too, but far above.
        fits = score.highest <= constant.highest <= 4 * score.highest and min(score.values) >= 0
        if is_maximum(constant.label.text) or (fits and sample.is_whole):
            score.label.maximum = Decimal(f"{constant.highest:.15g}")


def find_bracketed_maximums(sample: Sample) -> None:
    """The 20 of 발표(20) could be credits, a weight or a number. It is the maximum where the marks fill up to it."""
    for column in sample.having(Role.SCORE, Role.PART):
        label = column.label
        found = _BRACKETED.fullmatch(label.name)
        if found is None or label.maximum or label.credits or not sample.is_whole:
            continue
        maximum = int(found["number"])
        if maximum >= _LEAST_MAXIMUM and maximum / 2 < column.highest <= maximum:
            label.maximum = Decimal(maximum)
            label.name = found["name"]
