"""A feed's changes to a contest, and how they and the operator's keep out of each other's way."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired, GroupChange, around, events_between
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.matching import keys_for
from gradeapp.engine.contest.merging import Merge, changed_only, events_for


def follow_feed(
    contest: Contest, listed: Sequence[Entrant], gone: Iterable[str] = (), keys: Sequence[int | None] | None = None
) -> ContestEdit | None:
    """Bring the contest in line with a feed's rows and the ids that it has dropped; None if it already is.

    Rows that are not its whole list need the `keys` that they were matched with.
    """
    if keys is None:
        keys = keys_for(contest.entrants, listed)
    merge = Merge(contest, listed, keys, contest.common_awards.parts, feed=contest.show.feed)
    told = merge.told
    for dropped_id in gone:
        for key in owners_of(contest, dropped_id, still_listed=told):
            entrant = contest.entrants[key]
            if entrant.fed:
                told[key] = entrant.told(entrant.fed._replace(withdrawn=True))
    scores = events_for(contest, told, airing_all=contest.show.feed_on_air)
    entrants = changed_only(contest, told)
    if not entrants and not scores:
        return None
    return ContestEdit(entrants=entrants, events=around(scores, groups=merge.groups, awards=None))


def owners_of(contest: Contest, dropped_id: str, still_listed: Container[int]) -> list[int]:
    alike = contest.names.with_id(dropped_id)
    exact = [key for key in alike if contest.entrants[key].id == dropped_id]
    if exact or len(alike) > 1:
        return exact
    return [key for key in alike if key not in still_listed]


def sparing_the_feed(contest: Contest, undo: ContestEdit) -> ContestEdit:
    """A compensation, changed so that all that a feed has said since its edit still holds."""
    restored = {key: entrant for key, entrant in undo.entrants.items() if entrant}
    left_alone = _taken_over(contest, restored) | _brought_again(contest, restored)
    entrants = {}
    for key, old in restored.items():
        if key not in left_alone:
            entrants[key] = _with_the_feeds_news(old, now=contest.entrants.get(key), parts=contest.common_awards.parts)
    aired_then = {event.entrant: event for event in undo.events if isinstance(event, Aired)}
    scores: list[Aired] = []
    for key in dict.fromkeys([*aired_then, *entrants]):
        entrant = entrants.get(key) or contest.entrants.get(key)
        if entrant and key not in left_alone:
            now = contest.on_air(key)
            then = aired_then.get(key, now)
            scores += events_between(now, entrant.aired_as(key, then.score))
    awards = next((event for event in undo.events if isinstance(event, Awards)), None)
    groups = _groups_to_restore(contest, undo, entrants)
    return replace(undo, entrants=entrants, events=around(scores, groups=groups, awards=awards))


def _taken_over(contest: Contest, restored: Mapping[int, Entrant]) -> set[int]:
    """The operator added them, and then so did the feed."""
    keys = set()
    for key, old in restored.items():
        now = contest.entrants.get(key)
        if now and now.is_fed and old.withdrawn and not old.is_fed:
            keys.add(key)
    return keys


def _brought_again(contest: Contest, restored: Mapping[int, Entrant]) -> set[int]:
    """The operator deleted them, and the feed has since brought them under another key."""
    deleted = {}
    for key, old in restored.items():
        if key not in contest.entrants and (old.id or old.name or old.listed_name):
            deleted[key] = old
    fed = [entrant for key, entrant in contest.entrants.items() if entrant.is_fed and key not in restored]
    return {key for key in keys_for(deleted, fed) if key is not None}


def _with_the_feeds_news(old: Entrant, now: Entrant | None, parts: Sequence[str]) -> Entrant:
    if now and now.fed and now.is_fed and now.fed != old.fed:
        return old._replace(id=now.id, position=old.position or now.position).told(now.fed, parts)
    return old


def _groups_to_restore(contest: Contest, undo: ContestEdit, entrants: Mapping[int, Entrant]) -> dict[int, Group | None]:
    """A group that the feed has put someone in is not removed."""
    occupied = {entrant.group for entrant in {**contest.entrants, **entrants}.values()}
    groups = {}
    for event in undo.events:
        if isinstance(event, GroupChange) and (event.group or event.key not in occupied):
            groups[event.key] = event.group
    return groups
