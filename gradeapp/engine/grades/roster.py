"""Everyone in a gradebook. A person has one key, under which each of their terms lists them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple

# The rows of a nameless list are keyed from here, clear of every person's key.
FIRST_NAMELESS = 10**12


class Student(NamedTuple):
    """A person as one term lists them. Any of this may differ in their next term, the name included."""

    id: str = ""
    name: str = ""
    class_name: str = ""
    number: str = ""
    left: bool = False

    @property
    def seat(self) -> str:
        """Class and number, as 2-14."""
        return "-".join(filter(None, (self.class_name, self.number)))


def students_from_columns(**columns: Sequence[str]) -> list[Student]:
    """Students from equally long columns, named for the fields that they hold."""
    size = len(next(iter(columns.values())))
    in_order: list[Iterable[object]] = []
    for field, default in Student._field_defaults.items():
        in_order.append(columns[field] if field in columns else repeat(default, size))
    # A fast path for “grade, 500,000 students, CSV”: it spares a Python call for each student.
    return list(map(tuple.__new__, repeat(Student), zip(*in_order, strict=True)))


def field_of_each(students: Iterable[Student], field: str) -> Iterator[str]:
    # By position, which takes half as long as by name.
    return map(itemgetter(Student._fields.index(field)), students)


class Roster:
    def __init__(self) -> None:
        self._by_term: dict[int, dict[int, Student]] = {}

    def students_of(self, term: int) -> dict[int, Student]:
        """By person. It is the roster's own, and only that term changes it."""
        return self._by_term.setdefault(term, {})

    def forget_term(self, term: int) -> None:
        del self._by_term[term]

    def free_key(self) -> int:
        """The first key above that of everyone in every term."""
        highest = [max(students, default=0) for students in self._by_term.values()]
        return max(highest, default=0) + 1
