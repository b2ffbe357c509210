"""Changing a group, and moving entrants between groups."""

from collections.abc import Iterable

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.events import Aired, GroupChange, events_between
from gradeapp.engine.contest.group import Group
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _


def change_group(contest: Contest, key: int, group: Group) -> ContestEdit:
    taken = {folded(other.name) for other_key, other in contest.groups.items() if other_key != key}
    if folded(group.name) in taken:
        raise InputError(_("Give each group a name of its own."))
    return ContestEdit(_("Change the groups"), events=(GroupChange(key, group=group),))


def move_to_group(contest: Contest, keys: Iterable[int], group: int) -> ContestEdit:
    """A score on air moves with its owner."""
    if group not in contest.groups:
        raise KeyError(group)
    entrants = {key: contest.entrants[key]._replace(group=group) for key in keys}
    events: list[Aired] = []
    for key in entrants:
        aired = contest.on_air(key)
        events += events_between(aired, aired._replace(group=group))
    return ContestEdit(_("Change the groups"), entrants=entrants, events=tuple(events))
