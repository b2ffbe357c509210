"""A feed's changes to a contest, and how they and the operator's keep out of each other's way."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from gradeapp.engine.contest import Contest
from gradeapp.engine.contest_records import Aired, ContestEdit, Entrant, Event, Fed


def _keys_for(contest: Contest, listed: Sequence[Entrant]) -> Iterator[int | None]:
    """By id, else by name and turn among namesakes, else the one person of that name whom no feed has claimed."""
    known: dict[tuple[str, str], list[int]] = {}
    for key, entrant in sorted(contest.entrants.items()):
        if entrant.position:
            known.setdefault(entrant.identity, []).append(key)
    turns: Counter[tuple[str, str]] = Counter()
    found: list[int | None] = []
    for entrant in listed:
        matches, turn = known.get(entrant.identity, []), turns[entrant.identity]
        turns[entrant.identity] += 1
        found.append(matches[turn] if turn < len(matches) else None)
    claimed = set(found)
    for entrant, matched in zip(listed, found, strict=True):
        others = () if matched else {*contest.named(entrant.name), *contest.named(entrant.id)} - claimed
        held = ((key, contest.entrants[key]) for key in others)
        free = [key for key, own in held if not (own.fed or own.withdrawn or (own.id and entrant.id))]
        if len(free) == 1:
            claimed.add(matched := free[0])
        yield matched


def follow_feed(contest: Contest, listed: Sequence[Entrant], gone: Iterable[str] = ()) -> ContestEdit | None:
    """Bring the contest in line with a feed's whole list and the ids that it has dropped; None if it already is."""
    told: dict[int, Entrant] = {}
    free = contest.free_key
    for entrant, key in zip(listed, _keys_for(contest, listed), strict=True):
        if key is None:
            key, free = free, free + 1
        old = contest.entrants.get(key) or Entrant()
        fed = Fed(entrant.name, entrant.listed, entrant.official)
        told[key] = old._replace(id=entrant.id, position=old.position or key).told(fed)
    for dropped in gone:
        for key in contest.named(dropped):
            if (old := contest.entrants[key]).id == dropped and old.fed:
                told[key] = old.told(old.fed._replace(withdrawn=True))
    events = []
    for key, entrant in told.items():
        now = contest.on_air(key)
        score = entrant.listed if now.score is None and contest.show.feed_on_air else now.score
        if (event := entrant.aired_as(key, score)) != now:
            events.append(event)
    entrants = {key: entrant for key, entrant in told.items() if entrant != contest.entrants.get(key)}
    return ContestEdit(entrants=entrants, events=tuple(events)) if entrants or events else None


def sparing_the_feed(contest: Contest, undo: ContestEdit) -> ContestEdit:
    """A compensation, changed so that all that a feed has said since its edit still holds."""
    entrants = {key: entrant for key, entrant in undo.entrants.items() if entrant}
    scores: dict[int, Decimal | None] = {e.entrant: e.score for e in undo.events if isinstance(e, Aired)}
    fed_again = {entrant.identity for key, entrant in contest.entrants.items() if entrant.fed and key not in entrants}
    for key, old in list(entrants.items()):
        now = contest.entrants.get(key)
        claimed = now and now.fed and not old.fed and old.withdrawn  # the operator added them, and so did the feed
        if claimed or (now is None and old.identity in fed_again):
            del entrants[key]
            scores.pop(key, None)
        elif now and now.fed and now.fed != old.fed:
            entrants[key] = old._replace(id=now.id, position=old.position or now.position).told(now.fed)
    events: list[Event] = [event for event in undo.events if not isinstance(event, Aired)]
    for key in dict.fromkeys([*scores, *entrants]):
        entrant, aired = entrants.get(key) or contest.entrants.get(key), contest.on_air(key)
        if entrant and (event := entrant.aired_as(key, scores.get(key, aired.score))) != aired:
            events.append(event)
    return replace(undo, entrants=entrants, events=tuple(events))
