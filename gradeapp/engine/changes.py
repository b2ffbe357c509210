"""An edit is new values by key, in which None removes. Its inverse is the old values."""

from collections.abc import Iterable, Mapping
from types import NoneType
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def put(target: dict[K, V], changes: Mapping[K, V | None]) -> None:
    target.update(changes)  # type: ignore[arg-type]  # the Nones are taken out next
    if NoneType not in set(map(type, changes.values())):
        return  # a fast path for importing 500,000 students
    for key, value in changes.items():
        if value is None:
            del target[key]
    if not target:
        target.clear()  # a dictionary keeps the room of what was deleted from it


def held_by_column(
    source: Mapping[int, Mapping[K, V]], changes: Mapping[int, Mapping[K, object]]
) -> dict[int, dict[K, V | None]]:
    """New columns with the same rows share one answer: for a large import, each is as large as its marks."""
    found: dict[int, dict[K, V | None]] = {}
    nothing: dict[K, V | None] = {}
    for column, rows in changes.items():
        if source.get(column):
            found[column] = held(source[column], rows)
            continue
        if rows.keys() != nothing.keys():
            nothing = dict.fromkeys(rows)
        found[column] = nothing
    return found


def held(source: Mapping[K, V], keys: Iterable[K]) -> dict[K, V | None]:
    """What `source` has under the keys now."""
    if not source:
        return dict.fromkeys(keys)
    return {key: source.get(key) for key in keys}
