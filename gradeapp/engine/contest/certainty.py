"""What is already certain about a tier, from the scores announced and the size of the field."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from gradeapp.engine.contest.awards import Rounding, Tier
from gradeapp.engine.contest.merit import Merit, score_in


@dataclass(frozen=True)
class Outlook:
    """`merits` are those of the field so far, rising. `lowest` and `highest` bound every score, where known."""

    tier: Tier
    merits: Sequence[Merit]
    field_size: int
    lowest: Decimal | None = None
    highest: Decimal | None = None
    above: "Outlook | None" = None  # the next higher award's
    may_shrink: bool = False  # those to come may score nothing, and so stay out of the field

    @property
    def _to_come(self) -> int:
        return self.field_size - len(self.merits)

    @property
    def _planned(self) -> int:
        return self.tier.planned(self.field_size)

    def _under_minimum(self, merit: Merit) -> bool:
        return self.tier.minimum is not None and score_in(merit) < self.tier.minimum

    def _ahead(self, merit: Merit) -> int:
        """Those who must all have a place before this merit is awarded, itself included."""
        if self.tier.rounding == Rounding.AT_MOST:
            return len(self.merits) - bisect_left(self.merits, merit)
        return len(self.merits) - bisect_right(self.merits, merit) + 1

    def is_safe(self, merit: Merit) -> bool:
        """Sure of this award or a higher one."""
        if self.above and self.above.is_safe(merit):
            return True
        if self._under_minimum(merit):
            return False
        if self.tier.line is not None:
            return score_in(merit) >= self.tier.line
        # With tie-breaks, a merit is more than the score, and even full marks can be beaten.
        unbeatable = merit == (self.highest,) and self.tier.rounding != Rounding.AT_MOST
        return unbeatable or self._ahead(merit) + self._to_come <= self._planned

    def is_out(self, merit: Merit) -> bool:
        """Out of reach of this award and of every higher one."""
        if self.above and not self.above.is_out(merit):
            return False
        if self._under_minimum(merit):
            return True
        if self.tier.line is not None:
            return score_in(merit) < self.tier.line
        ahead = self._ahead(merit)
        if merit == (self.lowest,) and self.tier.rounding == Rounding.AT_MOST and not self.may_shrink:
            ahead += self._to_come  # they will all reach it
        return ahead > self._planned

    def final_range(self) -> tuple[Decimal | None, Decimal | None] | None:
        """The least and the most that the final cutoff can be; an end that nothing bounds is None.

        A tier that leaves ties out has no such range: one more tie can lift its cutoff anywhere, or remove it.
        """
        if self._leaves_ties_out:
            return None
        least = self._least()
        most = self._most()
        higher = self.above
        while higher:  # a cutoff never stands above a higher award's
            least = _lower_floor(least, higher._least())
            most = _lower_ceiling(most, higher._most())
            higher = higher.above
        return least, most

    @property
    def _leaves_ties_out(self) -> bool:
        return self.tier.line is None and self.tier.rounding == Rounding.AT_MOST

    def _least(self) -> Decimal | None:
        if self.tier.line is not None:
            return self._raised(self.tier.line)
        least = self._best(max(self._planned, 1))
        return self._raised(self.lowest if least is None else least)

    def _most(self) -> Decimal | None:
        if self.tier.line is not None:
            return self._raised(self.tier.line)
        if self._leaves_ties_out:
            return None
        most = self._best(self._planned - self._to_come)
        if most is None:
            most = self.highest
        return None if most is None else self._raised(most)

    def _best(self, place: int) -> Decimal | None:
        if 1 <= place <= len(self.merits):
            return score_in(self.merits[-place])
        return None

    def _raised(self, score: Decimal | None) -> Decimal | None:
        return max((bound for bound in (score, self.tier.minimum) if bound is not None), default=None)


def _lower_floor(one: Decimal | None, other: Decimal | None) -> Decimal | None:
    if one is None or other is None:
        return None
    return min(one, other)


def _lower_ceiling(one: Decimal | None, other: Decimal | None) -> Decimal | None:
    return min((bound for bound in (one, other) if bound is not None), default=None)
