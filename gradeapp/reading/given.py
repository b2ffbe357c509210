"""The finished results that a file gives, as a subject's notes and as something to check."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from gradeapp.engine.grades.marks import Cell, TypedRank
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.term import Term
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn


def given_notes(term: Term, subject: int, column: MarkColumn, student_at: Callable[[int], int]) -> dict[int, Note]:
    """By student. `student_at` gives the key of the student at a place in the table."""
    notes = {}
    for place, given in column.given.items():
        student = student_at(place)
        note = term.note(subject, student)
        status = Status.TRANSFERRED if note.status is Status.TRANSFERRED else Status.GIVEN
        notes[student] = replace(note, status=status, given=given)
    return notes


def as_checkable(column: MarkColumn) -> MarkColumn:
    """To be worked out again: from the marks where the file reports results beside them, or else from the ranks."""
    if not column.given:
        return column
    if column.reported and any(isinstance(cell, Decimal) for cell in column.cells.values()):
        return replace(column, given={})
    ranks: dict[int, Cell] = {}
    grades = {}
    for place, given in column.given.items():
        if given.standing and given.cohort_size:
            ranks[place] = TypedRank(str(given.place or given.standing))
            grades[place] = given.grade
    reported = {Role.GRADE: grades} if grades else {}
    settings = {name: value for name, value in column.settings.items() if name == "credits"}
    return replace(column, role=Role.RANK, cells=ranks, reported=reported, given={}, settings=settings)
