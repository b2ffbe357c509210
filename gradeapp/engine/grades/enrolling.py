"""Adding a student to a subject of scores."""

from typing import NamedTuple

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.matching import match
from gradeapp.engine.grades.roster import FIRST_NAMELESS, Student
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.grades.unique_ids import check_new_ids
from gradeapp.errors import InputError
from gradeapp.i18n import _

_NO_MARK_YET = Absence("-")


class Admission(NamedTuple):
    student: int
    edit: TermEdit


class AlreadyEnrolledError(Exception):
    """It carries the key, since whether a name may be shown is for the caller to say."""

    def __init__(self, student: int) -> None:
        super().__init__(student)
        self.student = student


def enrol(term: Term, key: int, student: Student) -> Admission:
    """Someone whom the term already lists joins the subject; anyone else joins the term too."""
    if student == Student():
        raise InputError(_("Give a name or an id."))
    (known,) = match(term.students, [student]).keys
    if known is None:
        new_key = term.free_student_key()
        check_new_ids(term.students, {new_key: student})
        return _admission(term, key, new_key, newcomers={new_key: student})
    if known in term.results(key).members:
        raise AlreadyEnrolledError(known)
    return _admission(term, key, known, newcomers={})


def enrol_nameless(term: Term, key: int) -> Admission:
    """One more row at the end of a list of scores."""
    last = max(term.results(key).members, default=FIRST_NAMELESS)
    return _admission(term, key, last + 1, newcomers={})


def _admission(term: Term, key: int, student: int, newcomers: dict[int, Student]) -> Admission:
    """A dash lists a student in a subject before they have a mark; a blank would say that they do not take it."""
    first_part = term.subjects[key].parts[0]
    edit = TermEdit(_("Add student"), students=newcomers, cells={first_part.key: {student: _NO_MARK_YET}})
    return Admission(student=student, edit=edit)
