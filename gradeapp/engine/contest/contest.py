"""A contest: its entrants, and the events that put their scores on air."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from gradeapp.engine.changes import held, put
from gradeapp.engine.contest.awards import DEFAULT_AWARDS, Awards
from gradeapp.engine.contest.certainty import Outlook
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired, Event, Step
from gradeapp.engine.contest.ranking import Ranking
from gradeapp.engine.contest.show import Show
from gradeapp.engine.contest.ticker import Ticker, tier_of


def _index(named: dict[str, list[int]], key: int, entrant: Entrant) -> None:
    for word in {entrant.name.casefold(), entrant.id.casefold()} - {""}:
        named.setdefault(word, []).append(key)


class Contest:
    def __init__(self) -> None:
        self.entrants: dict[int, Entrant] = {}
        self.before_rehearsal: dict[int, Entrant] = {}
        self.show = Show()
        self.awards = DEFAULT_AWARDS
        self.steps: list[Step] = []
        self.aired: dict[int, Aired] = {}
        self.order: list[int] = []  # those on air, first announced first
        self.free_key = 1
        self._ticker = Ticker(self.awards.tiers)
        self.lines = self._ticker.lines()
        self._first_aired: dict[int, int] = {}
        self._waiting: list[int] | None = None
        self._unscored: list[int] = []
        self._officials: Counter[bool] = Counter()  # by whether they came from a list
        self._ranking: Ranking | None = None
        self._named: dict[str, list[int]] | None = None

    @property
    def is_empty(self) -> bool:
        return not self.entrants and not self.show.feed

    @property
    def is_set_up(self) -> bool:
        """Whether it holds work, though it may have no entrants yet."""
        show = self.show
        stated = show.title or show.logo or show.field_size or show.lowest or show.highest or show.text_folder
        return bool(stated) or show.colour != Show.colour or self.awards != DEFAULT_AWARDS

    @property
    def field_size(self) -> int | None:
        """As stated, unless more have entered; else that of the lists, unless someone has come from elsewhere."""
        if stated := self.show.field_size:
            return stated if stated >= self._officials.total() else None
        return None if self._officials[False] else self._officials[True] or None

    @property
    def announced(self) -> int:
        """The official contestants on air."""
        return self._ticker.count

    @property
    def waiting(self) -> list[int]:
        """The queue with the next entrant last, so that announcing is a pop."""
        if self._waiting is None:
            queued = sorted(
                ((e.position, key) for key, e in self.entrants.items() if not e.withdrawn and key not in self.aired),
                reverse=True,
            )
            self._waiting = [key for _position, key in queued if self.entrants[key].listed is not None]
            self._unscored = [key for position, key in queued if position and self.entrants[key].listed is None]
        return self._waiting

    @property
    def to_come(self) -> list[int]:
        """The queue, and behind it those who are listed without a score."""
        waiting = self.waiting
        return self._unscored + waiting

    @property
    def count_to_come(self) -> int:
        return len(self.waiting) + len(self._unscored)

    @property
    def ranking(self) -> Ranking:
        if self._ranking is None:
            self._ranking = Ranking(self.aired)
        return self._ranking

    def named(self, name: str) -> list[int]:
        """Those who have this name or this id."""
        if self._named is None:
            self._named = {}
            for key, entrant in self.entrants.items():
                _index(self._named, key, entrant)
        return self._named.get(name.casefold(), [])

    def on_air(self, key: int) -> Aired:
        return self.aired.get(key) or Aired(key, None)

    def tier(self, key: int) -> int | None:
        _key, score, official = self.on_air(key)
        eligible = official or self.awards.unofficial_awarded
        return tier_of(score, self.lines) if score is not None and eligible else None

    def outlooks(self) -> list[Outlook]:
        """One per tier; none while the field's size is unknown or wrong, or a feed can still change scores."""
        show, scores, size = self.show, self.ranking.official, self.field_size
        if not size or show.feed:
            return []
        lowest, highest = show.score_range
        # A score outside the stated range proves that the range bounds nothing.
        if scores and ((lowest is not None and scores[0] < lowest) or (highest is not None and scores[-1] > highest)):
            lowest = highest = None
        return [Outlook(tier, scores, size, lowest, highest) for tier in self.awards.tiers]

    def inverse(self, edit: ContestEdit) -> ContestEdit:
        """The edit that undoes one that is about to be applied, and leaves no trace of it in the history."""
        dropped = tuple(step.event for step in self.steps[len(self.steps) - edit.drop :])
        show = {name: getattr(self.show, name) for name in edit.show}
        entrants, before = held(self.entrants, edit.entrants), held(self.before_rehearsal, edit.before_rehearsal)
        return ContestEdit(edit.label, entrants, len(edit.events), dropped, show, before, edit.announces)

    def compensation(self, edit: ContestEdit, inverse: ContestEdit) -> ContestEdit:
        """The inverse, but by new events: for when others have been added after the edit's own."""
        events = (*edit.events, *inverse.events)
        keys = dict.fromkeys(event.entrant for event in events if isinstance(event, Aired))
        awards = [self.awards] if any(isinstance(event, Awards) for event in events) else []
        # The history goes on naming an entrant, so one who was added is withdrawn and not deleted.
        entrants = {
            key: old or (edit.entrants[key] or Entrant())._replace(withdrawn=True)
            for key, old in inverse.entrants.items()
        }
        return replace(inverse, entrants=entrants, drop=0, events=(*awards, *map(self.on_air, keys)))

    def apply(self, edit: ContestEdit) -> None:
        if edit.drop + len(edit.events) > 100:
            self._ranking = None  # sorting once beats that many insertions
        for _step in range(edit.drop):
            self._take_effect(self.steps.pop().replaced)
        self._put_entrants(edit.entrants)
        for event in edit.events:
            replaced = self._take_effect(event)
            self.steps.append(Step(event, replaced, self.announced, self._ticker.lines()))
        self.lines = self.steps[-1].lines if self.steps else self._ticker.lines()
        put(self.before_rehearsal, edit.before_rehearsal)
        if edit.show:
            self.show = replace(self.show, **edit.show)

    def _put_entrants(self, entrants: Mapping[int, Entrant | None]) -> None:
        for key, entrant in entrants.items():
            old = self.entrants.get(key)
            for own, change in ((old, -1), (entrant, 1)):
                if own and own.official and not own.withdrawn:
                    self._officials[bool(own.position) and not own.is_fed] += change
            if old or entrant is None:
                self._waiting = None
                if not (old and entrant and (old.name, old.id) == (entrant.name, entrant.id)):
                    self._named = None
                continue
            if entrant.position or entrant.listed is not None:
                self._waiting = None
            if self._named is not None:
                _index(self._named, key, entrant)
        put(self.entrants, entrants)
        self.free_key = max(self.free_key, max(entrants, default=0) + 1)

    def _take_effect(self, event: Event) -> Event:
        if isinstance(event, Awards):
            before, self.awards = self.awards, event
            self._ticker = Ticker(event.tiers)
            for entry in self.aired.values():
                if entry.official and entry.score is not None:
                    self._ticker.add(entry.score)
            return before
        key, old = event.entrant, self.on_air(event.entrant)
        if old.score is not None and old.official:
            self._ticker.remove(old.score)
        if event.score is not None:
            if event.official:
                self._ticker.add(event.score)
            self.aired[key] = event
            if old.score is None:
                self._arrive(key)
        elif old.score is not None:
            del self.aired[key]
            del self.order[bisect_left(self.order, self._first_aired[key], key=self._first_aired.__getitem__)]
            self._waiting = None
        if self._ranking:
            self._ranking.replace(old, event)
        return old

    def _arrive(self, key: int) -> None:
        # Someone whose removal is undone goes back to the place that they had.
        first = self._first_aired.get(key)
        step = self.steps[first].event if first is not None and first < len(self.steps) else None
        if not (isinstance(step, Aired) and step.entrant == key):
            self._first_aired[key] = len(self.steps)
        insort(self.order, key, key=self._first_aired.__getitem__)
        if self._waiting and self._waiting[-1] == key:
            self._waiting.pop()
        elif self.entrants[key].position or self.entrants[key].listed is not None:
            self._waiting = None
