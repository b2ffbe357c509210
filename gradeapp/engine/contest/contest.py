"""A contest: its entrants, its groups, and the events that put their scores on air."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from gradeapp.engine.changes import held, put
from gradeapp.engine.contest.awards import DEFAULT_AWARDS, Awards
from gradeapp.engine.contest.certainty import Outlook
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import NO_DECISION, Entrant
from gradeapp.engine.contest.events import Aired, Event, GroupChange, Step, around
from gradeapp.engine.contest.group import FIRST_GROUP, Group
from gradeapp.engine.contest.head_count import HeadCount
from gradeapp.engine.contest.matching import NameIndex
from gradeapp.engine.contest.merit import score_in
from gradeapp.engine.contest.queue import Queue, lined_up
from gradeapp.engine.contest.ranking import Ranking
from gradeapp.engine.contest.show import Show
from gradeapp.engine.contest.standings import Standings
from gradeapp.engine.contest.ticker import Line

# Sorting a ranking once beats this many insertions.
_MANY_EVENTS = 100
_OF_NO_RESULT = {"ceremony", "group"}


class _EarlierSetUp(NamedTuple):
    """What a change of the awards or of a group replaced, and the standings in which it was a step."""

    common_awards: Awards
    groups: dict[int, Group]
    standings: dict[int, Standings]
    stepped: list[Standings]


class Contest:
    """What is asked about one entrant is answered from their own group, and the rest from the group that is shown."""

    def __init__(self) -> None:
        self.entrants: dict[int, Entrant] = {}
        self.before_rehearsal: dict[int, Entrant] = {}
        self.events_before_rehearsal: tuple[Event, ...] = ()
        self.revision = 0  # it grows with each change that may alter the results
        self.show = Show()
        self.common_awards = DEFAULT_AWARDS
        self.groups = {FIRST_GROUP: Group()}
        self.standings = {FIRST_GROUP: Standings(FIRST_GROUP, self.common_awards)}
        self.shown = self.standings[FIRST_GROUP]
        self.events: list[Event] = []  # of all the groups
        self.free_key = 1
        self.decided: set[int] = set()  # those about whom the jury has decided something
        self.under_review: set[int] = set()  # those for whom a running feed has a change waiting; never stored
        self._earlier_set_ups: list[_EarlierSetUp] = []
        self.officials = HeadCount()
        self._known_queue: Queue | None = None
        self._known_names: NameIndex | None = None

    @property
    def is_empty(self) -> bool:
        return not self.entrants and not self.before_rehearsal and not self.show.feed

    @property
    def is_set_up(self) -> bool:
        """Whether it holds work, though it may have no entrants yet."""
        show = self.show
        if any((show.title, show.logo, show.field_size, show.lowest, show.highest, show.text_folder)):
            return True
        if any((show.issuer, show.award_wording, show.participation_wording, show.background)):
            return True
        has_groups = self.groups != {FIRST_GROUP: Group()}
        return has_groups or show.colour != Show.colour or self.common_awards != DEFAULT_AWARDS

    @property
    def awards(self) -> Awards:
        return self.shown.awards

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(map(self._without_zeros, self.shown.lines))

    def is_unearned(self, score: Decimal | None) -> bool:
        """A feed starts everyone on 0, which is then no result."""
        return score == 0 and self.show.has_running_feed

    def _without_zeros(self, line: Line) -> Line:
        if not self.is_unearned(line.cutoff):
            return line
        return line._replace(cutoff=None, awarded=self.ranking.scoring())

    @property
    def steps(self) -> list[Step]:
        return self.shown.steps

    @property
    def aired(self) -> dict[int, Aired]:
        return self.shown.aired

    @property
    def order(self) -> list[int]:
        return self.shown.order

    @property
    def announced(self) -> int:
        return self.shown.announced

    @property
    def ranking(self) -> Ranking:
        return self.shown.ranking

    @property
    def announced_in_all_groups(self) -> int:
        return sum(standings.announced for standings in self.standings.values())

    @property
    def exceeds_stated_size(self) -> bool:
        stated = self.show.field_size or 0
        return 0 < stated < self.officials.total

    @property
    def field_size(self) -> int | None:
        """As stated, unless more have entered; else that of the lists, unless someone has come from elsewhere."""
        stated = self.show.field_size
        if stated and len(self.groups) == 1:
            return None if self.exceeds_stated_size else stated
        group = self.shown.group
        # A stated size is the whole contest's, and those who are missing from it could be in any group.
        is_complete = stated == self.officials.total if stated else self.officials.is_all_listed(group)
        if not is_complete:
            return None
        return self.officials.of(group) or None

    def outlooks(self) -> list[Outlook]:
        """One per tier; none while the field's size is unknown or wrong, or a feed can still change scores."""
        size = self.field_size
        if not size or self.show.feed:
            return []
        merits = self.ranking.field
        lowest, highest = self.show.score_range
        # A score outside the stated range proves that the range bounds nothing.
        if not all(self.show.is_in_range(score_in(merit)) for merit in merits[:1] + merits[-1:]):
            lowest = highest = None
        zeros_left_out = self.announced - len(merits)
        outlooks: list[Outlook] = []
        for tier in self.awards.tiers:
            outlook = Outlook(
                tier,
                merits=merits,
                field_size=size - zeros_left_out,
                lowest=lowest,
                highest=highest,
                above=outlooks[-1] if outlooks else None,
                may_shrink=self.awards.without_zeros,
            )
            outlooks.append(outlook)
        return outlooks

    @property
    def waiting(self) -> list[int]:
        """The queue, with the next entrant last."""
        return self._queue.scored

    @property
    def to_come(self) -> list[int]:
        """The queue, and behind it those who are listed without a score."""
        return self._queue.unscored + self._queue.scored

    @property
    def count_to_come(self) -> int:
        return len(self._queue.scored) + len(self._queue.unscored)

    @property
    def _queue(self) -> Queue:
        if self._known_queue is None:
            self._known_queue = lined_up(self.entrants, self.shown, self.show.queue_seed)
        return self._known_queue

    @property
    def names(self) -> NameIndex:
        if self._known_names is None:
            self._known_names = NameIndex(self.entrants)
        return self._known_names

    def named(self, name: str) -> list[int]:
        """Those who have exactly this name or this id, or else those who have it written another way."""
        alike = self.names.with_name_or_id(name)
        exact = []
        for key in alike:
            entrant = self.entrants[key]
            was_a_slip = entrant.withdrawn and not entrant.position
            if name in (entrant.name, entrant.id) and not was_a_slip:
                exact.append(key)
        return exact or alike

    def standings_of(self, key: int) -> Standings:
        entrant = self.entrants.get(key)
        return self.standings[entrant.group] if entrant else self.shown

    def on_air(self, key: int) -> Aired:
        return self.standings_of(key).on_air(key)

    def is_on_air(self, key: int) -> bool:
        return key in self.standings_of(key).aired

    def score(self, key: int) -> Decimal | None:
        """The one on air, or else the one that waits."""
        if self.is_on_air(key):
            return self.on_air(key).score
        return self.entrants[key].listed

    def tier(self, key: int) -> int | None:
        """The place of their award among the group's tiers, if it is one of them."""
        names = [tier.name for tier in self.standings_of(key).awards.tiers]
        award = self.award(key)
        return names.index(award) if award in names else None

    def award(self, key: int) -> str | None:
        """Its name, for someone on air. The jury has the last word."""
        if key in self.decided and self.is_on_air(key):
            by_hand = self.entrants[key].decision.award
            if by_hand is not None:
                return by_hand or None
        if self.is_unearned(self.on_air(key).score):
            return None
        return self.standings_of(key).award(key)

    def rank(self, key: int) -> int | None:
        """Only someone on air who is in the field has one."""
        if self.is_unearned(self.on_air(key).score):
            return None
        return self.standings_of(key).rank(key)

    def inverse(self, edit: ContestEdit) -> ContestEdit:
        """The edit that undoes one that is about to be applied, and leaves no trace of it in the history."""
        kept = len(self.events) - edit.drop
        return ContestEdit(
            label=edit.label,
            entrants=held(self.entrants, edit.entrants),
            drop=len(edit.events),
            events=tuple(self.events[kept:]),
            show={name: getattr(self.show, name) for name in edit.show},
            announces=edit.announces,
        )

    def compensation(self, edit: ContestEdit, inverse: ContestEdit) -> ContestEdit:
        """The inverse as the state to go back to, for when a feed has added events. See `sparing_the_feed`."""
        touched = [*edit.events, *inverse.events]
        keys = dict.fromkeys(event.entrant for event in touched if isinstance(event, Aired))
        entrants = {}
        for key, old in inverse.entrants.items():
            if old is None:
                # The history goes on naming an entrant, so one who was added is withdrawn and not deleted.
                added = edit.entrants[key] or Entrant()
                entrants[key] = added._replace(withdrawn=True, group=FIRST_GROUP)
            else:
                entrants[key] = old
        events = self.with_set_up_kept([self.on_air(key) for key in keys], despite=touched)
        return replace(inverse, entrants=entrants, drop=0, events=events)

    def with_set_up_kept(self, scores: list[Aired], despite: list[Event]) -> tuple[Event, ...]:
        """The scores, and what restores today's awards and groups wherever the other events concern them."""
        groups = held(self.groups, [event.key for event in despite if isinstance(event, GroupChange)])
        concerns_awards = any(isinstance(event, Awards) for event in despite)
        return around(scores, groups=groups, awards=self.common_awards if concerns_awards else None)

    def apply(self, edit: ContestEdit) -> None:
        if edit.drop + len(edit.events) > _MANY_EVENTS:
            for standings in self.standings.values():
                standings.forget_ranking()
        for _event in range(edit.drop):
            self._take_back(self.events.pop())
        self._put_entrants(edit.entrants)
        for event in edit.events:
            if isinstance(event, Aired):
                self._air(event)
            else:
                self._change_set_up(event)
        self.events += edit.events
        put(self.before_rehearsal, edit.before_rehearsal)
        if edit.events_before_rehearsal is not None:
            self.events_before_rehearsal = edit.events_before_rehearsal
        if edit.entrants or edit.events or edit.drop or not edit.show.keys() <= _OF_NO_RESULT:
            self.revision += 1
        if edit.show:
            self._change_show(edit.show)
        shown = self.standings.get(self.show.group) or self.standings[FIRST_GROUP]
        if shown is not self.shown:
            self.shown = shown
            self._known_queue = None

    def _change_show(self, fields: Mapping[str, Any]) -> None:
        self.show = replace(self.show, **fields)
        if "queue_seed" in fields:
            self._known_queue = None
        # The key of someone who was called and then deleted must not pass to someone who has not been called.
        for cue in fields.get("ceremony", ()):
            self.free_key = max(self.free_key, max(cue["keys"], default=0) + 1)

    def _put_entrants(self, entrants: Mapping[int, Entrant | None]) -> None:
        for key, new in entrants.items():
            old = self.entrants.get(key)
            if old is not None:
                self._note_change(old, new)
            elif new is not None:
                self._note_arrival(key, new)
            self._note_decision(key, new)
        put(self.entrants, entrants)
        self.free_key = max(self.free_key, max(entrants, default=0) + 1)

    def _note_decision(self, key: int, entrant: Entrant | None) -> None:
        if entrant is None or entrant.decision == NO_DECISION:
            self.decided.discard(key)
        else:
            self.decided.add(key)

    def _note_arrival(self, key: int, entrant: Entrant) -> None:
        self.officials.change(entrant, by=1)
        if self._known_queue is not None and entrant.can_queue:
            self._known_queue = None
        if self._known_names is not None:
            self._known_names.add(key, entrant)

    def _note_change(self, old: Entrant, new: Entrant | None) -> None:
        self.officials.change(old, by=-1)
        if new is not None:
            self.officials.change(new, by=1)
        self._known_queue = None
        if new is None or new.name != old.name or new.id != old.id:
            self._known_names = None

    def _air(self, event: Aired) -> None:
        standings = self.standings[event.group]
        entrant = self.entrants[event.entrant]
        if self._known_queue is not None and entrant.can_queue:
            self._keep_queue_up(self._known_queue, event)
        standings.take(event)

    def _keep_queue_up(self, queue: Queue, event: Aired) -> None:
        if event.score is not None and queue.scored[-1:] == [event.entrant]:
            queue.scored.pop()
        elif event.score is None or event.entrant not in self.aired:
            self._known_queue = None

    def _change_set_up(self, event: Awards | GroupChange) -> None:
        earlier = _EarlierSetUp(self.common_awards, groups=self.groups, standings=self.standings, stepped=[])
        self._earlier_set_ups.append(earlier)
        if isinstance(event, Awards):
            self.common_awards = event
        else:
            self._put_group(event)
        for key, group in self.groups.items():
            standings = self.standings[key]
            awards = group.awards(self.common_awards)
            # Setting the contest's awards is a step even if they are the same: it marks the show as begun.
            is_set_again = isinstance(event, Awards) and group.tiers is None
            if is_set_again or awards != standings.awards:
                standings.take(awards)
                earlier.stepped.append(standings)

    def _put_group(self, change: GroupChange) -> None:
        """Into new dictionaries, because the old ones are kept for taking the change back."""
        groups = dict(self.groups)
        put(groups, {change.key: change.group})
        self.groups = {key: groups[key] for key in sorted(groups)}
        self.standings = {key: self.standings.get(key) or Standings(key, self.common_awards) for key in self.groups}

    def _take_back(self, event: Event) -> None:
        if isinstance(event, Aired):
            self._take_back_score(event)
            return
        earlier = self._earlier_set_ups.pop()
        for standings in earlier.stepped:
            standings.take_back()
        self.common_awards = earlier.common_awards
        self.groups = earlier.groups
        self.standings = earlier.standings

    def _take_back_score(self, event: Aired) -> None:
        standings = self.standings[event.group]
        was_on_air = event.entrant in standings.aired
        standings.take_back()
        if was_on_air != (event.entrant in standings.aired):
            self._known_queue = None
