"""What happens on air, in order."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.figures import Figure, Figures
from gradeapp.engine.contest.group import FIRST_GROUP, Group
from gradeapp.engine.contest.merit import Merit, merit_of
from gradeapp.engine.contest.ticker import Line


class Aired(NamedTuple):
    """An entrant's score in one group from now on. None takes it off the air."""

    entrant: int
    score: Decimal | None
    official: bool = True
    group: int = FIRST_GROUP
    figures: Figures = ()

    def merit(self, awards: Awards) -> Merit:
        assert self.score is not None
        return merit_of(self.score, self.figures, awards.tie_breaks)

    def parts(self, awards: Awards) -> list[Figure]:
        """A contest without parts has the score as its only one."""
        assert self.score is not None
        if not awards.parts:
            return [Figure(name="", value=self.score)]
        return [figure for figure in self.figures if figure.name in awards.parts]

    def is_left_out_zero(self, awards: Awards) -> bool:
        return awards.without_zeros and self.score == 0

    def is_in_field(self, awards: Awards) -> bool:
        return self.score is not None and self.official and not self.is_left_out_zero(awards)

    def may_be_awarded(self, awards: Awards) -> bool:
        if self.score is None or self.is_left_out_zero(awards):
            return False
        return self.official or awards.unofficial_awarded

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
