"""A feed's changes to a contest, and how they and the operator's keep out of each other's way."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.days import figure_names
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired, GroupChange, around, events_between
from gradeapp.engine.contest.figures import Figures, sum_of
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.matching import keys_for
from gradeapp.engine.contest.merging import Merge, changed_only, events_for
from gradeapp.engine.contest.set_up import summed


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
    awards = next((event for event in undo.events if isinstance(event, Awards)), None)
    parts = (awards or contest.common_awards).parts
    lost = _parts_taken_back(contest, restored, parts)
    entrants = {}
    for key, old in restored.items():
        if key not in left_alone:
            entrants[key] = _with_the_feeds_news(old, contest.entrants.get(key), parts, loses_parts=bool(lost))
    if parts != contest.common_awards.parts:
        entrants |= _in_other_parts(contest, entrants, restored, parts, lost)
    scores = _scores_to_restore(contest, undo, entrants, left_alone, loses_parts=bool(lost))
    groups = _groups_to_restore(contest, undo, entrants)
    return replace(undo, entrants=entrants, events=around(scores, groups=groups, awards=awards))


def _scores_to_restore(
    contest: Contest, undo: ContestEdit, entrants: Mapping[int, Entrant], left_alone: set[int], *, loses_parts: bool
) -> list[Aired]:
    """The events that bring what is on air into line with `entrants`."""
    aired_then = {event.entrant: event for event in undo.events if isinstance(event, Aired)}
    scores: list[Aired] = []
    for key in dict.fromkeys([*aired_then, *entrants]):
        entrant = entrants.get(key) or contest.entrants.get(key)
        if entrant and (key in entrants or key not in left_alone):
            now = contest.on_air(key)
            then = now if key in left_alone else aired_then.get(key, now)
            has_lost_score = loses_parts and entrant.is_fed and entrant.listed is None
            scores += events_between(now, entrant.aired_as(key, None if has_lost_score else then.score))
    return scores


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


def _parts_taken_back(contest: Contest, restored: Mapping[int, Entrant], parts: Sequence[str]) -> set[str]:
    """The days that go with the list that brought them."""
    now = figure_names(contest.entrants[key] for key in restored if key in contest.entrants)
    then = figure_names(old for old in restored.values() if not old.withdrawn)
    return (now - then) & (set(contest.common_awards.parts) - set(parts))


def _with_the_feeds_news(old: Entrant, now: Entrant | None, parts: Sequence[str], *, loses_parts: bool) -> Entrant:
    if not (now and now.fed and now.is_fed) or now.fed == old.fed:
        return old
    fed = now.fed
    if loses_parts:  # what the feed has said of those days, and of their sum, goes with them
        fed = fed._replace(listed=None, figures=tuple(figure for figure in fed.figures if figure.name in parts))
    return old._replace(id=now.id, position=old.position or now.position).told(fed, parts)


def _without_parts(entrant: Entrant, lost: set[str], parts: Sequence[str]) -> Entrant:
    def remaining(figures: Figures) -> Figures:
        return tuple(figure for figure in figures if figure.name not in lost)

    figures = remaining(entrant.figures)
    if entrant.fed is None or figures == entrant.figures:
        return entrant
    total = sum_of(figures, parts)
    fed = entrant.fed._replace(listed=total, figures=remaining(entrant.fed.figures))
    return entrant._replace(listed=total, figures=figures, fed=fed)


def _in_other_parts(
    contest: Contest,
    entrants: Mapping[int, Entrant],
    restored: Mapping[int, Entrant],
    parts: tuple[str, ...],
    lost: set[str],
) -> dict[int, Entrant]:
    """Whomever a feed has changed or brought since is added up by the parts that come back."""
    everyone = {**contest.entrants, **entrants}
    fed = {}
    for key, entrant in everyone.items():
        if entrant.is_fed and entrant != restored.get(key):
            fed[key] = _without_parts(entrant, lost, parts)
    fed |= summed(fed, parts, feed="")
    return {key: entrant for key, entrant in fed.items() if entrant != everyone[key]}


def _groups_to_restore(contest: Contest, undo: ContestEdit, entrants: Mapping[int, Entrant]) -> dict[int, Group | None]:
    """A group that the feed has put someone in is not removed."""
    occupied = {entrant.group for entrant in {**contest.entrants, **entrants}.values()}
    groups = {}
    for event in undo.events:
        if isinstance(event, GroupChange) and (event.group or event.key not in occupied):
            groups[event.key] = event.group
    return groups
