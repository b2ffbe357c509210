"""What contestants are ranked by: the score, and then each tie-break."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.figures import Figures, value_of

# The score first. A higher merit is better, and a score alone is below every merit that starts with it.
Merit = tuple[Decimal, ...]

_LOSES_TO_ALL = Decimal("-Infinity")


class TieBreak(NamedTuple):
    figure: str
    lower_wins: bool = False

    def standing(self, figures: Figures) -> Decimal:
        value = value_of(figures, self.figure)
        if value is None:
            return _LOSES_TO_ALL
        if self.lower_wins:
            return value.copy_negate()
        return value


def merit_of(score: Decimal, figures: Figures, tie_breaks: Sequence[TieBreak]) -> Merit:
    if not tie_breaks:
        return (score,)
    return (score, *[tie_break.standing(figures) for tie_break in tie_breaks])


def score_in(merit: Merit) -> Decimal:
    return merit[0]


def negated(merit: Merit) -> Merit:
    return tuple(map(Decimal.copy_negate, merit))
