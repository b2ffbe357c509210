"""A place in a changing list of scores, found again in a step or two."""

from collections.abc import Callable
from decimal import Decimal
from heapq import heappop, heappush
from typing import Generic, TypeVar

from gradeapp.engine.contest.merit import Merit

Score = TypeVar("Score", Decimal, Merit)


class Cursor(Generic[Score]):
    """Points at one distinct score. The others wait in two heaps, so no step depends on their number."""

    def __init__(self, start: Score, negated: Callable[[Score], Score]) -> None:
        self.score: Score = start
        self.counts: dict[Score, int] = {start: 0}
        self.above = 0
        self._negated: Callable[[Score], Score] = negated
        self._higher: list[Score] = []
        self._lower: list[Score] = []  # negated, to make a max-heap

    def change(self, score: Score, by: int) -> None:
        try:
            self.counts[score] += by
        except KeyError:
            self.counts[score] = by
            if score > self.score:
                heappush(self._higher, score)
            else:
                heappush(self._lower, self._negated(score))
        if score > self.score:
            self.above += by

    def seek(self, place: int) -> Score:
        """Move to the score in a place, from 1 to the number of scores."""
        counts = self.counts
        while place <= self.above:
            self._leave(self._lower, self._negated(self.score))
            self.score = heappop(self._higher)
            self.above -= counts[self.score]
        while place > self.above + counts[self.score]:
            self.above += counts[self.score]
            self._leave(self._higher, self.score)
            self.score = self._negated(heappop(self._lower))
        return self.score

    def _leave(self, heap: list[Score], entry: Score) -> None:
        # A score that nobody holds any more is forgotten here, so it is stepped over only once.
        if self.counts[self.score]:
            heappush(heap, entry)
        else:
            del self.counts[self.score]

    def next_higher(self) -> Score | None:
        while self._higher and not self.counts[self._higher[0]]:
            del self.counts[heappop(self._higher)]
        return self._higher[0] if self._higher else None
