"""An id belongs to one student of a term."""

from collections.abc import Mapping

from gradeapp.engine.grades.roster import Student
from gradeapp.engine.identity import code_key
from gradeapp.errors import InputError
from gradeapp.i18n import _


def _has_new_id(student: Student, before: Student | None) -> bool:
    if not student.id:
        return False
    return before is None or code_key(before.id) != code_key(student.id)


def check_new_ids(known: Mapping[int, Student], changes: Mapping[int, Student | None]) -> None:
    """Only the ids that are being given are checked, so a pair that a document already has stops no edit."""
    given = {key: student for key, student in changes.items() if student and _has_new_id(student, known.get(key))}
    if not given:
        return
    taken = set()
    for key, student in {**known, **changes}.items():
        if student and student.id and key not in given:
            taken.add(code_key(student.id))
    for student in given.values():
        code = code_key(student.id)
        if code in taken:
            raise InputError(_("Two students cannot have the id {id}. Nothing was changed.").format(id=student.id))
        taken.add(code)
