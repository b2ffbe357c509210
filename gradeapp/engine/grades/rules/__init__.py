"""The rules that turn a rank into a grade. Each is a Ladder in a file of its own, and a line of `Rule`."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self

from gradeapp.engine.grades.rules import neis, percent, suneung
from gradeapp.engine.grades.rules.base import Ladder
from gradeapp.engine.grades.scales import NINE, Scale
from gradeapp.engine.grades.standing import Standing, check_standing


class Rule(StrEnum):
    """The value is the rule's name in commands, exports and documents. A rule cannot be listed without a ladder."""

    PERCENT = "percent", percent.PercentLadder
    SUNEUNG = "suneung", suneung.SuneungLadder
    NEIS = "neis", neis.NeisLadder

    ladder: type[Ladder]

    def __new__(cls, value: str, *ladders: type[Ladder]) -> Self:
        rule = str.__new__(cls, value)
        rule._value_ = value
        (rule.ladder,) = ladders
        return rule


class Grade(NamedTuple):
    label: str
    rule: Rule
    scale: Scale


@lru_cache(maxsize=512)
def ladder(rule: Rule, scale: Scale, size: int) -> Ladder:
    return Rule(rule).ladder(scale, size)


def grade(standing: Standing, rule: Rule = Rule.PERCENT, scale: Scale = NINE) -> Grade:
    check_standing(standing)
    index = ladder(rule, scale, standing.size).index(standing.rank, standing.tied)
    return Grade(label=scale.labels[index], rule=Rule(rule), scale=scale)
