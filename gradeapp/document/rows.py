"""Writing and reading many rows, with progress."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from gradeapp.progress import Progress, batches

V = TypeVar("V")


class SqlTable(NamedTuple):
    """The last of `keys` tells the rows of one change apart; any before it are the same for them all."""

    name: str
    keys: tuple[str, ...]
    values: tuple[str, ...]

    @property
    def column_list(self) -> str:
        return ", ".join(f'"{column}"' for column in self.keys + self.values)


def insert(
    db: sqlite3.Connection,
    table: SqlTable,
    rows: Iterable[Sequence[Any]],
    total: int,
    progress: Progress,
    within: tuple[int, ...] = (),
) -> None:
    """`within` are the leading keys, which the rows leave out."""
    slots = ["?"] * (len(table.keys) + len(table.values) - len(within))
    values = ", ".join([*(f"{key:d}" for key in within), *slots])
    for batch in batches(rows, total, progress):
        db.executemany(f"INSERT OR REPLACE INTO {table.name} ({table.column_list}) VALUES ({values})", batch)


def put_rows(
    db: sqlite3.Connection,
    table: SqlTable,
    within: tuple[int, ...],
    changes: Mapping[int, V | None],
    dump: Callable[[V], tuple[Any, ...]],
    progress: Progress,
) -> None:
    """Write new values by key, in which None removes."""
    where = " AND ".join(f'"{key}" = ?' for key in table.keys)
    removed = ((*within, key) for key, value in changes.items() if value is None)
    for batch in batches(removed, len(changes), progress):
        db.executemany(f"DELETE FROM {table.name} WHERE {where}", batch)
    rows = ((key, *dump(value)) for key, value in changes.items() if value is not None)
    insert(db, table, rows, len(changes), progress, within)


def select(db: sqlite3.Connection, progress: Progress, query: str, *parameters: object) -> Iterator[Any]:
    return chain.from_iterable(batches(db.execute(query, parameters), 0, progress))
