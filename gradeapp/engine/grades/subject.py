"""How a subject is set up."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE_LEVELS, NINE, Cuts, Scale


class Source(StrEnum):
    """What a subject holds."""

    RANKS = "ranks"
    SCORES = "scores"
    LIST = "list"  # scores of nameless students
    FREQUENCIES = "frequencies"


class Grading(StrEnum):
    RANK = "rank"
    ACHIEVEMENT = "achievement"
    PASS_FAIL = "pass-fail"
    FIXED = "fixed"


@dataclass(frozen=True)
class Part:
    """A column of cells. With no weight, the mark is the subject's score; with a weight of 0 it only breaks ties."""

    key: int
    name: str = ""
    weight: Decimal | None = None
    maximum: Decimal | None = None
    cuts: tuple[Decimal, ...] = ()  # the lowest mark of each achievement level, where the school sets them by part


@dataclass(frozen=True)
class Subject:
    name: str
    source: Source
    parts: tuple[Part, ...] = ()
    rule: Rule = Rule.SUNEUNG
    scale: Scale = NINE
    credits: Decimal = Decimal(1)
    head_count: int | None = None  # for typed ranks
    frequencies: tuple[tuple[Decimal, int], ...] = ()
    tie_breaks: tuple[tuple[int, ...], ...] = ()  # in order; each is a group of part keys
    grading: Grading = Grading.RANK
    levels: Cuts = FIVE_LEVELS  # achievement
    cuts: Cuts | None = None  # for pass/fail and fixed scores
    common: bool = False  # 공통과목: a raw score under 40 is flagged
    level_only: bool = False  # 체육 and 예술 record the achievement, and no figure beside it
    floor: Decimal | None = None  # the school's own cut under the last level, below which is 미도달
    small_class_dot: bool = False
    standard_centre: int | None = None  # 100 or 50 shows standard scores
    ranks_standard_scores: bool = False
    group: str = ""  # 교과, as a file names it

    @property
    def weighted(self) -> bool:
        return any(part.weight for part in self.parts)

    @property
    def weight_total(self) -> Decimal:
        return sum((part.weight for part in self.parts if part.weight), Decimal(0))

    @property
    def in_rank_table(self) -> bool:
        return self.source in (Source.RANKS, Source.SCORES)
