"""What is known of a contest's rules while its list is read."""

from dataclasses import dataclass, field

from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.set_up import TiersByGroup
from gradeapp.engine.identity import folded


@dataclass(frozen=True, kw_only=True)
class KnownRules:
    awards: Awards = field(default_factory=lambda: Awards(tiers=()))
    group_tiers: TiersByGroup = field(default_factory=dict)
    lines_may_move: bool = True  # so any tie may come to lie across one
    keeps_other_figures: bool = True  # for rules that are yet to be chosen
    has_other_lists: bool = False  # so a list of one division alone may still divide the field
    group_names: frozenset[str] = frozenset()  # of the groups that it has already, levelled

    def tiers_of(self, group: str) -> tuple[Tier, ...]:
        for name, tiers in self.group_tiers.items():
            if tiers is not None and folded(name) == folded(group):
                return tiers
        return self.awards.tiers


NO_RULES = KnownRules()
