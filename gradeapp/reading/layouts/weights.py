"""Works out whether a sheet holds marks or marks already weighted, so that nothing is weighted twice."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import islice, product

from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn

_HUNDRED = Decimal(100)


def _possible(part: MarkColumn, already_weighted: bool) -> list[Decimal]:
    """The maximums that the part's marks allow, likeliest first."""
    assert part.weight
    top = max((cell for cell in part.cells.values() if isinstance(cell, Decimal)), default=0)
    stated = part.maximum or _HUNDRED
    if top > part.weight or stated == part.weight:
        return [stated]
    # Coursework is often marked out of its weight; a large exam that nobody did well in is not.
    small = part.maximum is None and part.weight <= 50
    return [part.weight, stated] if already_weighted or small else [stated, part.weight]


def settle_maximums(columns: list[MarkColumn], already_weighted: bool) -> list[str]:
    """Give every weighted part a maximum, checked against the sheet's own total if it has one. Returns notes."""
    parts = [column for column in columns if column.role is Role.PART and column.weight]
    total = next((column for column in columns if column.role is Role.TOTAL), None)
    options = [_possible(part, already_weighted) for part in parts]
    rows = ([column.cells.get(place) for column in (total, *parts)] for place in total.cells) if total else iter(())
    complete = ([Fraction(cell) for cell in row if isinstance(cell, Decimal)] for row in rows)
    samples = list(islice((row for row in complete if len(row) == len(parts) + 1), 12))

    def agreements(maximums: Iterable[Decimal]) -> int:
        worths = [Fraction(part.weight or 0) / Fraction(top) for part, top in zip(parts, maximums, strict=True)]
        sums = ((stated, sum(map(Fraction.__mul__, marks, worths))) for stated, *marks in samples)
        return sum(abs(stated - found) <= Fraction(3, 100) for stated, found in sums)

    notes = []
    for part, maximum in zip(parts, max(islice(product(*options), 256), key=agreements), strict=True):
        if maximum != part.maximum:
            note = _("{part} is taken to be out of {maximum}.")
            notes.append(note.format(part=part.name, maximum=number_text(maximum)))
            part.maximum = maximum
    return notes
