"""Rows that may be one of the students already known. Only the user says which."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from gradeapp.engine.grades.matching import KeptApart, Matching, completed
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.spelt_ids import Spelling, spelling_of

_MOST_CANDIDATES = 12


@dataclass(frozen=True)
class Listing:
    """A student where a file lists them. It stays the same when other rows are skipped or corrected."""

    file: int
    source: str  # the file's name, with the sheet if there are several
    sheet: str
    row: int
    student: Student


Person = int | Listing  # the key of one of the document's students, or a student of an earlier file


@dataclass(frozen=True)
class Who:
    listing: Listing
    term: int | None  # among whose students; with None, among those of the earlier files


Identities = Mapping[Who, Person | None]  # None is a new student
NO_IDENTITIES: Identities = MappingProxyType({})


@dataclass(frozen=True)
class Asking:
    """What it takes to ask about the students of a joined table, and the answers so far."""

    listing: Callable[[int], Listing]  # by the student's place
    identities: Identities


@dataclass(frozen=True)
class Unsure:
    who: Who
    candidates: Sequence[Person]  # the proposed one first
    has_more: bool  # than can be offered
    proposed: Person | None  # by an id that spells the class and number


@dataclass(frozen=True)
class Lists:
    """The two that were matched."""

    known: Mapping[int, Student]
    incoming: Sequence[Student]
    person: Callable[[int], Person]  # by the key in `known`
    who: Callable[[int], Who]  # by the position in `incoming`


@dataclass(frozen=True)
class Settled:
    matching: Matching  # with the answers; those who are still unsure are kept apart
    unsure: list[Unsure]


def _proven_spelling(lists: Lists, keys: Sequence[int | None]) -> Spelling | None:
    pairs = zip(keys, lists.incoming, strict=True)
    return spelling_of(completed(lists.known[key], student) for key, student in pairs if key is not None)


def _spelt_by(spelling: Spelling | None, lists: Lists, doubt: KeptApart, free: Sequence[int]) -> int | None:
    if spelling is None:
        return None
    fitting = [key for key in free if _fit_together(spelling, lists.known[key], doubt.student)]
    return fitting[0] if len(fitting) == 1 else None


def _fit_together(spelling: Spelling, known: Student, incoming: Student) -> bool:
    """One list must give the id and the other the seat: a student who has both fits any namesake."""
    crossed = (known._replace(id=incoming.id), incoming._replace(id=known.id))
    return any(map(spelling.fits, crossed))


def _without_shared_proposals(unsure: Sequence[Unsure]) -> list[Unsure]:
    claims = Counter(each.proposed for each in unsure)
    return [each if claims[each.proposed] == 1 else replace(each, proposed=None) for each in unsure]


def _still_unsure(lists: Lists, doubts: Sequence[KeptApart], keys: Sequence[int | None]) -> list[Unsure]:
    taken = set(keys)
    spelling = _proven_spelling(lists, keys)
    unsure = []
    for doubt in doubts:
        free = [key for key in doubt.candidates if key not in taken]
        if not free:
            continue
        spelt = _spelt_by(spelling, lists, doubt, free)
        if spelt is not None:
            free.remove(spelt)
            free.insert(0, spelt)
        candidates = [lists.person(key) for key in free[:_MOST_CANDIDATES]]
        proposed = None if spelt is None else candidates[0]
        has_more = len(free) > _MOST_CANDIDATES
        unsure.append(Unsure(lists.who(doubt.place), candidates=candidates, has_more=has_more, proposed=proposed))
    return _without_shared_proposals(unsure)


def settle(matching: Matching, lists: Lists, identities: Identities) -> Settled:
    """An answer that names nobody whom the row could still be is asked for again."""
    keys = list(matching.keys)
    taken = set(keys)
    # The surest clue's doubt, where several clues left one.
    doubts = {doubt.place: doubt for doubt in reversed(matching.doubts) if isinstance(doubt, KeptApart)}
    unanswered = {}
    for place, doubt in sorted(doubts.items()):
        if keys[place] is not None:
            continue
        who = lists.who(place)
        if who not in identities:
            unanswered[place] = doubt
        elif identities[who] is not None:
            named = (key for key in doubt.candidates if key not in taken and lists.person(key) == identities[who])
            keys[place] = next(named, None)
            taken.add(keys[place])
            if keys[place] is None:
                unanswered[place] = doubt
    left = [doubt for doubt in matching.doubts if not isinstance(doubt, KeptApart) or doubt.place in unanswered]
    unsure = _still_unsure(lists, list(unanswered.values()), keys) if unanswered else []
    return Settled(Matching(keys=keys, doubts=left), unsure=unsure)
