"""The whole part of rank × 100 ÷ head-count is compared with the limits."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from gradeapp.engine.grades.rules.base import Ladder
from gradeapp.engine.numbers import figure_text
from gradeapp.i18n import _


class PercentLadder(Ladder):
    @staticmethod
    def title() -> str:
        return _("Percent rule")

    @staticmethod
    def summary() -> str:
        return _("The whole part of rank × 100 ÷ head-count decides the grade.")

    def last_rank(self, limit: Decimal) -> int:
        first_percent_past = Decimal(floor(limit) + 1)
        return ceil(self.places(first_percent_past)) - 1

    def working(self, rank: int, tied: int) -> list[str]:
        index = self.index(rank, tied)
        low, high = self.limits_of(index)
        percentage = Fraction(rank * 100, self.size)
        text = _("{rank} × 100 ÷ {size} = {figure}, whole part {whole}; grade {grade} covers {first} to {last}.")
        line = text.format(
            rank=rank,
            size=self.size,
            figure=figure_text(percentage, self.scale.limits),
            whole=floor(percentage),
            grade=self.scale.labels[index],
            first=floor(low) + 1 if index else 0,
            last=floor(high),
        )
        return [line]
