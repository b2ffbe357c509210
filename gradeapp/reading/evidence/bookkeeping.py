"""Numbers that describe the person or the record: the row's order, long ids, dates and time stamps."""

import re
from itertools import pairwise

from gradeapp.reading.cells import is_rounded_id
from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn
from gradeapp.reading.roles import Role

_PACKED_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(\d{4}|\d{6})?")
_LONG = 10_000  # no school marks out of so many
_TIME_STAMP = 10**9
_RUN = 200  # rows that follow each other in any sample
_FEWEST_ROWS = 3


def _is_row_order(column: SampledColumn) -> bool:
    """1, 2, 3, perhaps with a few gaps, and perhaps starting again with each class."""
    values = column.values[:_RUN]
    if len(values) < ENOUGH_ROWS or column.unit < 1 or len(set(values)) < 4:
        return False
    if 1 < values[0] <= 100:
        return False  # marks in rising order
    steps = [later - earlier for earlier, later in pairwise(values)]
    restarts = sum(later == 1 < earlier for earlier, later in pairwise(values))
    return steps.count(1) >= 0.8 * (len(steps) - restarts) and steps.count(1) > 2 * restarts and 0 not in steps


def _starts_again(column: SampledColumn) -> bool:
    return len(set(column.values)) < len(column.values)


def _is_in_blocks(column: SampledColumn) -> bool:
    values = column.values[:_RUN]
    return column.holds_places and values == sorted(values) and 1 < len(set(values)) <= len(values) / 3


def _find_class_beside(numbers: SampledColumn, sample: Sample) -> None:
    """What changes just where the numbers start again is the class."""
    restarts = [later < earlier for earlier, later in pairwise(numbers.values[:_RUN])]
    for column in sample.open_columns():
        changes = [later != earlier for earlier, later in pairwise(column.values[:_RUN])]
        if changes == restarts:
            column.role = Role.IGNORE


def _is_long(column: SampledColumn, sample: Sample, *, for_contest: bool) -> bool:
    """Ids, time stamps, and dates as a spreadsheet counts them."""
    values = column.values
    if len(values) < _FEWEST_ROWS or min(values) < _LONG or column.highest >= 10 * min(values):
        return min(values, default=0) >= _TIME_STAMP
    if not for_contest or min(values) >= _TIME_STAMP:
        return True
    return sample.is_before_names(column)  # some contests do score in tens of thousands


def _is_id(column: SampledColumn, sample: Sample) -> bool:
    """Everybody has their own, and it stands before the marks."""
    is_first = column is sample.having(Role.SCORE)[0]
    all_differ = len(set(column.cells)) == len(column.texts)
    return is_first and all_differ and column.holds_places and not sample.having(Role.ID)


def _drop_stamps_taken_for_ids(sample: Sample) -> None:
    for column in sample.having(Role.ID):
        if not column.named and all(map(_PACKED_DATE.fullmatch, column.cells)) and sample.having(Role.NAME):
            column.role = Role.IGNORE


def find_bookkeeping(sample: Sample, *, for_contest: bool) -> None:
    _drop_stamps_taken_for_ids(sample)
    for column in sample.open_columns():
        is_code = sample.is_before_names(column) and min(column.values, default=0) > 1000
        if any(map(is_rounded_id, column.cells)) and not sample.having(Role.ID):
            column.role = Role.ID  # so that its lost digits are reported
        elif is_code or _is_long(column, sample, for_contest=for_contest):
            is_id = _is_id(column, sample) and not all(map(_PACKED_DATE.fullmatch, column.cells))
            column.role = Role.ID if is_id else Role.IGNORE
        elif _is_row_order(column):
            column.role = Role.IGNORE
            if _starts_again(column):
                _find_class_beside(column, sample)
        elif sample.is_before_names(column) and _is_in_blocks(column) and not for_contest:
            column.role = Role.IGNORE
