"""How an edit is held to the limits. What a document already has stays usable, even if it is over one."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from gradeapp.errors import LimitError

T = TypeVar("T")


def check_new(values: Iterable[T], held: Iterable[T], check: Callable[[T], None]) -> None:
    """`held` are those that the document has. They are gone through only if a value is over the limit."""
    excused: set[T] | None = None
    for value in values:
        try:
            check(value)
        except LimitError:
            if excused is None:
                excused = set(held)
            if value not in excused:
                raise


def check_new_counts(counts: Iterable[int], held: Iterable[int], check: Callable[[int], None]) -> None:
    """A count that is over the limit already may stay or fall, so that it can be brought down step by step."""
    largest = max(counts, default=0)
    try:
        check(largest)
    except LimitError:
        if largest > max(held, default=0):
            raise


def growth(held: Mapping[int, object], changes: Mapping[int, object]) -> int:
    """How many more there are after the changes, in which None removes."""
    filled = sum(value is not None for value in changes.values())
    return filled - sum(map(held.__contains__, changes))


def check_growth(count: int, more: int, check: Callable[[int], None]) -> None:
    if more > 0:
        check(count + more)
