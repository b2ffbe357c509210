"""Students and their cells in words. Every name shown or exported comes through here, so one switch hides them."""

from collections.abc import Collection
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell, Policy, TypedRank
from gradeapp.engine.grades.roster import FIRST_NAMELESS, Student, field_of_each
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _

if TYPE_CHECKING:  # grading a file needs no log
    from gradeapp.engine.grades.mark_log import LoggedChange

FIELDS = ("id", "class_name", "number", "name")
_WORDS_FOR_CLASS = "반班"  # a class may be named with one already


def names_hidden(term: Term) -> bool:
    return term.school.names_hidden


def field_title(field: str) -> str:
    return {"id": _("ID"), "class_name": _("Class"), "number": _("No."), "name": _("Name")}[field]


def fields_in_use(term: Term) -> list[str]:
    """The name always, and whichever other fields some student has."""
    students = term.students.values()
    return [field for field in FIELDS if field == "name" or any(field_of_each(students, field))]


def _unnamed(key: int) -> str:
    return _("Student {number}").format(number=key % FIRST_NAMELESS)


def seat_text(student: Student) -> str:
    """Class and number in words: in Korean and Chinese, 1-1 would be read as year 1, class 1."""
    class_name = student.class_name.rstrip(_WORDS_FOR_CLASS)
    if class_name and student.number:
        return _("{class_name}-{number}").format(class_name=class_name, number=student.number)
    if class_name:
        return _("class {class_name}").format(class_name=class_name)
    if student.number:
        return _("no. {number}").format(number=student.number)
    return ""


def student_code(term: Term, key: int) -> str:
    """Who, without the name."""
    student = term.student(key)
    return seat_text(student) or student.id or _unnamed(key)


def student_name(term: Term, key: int) -> str:
    return _unnamed(key) if names_hidden(term) else term.student(key).name


def student_field(term: Term, key: int, field: str) -> str:
    return student_name(term, key) if field == "name" else str(getattr(term.student(key), field))


def student_label(term: Term, key: int) -> str:
    """The name, with what tells namesakes apart."""
    student = term.student(key)
    if names_hidden(term) or not student.name:
        return student_code(term, key)
    if seat := seat_text(student):
        return _("{name} ({seat})").format(name=student.name, seat=seat)
    return f"{student.name} ({student.id})" if student.id else student.name


def logged_student(change: "LoggedChange", *, with_name: bool) -> str:
    code = change.code or _unnamed(change.person or 0)
    return f"{change.name} {code}".strip() if with_name else code


def listed(term: Term, keys: Collection[int], most: int = 8) -> str:
    names = ", ".join(student_label(term, key) for key in islice(keys, most))
    if len(keys) <= most:
        return names
    return _("{names} and {count} more").format(names=names, count=len(keys) - most)


def policy_name(policy: Policy) -> str:
    return {
        Policy.BY_MEANS: _("Reference mark × ratio of the means × rate"),
        Policy.BY_REFERENCE: _("Reference mark × rate"),
        Policy.BELOW_LOWEST: _("Lowest mark minus 1"),
        Policy.TYPED: _("A typed value"),
    }[policy]


def cell_text(cell: Cell | None) -> str:
    if cell is None:
        return ""
    if isinstance(cell, TypedRank):
        return cell.text
    if isinstance(cell, Absence):
        return _("unreadable: {text}").format(text=cell.reason) if cell.unreadable else cell.reason
    if isinstance(cell, Decimal):
        return number_text(cell)
    if cell.policy is Policy.TYPED and cell.value is not None:
        how = number_text(cell.value)
    elif cell.policy is Policy.BELOW_LOWEST:
        how = policy_name(cell.policy)
    else:
        how = f"{policy_name(cell.policy)} {number_text(cell.rate)}%"
    return _("credited: {how}").format(how=how)
