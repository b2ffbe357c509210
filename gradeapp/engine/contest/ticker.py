"""The running award cutoff: one cursor per tier, moved a step or two by each score."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from heapq import heappop, heappush
from typing import NamedTuple

from gradeapp.engine.contest.awards import Rounding, Tier


class Line(NamedTuple):
    """A tier's state. The counts are cumulative over the tiers above it."""

    name: str
    cutoff: Decimal | None
    planned: int
    awarded: int


class _Cursor:
    """Points at one distinct score. The others wait in two heaps, so no step depends on their number."""

    def __init__(self) -> None:
        self.counts: dict[Decimal, int] = {}
        self.score = Decimal(0)
        self.counts[self.score] = 0
        self.above = 0
        self._higher: list[Decimal] = []
        self._lower: list[Decimal] = []  # negated, to make a max-heap

    def change(self, score: Decimal, by: int) -> None:
        try:
            self.counts[score] += by
        except KeyError:
            self.counts[score] = by
            if score > self.score:
                heappush(self._higher, score)
            else:
                heappush(self._lower, score.copy_negate())
        if score > self.score:
            self.above += by

    def seek(self, place: int) -> Decimal:
        """Move to the score in a place, from 1 to the number of scores."""
        counts = self.counts
        while place <= self.above:
            self._leave(self._lower, self.score.copy_negate())
            self.score = heappop(self._higher)
            self.above -= counts[self.score]
        while place > self.above + counts[self.score]:
            self.above += counts[self.score]
            self._leave(self._higher, self.score)
            self.score = heappop(self._lower).copy_negate()
        return self.score

    def _leave(self, heap: list[Decimal], entry: Decimal) -> None:
        # A score that nobody holds any more is forgotten here, so it is stepped over only once.
        if self.counts[self.score]:
            heappush(heap, entry)
        else:
            del self.counts[self.score]

    def next_higher(self) -> Decimal | None:
        while self._higher and not self.counts[self._higher[0]]:
            del self.counts[heappop(self._higher)]
        return self._higher[0] if self._higher else None


class _Track:
    """One tier's cursor, and the count of those who reach its fixed floor."""

    def __init__(self, tier: Tier) -> None:
        self.tier = tier
        self.cursor = _Cursor()
        self.floor = max((score for score in (tier.line, tier.minimum) if score is not None), default=None)
        self.on_floor = 0

    def change(self, score: Decimal, by: int) -> None:
        self.cursor.change(score, by)
        if self.floor is not None and score >= self.floor:
            self.on_floor += by

    def line(self, count: int) -> Line:
        tier = self.tier
        cursor = self.cursor
        if tier.line is not None:
            return Line(tier.name, cutoff=self.floor, planned=self.on_floor, awarded=self.on_floor)
        planned = tier.planned(count)
        if not planned:
            return Line(tier.name, cutoff=None, planned=0, awarded=0)
        cutoff: Decimal | None = cursor.seek(planned)
        awarded = cursor.above + cursor.counts[cursor.score]
        if awarded > planned and tier.rounding == Rounding.AT_MOST:
            cutoff = cursor.next_higher()
            awarded = cursor.above
        if cutoff is not None and self.floor is not None and cutoff < self.floor:
            cutoff = self.floor
            awarded = self.on_floor
        return Line(tier.name, cutoff=cutoff, planned=planned, awarded=awarded)


class Ticker:
    """Takes the official contestants' scores. A correction is a remove and an add."""

    def __init__(self, tiers: Iterable[Tier]) -> None:
        self._tracks = [_Track(tier) for tier in tiers]
        self.count = 0

    def add(self, score: Decimal) -> None:
        self.count += 1
        for track in self._tracks:
            track.change(score, 1)

    def remove(self, score: Decimal) -> None:
        if not all(track.cursor.counts.get(score) for track in self._tracks):
            raise KeyError(score)
        self.count -= 1
        for track in self._tracks:
            track.change(score, -1)

    def lines(self) -> tuple[Line, ...]:
        lines: list[Line] = []
        for track in self._tracks:
            line = track.line(self.count)
            if lines and (line.planned < lines[-1].planned or line.awarded < lines[-1].awarded):
                above = lines[-1]
                line = line._replace(planned=max(line.planned, above.planned), awarded=max(line.awarded, above.awarded))
            lines.append(line)
        return tuple(lines)


def tier_of(score: Decimal, lines: Sequence[Line]) -> int | None:
    """The best tier whose cutoff a score reaches."""
    for tier, line in enumerate(lines):
        if line.cutoff is not None and score >= line.cutoff:
            return tier
    return None


def running_cutoffs(scores: Iterable[Decimal], tier: Tier) -> list[Decimal]:
    """The cutoff after each score, for the default award: a share, rounded down, with no minimum."""
    assert tier.share and tier.rounding == Rounding.FLOOR
    top, bottom = tier.share.as_integer_ratio()
    cursor = _Cursor()
    cutoffs = []
    counts = cursor.counts
    # Most scores are not new and do not move the cutoff. Sparing them the calls halves the time.
    for count, score in enumerate(scores, 1):
        if score in counts:
            counts[score] += 1
            if score > cursor.score:
                cursor.above += 1
        else:
            cursor.change(score, 1)
        place = count * top // bottom or 1
        if not 0 < place - cursor.above <= counts[cursor.score]:
            cursor.seek(place)
        cutoffs.append(cursor.score)
    return cutoffs
