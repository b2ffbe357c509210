"""Holds an edit of the contest to the limits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from gradeapp.engine import limits
from gradeapp.engine.admitting import check_growth, check_new, check_new_counts, growth
from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired, Event, GroupChange

_NAMES_OF_SHOW = ("title", "date", "issuer")
_TEXTS_OF_SHOW = ("award_wording", "participation_wording")


def check_contest_limits(contest: Contest, edit: ContestEdit) -> None:
    """Of an edit that is about to be applied. What a rehearsal has set aside is held too, and can always come back."""
    count = len(contest.entrants) + growth(contest.entrants, edit.entrants)
    held_counts = (len(contest.entrants), len(contest.before_rehearsal))
    check_new_counts([count], held_counts, limits.check_contestant_count)
    groups = {event.key: event.group for event in edit.events if isinstance(event, GroupChange)}
    check_growth(len(contest.groups), growth(contest.groups, groups), limits.check_group_count)
    held_entrants = chain(contest.entrants.values(), contest.before_rehearsal.values())
    check_new(names_of(edit.entrants.values()), names_of(held_entrants), limits.check_name)
    _check_rules(edit.events, contest)
    _check_show(edit.show, vars(contest.show))


def names_of(entrants: Iterable[Entrant | None]) -> Iterator[str]:
    for entrant in filter(None, entrants):
        yield from filter(None, (entrant.name, entrant.id, entrant.school, entrant.listed_group))
        if entrant.decision.prize:
            yield entrant.decision.prize


def _check_rules(events: Sequence[Event], contest: Contest) -> None:
    if all(isinstance(event, Aired) for event in events):
        return
    held = [*contest.events, *contest.events_before_rehearsal]
    check_new_counts(map(len, _tier_lists(events)), map(len, _tier_lists(held)), limits.check_tier_count)
    check_new(_names_in_rules(events), _names_in_rules(held), limits.check_name)
    check_new_counts(_places(events), _places(held), limits.check_head_count)


def _tier_lists(events: Sequence[Event]) -> Iterator[tuple[Tier, ...]]:
    for event in events:
        if isinstance(event, Awards):
            yield event.tiers
        elif isinstance(event, GroupChange) and event.group and event.group.tiers:
            yield event.group.tiers


def _names_in_rules(events: Sequence[Event]) -> Iterator[str]:
    for tiers in _tier_lists(events):
        yield from (tier.name for tier in tiers)
    for event in events:
        if isinstance(event, GroupChange) and event.group:
            yield event.group.name


def _places(events: Sequence[Event]) -> Iterator[int]:
    for tiers in _tier_lists(events):
        yield from (tier.places for tier in tiers if tier.places)


def _check_show(fields: Mapping[str, Any], held: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        if not value or value == held[name]:
            continue
        if name in _NAMES_OF_SHOW:
            limits.check_name(value)
        elif name in _TEXTS_OF_SHOW:
            limits.check_text(value)
        elif name == "field_size":
            limits.check_head_count(value)
