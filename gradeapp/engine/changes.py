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


def held(source: Mapping[K, V], keys: Iterable[K]) -> dict[K, V | None]:
    """What `source` has under the keys now."""
    if not source:
        return dict.fromkeys(keys)
    return {key: source.get(key) for key in keys}
