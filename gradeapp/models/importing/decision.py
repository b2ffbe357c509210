"""A question about an import whose files have been read, with its answers."""

from dataclasses import dataclass

from gradeapp.reading.namesakes import Listing
from gradeapp.reading.placing import Chosen


@dataclass(frozen=True)
class Option:
    text: str
    chosen: Chosen  # all that is chosen once this is


@dataclass(frozen=True)
class Decision:
    text: str
    options: list[Option]
    about: Listing | None = None  # the row to look at
    proposes: bool = True  # whether the first option is the likely one
