"""One group on air: its scores, its cutoffs, and how they came to be."""

from bisect import bisect_left, insort

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.events import Aired, Step
from gradeapp.engine.contest.ranking import Ranking
from gradeapp.engine.contest.ticker import Line, Ticker, tier_of


class Standings:
    def __init__(self, group: int, awards: Awards) -> None:
        self.group = group
        self.awards = awards
        self.steps: list[Step] = []
        self.aired: dict[int, Aired] = {}
        self.order: list[int] = []  # those on air, first announced first
        self._ticker = Ticker(awards.tiers)
        self._first_step: dict[int, int] = {}  # by entrant
        self._ranking: Ranking | None = None

    @property
    def announced(self) -> int:
        """The official contestants on air."""
        return self._ticker.count

    @property
    def lines(self) -> tuple[Line, ...]:
        if self.steps:
            return self.steps[-1].lines
        return self._ticker.lines()

    @property
    def ranking(self) -> Ranking:
        if self._ranking is None:
            self._ranking = Ranking(self.aired)
        return self._ranking

    def forget_ranking(self) -> None:
        self._ranking = None

    def on_air(self, key: int) -> Aired:
        return self.aired.get(key) or Aired(key, score=None, group=self.group)

    def tier(self, key: int) -> int | None:
        aired = self.on_air(key)
        if aired.score is None:
            return None
        if not aired.official and not self.awards.unofficial_awarded:
            return None
        return tier_of(aired.score, self.lines)

    def take(self, event: Aired | Awards) -> None:
        replaced = self._take_effect(event)
        self.steps.append(Step(event, replaced=replaced, announced=self._ticker.count, lines=self._ticker.lines()))

    def take_back(self) -> None:
        self._take_effect(self.steps.pop().replaced)

    def _take_effect(self, event: Aired | Awards) -> Aired | Awards:
        """Gives what the event replaced."""
        if isinstance(event, Awards):
            return self._set_awards(event)
        key = event.entrant
        old = self.on_air(key)
        if old.score is not None and old.official:
            self._ticker.remove(old.score)
        if event.score is not None:
            if event.official:
                self._ticker.add(event.score)
            self.aired[key] = event
            if old.score is None:
                self._arrive(key)
        elif old.score is not None:
            self._leave(key)
        if self._ranking is not None:
            self._ranking.replace(old, event)
        return old

    def _set_awards(self, awards: Awards) -> Awards:
        old = self.awards
        self.awards = awards
        self._ticker = Ticker(awards.tiers)
        for aired in self.aired.values():
            if aired.official and aired.score is not None:
                self._ticker.add(aired.score)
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
