"""A contest's table of places."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Mapping
from decimal import Decimal

from gradeapp.engine.contest.events import Aired


class Ranking:
    """Those on air in order of score, and the official scores alone, both rising."""

    def __init__(self, aired: Mapping[int, Aired]) -> None:
        scored = [(entry.score, entry) for entry in aired.values() if entry.score is not None]
        # Keys are negated so that, of two who are level, the first entered has the better place.
        self.entries = sorted((score, -entry.entrant) for score, entry in scored)
        self.official = sorted(score for score, entry in scored if entry.official)

    def replace(self, old: Aired, new: Aired) -> None:
        if old.score is not None:
            del self.entries[bisect_left(self.entries, (old.score, -old.entrant))]
            if old.official:
                del self.official[bisect_right(self.official, old.score) - 1]
        if new.score is not None:
            insort(self.entries, (new.score, -new.entrant))
            if new.official:
                insort(self.official, new.score)

    def best(self, place: int) -> int:
        """The entrant in a place, counted from 0."""
        _score, negated_key = self.entries[-1 - place]
        return -negated_key

    def place_of(self, score: Decimal, entrant: int) -> int:
        return len(self.entries) - 1 - bisect_left(self.entries, (score, -entrant))

    def reaching(self, score: Decimal) -> int:
        """How many on air have at least this score."""
        return len(self.entries) - bisect_left(self.entries, (score,))

    def rank(self, score: Decimal) -> int:
        return len(self.official) - bisect_right(self.official, score) + 1
