"""A change to a contest, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Event


@dataclass(frozen=True)
class ContestEdit:
    """Takes `drop` events off the end, then appends `events`. `show` holds the fields that change."""

    label: str = ""
    entrants: Mapping[int, Entrant | None] = field(default_factory=dict)
    drop: int = 0
    events: tuple[Event, ...] = ()
    show: Mapping[str, Any] = field(default_factory=dict)
    before_rehearsal: Mapping[int, Entrant | None] = field(default_factory=dict)
    events_before_rehearsal: tuple[Event, ...] | None = None  # all of them, where they change
    announces: bool = False
