"""Which entrant is meant: by what the operator typed, or by a row of a list or a feed.

An exact match comes before a levelled one, and nobody is matched twice, so two people are never merged.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.identity import code_key, folded, names_differ

_MOST_COMPARED = 300
_LEAST_LIKENESS = Fraction(2, 5)  # one wrong character in a name of two


def name_key(name: str) -> str:
    """A name that is only digits is an id that was typed."""
    levelled = folded(name)
    return code_key(levelled) if levelled.isdecimal() else levelled


def _pieces(name: str) -> set[Hashable]:
    return {*name, *pairwise(f" {name} ")}


def _resemblance(one: str, other: str) -> Fraction:
    """The share of their letters, and of their pairs of letters, that two names have in common."""
    ours = _pieces(one)
    theirs = _pieces(other)
    return Fraction(2 * len(ours & theirs), len(ours) + len(theirs))


class NameIndex:
    """Entrants by name and by id, however they are written."""

    def __init__(self, entrants: Mapping[int, Entrant]) -> None:
        self._by_name: dict[str, list[int]] = {}
        self._by_id: dict[str, list[int]] = {}
        for key, entrant in entrants.items():
            self.add(key, entrant)

    def add(self, key: int, entrant: Entrant) -> None:
        if entrant.name:
            self._by_name.setdefault(name_key(entrant.name), []).append(key)
        if entrant.id:
            self._by_id.setdefault(code_key(entrant.id), []).append(key)

    def with_id(self, text: str) -> list[int]:
        return self._by_id.get(code_key(text), [])

    def with_name_or_id(self, text: str) -> list[int]:
        return sorted({*self._by_name.get(name_key(text), []), *self.with_id(text)})

    def containing(self, text: str) -> Iterator[int]:
        """Names that start with the text come first, then ids that do, then names that have it further on."""
        part = folded(text)
        names = [name for name in self._by_name if part in name]
        for name in names:
            if name.startswith(part):
                yield from self._by_name[name]
        for code, keys in self._by_id.items():
            if code.startswith(part):
                yield from keys
        for name in names:
            if not name.startswith(part):
                yield from self._by_name[name]

    def resembling(self, text: str) -> Iterator[int]:
        """The most alike first. A close comparison is slow, so only names of much the same letters get one."""
        wanted = name_key(text)
        letters = set(wanted)
        rough = nlargest(_MOST_COMPARED, self._by_name, key=lambda name: -len(letters.symmetric_difference(name)))
        likeness = {name: _resemblance(wanted, name) for name in rough}
        for name in sorted(rough, key=likeness.__getitem__, reverse=True):
            if likeness[name] >= _LEAST_LIKENESS:
                yield from self._by_name[name]


_Signs = Callable[[Entrant], Iterable[Hashable]]


class _Likeness(NamedTuple):
    """A row is a held entrant if they have a sign in common."""

    of_held: _Signs
    of_row: _Signs


def _identity(entrant: Entrant) -> list[Hashable]:
    if entrant.id:
        return [("id", entrant.id)]
    return [("name", entrant.listed_name)]


def _full_identity(entrant: Entrant) -> list[Hashable]:
    """It tells namesakes apart, and those whose groups are each numbered from 1."""
    if not entrant.listed_school and not entrant.listed_group:
        return []
    if entrant.id:
        return [(entrant.id, folded(entrant.listed_group))]
    return [(name_key(entrant.listed_name), folded(entrant.listed_school), folded(entrant.listed_group))]


def _identity_if_listed(entrant: Entrant) -> list[Hashable]:
    return _identity(entrant) if entrant.position else []


def _levelled_id_and_name(entrant: Entrant) -> list[Hashable]:
    return [(code_key(entrant.id), name_key(entrant.listed_name))] if entrant.id else []


def _levelled_id(entrant: Entrant) -> list[Hashable]:
    return [code_key(entrant.id)] if entrant.id else []


def _exact_words(entrant: Entrant) -> set[str]:
    if entrant.withdrawn:  # someone who is still there is the better match, however they are written
        return set()
    return {entrant.name, entrant.listed_name, entrant.id} - {""}


def _levelled_words(entrant: Entrant) -> set[str]:
    return {name_key(entrant.name), name_key(entrant.listed_name), code_key(entrant.id)} - {""}


def _by_words(words: Callable[[Entrant], set[str]]) -> _Likeness:
    """A name or an id in common, unless both sides have an id: those ids have been found to differ."""

    def of_held(entrant: Entrant) -> list[Hashable]:
        return [(word, bool(entrant.id)) for word in words(entrant)]

    def of_row(row: Entrant) -> list[Hashable]:
        signs: list[Hashable] = []
        for word in sorted(words(row)):
            signs.append((word, False))
            if not row.id:
                signs.append((word, True))
        return signs

    return _Likeness(of_held=of_held, of_row=of_row)


def _may_be_one_person(held: Entrant, row: Entrant) -> bool:
    """Another school takes the same id to explain, and another group the same name."""
    if names_differ(held.listed_school, row.school) and not (held.id and row.id):
        return False
    if names_differ(held.listed_group, row.listed_group):
        return bool(row.name) and name_key(held.listed_name) == name_key(row.name)
    return True


def _take_first(candidates: deque[int], free: dict[int, Entrant], row: Entrant) -> int | None:
    while candidates and candidates[0] not in free:
        candidates.popleft()
    for key in candidates:
        if key in free and _may_be_one_person(free[key], row):
            del free[key]
            return key
    return None


def _pair_up(likeness: _Likeness, free: dict[int, Entrant], rows: Mapping[int, Entrant]) -> dict[int, int]:
    """Keys by row. Those who are paired are taken out of `free`."""
    by_sign: dict[Hashable, deque[int]] = {}
    for key, entrant in free.items():
        for sign in likeness.of_held(entrant):
            by_sign.setdefault(sign, deque()).append(key)
    pairs: dict[int, int] = {}
    for number, row in rows.items():
        for sign in likeness.of_row(row):
            found = _take_first(by_sign[sign], free, row) if sign in by_sign else None
            if found is not None:
                pairs[number] = found
                break
    return pairs


_BY_FULL_IDENTITY = _Likeness(of_held=_full_identity, of_row=_full_identity)
_BY_IDENTITY = _Likeness(of_held=_identity_if_listed, of_row=_identity)
_WEAKER_LIKENESSES = (
    _Likeness(of_held=_levelled_id_and_name, of_row=_levelled_id_and_name),
    _Likeness(of_held=_levelled_id, of_row=_levelled_id),
    _by_words(_exact_words),
    _by_words(_levelled_words),
)


def _unpaired(rows: Sequence[Entrant], pairs: Mapping[int, int]) -> dict[int, Entrant]:
    return {number: row for number, row in enumerate(rows) if number not in pairs}


def keys_for(held: Mapping[int, Entrant], rows: Sequence[Entrant]) -> list[int | None]:
    """Whom each row means: by id, or by name and school where either side has no id.

    Namesakes whom nothing tells apart pair up in turn.
    """
    free = {key: held[key] for key in sorted(held)}
    pairs = _pair_up(_BY_FULL_IDENTITY, free, dict(enumerate(rows)))
    pairs.update(_pair_up(_BY_IDENTITY, free, _unpaired(rows, pairs)))
    removed_last = sorted(free, key=lambda key: held[key].withdrawn)
    free = {key: held[key] for key in removed_last}
    for likeness in _WEAKER_LIKENESSES:
        unpaired = _unpaired(rows, pairs)
        if not free or not unpaired:
            break
        pairs.update(_pair_up(likeness, free, unpaired))
    return [pairs.get(number) for number in range(len(rows))]
