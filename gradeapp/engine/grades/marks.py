"""What a cell holds: a mark, an absence, a credited mark, or a rank that was typed in."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import StrEnum

from gradeapp.engine.grades.absences import Absence, is_absence
from gradeapp.engine.identity import tidy
from gradeapp.engine.scores import parse_score

_SPREADSHEET = Context(prec=15, rounding=ROUND_HALF_UP)


class Policy(StrEnum):
    """How a missed exam is credited (인정점)."""

    BY_MEANS = "by-means"
    BY_REFERENCE = "by-reference"
    BELOW_LOWEST = "below-lowest"
    TYPED = "typed"


@dataclass(frozen=True)
class CreditedMark:
    """An absence that has been settled. The mark itself is worked out, like any result."""

    policy: Policy
    reason: str = ""
    reference: int | None = None  # a part's key
    rate: Decimal = Decimal(100)
    value: Decimal | None = None


@dataclass(frozen=True)
class TypedRank:
    """Kept as typed, so that one that is impossible can be shown and mended."""

    text: str


Cell = Decimal | Absence | CreditedMark | TypedRank


def without_float_noise(mark: Decimal) -> Decimal:
    """69.71000000000001 is 69.71, as a spreadsheet shows it."""
    if mark == int(mark):
        return mark
    return _SPREADSHEET.plus(mark)


def parse_mark(text: str, maximum: Decimal | None = None) -> Decimal | Absence:
    """What is typed or pasted into a cell of marks."""
    if is_absence(text):
        return Absence(tidy(text))
    return without_float_noise(parse_score(text, maximum))
