"""A contest's rules, groups and look: changed together, or carried over from another year."""

from collections.abc import Mapping
from dataclasses import replace

from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import around
from gradeapp.engine.contest.figures import sum_of
from gradeapp.engine.contest.group import FIRST_GROUP, Group
from gradeapp.engine.contest.grouping import Grouping
from gradeapp.engine.contest.merging import changed_only, events_for
from gradeapp.engine.contest.show import LASTING_FIELDS
from gradeapp.engine.numbers import EXACT
from gradeapp.errors import InputError
from gradeapp.i18n import _

TiersByGroup = Mapping[str, tuple[Tier, ...] | None]  # by the group's name; None goes by the contest's


def set_rules(contest: Contest, awards: Awards, groups: Mapping[int, Group | None] | None = None) -> ContestEdit:
    """`groups` are those that change with the rules, and None removes one. Other parts make other scores."""
    groups = groups or {}
    check_groups(contest, awards, groups)
    removed = {key for key, group in groups.items() if group is None}
    entrants = {}
    if awards.parts != contest.common_awards.parts:
        entrants = changed_only(contest, summed(contest.entrants, awards.parts, contest.show.feed))
    if removed:
        entrants |= _moved_out({**contest.entrants, **entrants}, removed)
    events = around(events_for(contest, entrants), groups=groups, awards=awards)
    show = {"group": FIRST_GROUP} if contest.show.group in removed else {}
    return ContestEdit(_("Change the awards"), entrants=entrants, events=events, show=show)


def check_groups(contest: Contest, awards: Awards, groups: Mapping[int, Group | None]) -> None:
    """The rules take effect just before the groups change, so they must go with the old tiers and the new."""
    if FIRST_GROUP in groups and groups[FIRST_GROUP] is None:
        raise InputError(_("The first group cannot be removed."))
    for group in (*contest.groups.values(), *groups.values()):
        if group is not None:
            group.awards(awards)


def _moved_out(entrants: Mapping[int, Entrant], removed: set[int]) -> dict[int, Entrant]:
    """The members of the removed groups, who join the first."""
    return {key: entrant._replace(group=FIRST_GROUP) for key, entrant in entrants.items() if entrant.group in removed}


def summed(entrants: Mapping[int, Entrant], parts: tuple[str, ...], feed: str) -> dict[int, Entrant]:
    """Someone with none of the parts keeps the score that they have."""
    summed = {}
    for key, entrant in entrants.items():
        total = sum_of(entrant.figures, parts)
        if total is None:
            continue
        if entrant.fed and entrant.fed.feed == feed:  # a connected server's total stands until it gives another
            total = EXACT.add(total, entrant.fed.rounding(parts))
        summed[key] = entrant._replace(listed=total)
    return summed


def groups_with_tiers(contest: Contest, tiers: TiersByGroup) -> dict[int, Group]:
    """The changed groups, for `set_rules`. A name that no group has makes one."""
    is_first_in_use = any(entrant.group == FIRST_GROUP for entrant in contest.entrants.values())
    grouping = Grouping(contest, has_ungrouped=is_first_in_use)
    for name, own_tiers in tiers.items():
        key = grouping.key_for(name)
        grouping.put(key, replace(grouping.group(key), tiers=own_tiers))
    return grouping.changed


def carry_over(contest: Contest, earlier: Contest) -> ContestEdit:
    """Another contest's set-up, without any of its people."""
    tiers = {group.name: group.tiers for group in earlier.groups.values() if group.name}
    edit = set_rules(contest, earlier.common_awards, groups_with_tiers(contest, tiers))
    show = {name: getattr(earlier.show, name) for name in LASTING_FIELDS}
    return replace(edit, label=_("Use another contest’s set-up"), show=show)
