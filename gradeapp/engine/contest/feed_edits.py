"""A feed's changes to a contest, and how they and the operator's keep out of each other's way."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant, Fed
from gradeapp.engine.contest.events import Aired, Event


def _words(entrant: Entrant) -> set[str]:
    return {word.casefold() for word in (entrant.name, entrant.id, (entrant.fed or entrant).name) if word}


def keys_for(contest: Contest, listed: Sequence[Entrant]) -> list[int | None]:
    """By id, or by name where either side has no id. Namesakes pair up in turn."""
    held = sorted(contest.entrants.items(), reverse=True)
    known: dict[tuple[str, str], list[int]] = {}
    for key, own in held:
        if own.position:
            known.setdefault(own.identity, []).append(key)
    found = [keys.pop() if (keys := known.get(entrant.identity)) else None for entrant in listed]
    claimed = set(found)
    alike: dict[tuple[str, bool], list[int]] = {}
    for key, own in sorted(held, key=lambda pair: not pair[1].withdrawn):  # so that the removed are taken last
        if key not in claimed:
            for word in _words(own):
                alike.setdefault((word, bool(own.id)), []).append(key)
    for at, entrant in enumerate(listed):
        for kind in product(sorted(_words(entrant)), {False, not entrant.id}) if found[at] is None else ():
            keys = alike.get(kind, [])
            while keys and found[at] is None:
                if (key := keys.pop()) not in claimed:
                    found[at] = key
                    claimed.add(key)
    return found


def follow_feed(contest: Contest, listed: Sequence[Entrant], gone: Iterable[str] = ()) -> ContestEdit | None:
    """Bring the contest in line with a feed's whole list and the ids that it has dropped; None if it already is."""
    told: dict[int, Entrant] = {}
    free = contest.free_key
    for entrant, key in zip(listed, keys_for(contest, listed), strict=True):
        if key is None:
            key, free = free, free + 1
        old = contest.entrants.get(key) or Entrant()
        if not old.position:  # removing what was typed took back a slip, and not the contestant
            old = old._replace(withdrawn=False)
        fed = Fed(entrant.name, entrant.listed, entrant.official, feed=contest.show.feed)
        told[key] = old._replace(id=entrant.id or old.id, position=old.position or key).told(fed)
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
    fed = [own for key, own in contest.entrants.items() if own.is_fed and key not in entrants]
    ids, words = {own.id for own in fed}, {word for own in fed for word in _words(own)}
    for key, old in list(entrants.items()):
        now = contest.entrants.get(key)
        # The operator added them and so did the feed, or removed them and the feed brought them again.
        claimed = now and now.is_fed and not old.is_fed and old.withdrawn
        if claimed or (now is None and (old.id in ids if old.id else not words.isdisjoint(_words(old)))):
            del entrants[key]
            scores.pop(key, None)
        elif now and now.fed and now.is_fed and now.fed != old.fed:
            entrants[key] = old._replace(id=now.id, position=old.position or now.position).told(now.fed)
    events: list[Event] = [event for event in undo.events if not isinstance(event, Aired)]
    for key in dict.fromkeys([*scores, *entrants]):
        entrant, aired = entrants.get(key) or contest.entrants.get(key), contest.on_air(key)
        if entrant and (event := entrant.aired_as(key, scores.get(key, aired.score))) != aired:
            events.append(event)
    return replace(undo, entrants=entrants, events=tuple(events))
