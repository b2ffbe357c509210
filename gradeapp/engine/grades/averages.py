"""Average grades, weighted by credits. Grades on different scales are never pooled."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.scales import FIVE, NINE, Cuts, Scale
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.numbers import EXACT, round_half_up


class CountedGrade(NamedTuple):
    """A grade that goes into an average."""

    key: int  # the subject's
    subject: Subject
    points: Decimal
    standing: Standing | None = None


@dataclass(frozen=True)
class Average:
    scale: Scale | Cuts
    grades: tuple[CountedGrade, ...]

    @property
    def credits(self) -> Decimal:
        return sum((grade.subject.credits for grade in self.grades), Decimal(0))

    @property
    def points(self) -> Fraction:
        with localcontext(EXACT):
            return Fraction(sum(grade.subject.credits * grade.points for grade in self.grades))

    @property
    def value(self) -> Decimal:
        return round_half_up(self.points / Fraction(self.credits), 2)


def scale_of(subject: Subject) -> Scale | Cuts:
    """Fixed scores that give grades 1 to 9, as the Suneung's English does, are on the scale of nine."""
    cuts = fixed_cuts(subject)
    if cuts is None:
        return subject.scale
    return next((scale for scale in (NINE, FIVE) if scale.labels == cuts.labels), cuts)


def averages_of(grades: Iterable[CountedGrade]) -> list[Average]:
    """One for each scale, that with the most credits first."""
    by_scale: dict[Scale | Cuts, list[CountedGrade]] = {}
    for scale, run in groupby(grades, key=lambda grade: scale_of(grade.subject)):  # a scale is slow to hash
        by_scale.setdefault(scale, []).extend(run)
    averages = [Average(scale=scale, grades=tuple(own)) for scale, own in by_scale.items()]
    return sorted(averages, key=lambda average: average.credits, reverse=True)
