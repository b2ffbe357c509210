"""One group on air: its scores, its cutoffs, and how they came to be."""

from bisect import bisect_left, insort

from gradeapp.engine.contest.awards import MENTION, Awards
from gradeapp.engine.contest.events import Aired, Step
from gradeapp.engine.contest.ranking import Ranking
from gradeapp.engine.contest.ticker import Bar, Line, MeritTicker, tier_of


class Standings:
    def __init__(self, group: int, awards: Awards) -> None:
        self.group = group
        self.awards = awards
        self.steps: list[Step] = []
        self.aired: dict[int, Aired] = {}
        self.order: list[int] = []  # those on air, first announced first
        self.announced = 0  # the official contestants on air
        self._ticker = MeritTicker(awards.tiers)
        self._bars: list[Bar] | None = None
        self._first_step: dict[int, int] = {}  # by entrant
        self._ranking: Ranking | None = None

    @property
    def field(self) -> int:
        """Those announced who use a place."""
        return self._ticker.count

    @property
    def bars(self) -> list[Bar]:
        if self._bars is None:
            self._bars = self._ticker.bars()
        return self._bars

    @property
    def lines(self) -> tuple[Line, ...]:
        if self.steps:
            return self.steps[-1].lines
        return self._ticker.lines()

    @property
    def ranking(self) -> Ranking:
        if self._ranking is None:
            self._ranking = Ranking(self.aired, self.awards)
        return self._ranking

    def forget_ranking(self) -> None:
        self._ranking = None

    def on_air(self, key: int) -> Aired:
        return self.aired.get(key) or Aired(key, score=None, group=self.group)

    def last_announced(self) -> int | None:
        """Of those on air. A correction is no announcement, but a return from the queue is."""
        for step in reversed(self.steps):
            was_off_air = isinstance(step.replaced, Aired) and step.replaced.score is None
            if was_off_air and isinstance(step.event, Aired) and step.event.entrant in self.aired:
                return step.event.entrant
        return None

    def tier(self, key: int) -> int | None:
        aired = self.on_air(key)
        if not aired.may_be_awarded(self.awards):
            return None
        return tier_of(aired.merit(self.awards), self.bars)

    def award(self, key: int) -> str | None:
        """The name of what the rules give them."""
        tier = self.tier(key)
        if tier is not None:
            return self.awards.tiers[tier].name
        if self._earns_mention(self.on_air(key)):
            return MENTION
        return None

    def _earns_mention(self, aired: Aired) -> bool:
        mention = self.awards.mention
        if mention is None or not aired.may_be_awarded(self.awards):
            return False
        parts = aired.parts(self.awards)
        if mention.score is None:
            return any(map(self.ranking.is_in_top_half, parts))
        return any(part.value >= mention.score for part in parts)

    def rank(self, key: int) -> int | None:
        aired = self.on_air(key)
        if not aired.is_in_field(self.awards):
            return None
        return self.ranking.rank(aired.merit(self.awards))

    def take(self, event: Aired | Awards) -> None:
        replaced = self._take_effect(event)
        self.steps.append(Step(event, replaced=replaced, announced=self.announced, lines=self._ticker.lines()))

    def take_back(self) -> None:
        self._take_effect(self.steps.pop().replaced)

    def _take_effect(self, event: Aired | Awards) -> Aired | Awards:
        """Gives what the event replaced."""
        self._bars = None
        if isinstance(event, Awards):
            return self._set_awards(event)
        key = event.entrant
        old = self.on_air(key)
        if old.score is not None and old.official:
            self._count_out(old)
        if event.score is not None:
            if event.official:
                self._count_in(event)
            self.aired[key] = event
            if old.score is None:
                self._arrive(key)
        elif old.score is not None:
            self._leave(key)
        if self._ranking is not None:
            self._ranking.replace(old, event)
        return old

    def _count_in(self, official: Aired) -> None:
        self.announced += 1
        if not official.is_left_out_zero(self.awards):
            self._ticker.add(official.merit(self.awards))

    def _count_out(self, official: Aired) -> None:
        self.announced -= 1
        if not official.is_left_out_zero(self.awards):
            self._ticker.remove(official.merit(self.awards))

    def _set_awards(self, awards: Awards) -> Awards:
        old = self.awards
        self.awards = awards
        self._ranking = None
        self._ticker = MeritTicker(awards.tiers)
        for aired in self.aired.values():
            if aired.is_in_field(awards):
                self._ticker.add(aired.merit(awards))
        return old

    def _arrive(self, key: int) -> None:
        if self._has_had_a_place(key):
            insort(self.order, key, key=self._first_step.__getitem__)
        else:
            self._first_step[key] = len(self.steps)
            self.order.append(key)

    def _has_had_a_place(self, key: int) -> bool:
        """Someone whose removal is undone goes back to the place that they had."""
        first = self._first_step.get(key)
        if first is None or first >= len(self.steps):
            return False
        step = self.steps[first]
        return isinstance(step.event, Aired) and step.event.entrant == key and step.event.score is not None

    def _leave(self, key: int) -> None:
        del self.aired[key]
        place = bisect_left(self.order, self._first_step[key], key=self._first_step.__getitem__)
        del self.order[place]
