"""The log of changed marks: when, whose, from what and to what."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.gradebook import Edit, Gradebook
from gradeapp.wording.people import cell_text, student_code


class MarkChange(NamedTuple):
    """All text, so that an entry outlives the student and the subject that it names."""

    time: str
    student: str
    name: str
    subject: str
    part: str
    old: str
    new: str


def mark_changes(book: Gradebook, edit: Edit) -> list[MarkChange]:
    """For an edit that is about to be applied. A first entry is no change, nor is removing a student or a part."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    changes = []
    for key, before in book.subjects.items():
        subject = edit.subjects.get(key, before)
        for part in subject.parts if subject else ():
            held = book.cells.get(part.key, {})
            for student, new in edit.cells.get(part.key, {}).items() if held else ():
                old = held.get(student)
                removed = student in edit.students and edit.students[student] is None
                if old is None or old == new or removed:
                    continue
                texts = (cell_text(cell) if isinstance(cell, Decimal) or cell else "" for cell in (old, new))
                who = student_code(book, student), book.student(student).name
                changes.append(MarkChange(now, *who, before.name, part.name, *texts))
    return changes
