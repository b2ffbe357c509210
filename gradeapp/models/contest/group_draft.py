"""A group while its name and limits are being typed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from gradeapp.engine.contest.awards import Awards, Tier, limit_text, parse_tier
from gradeapp.engine.contest.group import Group
from gradeapp.errors import InputError
from gradeapp.wording.contests import limit_in_words

_NO_AWARD = ("", "-", "–", "—")


def limits_of(tiers: Iterable[Tier]) -> dict[str, str]:
    return {tier.name: limit_text(tier) for tier in tiers}


def is_no_award(limit: str) -> bool:
    return limit.strip() in _NO_AWARD


def described(limit: str) -> str:
    """Nothing, for a text that is no limit."""
    try:
        return limit_in_words(parse_tier("", limit))
    except InputError:
        return ""


class LimitError(InputError):
    def __init__(self, cause: str, award: str) -> None:
        super().__init__(cause)
        self.award = award


@dataclass(eq=False)
class GroupDraft:
    key: int | None  # a new group has none
    name: str
    limits: dict[str, str] | None = None  # as typed, by the award's name, best first; None goes by the contest's
    saved: tuple[Tier, ...] = ()
    members: int = 0
    listed_as: set[str] = field(default_factory=set)  # what lists call it, folded

    @staticmethod
    def of(key: int | None, group: Group) -> "GroupDraft":
        if group.tiers is None:
            return GroupDraft(key=key, name=group.name)
        return GroupDraft(key=key, name=group.name, limits=limits_of(group.tiers), saved=group.tiers)

    def rename_awards(self, renamings: Mapping[str, str]) -> None:
        if self.limits is not None:
            self.limits = {renamings.get(award, award): limit for award, limit in self.limits.items()}

    def tiers(self, common: Iterable[Tier]) -> tuple[Tier, ...] | None:
        """Only the limits are the group's own: an award keeps the contest's rounding and minimum."""
        if self.limits is None:
            return None
        models = {tier.name: tier for tier in (*self.saved, *common)}
        tiers: tuple[Tier, ...] = ()
        for award, limit in self.limits.items():
            if is_no_award(limit):
                continue
            try:
                tier = _like(models.get(award), parse_tier(award, limit))
                tiers = Awards((*tiers, tier)).tiers
            except InputError as error:
                raise LimitError(str(error), award) from None
        return tiers


def _like(model: Tier | None, tier: Tier) -> Tier:
    if model is None:
        return tier
    return replace(tier, rounding=model.rounding, minimum=model.minimum)
