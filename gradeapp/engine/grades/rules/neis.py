"""What Korean high schools must print (석차등급): rounded head-counts, and the middle rank for a tie across one."""

from bisect import bisect_left
from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.rules.base import Ladder
from gradeapp.engine.numbers import figure_text, number_text, round_half_up
from gradeapp.i18n import _


def _middle_rank(rank: int, tied: int) -> Fraction:
    return rank + Fraction(tied - 1, 2)


def _head_count_sentence(*, is_exact: bool, is_one_rank: bool) -> str:
    if is_exact and is_one_rank:
        return _("{size} × {high}% = {last}; grade {grade} covers only rank {last}.")
    if is_exact:
        return _("{size} × {high}% = {last}; grade {grade} covers ranks {first} to {last}.")
    if is_one_rank:
        return _("{size} × {high}% = {places}, rounded to {last}; grade {grade} covers only rank {last}.")
    return _("{size} × {high}% = {places}, rounded to {last}; grade {grade} covers ranks {first} to {last}.")


class NeisLadder(Ladder):
    @staticmethod
    def title() -> str:
        return _("NEIS rule")

    @staticmethod
    def summary() -> str:
        return _("What Korean high schools must print: rounded head-counts, and the middle rank for ties.")

    def last_rank(self, limit: Decimal) -> int:
        return int(round_half_up(self.places(limit)))

    def index(self, rank: int, tied: int = 1) -> int:
        if self.straddles(rank, tied):
            # The middle rank is compared with the limits, and not with the rounded head-counts.
            return bisect_left(self.scale.limits, _middle_rank(rank, tied), key=self.places)
        return bisect_left(self.last_ranks, rank)

    def working(self, rank: int, tied: int) -> list[str]:
        if self.straddles(rank, tied):
            return self._by_middle_rank(rank, tied)
        return self._by_head_count(rank, tied)

    def _by_head_count(self, rank: int, tied: int) -> list[str]:
        index = self.index(rank, tied)
        limit = self.scale.limits[index]
        ranks = self.ranks(index)
        text = _head_count_sentence(is_exact=self.places(limit) == ranks[-1], is_one_rank=ranks[0] == ranks[-1])
        line = text.format(
            size=self.size,
            high=number_text(limit),
            places=number_text(round_half_up(self.places(limit), 6)),
            grade=self.scale.labels[index],
            first=ranks[0],
            last=ranks[-1],
        )
        if tied == 1:
            return [line]
        return [line, _("All {tied} tied students fit inside it.").format(tied=tied)]

    def _by_middle_rank(self, rank: int, tied: int) -> list[str]:
        index = self.index(rank, tied)
        low, high = self.limits_of(index)
        middle = _middle_rank(rank, tied)
        why = _(
            "The {tied} tied students straddle a boundary, so their middle rank counts: "
            "{rank} + ({tied} − 1) ÷ 2 = {middle}."
        )
        text = _("{middle} × 100 ÷ {size} = {figure}%; grade {grade} covers over {low}% up to {high}%.")
        line = text.format(
            middle=figure_text(middle),
            size=self.size,
            figure=figure_text(middle * 100 / self.size, self.scale.limits),
            grade=self.scale.labels[index],
            low=number_text(low),
            high=number_text(high),
        )
        return [why.format(rank=rank, tied=tied, middle=figure_text(middle)), line]
