"""What an operator can do to a contest, each as an edit."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import NO_DECISION, Entrant
from gradeapp.engine.contest.events import Aired, Event, around, events_between
from gradeapp.engine.contest.group import FIRST_GROUP
from gradeapp.engine.contest.matching import keys_for
from gradeapp.engine.contest.merging import Merge
from gradeapp.i18n import _


class QueueOrder(StrEnum):
    LISTED = "listed"
    LOWEST_FIRST = "lowest-first"
    SHUFFLED = "shuffled"


def _is_to_come(contest: Contest, key: int) -> bool:
    return not contest.is_on_air(key) and not contest.entrants[key].withdrawn


def still_to_come(contest: Contest, name: str) -> list[int]:
    return [key for key in contest.named(name) if _is_to_come(contest, key)]


def to_come_in_all_groups(contest: Contest) -> list[int]:
    """Group by group, each with its next entrant first."""
    places = []
    for key, entrant in contest.entrants.items():
        if entrant.can_queue and _is_to_come(contest, key):
            places.append((entrant.group, entrant.listed is None, entrant.position, key))
    return [key for *_place, key in sorted(places)]


def announce(contest: Contest, score: Decimal, name: str = "") -> ContestEdit:
    """A name or an id that one person in the queue has is that person; any other is new to the group shown."""
    queued = still_to_come(contest, name)
    if len(queued) == 1:
        return announce_listed(contest, queued[0], score)
    return announce_newcomer(contest, score, name)


def announce_listed(contest: Contest, key: int, score: Decimal) -> ContestEdit:
    return _announcement(key, contest.entrants[key]._replace(listed=score), score)


def announce_newcomer(contest: Contest, score: Decimal, name: str) -> ContestEdit:
    return _announcement(contest.free_key, Entrant(name, group=contest.shown.group), score)


def _announcement(key: int, entrant: Entrant, score: Decimal) -> ContestEdit:
    return ContestEdit(_("Announce"), entrants={key: entrant}, events=(entrant.aired_as(key, score),), announces=True)


def announce_queued(contest: Contest, keys: Iterable[int]) -> ContestEdit:
    events = []
    for key in keys:
        entrant = contest.entrants[key]
        events.append(entrant.aired_as(key, entrant.listed))
    return ContestEdit(_("Announce"), events=tuple(events), announces=True)


def correct(contest: Contest, key: int, score: Decimal) -> ContestEdit:
    entrant = contest.entrants[key]
    if entrant.can_queue:
        entrant = entrant._replace(listed=score)
    events = []
    if contest.is_on_air(key):
        events.append(contest.on_air(key)._replace(score=score))
    return ContestEdit(_("Correct a score"), entrants={key: entrant}, events=tuple(events))


def rename(contest: Contest, key: int, name: str) -> ContestEdit:
    return ContestEdit(_("Rename"), entrants={key: contest.entrants[key]._replace(name=name)})


def set_official(contest: Contest, keys: Sequence[int], official: bool) -> ContestEdit:
    entrants = {key: contest.entrants[key]._replace(official=official) for key in keys}
    events = tuple(contest.on_air(key)._replace(official=official) for key in keys if contest.is_on_air(key))
    return ContestEdit(_("Change who is official"), entrants=entrants, events=events)


def withdraw(contest: Contest, keys: Sequence[int]) -> ContestEdit:
    entrants = {}
    for key in keys:
        entrants[key] = contest.entrants[key]._replace(withdrawn=True, decision=NO_DECISION)
    events = tuple(contest.on_air(key).taken_off() for key in keys if contest.is_on_air(key))
    return ContestEdit(_("Remove contestants"), entrants=entrants, events=events)


def set_awards(awards: Awards) -> ContestEdit:
    """For every group that has none of its own."""
    return ContestEdit(_("Change the awards"), events=(awards,))


def _waiting_for_a_score(contest: Contest) -> set[int]:
    unscored = [key for key, entrant in contest.entrants.items() if entrant.position and entrant.listed is None]
    return {key for key in unscored if _is_to_come(contest, key)}


def enqueue(contest: Contest, entrants: Sequence[Entrant]) -> ContestEdit:
    """Add a list to the end of the queue. Someone who is there already, without a score, gets theirs."""
    waiting_for_a_score = _waiting_for_a_score(contest)
    held = contest.entrants if waiting_for_a_score else {}
    keys = [key if key in waiting_for_a_score else None for key in keys_for(held, entrants)]
    merge = Merge(contest, entrants, keys, contest.common_awards.parts)
    return ContestEdit(_("Load a list"), entrants=merge.told, events=around((), groups=merge.groups, awards=None))


def reorder(contest: Contest, order: QueueOrder, shuffler: random.Random | None = None) -> ContestEdit:
    keys = sorted(contest.waiting)
    positions = keys.copy()  # all below the keys to come, so later arrivals join the end
    if order is QueueOrder.LOWEST_FIRST:
        keys.sort(key=lambda key: contest.entrants[key].listed or 0)
    elif order is QueueOrder.SHUFFLED:
        (shuffler or random.Random()).shuffle(keys)
    entrants = {}
    for key, position in zip(keys, positions, strict=True):
        entrants[key] = contest.entrants[key]._replace(position=position)
    return ContestEdit(_("Reorder the queue"), entrants=entrants)


def _before_rehearsal(contest: Contest, key: int) -> Entrant | None:
    before = contest.before_rehearsal.get(key)
    now = contest.entrants.get(key)
    if now and now.fed and now.fed.feed == contest.show.feed:
        # What a feed that is still connected has said meanwhile was no rehearsal.
        before = before or Entrant(group=now.group)
        before = before._replace(id=now.id, position=before.position or key).told(now.fed, contest.common_awards.parts)
    if before and before.group not in contest.groups:
        return before._replace(group=FIRST_GROUP)
    return before


def _at_the_start(contest: Contest, key: int) -> Entrant | None:
    """Outside a rehearsal, those from a list stay as they are now, and those who were typed in go."""
    if contest.show.rehearsal_from is not None:
        return _before_rehearsal(contest, key)
    entrant = contest.entrants.get(key)
    return entrant if entrant and entrant.position else None


def _rewound_entrants(contest: Contest, in_history: Mapping[int, Aired]) -> dict[int, Entrant | None]:
    changed = {}
    for key in {*contest.entrants, *contest.before_rehearsal}:
        now = contest.entrants.get(key)
        then = _at_the_start(contest, key)
        if now and then is None and key in in_history:
            then = now._replace(withdrawn=True)
        if then != now:
            changed[key] = then
    return changed


def _last_aired(events: Iterable[Event]) -> dict[int, Aired]:
    return {event.entrant: event for event in events if isinstance(event, Aired)}


def rewind(contest: Contest) -> ContestEdit:
    """Back to the start of the rehearsal, or else of the show. Listed entrants queue again, and the set-up stays."""
    start = contest.show.rehearsal_from or 0
    aired_then = _last_aired(contest.events[:start])
    dropped = contest.events[start:]
    entrants = _rewound_entrants(contest, in_history=aired_then)
    scores = []
    for key, old in aired_then.items():
        entrant = entrants.get(key) or contest.entrants[key]
        scores += events_between(old, entrant.aired_as(key, old.score))
    return ContestEdit(
        _("Start again"),
        entrants=entrants,
        drop=len(dropped),
        events=contest.with_set_up_kept(scores, despite=dropped),
        show={"final": False},
    )


def start_rehearsal(contest: Contest) -> ContestEdit:
    return ContestEdit(
        _("Rehearse"),
        show={"rehearsal_from": len(contest.events)},
        before_rehearsal={**dict.fromkeys(contest.before_rehearsal), **contest.entrants},
    )


def _out_of_rehearsal(contest: Contest, edit: ContestEdit) -> ContestEdit:
    show = {**edit.show, "rehearsal_from": None}
    return replace(edit, show=show, before_rehearsal=dict.fromkeys(contest.before_rehearsal))


def end_rehearsal(contest: Contest) -> ContestEdit:
    return _out_of_rehearsal(contest, replace(rewind(contest), label=_("End the rehearsal")))


def clear(contest: Contest) -> ContestEdit:
    """Only the awards, the groups and the look are kept."""
    edit = ContestEdit(
        _("Remove all contestants"),
        entrants=dict.fromkeys(contest.entrants),
        drop=len(contest.events),
        events=contest.with_set_up_kept([], despite=[contest.common_awards, *contest.events]),
        show={"final": False, "field_size": None, "feed": ""},
    )
    return _out_of_rehearsal(contest, edit)
