"""A column's first role: by its heading, or failing that by the kind of text in its cells."""

import re

from gradeapp.engine.grades.typed_ranks import split_rank
from gradeapp.engine.scores import is_date
from gradeapp.reading.cells import is_near_number
from gradeapp.reading.evidence.sample import SCORE_SHARE, Sample, SampledColumn, share
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import is_maximum, role_of

_SEAT = re.compile(r"\d{1,2}\s*[/-]\s*\d{1,3}")
_FRACTION = re.compile(r"\d+[.,]\d*[1-9]")
_ID_WIDTH = 8
_ID_WIDTH_WITHOUT_HEADING = 5


def _holds_ids(column: SampledColumn) -> bool:
    digits = [cell for cell in column.cells if cell.isdecimal()]
    widths = set(map(len, digits))
    if len(digits) * 2 <= len(column.cells) or len(widths) > 1 or len(set(digits)) < len(digits):
        return False
    width = widths.pop()
    if width > 2 and any(cell.startswith("0") for cell in digits):
        return True
    return width >= (_ID_WIDTH if column.label.text else _ID_WIDTH_WITHOUT_HEADING)


def _holds_tied_ranks(column: SampledColumn) -> bool:
    """Such as 4(15)."""
    any_tied = any("(" in cell and split_rank(cell) for cell in column.cells)
    return any_tied and share(column.cells, split_rank) >= SCORE_SHARE


def _holds_failed_formulas(column: SampledColumn) -> bool:
    return bool(column.label.text) and all(cell[0] in "#=" and is_near_number(cell) for cell in column.cells)


def _by_cells(column: SampledColumn) -> Role:
    if _holds_ids(column):
        return Role.ID
    if _holds_tied_ranks(column):
        return Role.RANK
    if all(map(is_date, column.cells)):
        return Role.IGNORE
    if column.holds_scores or _holds_failed_formulas(column):
        return Role.SCORE
    return Role.IGNORE


def _is_score_by_another_word(column: SampledColumn, role: Role | None) -> bool:
    if role is Role.REMARK:
        return column.word == "note" and column.holds_scores  # a mark, in French or German
    return role is Role.NUMBER and any(map(_FRACTION.fullmatch, column.cells))  # a test on Number


def _borne_out(column: SampledColumn, role: Role | None) -> Role | None:
    """The heading's role, as far as the cells allow it."""
    if role is Role.NUMBER and share(column.cells, _SEAT.fullmatch) > 0.5:
        return Role.SEAT
    if role is Role.SCORE and _holds_tied_ranks(column):
        return Role.RANK
    if role in (Role.TOTAL, Role.COUNT) and not column.holds_scores and not any(map(is_near_number, column.cells)):
        return Role.IGNORE
    return role


def _by_heading(column: SampledColumn) -> Role | None:
    label = column.label
    role = role_of(label.name)
    if _is_score_by_another_word(column, role):
        return Role.SCORE
    if label.weight and role not in (Role.TOTAL, Role.RAW_SCORE):
        return Role.PART
    if is_maximum(label.text):
        return Role.IGNORE
    if label.credits is not None or (label.maximum and role is not Role.TOTAL):
        return None if column.holds_scores else Role.SCORE
    return _borne_out(column, role)


def read_headings(sample: Sample) -> None:
    for column in sample.columns:
        role = _by_heading(column)
        column.named = role is not None
        column.role = role or _by_cells(column)
