"""Finds the same student in two lists: by id, else by class and number, else by a name that leaves no doubt."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from gradeapp.engine.grades.roster import Student
from gradeapp.engine.identity import code_key, codes_differ, folded, names_differ

Clue = Callable[[Student], Hashable]  # what a student is looked up by; empty where the list does not give it


@dataclass(frozen=True)
class Renamed:
    """Matched, although the names differ."""

    student: Student
    known: Student


class Likeness(Enum):
    SEVERAL = auto()  # could be more than one known student
    NAMESAKE = auto()


@dataclass(frozen=True)
class KeptApart:
    student: Student
    likeness: Likeness


@dataclass(frozen=True)
class UnrelatedCodes:
    """The same ids or numbers mostly go with other names, so they were not used."""


Doubt = Renamed | KeptApart | UnrelatedCodes


class Matching(NamedTuple):
    keys: list[int | None]  # for each incoming student
    doubts: list[Doubt]


def _id(student: Student) -> Hashable:
    return student.id and code_key(student.id)


def _seat(student: Student) -> Hashable:
    if not student.class_name or not student.number:
        return ""
    return code_key(student.class_name), code_key(student.number)


def _name(student: Student) -> Hashable:
    return folded(student.name)


def _lone_number(student: Student) -> Hashable:
    return student.number and code_key(student.number)


def _clues(known: Mapping[int, Student], incoming: Sequence[Student]) -> list[Clue]:
    """Surest first. A number without its class is used only where there is nothing else to go by."""
    only_numbers_come = not any(student.id or student.name or student.class_name for student in incoming)
    if only_numbers_come or not any(map(_name, known.values())):
        return [_id, _seat, _lone_number]
    return [_id, _seat, _name]


def _cannot_be_one(one: Student, other: Student) -> bool:
    if codes_differ(one.id, other.id) or codes_differ(one.class_name, other.class_name):
        return True
    return bool(one.class_name and other.class_name) and codes_differ(one.number, other.number)


class _Matcher:
    """Incoming students go by their place in their list, known ones by their key."""

    def __init__(self, known: Mapping[int, Student], incoming: Sequence[Student]) -> None:
        self._known = known
        self._incoming = incoming
        self._unmatched = dict(known)
        self.keys: list[int | None] = [None] * len(incoming)
        self.doubts: list[Doubt] = []

    def match_by(self, clue: Clue) -> None:
        if not self._unmatched:
            return
        proposed = self._propose(clue)
        renamed = {place for place, key in proposed.items() if self._is_renamed(place, key)}
        # Two lists that each count from 1 share their ids and nothing else.
        unrelated = len(renamed) * 2 > len(proposed)
        by_chance = clue is _name and self._too_few_shared(len(proposed))
        claims = Counter(proposed.values())
        for place, key in proposed.items():
            if claims[key] > 1 or by_chance:
                self.doubts.append(KeptApart(self._incoming[place], likeness=Likeness.NAMESAKE))
            elif not unrelated:
                self._accept(place, key, renamed=place in renamed)
        if unrelated:
            self.doubts.append(UnrelatedCodes())

    def _propose(self, clue: Clue) -> dict[int, int]:
        """For each student who is still unmatched, the one known student whom the clue points to."""
        keys_by_clue: dict[Hashable, list[int]] = {}
        for key, student in self._unmatched.items():
            keys_by_clue.setdefault(clue(student), []).append(key)
        keys_by_clue.pop("", None)
        proposed = {}
        for place, student in enumerate(self._incoming):
            if self.keys[place] is not None:
                continue
            candidates = self._narrowed(student, keys_by_clue.get(clue(student), []), clue)
            if len(candidates) == 1:
                proposed[place] = candidates[0]
            elif candidates:
                self.doubts.append(KeptApart(student, likeness=Likeness.SEVERAL))
        return proposed

    def _narrowed(self, student: Student, candidates: list[int], clue: Clue) -> list[int]:
        known = self._known
        if clue is not _id:  # an id holds even when the student has changed class
            candidates = [key for key in candidates if not _cannot_be_one(student, known[key])]
        if len(candidates) < 2:
            return candidates
        written_alike = [
            key for key in candidates if known[key].id == student.id and known[key].number == student.number
        ]
        return written_alike or candidates

    def _is_renamed(self, place: int, key: int) -> bool:
        return names_differ(self._incoming[place].name, self._known[key].name)

    def _too_few_shared(self, proposed: int) -> bool:
        """Two different classes share only the odd name."""
        matched = len(self._known) - len(self._unmatched)
        return (matched + proposed) * 2 < min(len(self._incoming), len(self._known))

    def _accept(self, place: int, key: int, *, renamed: bool) -> None:
        self.keys[place] = key
        del self._unmatched[key]
        if renamed:
            self.doubts.append(Renamed(self._incoming[place], known=self._known[key]))


def match(known: Mapping[int, Student], incoming: Sequence[Student]) -> Matching:
    matcher = _Matcher(known, incoming)
    for clue in _clues(known, incoming):
        matcher.match_by(clue)
    return Matching(keys=matcher.keys, doubts=matcher.doubts)


def completed(known: Student, incoming: Student) -> Student:
    """What is known stays; the other list only fills gaps."""
    filled = {field: getattr(incoming, field) for field in Student._fields if getattr(known, field) == ""}
    if not filled:
        return known
    return known._replace(**filled)
