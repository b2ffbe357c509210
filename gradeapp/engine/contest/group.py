"""A division or a province: a part of the field that is ranked alone."""

from dataclasses import dataclass

from gradeapp.engine.contest.awards import Awards

# Every contest has this group, and most have no other.
FIRST_GROUP = 1


@dataclass(frozen=True)
class Group:
    """Without awards of its own, it goes by the contest's."""

    name: str = ""
    awards: Awards | None = None
