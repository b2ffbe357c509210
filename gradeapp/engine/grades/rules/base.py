"""What every rank rule provides."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.scales import Scale


class Ladder(ABC):
    """A rule and a scale applied to one head-count. Grades are indexes into the scale, 0 being the best."""

    def __init__(self, scale: Scale, size: int) -> None:
        self.scale = scale
        self.size = size
        self.last_ranks = [min(self.last_rank(limit), size) for limit in scale.limits]

    @staticmethod
    @abstractmethod
    def title() -> str:
        """The rule's name, in the user's language."""

    @staticmethod
    @abstractmethod
    def summary() -> str:
        """The rule in one sentence."""

    @abstractmethod
    def last_rank(self, limit: Decimal) -> int:
        """The last untied rank that is within a cumulative percentage."""

    @abstractmethod
    def working(self, rank: int, tied: int) -> list[str]:
        """Why a rank gets its grade, told with its own numbers."""

    def index(self, rank: int, tied: int = 1) -> int:
        """The grade of a tied group. Unless a rule says otherwise, that of its first rank."""
        return bisect_left(self.last_ranks, rank)

    def places(self, limit: Decimal) -> Fraction:
        """A percentage of the head-count, unrounded."""
        return Fraction(limit) * self.size / 100

    def limits_of(self, index: int) -> tuple[Decimal, Decimal]:
        """The percentages between which a grade lies."""
        limits = (Decimal(0), *self.scale.limits)
        return limits[index], limits[index + 1]

    def straddles(self, rank: int, tied: int) -> bool:
        """Whether a tied group covers ranks of more than one grade."""
        return tied > 1 and rank + tied - 1 > self.last_ranks[bisect_left(self.last_ranks, rank)]

    def ranks(self, index: int) -> range:
        """The untied ranks that get a grade; empty where none does."""
        taken_above = self.last_ranks[index - 1] if index else 0
        return range(taken_above + 1, self.last_ranks[index] + 1)

    def better_rank(self, rank: int, tied: int = 1) -> int | None:
        """The nearest rank at which a group of this size gets a better grade."""
        current = self.index(rank, tied)
        # Grades never improve as the rank falls, so the ranks with a better one are a prefix.
        return bisect_left(range(1, rank), current, key=lambda other: self.index(other, tied)) or None
