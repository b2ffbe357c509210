"""The values that a contest is made of, and an edit of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.ticker import Line


class Fed(NamedTuple):
    """What a list or a feed last said of an entrant. Only a change in it overrides the operator."""

    name: str = ""
    listed: Decimal | None = None
    official: bool = True
    withdrawn: bool = False
    feed: str | None = None  # its path or address; a list has none


class Entrant(NamedTuple):
    """`listed` is the score that waits in the queue, and corrections keep it equal to the one on air.

    Someone whom the operator typed in has no listed score and no position.
    """

    name: str = ""
    id: str = ""
    listed: Decimal | None = None
    official: bool = True
    position: int = 0
    withdrawn: bool = False
    fed: Fed | None = None

    @property
    def identity(self) -> tuple[str, str]:
        """What a feed knows them by."""
        return ("id", self.id) if self.id else ("name", (self.fed or self).name)

    @property
    def is_fed(self) -> bool:
        return self.fed is not None and self.fed.feed is not None

    def told(self, fed: Fed) -> "Entrant":
        before = self.fed or Fed()
        if fed.listed is None:  # a blank takes no score away
            fed = fed._replace(listed=before.listed)
        changes: dict[str, Any] = {f: new for f, new, old in zip(Fed._fields, fed, before, strict=True) if new != old}
        changes.pop("feed", None)
        return self._replace(fed=fed, **changes)

    def aired_as(self, key: int, score: Decimal | None) -> "Aired":
        """The event that agrees with this record, for someone who would otherwise be on air with `score`."""
        if self.withdrawn or score is None:
            return Aired(key, None)
        return Aired(key, score if self.listed is None else self.listed, self.official)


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
    field_size: int | None = None  # as the operator stated it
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
    before_rehearsal: Mapping[int, Entrant | None] = field(default_factory=dict)
    announces: bool = False
