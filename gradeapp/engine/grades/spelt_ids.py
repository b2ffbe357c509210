"""Ids that spell a class and a number, as 10205 does for class 2, number 5."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gradeapp.engine.grades.roster import Student
from gradeapp.engine.identity import code_key

_LEAST_PROOF = 3  # students


class _Digits(NamedTuple):
    of_class: int
    of_number: int


_USUAL_DIGITS = (_Digits(2, 3), _Digits(2, 2), _Digits(1, 2))


def _can_tell(student: Student) -> bool:
    return bool(student.id and student.class_name and student.number)


def _before_seat(student: Student, digits: _Digits) -> str | None:
    """What the id begins with, such as the year. None if it does not end in the class and number."""
    seat = code_key(student.class_name).zfill(digits.of_class) + code_key(student.number).zfill(digits.of_number)
    written = re.sub(r"\D", "", code_key(student.id)).zfill(len(seat))
    if written.endswith(seat):
        return written.removesuffix(seat)
    return None


@dataclass(frozen=True)
class Spelling:
    digits: _Digits
    beginnings: frozenset[str | None]

    def fits(self, student: Student) -> bool:
        return _can_tell(student) and _before_seat(student, self.digits) in self.beginnings


def spelling_of(students: Iterable[Student]) -> Spelling | None:
    """The one that holds for everyone who has an id, a class and a number."""
    telling = list(filter(_can_tell, students))
    if len(telling) < _LEAST_PROOF:
        return None
    for digits in _USUAL_DIGITS:
        beginnings = frozenset(_before_seat(student, digits) for student in telling)
        if None not in beginnings:
            return Spelling(digits, beginnings)
    return None
