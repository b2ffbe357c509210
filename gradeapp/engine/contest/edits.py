"""What an operator can do to a contest, each as an edit."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum
from itertools import count

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant, Fed
from gradeapp.engine.contest.events import Aired, Event
from gradeapp.engine.contest.feed_edits import keys_for
from gradeapp.i18n import _


class QueueOrder(StrEnum):
    LISTED = "listed"
    LOWEST_FIRST = "lowest-first"
    SHUFFLED = "shuffled"


def still_to_come(contest: Contest, name: str) -> list[int]:
    return [key for key in contest.named(name) if key not in contest.aired and not contest.entrants[key].withdrawn]


def announce(contest: Contest, score: Decimal, name: str = "") -> ContestEdit:
    """A name or an id that one person in the queue has is that person; any other is someone new."""
    queued = still_to_come(contest, name)
    key = queued[0] if len(queued) == 1 else contest.free_key
    entrant = contest.entrants[key]._replace(listed=score) if len(queued) == 1 else Entrant(name)
    return ContestEdit(_("Announce"), {key: entrant}, events=(entrant.aired_as(key, score),), announces=True)


def announce_queued(contest: Contest, keys: Iterable[int]) -> ContestEdit:
    events = tuple(Aired(key, contest.entrants[key].listed, contest.entrants[key].official) for key in keys)
    return ContestEdit(_("Announce"), events=events, announces=True)


def correct(contest: Contest, key: int, score: Decimal) -> ContestEdit:
    entrant = contest.entrants[key]
    events = (contest.aired[key]._replace(score=score),) if key in contest.aired else ()
    return ContestEdit(
        _("Correct a score"), {key: entrant._replace(listed=score) if entrant.position else entrant}, events=events
    )


def rename(contest: Contest, key: int, name: str) -> ContestEdit:
    return ContestEdit(_("Rename"), {key: contest.entrants[key]._replace(name=name)})


def set_official(contest: Contest, keys: Sequence[int], official: bool) -> ContestEdit:
    entrants = {key: contest.entrants[key]._replace(official=official) for key in keys}
    events = tuple(contest.aired[key]._replace(official=official) for key in keys if key in contest.aired)
    return ContestEdit(_("Change who is official"), entrants, events=events)


def withdraw(contest: Contest, keys: Sequence[int]) -> ContestEdit:
    entrants = {key: contest.entrants[key]._replace(withdrawn=True) for key in keys}
    events = tuple(Aired(key, None) for key in keys if key in contest.aired)
    return ContestEdit(_("Remove contestants"), entrants, events=events)


def set_awards(awards: Awards) -> ContestEdit:
    return ContestEdit(_("Change the awards"), events=(awards,))


def enqueue(contest: Contest, entrants: Sequence[Entrant]) -> ContestEdit:
    """Add a list to the end of the queue. Someone who is there already, without a score, gets theirs."""
    waiting_for_score = {key for key in contest.to_come if contest.entrants[key].listed is None}
    known = keys_for(contest, entrants) if waiting_for_score else [None] * len(entrants)
    free, added = count(contest.free_key), dict[int, Entrant | None]()
    for entrant, key in zip(entrants, known, strict=True):
        fed = Fed(entrant.name, entrant.listed, entrant.official)
        if key is not None and key in waiting_for_score:
            added[key] = contest.entrants[key].told(fed)
        else:
            key = next(free)
            added[key] = entrant._replace(position=key, fed=fed)
    return ContestEdit(_("Load a list"), added)


def reorder(contest: Contest, order: QueueOrder, shuffler: random.Random | None = None) -> ContestEdit:
    keys = sorted(contest.waiting)
    positions = keys.copy()  # all below the keys to come, so later arrivals join the end
    if order is QueueOrder.LOWEST_FIRST:
        keys.sort(key=lambda key: contest.entrants[key].listed or 0)
    elif order is QueueOrder.SHUFFLED:
        (shuffler or random.Random()).shuffle(keys)
    entrants = {key: contest.entrants[key]._replace(position=at) for key, at in zip(keys, positions, strict=True)}
    return ContestEdit(_("Reorder the queue"), entrants)


def _before_rehearsal(contest: Contest, key: int) -> Entrant | None:
    entrant = contest.entrants.get(key)
    fed = entrant.fed if entrant else None
    if not (entrant and fed and fed.feed == contest.show.feed):
        return contest.before_rehearsal.get(key)
    # What a feed that is still connected has said meanwhile was no rehearsal.
    before = contest.before_rehearsal.get(key) or Entrant()
    return before._replace(id=entrant.id, position=before.position or key).told(fed)


def rewind(contest: Contest) -> ContestEdit:
    """Back to the start of the rehearsal, or else of the show. Listed entrants queue again, and the awards stay."""
    start, entrants = contest.show.rehearsal_from, dict[int, Entrant | None]()
    kept, dropped = contest.steps[: start or 0], contest.steps[start or 0 :]
    aired = {step.event.entrant: step.event for step in kept if isinstance(step.event, Aired)}
    for key in {*contest.entrants, *contest.before_rehearsal}:
        now = contest.entrants.get(key)
        then = _before_rehearsal(contest, key) if start is not None else now if now and now.position else None
        if now and then is None and key in aired:  # the history names them
            then = now._replace(withdrawn=True)
        if then != now:
            entrants[key] = then
    events: list[Event] = [contest.awards] if any(isinstance(step.event, Awards) for step in dropped) else []
    for key, old in aired.items():
        if (new := (entrants.get(key) or contest.entrants[key]).aired_as(key, old.score)) != old:
            events.append(new)
    return ContestEdit(_("Start again"), entrants, len(dropped), tuple(events), {"final": False})


def start_rehearsal(contest: Contest) -> ContestEdit:
    return ContestEdit(
        _("Rehearse"),
        show={"rehearsal_from": len(contest.steps)},
        before_rehearsal={**dict.fromkeys(contest.before_rehearsal), **contest.entrants},
    )


def _unrehearsed(contest: Contest, edit: ContestEdit) -> ContestEdit:
    return replace(
        edit, show={**edit.show, "rehearsal_from": None}, before_rehearsal=dict.fromkeys(contest.before_rehearsal)
    )


def end_rehearsal(contest: Contest) -> ContestEdit:
    return _unrehearsed(contest, replace(rewind(contest), label=_("End the rehearsal")))


def clear(contest: Contest) -> ContestEdit:
    """Only the awards and the look are kept."""
    show = {"final": False, "field_size": None, "feed": ""}
    entrants = dict.fromkeys(contest.entrants)
    return _unrehearsed(
        contest, ContestEdit(_("Remove all contestants"), entrants, len(contest.steps), (contest.awards,), show)
    )
