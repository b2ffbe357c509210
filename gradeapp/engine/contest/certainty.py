"""What is already certain about a tier, from the scores announced and the size of the field."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from gradeapp.engine.contest.awards import Rounding, Tier


@dataclass(frozen=True)
class Outlook:
    """`scores` are the official ones so far, rising. `lowest` and `highest` bound every score, where known."""

    tier: Tier
    scores: Sequence[Decimal]
    field_size: int
    lowest: Decimal | None = None
    highest: Decimal | None = None

    @property
    def _to_come(self) -> int:
        return self.field_size - len(self.scores)

    @property
    def _planned(self) -> int:
        return self.tier.planned(self.field_size)

    def _under_minimum(self, score: Decimal) -> bool:
        return self.tier.minimum is not None and score < self.tier.minimum

    def _ahead(self, score: Decimal) -> int:
        """Those who must all have a place before this score is awarded, itself included."""
        if self.tier.rounding == Rounding.AT_MOST:
            return len(self.scores) - bisect_left(self.scores, score)
        return len(self.scores) - bisect_right(self.scores, score) + 1

    def is_safe(self, score: Decimal) -> bool:
        if self._under_minimum(score):
            return False
        if self.tier.line is not None:
            return score >= self.tier.line
        unbeatable = score == self.highest and self.tier.rounding != Rounding.AT_MOST
        return unbeatable or self._ahead(score) + self._to_come <= self._planned

    def is_out(self, score: Decimal) -> bool:
        if self._under_minimum(score):
            return True
        if self.tier.line is not None:
            return score < self.tier.line
        ahead = self._ahead(score)
        if score == self.lowest and self.tier.rounding == Rounding.AT_MOST:
            ahead += self._to_come  # they will all reach it
        return ahead > self._planned

    def _best(self, place: int) -> Decimal | None:
        return self.scores[-place] if 1 <= place <= len(self.scores) else None

    def final_range(self) -> tuple[Decimal | None, Decimal | None] | None:
        """The least and the most that the final cutoff can be; an end that nothing bounds is None.

        A tier that leaves ties out has no such range: one more tie can lift its cutoff anywhere, or remove it.
        """
        if self.tier.line is not None:
            line = self._raised(self.tier.line)
            return line, line
        if self.tier.rounding == Rounding.AT_MOST:
            return None
        least = self._best(self._planned)
        if least is None:
            least = self.lowest
        most = self._best(self._planned - self._to_come)
        if most is None:
            most = self.highest
        if most is not None:
            most = self._raised(most)
        return self._raised(least), most

    def _raised(self, score: Decimal | None) -> Decimal | None:
        return max((bound for bound in (score, self.tier.minimum) if bound is not None), default=None)
