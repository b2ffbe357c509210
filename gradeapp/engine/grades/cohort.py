"""A cohort is a frequency table: rank, ties and grade are worked out once per distinct key."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.rules.base import Ladder
from gradeapp.engine.grades.scales import NINE, Cuts, Scale
from gradeapp.engine.grades.statistics import Statistics
from gradeapp.errors import InputError
from gradeapp.i18n import _

# What students are ordered by: the score, or the score followed by the tie-breaks.
Key = Decimal | tuple[Decimal, ...]


def score_of(key: Key) -> Decimal:
    return key[0] if isinstance(key, tuple) else key


class Place(NamedTuple):
    rank: int
    tied: int
    grade: int

    @property
    def last_rank(self) -> int:
        return self.rank + self.tied - 1


class Band(NamedTuple):
    """One grade's row in the grade table. A blank grade has no students and repeats the cutoff above it."""

    label: str
    cutoff: Decimal | None
    students: int
    cumulative: int


class Cohort:
    """Grades by rank, or by `cuts` where given.

    `ungraded` counts those under each key who keep their place but get no grade; under None, those who
    count in the head-count without having a score. `projected` gives what the cuts are compared with, if not the score.
    """

    def __init__(
        self,
        frequencies: Mapping[Any, int],
        rule: Rule = Rule.SUNEUNG,
        scale: Scale = NINE,
        *,
        cuts: Cuts | None = None,
        ungraded: Mapping[Key | None, int] | None = None,
        projected: Callable[[Decimal], Decimal] = Decimal,
    ) -> None:
        if min(frequencies.values(), default=0) < 0:
            raise InputError(_("A number of students cannot be negative."))
        self._ungraded = ungraded or {}
        self.size = sum(frequencies.values()) + self._ungraded.get(None, 0)
        self.rule = Rule(rule)
        self.cuts = cuts
        self._projected = projected
        self.labels = cuts.labels if cuts else scale.labels
        self.ladder = ladder(rule, scale, self.size)
        self.places: dict[Key, Place] = {}  # best first
        rank = 1
        for key, tied in sorted(frequencies.items(), key=itemgetter(0), reverse=True):
            if tied:
                index = cuts.index(projected(score_of(key))) if cuts else self.ladder.index(rank, tied)
                self.places[key] = Place(rank=rank, tied=tied, grade=index)
                rank += tied

    @cached_property
    def bands(self) -> list[Band]:
        counts = [0] * len(self.labels)
        lowest: dict[int, Key] = {}
        for key, place in self.places.items():
            graded = place.tied - self._ungraded.get(key, 0)
            if graded:
                counts[place.grade] += graded
                lowest[place.grade] = key
        bands = []
        cutoff = None
        cumulative = 0
        for index, (label, count) in enumerate(zip(self.labels, counts, strict=True)):
            if count:
                cutoff = score_of(lowest[index])
            cumulative += count
            bands.append(Band(label=label, cutoff=cutoff, students=count, cumulative=cumulative))
        return bands

    @cached_property
    def frequencies(self) -> dict[Decimal, int]:
        """Students per score, best first, whatever the tie-breaks."""
        counts: dict[Decimal, int] = {}
        for key, place in self.places.items():
            score = score_of(key)
            counts[score] = counts.get(score, 0) + place.tied
        return counts

    @cached_property
    def statistics(self) -> Statistics | None:
        return Statistics(self.frequencies) if self.places else None

    @cached_property
    def _keys(self) -> list[Key]:
        return list(self.places)

    def key_at(self, rank: int) -> Key | None:
        """The key of whoever covers a rank."""
        at = bisect_left(self._keys, rank, key=lambda key: self.places[key].last_rank)
        return self._keys[at] if rank > 0 and at < len(self._keys) else None

    def places_of(self, score: Decimal) -> list[Place]:
        """Where a score stands, with the cohort left as it is. Tie-breaks can give it several places.

        A score that nobody has gets the place that it would have alone, and the best grade whose cutoff
        it reaches, so that the answer always agrees with the grade table.
        """
        start = bisect_left(self._keys, True, key=lambda key: score_of(key) <= score)
        end = bisect_left(self._keys, True, key=lambda key: score_of(key) < score)
        if start < end:
            return [self.places[key] for key in self._keys[start:end]]
        return [self._place_alone(score, keys_above=start)]

    def _place_alone(self, score: Decimal, keys_above: int) -> Place:
        rank = 1
        if keys_above:
            rank = self.places[self._keys[keys_above - 1]].last_rank + 1
        if self.cuts:
            return Place(rank=rank, tied=1, grade=self.cuts.index(self._projected(score)))
        grade = len(self.labels) - 1
        if keys_above < len(self._keys):
            grade = self.places[self._keys[keys_above]].grade
        if rank == 1:
            grade = min(grade, self.ladder.index(1))
        return Place(rank=rank, tied=1, grade=grade)

    @cached_property
    def _neis_ladder(self) -> Ladder | None:
        """None where it could not differ."""
        if self.cuts or self.rule is Rule.NEIS:
            return None
        return ladder(Rule.NEIS, self.ladder.scale, self.size)

    def neis_grade(self, place: Place) -> int:
        """The grade that a place would have under the neis rule."""
        if self._neis_ladder is None:
            return place.grade
        return self._neis_ladder.index(place.rank, place.tied)

    def neis_differences(self) -> dict[Key, int]:
        """The keys that the neis rule grades otherwise, with the grade that it gives."""
        if self._neis_ladder is None:
            return {}
        differences = {}
        for key, place in self.places.items():
            index = self.neis_grade(place)
            if index != place.grade:
                differences[key] = index
        return differences
