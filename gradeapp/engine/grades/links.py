"""Who may be the same person in different terms. Only names count here: ids and seats are given out again."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.identity import folded

People = tuple[int, ...]


@dataclass(frozen=True)
class OpenLinks:
    """Each list is in the order of the names."""

    proposals: list[People]  # each is of one name, and leaves no choice
    namesakes: list[People]  # each could be linked in more than one way
    unmatched: list[int]  # missing from a term in which nobody of their name could be them


def terms_by_person(gradebook: Gradebook) -> dict[int, list[int]]:
    """Earliest first."""
    found: dict[int, list[int]] = {}
    for key, term in gradebook.terms.items():
        for person in term.students:
            found.setdefault(person, []).append(key)
    return found


class _Candidates:
    def __init__(self, gradebook: Gradebook) -> None:
        self._terms = terms_by_person(gradebook)
        self._term_count = sum(bool(term.students) for term in gradebook.terms.values())
        self._kept_apart: set[frozenset[int]] = set()
        for term in gradebook.terms.values():
            self._kept_apart.update(map(frozenset, term.details.different_people))

    def is_in_every_term(self, person: int) -> bool:
        return len(self._terms[person]) == self._term_count

    def may_be_one(self, one: int, other: int) -> bool:
        if frozenset((one, other)) in self._kept_apart:
            return False
        return set(self._terms[one]).isdisjoint(self._terms[other])

    def leave_no_choice(self, people: People) -> bool:
        return all(self.may_be_one(one, other) for one, other in combinations(people, 2))

    def circles(self, people: list[int]) -> Iterator[People]:
        """Splits those of one name, so that everyone is with all whom they may be."""
        waiting = people
        while waiting:
            circle = waiting[:1]
            waiting = waiting[1:]
            for member in circle:  # it grows meanwhile
                joining = {other for other in waiting if self.may_be_one(member, other)}
                circle += sorted(joining)
                waiting = [other for other in waiting if other not in joining]
            yield tuple(sorted(circle, key=people.index))


def open_links(gradebook: Gradebook) -> OpenLinks:
    found = OpenLinks(proposals=[], namesakes=[], unmatched=[])
    if len(gradebook.terms) == 1:
        return found
    candidates = _Candidates(gradebook)
    by_name: dict[str, list[int]] = {}
    for person, student in gradebook.people().items():
        if not candidates.is_in_every_term(person):
            by_name.setdefault(folded(student.name), []).append(person)
    nameless = by_name.pop("", [])
    for name in sorted(by_name):
        for circle in candidates.circles(by_name[name]):
            if len(circle) == 1:
                found.unmatched.extend(circle)
            elif candidates.leave_no_choice(circle):
                found.proposals.append(circle)
            else:
                found.namesakes.append(circle)
    found.unmatched.extend(nameless)
    return found
