"""The finished results that a file gives, as a subject's notes."""

from collections.abc import Callable
from dataclasses import replace

from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.term import Term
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
