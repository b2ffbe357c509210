"""Edits that say who is the same person in different terms. They change no result, so closed terms take them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.links import People, terms_by_person
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.errors import InputError
from gradeapp.i18n import _


def link(gradebook: Gradebook, groups: Iterable[People]) -> GradebookEdit:
    """Makes each group one person, under the key that they have in their latest term."""
    terms_of = terms_by_person(gradebook)
    new_keys: dict[int, int] = {}
    for people in groups:
        kept = _latest_of(gradebook, people)
        new_keys.update({person: kept for person in people if person != kept})
    rekeyed: dict[int, dict[int, int]] = {}
    for person, kept in new_keys.items():
        for term in terms_of[person]:
            rekeyed.setdefault(term, {})[person] = kept
    return GradebookEdit(
        label=_("Link students"),
        terms=_still_different(gradebook, new_keys),
        counselling=_joined_counselling(gradebook, new_keys),
        rekeyed=rekeyed,
    )


def _joined_counselling(gradebook: Gradebook, new_keys: Mapping[int, int]) -> dict[int, Counselling | None]:
    """All notes are kept. Of two targets, that of the person whose key is kept holds."""
    changes: dict[int, Counselling | None] = {}
    for person, kept in new_keys.items():
        earlier = gradebook.counselling.get(person)
        if earlier is None:
            continue
        later = changes.get(kept) or gradebook.counselling_of(kept)
        aiming = earlier if later.target is None and earlier.target is not None else later
        changes[kept] = replace(aiming, notes="\n\n".join(filter(None, (earlier.notes, later.notes))))
        changes[person] = None
    return changes


def _latest_of(gradebook: Gradebook, people: People) -> int:
    latest = people[0]
    for term in gradebook.terms.values():
        listed = [person for person in people if person in term.students]
        if len(listed) > 1:
            raise InputError(_("Two students of the same term cannot be one person. Nothing was changed."))
        if listed:
            latest = listed[0]
    return latest


def _still_different(gradebook: Gradebook, new_keys: Mapping[int, int]) -> dict[int, TermEdit]:
    """Those who were kept apart stay so under their new keys, unless they are the ones being linked."""
    edits = {}
    for key, term in gradebook.terms.items():
        pairs = []
        for pair in term.details.different_people:
            renamed = tuple(new_keys.get(person, person) for person in pair)
            if len(set(renamed)) > 1:
                pairs.append(renamed)
        if tuple(pairs) != term.details.different_people:
            edits[key] = TermEdit(details=replace(term.details, different_people=tuple(pairs)))
    return edits


def _noting_different(term: Term, pairs: Sequence[People]) -> dict[int, TermEdit]:
    noted = dict.fromkeys([*term.details.different_people, *pairs])
    return {term.key: TermEdit(details=replace(term.details, different_people=tuple(noted)))}


def unlink(gradebook: Gradebook, person: int, term: int) -> GradebookEdit:
    """The person's part in that term becomes someone else's, and the two are not proposed again.

    The teacher's notes and target go with the latest term.
    """
    fresh = gradebook.roster.free_key()
    counselling: dict[int, Counselling | None] = {}
    if person in gradebook.counselling and term == terms_by_person(gradebook)[person][-1]:
        counselling = {person: None, fresh: gradebook.counselling[person]}
    return GradebookEdit(
        label=_("Unlink a student"),
        terms=_noting_different(gradebook.terms[term], [(person, fresh)]),
        counselling=counselling,
        rekeyed={term: {person: fresh}},
    )


def keep_apart(gradebook: Gradebook, groups: Iterable[People]) -> GradebookEdit:
    """Nobody in a group is proposed again as another of that group."""
    pairs: list[People] = []
    for people in groups:
        pairs += combinations(people, 2)
    return GradebookEdit(label=_("Different people"), terms=_noting_different(gradebook.latest, pairs))


def _earlier_keys(term: Term, earlier: Term) -> dict[int, int]:
    """Of those whom both list in the very same way, but under different keys."""
    waiting: dict[Student, list[int]] = {}
    for person in sorted(earlier.students.keys() - term.students.keys()):
        waiting.setdefault(earlier.students[person], []).append(person)
    found = {}
    for person in sorted(term.students.keys() - earlier.students.keys()):
        alike = waiting.get(term.students[person])
        if alike:
            found[person] = alike.pop(0)
    return found


def linked_as_in(gradebook: Gradebook, earlier: Gradebook) -> Gradebook:
    """The gradebook without the links made or broken since, so that comparing the two shows only real changes."""
    rekeyed = {}
    for key in gradebook.terms.keys() & earlier.terms.keys():
        rekeyed[key] = _earlier_keys(gradebook.terms[key], earlier.terms[key])
    if not any(rekeyed.values()):
        return gradebook
    copy = Gradebook()
    copy.apply(gradebook.as_edit())
    copy.apply(GradebookEdit(rekeyed=rekeyed))
    return copy
