"""Someone in a contest, and what a list or a feed has said of them."""

from decimal import Decimal
from typing import Any, NamedTuple

from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.group import FIRST_GROUP

# The fields of an entrant that a list or a feed can set.
_TOLD_FIELDS = ("name", "listed", "official", "withdrawn")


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
    group: int = FIRST_GROUP

    @property
    def listed_name(self) -> str:
        """What a list or a feed calls them, whatever the operator has renamed them."""
        return self.fed.name if self.fed else self.name

    @property
    def is_fed(self) -> bool:
        return self.fed is not None and self.fed.feed is not None

    @property
    def can_queue(self) -> bool:
        return bool(self.position) or self.listed is not None

    def as_fed(self, feed: str | None = None) -> Fed:
        """What this row of a list or a feed says."""
        return Fed(name=self.name, listed=self.listed, official=self.official, withdrawn=self.withdrawn, feed=feed)

    def told(self, fed: Fed) -> "Entrant":
        before = self.fed or Fed()
        if fed.listed is None:  # a blank takes no score away
            fed = fed._replace(listed=before.listed)
        changes: dict[str, Any] = {}
        for field in _TOLD_FIELDS:
            if getattr(fed, field) != getattr(before, field):
                changes[field] = getattr(fed, field)
        return self._replace(fed=fed, **changes)

    def aired_as(self, key: int, score: Decimal | None) -> Aired:
        """The event that agrees with this record, for someone who would otherwise be on air with `score`."""
        if self.withdrawn or score is None:
            return Aired(key, score=None, group=self.group)
        if self.listed is not None:
            score = self.listed
        return Aired(key, score=score, official=self.official, group=self.group)
