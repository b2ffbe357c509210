"""How long work reports how far it is, and how it is stopped."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

# Called with (done, total); a total of 0 means unknown. It raises Cancelled to stop the work.
Progress = Callable[[int, int], None]


class Cancelled(Exception):  # noqa: N818 - not an error
    """The user stopped the work."""


def unwatched(done: int, total: int) -> None:
    """The Progress of work that nobody is watching."""


def batches(items: Iterable[T], total: int, progress: Progress, size: int = 20_000) -> Iterator[list[T]]:
    """Yield the items a list at a time, reporting before each."""
    source, done = iter(items), 0
    while batch := list(islice(source, size)):
        progress(done, total)
        yield batch
        done += len(batch)
