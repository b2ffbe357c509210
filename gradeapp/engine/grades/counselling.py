"""What a teacher keeps about a student. It belongs to no term, and changes no result."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class Counselling:
    notes: str = ""
    target: Decimal | None = None  # the overall average that they aim for
    more_credits: Decimal | None = None  # those still to come, over which to reach it

    @property
    def is_blank(self) -> bool:
        return self == Counselling()
