"""The log of changed marks: when, whose, from what and to what."""

from collections.abc import Iterator
from typing import NamedTuple

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import Term, TermEdit


class MarkChange(NamedTuple):
    """It holds names as well as keys, so that it outlives the student and the subject."""

    time: str
    term: int
    person: int | None  # format 1 did not keep it
    code: str  # the student's class and number, or id
    name: str
    subject: str
    part: str
    old: Cell
    new: Cell | None


def mark_changes(gradebook: Gradebook, edit: GradebookEdit, time: str) -> list[MarkChange]:
    """For an edit that is about to be applied. A first entry is no change, nor is removing a student or a part."""
    changes: list[MarkChange] = []
    for key, term_edit in edit.terms.items():
        term = gradebook.terms.get(key)
        if term is None or term_edit is None:
            continue
        for subject_key, before in term.subjects.items():
            after = term_edit.subjects.get(subject_key, before)
            for part in after.parts if after else ():
                changes += _changes_in_part(term, term_edit, before.name, part, time)
    return changes


def _changes_in_part(term: Term, edit: TermEdit, subject: str, part: Part, time: str) -> Iterator[MarkChange]:
    cells = term.cells.get(part.key)
    if not cells:
        return
    for person, new in edit.cells.get(part.key, {}).items():
        old = cells.get(person)
        is_removed = person in edit.students and edit.students[person] is None
        if old is None or old == new or is_removed:
            continue
        student = term.student(person)
        yield MarkChange(
            time=time,
            term=term.key,
            person=person,
            code=student.seat or student.id,
            name=student.name,
            subject=subject,
            part=part.name,
            old=old,
            new=new,
        )
