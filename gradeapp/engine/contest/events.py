"""What happens on air, in order."""

from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.ticker import Line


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
