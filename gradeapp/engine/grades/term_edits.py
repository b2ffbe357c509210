"""Adding, naming, ordering and removing a gradebook's terms."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.matching import match
from gradeapp.engine.grades.roster import FIRST_NAMELESS
from gradeapp.engine.grades.setups import plan_of
from gradeapp.engine.grades.term import Term, TermDetails, TermEdit
from gradeapp.engine.identity import folded, tidy
from gradeapp.engine.naming import unused_name
from gradeapp.errors import InputError
from gradeapp.i18n import _

V = TypeVar("V")


def last_school_term(gradebook: Gradebook) -> Term:
    """The latest that is no mock exam, if there is one."""
    of_school = (term for term in reversed(gradebook.terms.values()) if not term.details.is_mock_exam)
    return next(of_school, gradebook.latest)


def _renumbered(gradebook: Gradebook, order: Sequence[int]) -> dict[int, TermEdit]:
    """For those of the gradebook's terms whose position changes."""
    edits = {}
    for position, key in enumerate(order):
        term = gradebook.terms.get(key)
        if term is not None and term.details.position != position:
            edits[key] = TermEdit(details=replace(term.details, position=position))
    return edits


def _inserted(gradebook: Gradebook, new: TermEdit, details: TermDetails, label: str) -> GradebookEdit:
    key = max(gradebook.terms) + 1
    order = list(gradebook.terms)
    order.insert(details.position, key)
    return GradebookEdit(label, terms={**_renumbered(gradebook, order), key: replace(new, details=details)})


def add_term(
    gradebook: Gradebook, *, with_plan: bool = False, is_mock_exam: bool = False, named_as: TermDetails | None = None
) -> GradebookEdit:
    """After the others, with the students who have not left."""
    last = last_school_term(gradebook)
    students = {key: student for key, student in last.students.items() if not student.left}
    details = TermDetails(
        position=len(gradebook.terms),
        year=last.details.year,
        is_mock_exam=is_mock_exam,
        nine_grade_curriculum=last.details.nine_grade_curriculum,
    )
    if named_as is not None:
        details = replace(details, name=named_as.name, year=named_as.year)
    new = TermEdit(students=students, subjects=plan_of(last) if with_plan else {})
    return _inserted(gradebook, new, details, _("Add a term"))


def describe_term(gradebook: Gradebook, key: int, *, name: str, year: str, is_mock_exam: bool) -> GradebookEdit:
    name = tidy(name)
    term = gradebook.terms[key]
    taken = {folded(other.details.name) for other in gradebook.terms.values() if other is not term}
    if name and folded(name) in taken:
        raise InputError(_("There is already a term named “{name}”.").format(name=name))
    details = replace(term.details, name=name, year=tidy(year), is_mock_exam=is_mock_exam)
    return GradebookEdit(_("Change the term"), terms={key: TermEdit(details=details)})


def move_term(gradebook: Gradebook, key: int, position: int) -> GradebookEdit:
    order = [other for other in gradebook.terms if other != key]
    order.insert(position, key)
    return GradebookEdit(_("Move the term"), terms=_renumbered(gradebook, order))


def remove_term(gradebook: Gradebook, key: int) -> GradebookEdit:
    if len(gradebook.terms) == 1:
        raise InputError(_("The only term cannot be removed."))
    return GradebookEdit(_("Remove the term"), terms={key: None})


def entries_in(term: Term) -> int:
    """Its marks, typed ranks and results kept as given."""
    entries = 0
    for key, subject in term.subjects.items():
        columns = [term.cells.get(part.key, {}) for part in subject.parts]
        entries += sum(map(len, columns))
        given = {student for student, note in term.notes.get(key, {}).items() if note.given}
        entries += len(given.difference(*columns))
    return entries


def entries_removed(term: Term, edit: TermEdit) -> int:
    """How many of those an edit that is about to be applied takes away."""
    entries = 0
    for key, subject in term.subjects.items():
        with_cells = set()
        for part in subject.parts:
            emptied = {student for student, cell in edit.cells.get(part.key, {}).items() if cell is None}
            gone = emptied.intersection(term.cells.get(part.key, {}))
            entries += len(gone)
            with_cells |= gone
        without_notes = [student for student, note in edit.notes.get(key, {}).items() if note is None]
        given = {student for student in without_notes if term.note(key, student).given}
        entries += len(given - with_cells)
    return entries


def people_recognised(gradebook: Gradebook, foreign: Term) -> dict[int, int]:
    """The gradebook's key for each of another document's students who is surely one of its people.

    Ids and seats are given out again each year, so the name must agree too, and only an id tells namesakes apart.
    """
    people = gradebook.people()
    bearers = Counter(folded(person.name) for person in people.values())
    foreign_bearers = Counter(folded(student.name) for student in foreign.students.values())
    matched = match(people, list(foreign.students.values())).keys
    claims = Counter(matched)
    recognised = {}
    for (foreign_key, student), key in zip(foreign.students.items(), matched, strict=True):
        name = folded(student.name)
        if key is None or claims[key] > 1 or not name or name != folded(people[key].name):
            continue
        has_namesake = bearers[name] > 1 or foreign_bearers[name] > 1
        has_same_id = bool(student.id) and student.id == people[key].id
        if has_same_id or not has_namesake:
            recognised[foreign_key] = key
    return recognised


def _keys_here(gradebook: Gradebook, foreign: Term) -> dict[int, int]:
    keys = people_recognised(gradebook, foreign)
    free_keys = count(gradebook.roster.free_key())
    everyone = set(foreign.students).union(*foreign.cells.values(), *foreign.notes.values())
    for key in sorted(everyone - keys.keys()):
        keys[key] = key if key >= FIRST_NAMELESS else next(free_keys)
    return keys


def _rekeyed(by_student: Mapping[int, V], keys: Mapping[int, int]) -> dict[int, V]:
    return {keys[student]: value for student, value in by_student.items()}


def bring_in_term(gradebook: Gradebook, foreign: Term, position: int) -> GradebookEdit:
    """A copy of another document's term. It arrives open, or the copying could not be undone."""
    keys = _keys_here(gradebook, foreign)
    paperwork = foreign.details.paperwork
    card_notes = tuple(replace(note, student=keys[note.student]) for note in paperwork.notes if note.student in keys)
    name = foreign.details.name
    if name:
        name = unused_name(name, [term.details.name for term in gradebook.terms.values()])
    details = replace(foreign.details, name=name, position=position, paperwork=replace(paperwork, notes=card_notes))
    details = replace(details, different_people=())  # they are the other document's keys
    copy = TermEdit(
        students=dict(sorted(_rekeyed(foreign.students, keys).items())),
        subjects=dict(foreign.subjects),
        cells={part: _rekeyed(cells, keys) for part, cells in foreign.cells.items()},
        notes={subject: _rekeyed(notes, keys) for subject, notes in foreign.notes.items()},
    )
    return _inserted(gradebook, copy, details, _("Bring in a term"))
