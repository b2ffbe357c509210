"""The three rules that turn a rank into a grade, and the reason for each grade as data."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from gradeapp.engine.numbers import round_half_up
from gradeapp.engine.scales import NINE, Scale
from gradeapp.errors import InputError
from gradeapp.i18n import _


class Rule(StrEnum):
    PERCENT = "percent"
    SUNEUNG = "suneung"
    NEIS = "neis"


class Standing(NamedTuple):
    """A place among `size` students. `tied` includes the student."""

    rank: int
    size: int
    tied: int = 1

    @property
    def last_rank(self) -> int:
        return self.rank + self.tied - 1

    def __str__(self) -> str:
        return f"{self.rank}({self.tied})/{self.size}" if self.tied > 1 else f"{self.rank}/{self.size}"


def check_standing(standing: Standing) -> None:
    rank, size, tied = standing
    if rank < 1:
        raise InputError(_("Ranks start at 1."))
    if tied < 1:
        raise InputError(_("The number tied includes the student, so it is at least 1."))
    if rank > size:
        raise InputError(_("Rank {rank} is past the head-count of {size}.").format(rank=rank, size=size))
    if standing.last_rank > size:
        message = _("{tied} students tied at rank {rank} do not fit in a head-count of {size}.")
        raise InputError(message.format(tied=tied, rank=rank, size=size))


class Method(Enum):
    WHOLE_PERCENT = auto()
    SHARE_ABOVE = auto()
    HEAD_COUNT = auto()
    MIDDLE_RANK = auto()


@dataclass(frozen=True)
class Reason:
    """Why a standing gets its grade. `figure` is the percentage, or the rank, that the method compared."""

    rule: Rule
    scale: Scale
    standing: Standing
    index: int
    method: Method
    figure: Fraction

    @property
    def label(self) -> str:
        return self.scale.labels[self.index]


class Ladder:
    """A rule and a scale applied to one head-count. Grades are indexes into the scale, 0 being the best."""

    def __init__(self, rule: Rule, scale: Scale, size: int) -> None:
        self.rule, self.scale, self.size = Rule(rule), scale, size
        self._places = [Fraction(limit) * size / 100 for limit in scale.limits]
        if self.rule is Rule.PERCENT:
            ends = [ceil(Fraction((floor(limit) + 1) * size, 100)) - 1 for limit in scale.limits]
        elif self.rule is Rule.SUNEUNG:
            ends = [ceil(places) for places in self._places]
        else:
            ends = [int(round_half_up(places)) for places in self._places]
        self.last_ranks = [min(end, size) for end in ends]

    def straddles(self, rank: int, tied: int) -> bool:
        """Whether a tied group covers ranks of more than one grade."""
        return tied > 1 and rank + tied - 1 > self.last_ranks[bisect_left(self.last_ranks, rank)]

    def index(self, rank: int, tied: int = 1) -> int:
        if self.rule is Rule.NEIS and self.straddles(rank, tied):
            return bisect_left(self._places, _middle_rank(rank, tied))
        return bisect_left(self.last_ranks, rank)

    def ranks(self, index: int) -> range:
        """The untied ranks that get a grade; empty where none does."""
        return range((self.last_ranks[index - 1] if index else 0) + 1, self.last_ranks[index] + 1)

    def better_rank(self, rank: int, tied: int = 1) -> int | None:
        """The nearest rank at which a group of this size gets a better grade."""
        current = self.index(rank, tied)
        # Grades never improve as the rank falls, so the ranks with a better one are a prefix.
        return bisect_left(range(1, rank), current, key=lambda other: self.index(other, tied)) or None

    def reason(self, rank: int, tied: int = 1) -> Reason:
        if self.rule is Rule.PERCENT:
            method, figure = Method.WHOLE_PERCENT, Fraction(rank * 100, self.size)
        elif self.rule is Rule.SUNEUNG:
            method, figure = Method.SHARE_ABOVE, Fraction((rank - 1) * 100, self.size)
        elif self.straddles(rank, tied):
            method, figure = Method.MIDDLE_RANK, _middle_rank(rank, tied) * 100 / self.size
        else:
            method, figure = Method.HEAD_COUNT, Fraction(rank)
        return Reason(self.rule, self.scale, Standing(rank, self.size, tied), self.index(rank, tied), method, figure)


def _middle_rank(rank: int, tied: int) -> Fraction:
    return rank + Fraction(tied - 1, 2)


@lru_cache(maxsize=512)
def ladder(rule: Rule, scale: Scale, size: int) -> Ladder:
    return Ladder(rule, scale, size)


def grade(standing: Standing, rule: Rule = Rule.PERCENT, scale: Scale = NINE) -> Reason:
    check_standing(standing)
    return ladder(rule, scale, standing.size).reason(standing.rank, standing.tied)
