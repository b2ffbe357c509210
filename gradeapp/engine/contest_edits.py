"""What an operator or a feed can do to a contest, each as an edit."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum

from gradeapp.engine.awards import Awards
from gradeapp.engine.contest import Aired, Contest, ContestEdit, Entrant, Event
from gradeapp.i18n import _


class QueueOrder(StrEnum):
    LISTED = "listed"
    LOWEST_FIRST = "lowest-first"
    SHUFFLED = "shuffled"


def announce(contest: Contest, score: Decimal, name: str = "") -> ContestEdit:
    """A name that one person in the queue has is that person; any other is someone new."""
    queued = [key for key in contest.named(name) if key not in contest.aired and not contest.entrants[key].withdrawn]
    if len(queued) == 1:
        return ContestEdit(_("Announce"), events=(Aired(queued[0], score, contest.entrants[queued[0]].official),))
    key = contest.free_key
    return ContestEdit(_("Announce"), {key: Entrant(name)}, events=(Aired(key, score),))


def announce_queued(contest: Contest, keys: Iterable[int]) -> ContestEdit:
    events = tuple(Aired(key, contest.entrants[key].listed, contest.entrants[key].official) for key in keys)
    return ContestEdit(_("Announce"), events=events)


def correct(contest: Contest, key: int, score: Decimal) -> ContestEdit:
    if key not in contest.aired:
        return ContestEdit(_("Correct a score"), {key: contest.entrants[key]._replace(listed=score)})
    return ContestEdit(_("Correct a score"), events=(contest.aired[key]._replace(score=score),))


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
    """Add a list to the end of the queue. It also gives the field's size."""
    start = contest.free_key
    added = {key: entrant._replace(position=key) for key, entrant in enumerate(entrants, start)}
    queued = [*entrants, *(contest.entrants[key] for key in contest.waiting)]
    size = contest.announced + sum(entrant.official for entrant in queued)
    return ContestEdit(_("Load a list"), added, show={"field_size": size or None})


def reorder(contest: Contest, order: QueueOrder, shuffler: random.Random | None = None) -> ContestEdit:
    keys = sorted(contest.waiting)
    positions = keys.copy()  # all below the keys to come, so later arrivals join the end
    if order is QueueOrder.LOWEST_FIRST:
        keys.sort(key=lambda key: contest.entrants[key].listed or 0)
    elif order is QueueOrder.SHUFFLED:
        (shuffler or random.Random()).shuffle(keys)
    entrants = {key: contest.entrants[key]._replace(position=at) for key, at in zip(keys, positions, strict=True)}
    return ContestEdit(_("Reorder the queue"), entrants)


def rewind(contest: Contest, to: int = 0) -> ContestEdit:
    """Forget what was aired after the first `to` events. Listed entrants queue again, and the awards stay."""
    dropped = contest.steps[to:]
    kept = {step.event.entrant for step in contest.steps[:to] if isinstance(step.event, Aired)}
    entrants: dict[int, Entrant | None] = {}
    for step in dropped:
        if isinstance(step.event, Aired):
            key, entrant = step.event.entrant, contest.entrants[step.event.entrant]
            typed_since = entrant.listed is None and key not in kept
            entrants[key] = None if typed_since else entrant._replace(withdrawn=False)
    awards = (contest.awards,) if any(isinstance(step.event, Awards) for step in dropped) else ()
    return ContestEdit(_("Start again"), entrants, len(dropped), awards, {"final": False})


def start_rehearsal(contest: Contest) -> ContestEdit:
    return ContestEdit(_("Rehearse"), show={"rehearsal_from": len(contest.steps)})


def end_rehearsal(contest: Contest) -> ContestEdit:
    edit = rewind(contest, contest.show.rehearsal_from or 0)
    return replace(edit, label=_("End the rehearsal"), show={**edit.show, "rehearsal_from": None})


def follow_feed(contest: Contest, listed: Sequence[Entrant], gone: Iterable[str] = ()) -> ContestEdit | None:
    """Bring the contest in line with a feed's whole list and the ids that it has dropped; None if it already is.

    Entrants are matched by id, else by name, else by their turn among namesakes. Only what the feed changed
    is touched, so an operator's own correction, removal or guest mark stands.
    """
    known: dict[tuple[str, str], list[int]] = {}
    for key in sorted(contest.entrants):
        if contest.entrants[key].listed is not None:
            known.setdefault(_identity(contest.entrants[key]), []).append(key)
    turns: Counter[tuple[str, str]] = Counter()
    entrants: dict[int, Entrant | None] = {}
    events: list[Event] = []
    free = contest.free_key
    for fed in listed:
        identity = _identity(fed)
        matches, turn = known.get(identity, []), turns[identity]
        turns[identity] += 1
        if turn < len(matches):
            key, old = matches[turn], contest.entrants[matches[turn]]
            new = old._replace(listed=fed.listed, official=old.official and fed.official)
        else:
            key, old, new = free, None, fed._replace(position=free)
            free += 1
        if new != old:
            entrants[key] = new
        due = new != old if key in contest.aired else contest.show.feed_on_air
        if due and not new.withdrawn and contest.on_air(key) != (event := Aired(key, new.listed, new.official)):
            events.append(event)
    for key in (key for dropped in gone for key in known.get(("id", dropped), ())):
        entrants[key] = contest.entrants[key]._replace(listed=None)
        events += [Aired(key, None)] if key in contest.aired else []
    return ContestEdit(entrants=entrants, events=tuple(events)) if entrants or events else None


def _identity(entrant: Entrant) -> tuple[str, str]:
    return ("id", entrant.id) if entrant.id else ("name", entrant.name)


def clear(contest: Contest) -> ContestEdit:
    """Only the awards and the look are kept."""
    show = {"final": False, "field_size": None, "rehearsal_from": None, "feed": ""}
    return ContestEdit(
        _("Remove all contestants"), dict.fromkeys(contest.entrants), len(contest.steps), (contest.awards,), show
    )
