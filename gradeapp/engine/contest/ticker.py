"""The running award cutoff: one cursor per tier, moved a step or two by each score."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.awards import Rounding, Tier
from gradeapp.engine.contest.cursor import Cursor
from gradeapp.engine.contest.merit import Merit, negated, score_in


class Line(NamedTuple):
    """A tier's state. The counts are cumulative over the tiers above it."""

    name: str
    cutoff: Decimal | None
    planned: int
    awarded: int


class Bar(NamedTuple):
    """A line with its tie-breaks."""

    least: Merit | None
    planned: int
    awarded: int

    def including(self, above: "Bar") -> "Bar":
        """Whoever has a higher award is within this one too."""
        if self.planned >= above.planned and self.awarded >= above.awarded:
            return self
        return self._replace(planned=max(self.planned, above.planned), awarded=max(self.awarded, above.awarded))


class _Track:
    """One tier's cursor, and the count of those who reach its fixed floor."""

    def __init__(self, tier: Tier) -> None:
        self.tier = tier
        start: Merit = (Decimal(0),)
        self.cursor = Cursor(start, negated)
        floors = [(score,) for score in (tier.line, tier.minimum) if score is not None]
        self.floor: Merit | None = max(floors, default=None)
        self.on_floor = 0

    def change(self, merit: Merit, by: int) -> None:
        self.cursor.change(merit, by)
        if self.floor is not None and merit >= self.floor:
            self.on_floor += by

    def bar(self, count: int) -> Bar:
        tier = self.tier
        cursor = self.cursor
        if tier.line is not None:
            return Bar(self.floor, planned=self.on_floor, awarded=self.on_floor)
        planned = tier.planned(count)
        if not planned:
            return Bar(None, planned=0, awarded=0)
        least: Merit | None = cursor.seek(planned)
        awarded = cursor.above + cursor.counts[cursor.score]
        if awarded > planned and tier.rounding == Rounding.AT_MOST:
            least = cursor.next_higher()
            awarded = cursor.above
        if least is not None and self.floor is not None and least < self.floor:
            least = self.floor
            awarded = self.on_floor
        return Bar(least, planned=planned, awarded=awarded)


class MeritTicker:
    """Takes the merits of those in the field. A correction is a remove and an add."""

    def __init__(self, tiers: Iterable[Tier]) -> None:
        self._tracks = [_Track(tier) for tier in tiers]
        self.count = 0

    def add(self, merit: Merit) -> None:
        self.count += 1
        for track in self._tracks:
            track.change(merit, 1)

    def remove(self, merit: Merit) -> None:
        if not all(track.cursor.counts.get(merit) for track in self._tracks):
            raise KeyError(score_in(merit))
        self.count -= 1
        for track in self._tracks:
            track.change(merit, -1)

    def bars(self) -> list[Bar]:
        """No bar stands above that of a higher award."""
        bars: list[Bar] = []
        lowest_so_far: Merit | None = None
        for track in self._tracks:
            bar = track.bar(self.count)
            if bars:
                bar = bar.including(bars[-1])
            if bar.least is not None:
                if lowest_so_far is not None and bar.least > lowest_so_far:
                    bar = bar._replace(least=lowest_so_far)
                lowest_so_far = bar.least
            bars.append(bar)
        return bars

    def lines(self) -> tuple[Line, ...]:
        lines = []
        for track, bar in zip(self._tracks, self.bars(), strict=True):
            cutoff = None if bar.least is None else score_in(bar.least)
            lines.append(Line(track.tier.name, cutoff=cutoff, planned=bar.planned, awarded=bar.awarded))
        return tuple(lines)


class Ticker:
    """Takes the official contestants' scores. A correction is a remove and an add."""

    def __init__(self, tiers: Iterable[Tier]) -> None:
        self._merits = MeritTicker(tiers)

    @property
    def count(self) -> int:
        return self._merits.count

    def add(self, score: Decimal) -> None:
        self._merits.add((score,))

    def remove(self, score: Decimal) -> None:
        self._merits.remove((score,))

    def lines(self) -> tuple[Line, ...]:
        return self._merits.lines()


def tier_of(merit: Merit, bars: Sequence[Bar]) -> int | None:
    """The best tier whose bar a merit reaches."""
    for tier, bar in enumerate(bars):
        if bar.least is not None and merit >= bar.least:
            return tier
    return None


def running_cutoffs(scores: Iterable[Decimal], tier: Tier) -> list[Decimal]:
    """The cutoff after each score, for the default award: a share, rounded down, with no minimum."""
    assert tier.share and tier.rounding == Rounding.FLOOR
    top, bottom = tier.share.as_integer_ratio()
    cursor = Cursor(Decimal(0), Decimal.copy_negate)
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
