"""The log of changes: when, whose, from what, to what and why.

Until a term has been closed it takes changed marks only. From then on it takes everything.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gradeapp.engine.grades.closing import alterations
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.participation import Note
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.stages import Stage
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.term import Term, TermEdit

Logged = Cell | Note | Student | Subject | Stage


class LoggedChange(NamedTuple):
    """It holds names as well as keys, so that it outlives the student and the subject."""

    time: str
    term: int
    person: int | None = None  # format 1 did not keep it
    code: str = ""  # the student's class and number, or id
    name: str = ""
    subject: str = ""
    part: str = ""
    old: Logged | None = None
    new: Logged | None = None
    reason: str = ""


def logged_changes(gradebook: Gradebook, edit: GradebookEdit, time: str, reason: str = "") -> list[LoggedChange]:
    """For an edit that is about to be applied."""
    changes: list[LoggedChange] = []
    for key, term_edit in edit.terms.items():
        term = gradebook.terms.get(key)
        if term is None:
            continue
        stamp = LoggedChange(time=time, term=key)
        if term.stage is Stage.REOPENED:
            changes += _corrections(term, alterations(term, term_edit), stamp._replace(reason=reason))
        elif term_edit is not None:
            changes += _changed_marks(term, term_edit, stamp)
        if term_edit is not None and term_edit.stage not in (None, term.stage):
            changes.append(stamp._replace(old=term.stage, new=term_edit.stage))
    return changes


def _about(stamp: LoggedChange, person: int, student: Student) -> LoggedChange:
    return stamp._replace(person=person, code=student.seat or student.id, name=student.name)


def _changed_marks(term: Term, edit: TermEdit, stamp: LoggedChange) -> Iterator[LoggedChange]:
    """A first entry is no change, nor is removing a student or a part."""
    for key, before in term.subjects.items():
        after = edit.subjects.get(key, before)
        if after is None:
            continue
        for part in after.parts:
            yield from _changes_in_part(term, edit, part, stamp._replace(subject=before.name, part=part.name))


def _changes_in_part(term: Term, edit: TermEdit, part: Part, stamp: LoggedChange) -> Iterator[LoggedChange]:
    cells = term.cells.get(part.key)
    if not cells:
        return
    for person, new in edit.cells.get(part.key, {}).items():
        old = cells.get(person)
        is_removed = person in edit.students and edit.students[person] is None
        if old is None or old == new or is_removed:
            continue
        yield _about(stamp, person, term.student(person))._replace(old=old, new=new)


def _corrections(term: Term, edit: TermEdit, stamp: LoggedChange) -> Iterator[LoggedChange]:
    def about(person: int) -> LoggedChange:
        return _about(stamp, person, edit.students.get(person) or term.student(person))

    for person, student in edit.students.items():
        yield about(person)._replace(old=term.students.get(person), new=student)
    for key in sorted({*term.subjects, *edit.subjects}):
        before = term.subjects.get(key)
        subject = edit.subjects.get(key) or term.subjects[key]
        if key in edit.subjects:
            yield stamp._replace(subject=subject.name, old=before, new=edit.subjects[key])
        for part in _parts_before_and_after(before, subject):
            for person, cell in edit.cells.get(part.key, {}).items():
                old = term.cell(part.key, person)
                yield about(person)._replace(subject=subject.name, part=part.name, old=old, new=cell)
        for person, note in edit.notes.get(key, {}).items():
            yield about(person)._replace(subject=subject.name, old=term.notes.get(key, {}).get(person), new=note)


def _parts_before_and_after(before: Subject | None, after: Subject) -> list[Part]:
    earlier = before.parts if before else ()
    return list({part.key: part for part in (*earlier, *after.parts)}.values())
