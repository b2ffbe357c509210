"""What an operator can do to a contest, each as an edit."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import NO_DECISION, Entrant
from gradeapp.engine.contest.events import around
from gradeapp.engine.contest.matching import keys_for
from gradeapp.engine.contest.merging import Merge
from gradeapp.i18n import _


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


def announce_scores(contest: Contest, scores: Sequence[Decimal]) -> ContestEdit:
    """Each is a newcomer without a name."""
    entrant = Entrant(group=contest.shown.group)
    events = tuple(entrant.aired_as(key, score) for key, score in enumerate(scores, contest.free_key))
    entrants = {event.entrant: entrant for event in events}
    return ContestEdit(_("Announce"), entrants=entrants, events=events, announces=True)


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


def return_to_queue(contest: Contest, keys: Iterable[int]) -> ContestEdit:
    """Off the air, with their score kept. Someone who was typed in goes to the end."""
    entrants = {}
    events = []
    for key in keys:
        aired = contest.on_air(key)
        entrant = contest.entrants[key]
        entrants[key] = entrant._replace(listed=aired.score, position=entrant.position or contest.free_key)
        events.append(aired.taken_off())
    return ContestEdit(_("Return to the queue"), entrants=entrants, events=tuple(events))


def rewind(contest: Contest) -> ContestEdit:
    """Back to the start of the live show. Listed entrants queue again, those typed in go, and the set-up stays."""
    typed = [key for key, entrant in contest.entrants.items() if not entrant.position]
    return ContestEdit(
        _("Start again"),
        entrants=dict.fromkeys(typed),
        drop=len(contest.events),
        events=contest.with_set_up_kept([], despite=contest.events),
        show={"final": False},
    )


def clear(contest: Contest) -> ContestEdit:
    """Only the awards, the groups and the look are kept."""
    return ContestEdit(
        _("Remove all contestants"),
        entrants=dict.fromkeys(contest.entrants),
        drop=len(contest.events),
        events=contest.with_set_up_kept([], despite=[contest.common_awards, *contest.events]),
        show={
            "final": False,
            "field_size": None,
            "feed": "",
            "feed_dismissed": {},
            "feed_follows_a_list": False,
            "ceremony": [],
        },
    )
