"""The doubts that arise when two lists of students are matched."""

from typing import assert_never

from gradeapp.engine.grades.matching import Doubt, KeptApart, Likeness, Renamed, UnrelatedCodes
from gradeapp.engine.grades.roster import Student
from gradeapp.i18n import _
from gradeapp.wording.people import seat_text


def as_listed(student: Student) -> str:
    """A student who may not be in the gradebook yet, as a file lists them."""
    return " ".join(filter(None, (seat_text(student) or student.id, student.name))) or _("a student with no name")


def doubt_text(doubt: Doubt) -> str:
    match doubt:
        case Renamed():
            text = _("{student} is matched with {other}, whose name differs.")
            return text.format(student=as_listed(doubt.student), other=as_listed(doubt.known))
        case KeptApart():
            texts = {
                Likeness.SEVERAL: _("{student} could be more than one student, and is kept apart."),
                Likeness.NAMESAKE: _("{student} has a namesake, and is kept apart."),
            }
            return texts[doubt.likeness].format(student=as_listed(doubt.student))
        case UnrelatedCodes():
            return _("The same ids or numbers go with other names, so they are not used for matching.")
        case _:
            assert_never(doubt)
