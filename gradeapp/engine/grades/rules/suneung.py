"""The Korean college entrance exam's rule: the share who scored higher is compared with the limits."""

from decimal import Decimal
from fractions import Fraction
from math import ceil

from gradeapp.engine.grades.rules.base import Ladder
from gradeapp.engine.numbers import figure_text, number_text
from gradeapp.i18n import _


class SuneungLadder(Ladder):
    @staticmethod
    def title() -> str:
        return _("Suneung rule")

    @staticmethod
    def summary() -> str:
        return _("As in the Korean college entrance exam: everyone tied on a cutoff gets the better grade.")

    def last_rank(self, limit: Decimal) -> int:
        return ceil(self.places(limit))

    def working(self, rank: int, tied: int) -> list[str]:
        index = self.index(rank, tied)
        low, high = self.limits_of(index)
        above = rank - 1
        text = _("{above} of {size} scored higher, which is {figure}%; grade {grade} covers {low}% to under {high}%.")
        line = text.format(
            above=above,
            size=self.size,
            figure=figure_text(Fraction(above * 100, self.size), self.scale.limits),
            grade=self.scale.labels[index],
            low=number_text(low),
            high=number_text(high),
        )
        return [line]
