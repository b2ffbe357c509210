"""What happens on air, in order."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.group import FIRST_GROUP, Group
from gradeapp.engine.contest.ticker import Line


class Aired(NamedTuple):
    """An entrant's score in one group from now on. None takes it off the air."""

    entrant: int
    score: Decimal | None
    official: bool = True
    group: int = FIRST_GROUP

    def taken_off(self) -> "Aired":
        return Aired(self.entrant, score=None, group=self.group)


class GroupChange(NamedTuple):
    """A group from now on. None removes it, once nobody in it is on air."""

    key: int
    group: Group | None


# The awards and the groups are events too, so that the history stays as it was aired.
Event = Aired | Awards | GroupChange


class Step(NamedTuple):
    """An event as one group saw it: with what it replaced, and the group's state after it."""

    event: Aired | Awards
    replaced: Aired | Awards
    announced: int
    lines: tuple[Line, ...]


def events_between(old: Aired, new: Aired) -> list[Aired]:
    """What takes an entrant from one state on air to another. An event is in one group, so a move takes two."""
    if old == new:
        return []
    events = []
    if old.score is not None and (new.score is None or new.group != old.group):
        events.append(old.taken_off())
    if new.score is not None:
        events.append(new)
    return events


def around(scores: Iterable[Aired], groups: Mapping[int, Group | None], awards: Awards | None) -> tuple[Event, ...]:
    """Scores with changes of set-up, ordered so that a group is there for as long as a score needs it."""
    events: list[Event] = []
    if awards is not None:
        events.append(awards)
    events += [GroupChange(key, group=group) for key, group in groups.items() if group is not None]
    events += scores
    events += [GroupChange(key, group=None) for key, group in groups.items() if group is None]
    return tuple(events)
