"""Someone in a contest, and what a list or a feed has said of them."""

from decimal import Decimal
from typing import Any, NamedTuple

from gradeapp.engine.contest.events import Aired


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

    def aired_as(self, key: int, score: Decimal | None) -> Aired:
        """The event that agrees with this record, for someone who would otherwise be on air with `score`."""
        if self.withdrawn or score is None:
            return Aired(key, None)
        return Aired(key, score if self.listed is None else self.listed, self.official)
