"""A contest: its entrants, and the events that put their scores on air."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from gradeapp.engine.awards import DEFAULT_AWARDS, Awards
from gradeapp.engine.certainty import Outlook
from gradeapp.engine.gradebook import held, put
from gradeapp.engine.ticker import Line, Ticker, tier_of


class Entrant(NamedTuple):
    """Someone with a listed score waits in the queue, by position, until announced or withdrawn."""

    name: str = ""
    id: str = ""
    listed: Decimal | None = None
    official: bool = True
    position: int = 0
    withdrawn: bool = False


class Aired(NamedTuple):
    """An event: an entrant's score from now on. None takes it off the air."""

    entrant: int
    score: Decimal | None
    official: bool = True


# New awards are an event too, so that the history stays as it was aired.
Event = Aired | Awards


class Step(NamedTuple):
    """An event with what it replaced, and the state after it."""

    event: Event
    replaced: Event
    announced: int
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Show:
    """The set-up of a broadcast. Every value is JSON as it stands."""

    title: str = ""
    colour: str = "#3b6ff0"
    logo: str = ""  # a PNG in base64
    field_size: int | None = None
    lowest: str = ""
    highest: str = ""
    final: bool = False
    holding: bool = False
    rehearsal_from: int | None = None  # the number of events before the rehearsal
    serving: bool = False
    port: int = 8473
    secret: str = ""  # set while the overlay is shared with other computers
    text_folder: str = ""
    feed: str = ""  # a file's path or a ranking server's address
    feed_column: str = ""
    feed_on_air: bool = False
    feed_paused: bool = False

    @property
    def score_range(self) -> tuple[Decimal | None, Decimal | None]:
        return Decimal(self.lowest) if self.lowest else None, Decimal(self.highest) if self.highest else None


@dataclass(frozen=True)
class ContestEdit:
    """Takes `drop` events off the end, then appends `events`. `show` holds the fields that change."""

    label: str = ""
    entrants: Mapping[int, Entrant | None] = field(default_factory=dict)
    drop: int = 0
    events: tuple[Event, ...] = ()
    show: Mapping[str, Any] = field(default_factory=dict)


class Ranking:
    """Those on air in order of score, and the official scores alone, both rising."""

    def __init__(self, aired: Mapping[int, Aired]) -> None:
        scored = [(entry.score, entry) for entry in aired.values() if entry.score is not None]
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
        return -self.entries[-1 - place][1]

    def place_of(self, score: Decimal, entrant: int) -> int:
        return len(self.entries) - 1 - bisect_left(self.entries, (score, -entrant))

    def reaching(self, score: Decimal) -> int:
        """How many on air have at least this score."""
        return len(self.entries) - bisect_left(self.entries, (score,))

    def rank(self, score: Decimal) -> int:
        return len(self.official) - bisect_right(self.official, score) + 1


class Contest:
    def __init__(self) -> None:
        self.entrants: dict[int, Entrant] = {}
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
        self._ranking: Ranking | None = None
        self._named: dict[str, list[int]] | None = None

    @property
    def is_empty(self) -> bool:
        return not self.entrants and not self.show.feed

    @property
    def announced(self) -> int:
        """The official contestants on air."""
        return self._ticker.count

    @property
    def waiting(self) -> list[int]:
        """The queue with the next entrant last, so that announcing is a pop."""
        if self._waiting is None:
            queued = [
                (entrant.position, key)
                for key, entrant in self.entrants.items()
                if entrant.listed is not None and not entrant.withdrawn and key not in self.aired
            ]
            self._waiting = [key for _position, key in sorted(queued, reverse=True)]
        return self._waiting

    @property
    def ranking(self) -> Ranking:
        if self._ranking is None:
            self._ranking = Ranking(self.aired)
        return self._ranking

    def named(self, name: str) -> list[int]:
        """An entrant with no name goes by their id."""
        if self._named is None:
            self._named = {}
            for key, entrant in self.entrants.items():
                self._named.setdefault((entrant.name or entrant.id).casefold(), []).append(key)
        return self._named.get(name.casefold(), []) if name else []

    def on_air(self, key: int) -> Aired:
        return self.aired.get(key) or Aired(key, None)

    def tier(self, key: int) -> int | None:
        _key, score, official = self.on_air(key)
        eligible = official or self.awards.unofficial_awarded
        return tier_of(score, self.lines) if score is not None and eligible else None

    def outlooks(self) -> list[Outlook]:
        """One per tier; none while the field's size is unknown or wrong, or a feed can still change scores."""
        show, scores = self.show, self.ranking.official
        if not show.field_size or show.field_size < self.announced or show.feed:
            return []
        lowest, highest = show.score_range
        # A score outside the stated range proves that the range bounds nothing.
        if scores and ((lowest is not None and scores[0] < lowest) or (highest is not None and scores[-1] > highest)):
            lowest = highest = None
        return [Outlook(tier, scores, show.field_size, lowest, highest) for tier in self.awards.tiers]

    def inverse(self, edit: ContestEdit) -> ContestEdit:
        """The edit that undoes one that is about to be applied, and leaves no trace of it in the history."""
        dropped = tuple(step.event for step in self.steps[len(self.steps) - edit.drop :])
        show = {name: getattr(self.show, name) for name in edit.show}
        return ContestEdit(edit.label, held(self.entrants, edit.entrants), len(edit.events), dropped, show)

    def compensation(self, edit: ContestEdit) -> ContestEdit:
        """Like inverse, but by new events: for when others have been added after the edit's own."""
        inverse = self.inverse(edit)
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
        if edit.show:
            self.show = replace(self.show, **edit.show)

    def _put_entrants(self, entrants: Mapping[int, Entrant | None]) -> None:
        for key, entrant in entrants.items():
            if key in self.entrants or entrant is None:
                self._waiting = self._named = None
                continue
            if entrant.listed is not None:
                self._waiting = None
            if self._named is not None:
                self._named.setdefault((entrant.name or entrant.id).casefold(), []).append(key)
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
        elif self.entrants[key].listed is not None:
            self._waiting = None
