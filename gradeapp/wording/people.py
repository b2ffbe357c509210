"""Students and their cells in words. Every name shown or exported comes through here, so one switch hides them."""

from collections.abc import Collection
from decimal import Decimal
from itertools import islice
from operator import itemgetter

from gradeapp.engine.gradebook import FIRST_NAMELESS, Gradebook
from gradeapp.engine.numbers import number_text
from gradeapp.engine.records import Cell, Policy, Student
from gradeapp.i18n import _

HIDE_NAMES = "hide_names"
FIELDS = ("id", "class_name", "number", "name")


def names_hidden(book: Gradebook) -> bool:
    return HIDE_NAMES in book.settings


def field_title(field: str) -> str:
    return {"id": _("ID"), "class_name": _("Class"), "number": _("No."), "name": _("Name")}[field]


def fields_in_use(book: Gradebook) -> list[str]:
    """The name always, and whichever other fields some student has."""
    students = book.students.values()
    return [f for f in FIELDS if f == "name" or any(map(itemgetter(Student._fields.index(f)), students))]


def _unnamed(key: int) -> str:
    return _("Student {number}").format(number=key % FIRST_NAMELESS)


def student_code(book: Gradebook, key: int) -> str:
    """Who, without the name."""
    student = book.student(key)
    return student.seat or student.id or _unnamed(key)


def student_name(book: Gradebook, key: int) -> str:
    return _unnamed(key) if names_hidden(book) else book.student(key).name


def student_field(book: Gradebook, key: int, field: str) -> str:
    return student_name(book, key) if field == "name" else str(getattr(book.student(key), field))


def student_label(book: Gradebook, key: int) -> str:
    """The name, with what tells namesakes apart."""
    student = book.student(key)
    if names_hidden(book) or not student.name:
        return student_code(book, key)
    return f"{student.name} ({code})" if (code := student.seat or student.id) else student.name


def listed(book: Gradebook, keys: Collection[int], most: int = 8) -> str:
    names = ", ".join(student_label(book, key) for key in islice(keys, most))
    return names if len(keys) <= most else _("{names} and {count} more").format(names=names, count=len(keys) - most)


def policy_name(policy: Policy) -> str:
    return {
        Policy.BY_MEANS: _("Reference mark × ratio of the means × rate"),
        Policy.BY_REFERENCE: _("Reference mark × rate"),
        Policy.BELOW_LOWEST: _("Lowest mark minus 1"),
        Policy.TYPED: _("A typed value"),
    }[policy]


def cell_text(cell: Cell | None) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    if isinstance(cell, Decimal):
        return number_text(cell)
    if cell.policy is Policy.TYPED and cell.value is not None:
        how = number_text(cell.value)
    else:
        how = policy_name(cell.policy) + ("" if cell.policy is Policy.BELOW_LOWEST else f" {number_text(cell.rate)}%")
    return _("credited: {how}").format(how=how)
