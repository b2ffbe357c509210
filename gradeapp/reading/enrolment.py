"""Gives a table's students their keys in each term that they are imported into. A person has one key."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from gradeapp.engine.grades.matching import Doubt, completed, match
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import folded
from gradeapp.reading.namesakes import Asking, Lists, Settled, Unsure, Who, settle

_UNLISTED = 0


@dataclass
class Enrolled:
    keys: Sequence[int]  # in the table's order
    students: dict[int, Student] = field(default_factory=dict)  # those to add or to complete
    new_students: list[Student] = field(default_factory=list)  # where the term already has some
    doubts: list[Doubt] = field(default_factory=list)
    unsure: list[Unsure] = field(default_factory=list)


class Enroller:
    """`terms` are all of the document's. Without `asking`, a row that could be several students is a new one."""

    def __init__(self, terms: Sequence[Term], students: Sequence[Student], asking: Asking | None = None) -> None:
        self._asking = asking
        self._students = students
        self._first_free = max(term.free_student_key() for term in terms)
        self._free_keys = count(self._first_free)
        self._terms = terms
        self._keys_by_place: dict[int, int] = {}

    def enrol_all(self, term: Term) -> Enrolled:
        """For an import into this term alone."""
        if any(known.students for known in self._terms):
            return self.enrol(term, range(1, len(self._students) + 1))
        keys = range(self._first_free, self._first_free + len(self._students))
        return Enrolled(keys=keys, students=dict(enumerate(self._students, self._first_free)))

    def enrol(self, term: Term, places: Iterable[int]) -> Enrolled:
        listed = {place: self._students[place - 1] for place in places}
        settled = self._match(term, listed)
        matching = settled.matching
        matched = dict(zip(listed, matching.keys, strict=True))
        self._recognise(listed, {place for place, key in matched.items() if key is None}, term)
        keys = [_UNLISTED] * len(self._students)
        enrolled = Enrolled(keys=keys, doubts=matching.doubts, unsure=settled.unsure)
        for place, student in listed.items():
            key = matched[place]
            if key is None:
                key = self._key_from_outside(place, term, enrolled)
                enrolled.students[key] = student
                if term.students:
                    enrolled.new_students.append(student)
            elif (fuller := completed(term.students[key], student)) != term.students[key]:
                enrolled.students[key] = fuller
            keys[place - 1] = key
            self._keys_by_place.setdefault(place, key)
        return enrolled

    def _match(self, term: Term, listed: Mapping[int, Student]) -> Settled:
        students = list(listed.values())
        matching = match(term.students, students)
        asking = self._asking
        if asking is None:
            return Settled(matching, unsure=[])
        places = list(listed)
        lists = Lists(
            known=term.students,
            incoming=students,
            person=lambda key: key,
            who=lambda position: Who(asking.listing(places[position]), term=term.key),
        )
        return settle(matching, lists, asking.identities)

    def _recognise(self, listed: Mapping[int, Student], newcomers: set[int], term: Term) -> None:
        """As people of the document's other terms, the latest first. Ids and seats are given out again each year.

        So the name must agree too, and whole lists are compared, term by term: that shows whether they still hold.
        """
        taken = {*term.students, *self._keys_by_place.values()}
        for other in reversed(self._terms):
            unknown = newcomers - self._keys_by_place.keys()
            if not unknown or other is term or not other.students:
                continue
            for place, key in zip(listed, match(other.students, list(listed.values())).keys, strict=True):
                if key is None or key in taken or place not in unknown:
                    continue
                if folded(other.students[key].name) == folded(listed[place].name):
                    self._keys_by_place[place] = key
                    taken.add(key)

    def _key_from_outside(self, place: int, term: Term, enrolled: Enrolled) -> int:
        key = self._keys_by_place.get(place)
        if key is None or key in term.students or key in enrolled.students:
            return next(self._free_keys)
        return key
