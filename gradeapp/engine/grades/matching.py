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
    place: int  # in the incoming list, from 0
    candidates: tuple[int, ...]  # the known students whom it could be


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


class KnownStudents:
    """Those whom a list is matched with. It keeps its look-ups, so that the next list costs only its own length."""

    def __init__(self, students: Mapping[int, Student]) -> None:
        self.students = dict(students)
        self.has_names = any(map(_name, students.values()))
        self._keys_by_clue: dict[Clue, dict[Hashable, list[int]]] = {}

    def keys_like(self, student: Student, clue: Clue) -> list[int]:
        wanted = clue(student)
        if wanted == "":
            return []
        if clue not in self._keys_by_clue:
            self._keys_by_clue[clue] = self._indexed_by(clue)
        return self._keys_by_clue[clue].get(wanted, [])

    def _indexed_by(self, clue: Clue) -> dict[Hashable, list[int]]:
        index: dict[Hashable, list[int]] = {}
        for key, student in self.students.items():
            index.setdefault(clue(student), []).append(key)
        return index

    def take_in(self, key: int, student: Student) -> None:
        """A newcomer, or more about someone who is known."""
        earlier = self.students.get(key)
        if earlier is not None:
            student = completed(earlier, student)
        self.students[key] = student
        self.has_names = self.has_names or bool(_name(student))
        for clue, index in self._keys_by_clue.items():
            if earlier is None or clue(earlier) == "":  # a clue that is there never changes
                index.setdefault(clue(student), []).append(key)

    def match(self, incoming: Sequence[Student]) -> Matching:
        matcher = _Matcher(self, incoming)
        for clue in _clues(self, incoming):
            matcher.match_by(clue)
        return Matching(keys=matcher.keys, doubts=matcher.doubts)


def _clues(known: KnownStudents, incoming: Sequence[Student]) -> list[Clue]:
    """Surest first. A number without its class is used only where there is nothing else to go by."""
    only_numbers_come = not any(student.id or student.name or student.class_name for student in incoming)
    if only_numbers_come or not known.has_names:
        return [_id, _seat, _lone_number]
    return [_id, _seat, _name]


def _cannot_be_one(one: Student, other: Student) -> bool:
    if codes_differ(one.id, other.id) or codes_differ(one.class_name, other.class_name):
        return True
    return bool(one.class_name and other.class_name) and codes_differ(one.number, other.number)


class _Matcher:
    """Incoming students go by their place in their list, known ones by their key."""

    def __init__(self, known: KnownStudents, incoming: Sequence[Student]) -> None:
        self._keys_like = known.keys_like
        self._known = known.students
        self._incoming = incoming
        self._matched: set[int] = set()
        self._shared_candidates: dict[tuple[int, ...], tuple[int, ...]] = {}
        self.keys: list[int | None] = [None] * len(incoming)
        self.doubts: list[Doubt] = []

    def match_by(self, clue: Clue) -> None:
        if len(self._matched) == len(self._known):
            return
        proposed = self._propose(clue)
        renamed = {place for place, key in proposed.items() if self._is_renamed(place, key)}
        # Two lists that each count from 1 share their ids and nothing else.
        unrelated = len(renamed) * 2 > len(proposed)
        by_chance = clue is _name and self._too_few_shared(len(proposed))
        claims = Counter(proposed.values())
        for place, key in proposed.items():
            if claims[key] > 1 or by_chance:
                self._keep_apart(place, Likeness.NAMESAKE, (key,))
            elif not unrelated:
                self._accept(place, key, renamed=place in renamed)
        if unrelated:
            self.doubts.append(UnrelatedCodes())

    def _propose(self, clue: Clue) -> dict[int, int]:
        """For each student who is still unmatched, the one known student whom the clue points to."""
        proposed = {}
        for place, student in enumerate(self._incoming):
            if self.keys[place] is not None:
                continue
            unmatched = [key for key in self._keys_like(student, clue) if key not in self._matched]
            candidates = self._narrowed(student, unmatched, clue)
            if len(candidates) == 1:
                proposed[place] = candidates[0]
            elif candidates:
                self._keep_apart(place, Likeness.SEVERAL, tuple(sorted(candidates)))
        return proposed

    def _keep_apart(self, place: int, likeness: Likeness, candidates: tuple[int, ...]) -> None:
        shared = self._shared_candidates.setdefault(candidates, candidates)  # a common name may have hundreds
        self.doubts.append(KeptApart(self._incoming[place], likeness=likeness, place=place, candidates=shared))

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
        return (len(self._matched) + proposed) * 2 < min(len(self._incoming), len(self._known))

    def _accept(self, place: int, key: int, *, renamed: bool) -> None:
        self.keys[place] = key
        self._matched.add(key)
        if renamed:
            self.doubts.append(Renamed(self._incoming[place], known=self._known[key]))


def match(known: Mapping[int, Student], incoming: Sequence[Student]) -> Matching:
    return KnownStudents(known).match(incoming)


def completed(known: Student, incoming: Student) -> Student:
    """What is known stays; the other list only fills gaps."""
    filled = {field: getattr(incoming, field) for field in Student._fields if getattr(known, field) == ""}
    if not filled:
        return known
    return known._replace(**filled)
