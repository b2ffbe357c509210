"""Works out whether a sheet holds marks or marks already weighted, so that nothing is weighted twice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import islice, product

from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn

_HUNDRED = Decimal(100)
_ROUNDING = Fraction(3, 100)
_ROWS_SAMPLED = 12
_MOST_COMBINATIONS = 256


@dataclass(frozen=True)
class _Sample:
    """A student with a mark in every part."""

    total: Fraction
    marks: list[Fraction]


def _possible(part: MarkColumn, already_weighted: bool) -> list[Decimal]:
    """The maximums that the part's marks allow, likeliest first."""
    assert part.weight
    top = max((cell for cell in part.cells.values() if isinstance(cell, Decimal)), default=0)
    stated = part.maximum or _HUNDRED
    if top > part.weight or stated == part.weight:
        return [stated]
    # Coursework is often marked out of its weight; a large exam that nobody did well in is not.
    small = part.maximum is None and part.weight <= 50
    if already_weighted or small:
        return [part.weight, stated]
    return [stated, part.weight]


def _complete_rows(total: MarkColumn, parts: list[MarkColumn]) -> Iterator[_Sample]:
    for place, stated in total.cells.items():
        cells = [part.cells.get(place) for part in parts]
        marks = [Fraction(cell) for cell in cells if isinstance(cell, Decimal)]
        if isinstance(stated, Decimal) and len(marks) == len(parts):
            yield _Sample(total=Fraction(stated), marks=marks)


def _agreeing(samples: list[_Sample], parts: list[MarkColumn], maximums: Sequence[Decimal]) -> int:
    worths = [Fraction(part.weight or 0) / Fraction(top) for part, top in zip(parts, maximums, strict=True)]
    count = 0
    for sample in samples:
        weighted = sum(mark * worth for mark, worth in zip(sample.marks, worths, strict=True))
        if abs(sample.total - weighted) <= _ROUNDING:
            count += 1
    return count


def settle_maximums(columns: list[MarkColumn], already_weighted: bool) -> list[str]:
    """Give every weighted part a maximum, checked against the sheet's own total if it has one. Returns notes."""
    parts = [column for column in columns if column.role is Role.PART and column.weight]
    if not parts:
        return []
    total = next((column for column in columns if column.role is Role.TOTAL), None)
    samples = list(islice(_complete_rows(total, parts), _ROWS_SAMPLED)) if total else []
    options = [_possible(part, already_weighted) for part in parts]
    combinations = islice(product(*options), _MOST_COMBINATIONS)
    maximums = max(combinations, key=partial(_agreeing, samples, parts))
    notes = []
    for part, maximum in zip(parts, maximums, strict=True):
        if maximum != part.maximum:
            note = _("{part} is taken to be out of {maximum}.")
            notes.append(note.format(part=part.name, maximum=number_text(maximum)))
            part.maximum = maximum
    return notes
