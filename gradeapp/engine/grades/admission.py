"""Holds an edit of the gradebook to the limits."""

from collections.abc import Iterator

from gradeapp.engine import limits
from gradeapp.engine.admitting import check_growth, check_new, check_new_counts, growth
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term, TermEdit


def check_gradebook_limits(gradebook: Gradebook, edit: GradebookEdit) -> None:
    """Of an edit that is about to be applied."""
    _check_sizes(gradebook, edit)
    held = gradebook.as_edit()
    check_new(_names(edit), _names(held), limits.check_name)
    check_new(_texts(edit), _texts(held), limits.check_text)
    check_new_counts(_head_counts(edit), _head_counts(held), limits.check_head_count)


def _check_sizes(gradebook: Gradebook, edit: GradebookEdit) -> None:
    more_students = 0
    more_marks = 0
    for key, change in edit.terms.items():
        if change is None:
            continue
        term = gradebook.terms.get(key) or Term()
        more_students += growth(term.students, change.students)
        more_marks += sum(growth(term.cells.get(part, {}), cells) for part, cells in change.cells.items())
        _check_columns(term, change)
    terms = gradebook.terms.values()
    check_growth(sum(len(term.students) for term in terms), more_students, limits.check_student_count)
    check_growth(sum(map(_mark_count, terms)), more_marks, limits.check_mark_count)


def _mark_count(term: Term) -> int:
    return sum(map(len, term.cells.values()))


def _column_count(subject: Subject | None) -> int:
    if subject is None:
        return 0
    return len(subject.parts) or 1


def _check_columns(term: Term, change: TermEdit) -> None:
    more = sum(_column_count(new) - _column_count(term.subjects.get(key)) for key, new in change.subjects.items())
    check_growth(sum(map(_column_count, term.subjects.values())), more, limits.check_mark_column_count)


def _names(edit: GradebookEdit) -> Iterator[str]:
    if edit.school:
        yield edit.school.name
    for change in filter(None, edit.terms.values()):
        for student in filter(None, change.students.values()):
            yield from filter(None, (student.id, student.name, student.class_name, student.number))
        for subject in filter(None, change.subjects.values()):
            yield from _names_in_subject(subject)
        if change.details:
            paperwork = change.details.paperwork
            yield from (change.details.name, change.details.year, paperwork.exam, paperwork.date)
            yield from (homeroom.teacher for homeroom in paperwork.homerooms)


def _names_in_subject(subject: Subject) -> Iterator[str]:
    yield from (subject.name, subject.group, *subject.scale.labels, *subject.levels.labels)
    yield from (part.name for part in subject.parts)
    if subject.cuts:
        yield from subject.cuts.labels


def _texts(edit: GradebookEdit) -> Iterator[str]:
    for counselling in filter(None, edit.counselling.values()):
        yield counselling.notes
    for change in filter(None, edit.terms.values()):
        for notes in change.notes.values():
            yield from (note.remark for note in notes.values() if note)
        if change.details:
            yield change.details.paperwork.message
            yield from (note.text for note in change.details.paperwork.notes)


def _head_counts(edit: GradebookEdit) -> Iterator[int]:
    for change in filter(None, edit.terms.values()):
        for subject in filter(None, change.subjects.values()):
            yield subject.head_count or 0
            yield sum(count for _score, count in subject.frequencies)
