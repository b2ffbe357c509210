"""The gradebook: a school, its roster and its terms; and the one kind of change that it takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.rekeying import with_people_moved
from gradeapp.engine.grades.roster import Roster, Student
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.term import FIRST_TERM, Term, TermEdit


@dataclass(frozen=True)
class GradebookEdit:
    """An edit under a new key adds that term, and None removes one. At least one term must remain."""

    label: str = ""
    terms: Mapping[int, TermEdit | None] = field(default_factory=dict)
    school: School | None = None  # None leaves it as it is
    # By term, people's new keys by their old ones. It changes no result; `terms` then holds only details.
    rekeyed: Mapping[int, Mapping[int, int]] = field(default_factory=dict)
    counselling: Mapping[int, Counselling | None] = field(default_factory=dict)  # by person; None removes

    @staticmethod
    def of_term(key: int, edit: TermEdit) -> "GradebookEdit":
        return GradebookEdit(label=edit.label, terms={key: edit})


def _reversed(new_keys: Mapping[int, int]) -> dict[int, int]:
    return {new: old for old, new in new_keys.items()}


class Gradebook:
    def __init__(self) -> None:
        self.school = School()
        self.counselling: dict[int, Counselling] = {}  # by person
        self.roster = Roster()
        self.terms = {FIRST_TERM: Term(FIRST_TERM, self.roster)}  # earliest first

    @property
    def latest(self) -> Term:
        return next(reversed(self.terms.values()))

    @property
    def is_empty(self) -> bool:
        return len(self.terms) == 1 and self.latest.is_empty

    def people(self) -> dict[int, Student]:
        """Each person once, as the latest of their terms lists them."""
        everyone: dict[int, Student] = {}
        for term in self.terms.values():
            everyone.update(term.students)
        return everyone

    def counselling_of(self, person: int) -> Counselling:
        return self.counselling.get(person, Counselling())

    def as_edit(self) -> GradebookEdit:
        """The edit that would make a new gradebook into this one."""
        terms: dict[int, TermEdit | None] = {FIRST_TERM: None}
        for key, term in self.terms.items():
            terms[key] = term.as_edit()
        return GradebookEdit(terms=terms, school=self.school, counselling=dict(self.counselling))

    def orphaned_by(self, edit: GradebookEdit) -> list[int]:
        """Those with notes or a target whom an edit leaves in no term."""
        if edit.rekeyed:  # linking moves the notes itself
            return []
        noted = {*self.counselling, *edit.counselling}
        return [person for person in noted if not self._is_listed_after(edit, person)]

    def without_orphaned_counselling(self, edit: GradebookEdit) -> GradebookEdit:
        """The edit, also removing those notes and targets. The next person to be added may get the same key."""
        orphaned = self.orphaned_by(edit)
        if not orphaned:
            return edit
        return replace(edit, counselling={**edit.counselling, **dict.fromkeys(orphaned)})

    def _is_listed_after(self, edit: GradebookEdit, person: int) -> bool:
        for key in self.terms.keys() | edit.terms.keys():
            if key not in edit.terms:
                listed = person in self.terms[key].students
            elif (change := edit.terms[key]) is None:
                listed = False
            elif person in change.students:
                listed = change.students[person] is not None
            else:
                listed = key in self.terms and person in self.terms[key].students
            if listed:
                return True
        return False

    def inverse(self, edit: GradebookEdit) -> GradebookEdit:
        """The edit that undoes one that is about to be applied."""
        terms = {key: self._inverse_for_term(key, change) for key, change in edit.terms.items()}
        school = self.school if edit.school else None
        counselling = {person: self.counselling.get(person) for person in edit.counselling}
        rekeyed = {key: _reversed(new_keys) for key, new_keys in edit.rekeyed.items()}
        return GradebookEdit(label=edit.label, terms=terms, school=school, counselling=counselling, rekeyed=rekeyed)

    def spelled_out(self, edit: GradebookEdit) -> GradebookEdit:
        """New keys as the rows that they move just now, so that an undo also takes along a card printed since.

        Every term is named, since who is who concerns them all.
        """
        if not edit.rekeyed:
            return edit
        terms = {}
        for key, term in self.terms.items():
            terms[key] = with_people_moved(edit.terms.get(key) or TermEdit(), term, edit.rekeyed.get(key, {}))
        return replace(edit, terms=terms, rekeyed={})

    def _inverse_for_term(self, key: int, change: TermEdit | None) -> TermEdit | None:
        if key not in self.terms:
            return None
        if change is None:
            return self.terms[key].as_edit()
        return self.terms[key].inverse(change)

    def apply(self, edit: GradebookEdit) -> dict[int, set[int]]:
        """Gives the subjects that it touched, by term."""
        touched = {}
        for key, change in self.spelled_out(edit).terms.items():
            if change is None:
                del self.terms[key]
                self.roster.forget_term(key)
                continue
            if key not in self.terms:
                self.terms[key] = Term(key, self.roster)
            touched[key] = self.terms[key].apply(change)
        in_order = sorted(self.terms.values(), key=lambda term: (term.details.position, term.key))
        self.terms = {term.key: term for term in in_order}
        self.school = edit.school or self.school
        for term in in_order:
            term.school = self.school
        self._apply_counselling(edit.counselling)
        return touched

    def _apply_counselling(self, changes: Mapping[int, Counselling | None]) -> None:
        for person, counselling in changes.items():
            if counselling is None:
                self.counselling.pop(person, None)
            else:
                self.counselling[person] = counselling
