"""A division or a province: a part of the field that is ranked alone."""

from dataclasses import dataclass, replace

from gradeapp.engine.contest.awards import Awards, Tier

# Every contest has this group, and most have no other.
FIRST_GROUP = 1


@dataclass(frozen=True)
class Group:
    """Without tiers of its own, it goes by the contest's."""

    name: str = ""
    tiers: tuple[Tier, ...] | None = None

    def awards(self, common: Awards) -> Awards:
        if self.tiers is None:
            return common
        return replace(common, tiers=self.tiers)
