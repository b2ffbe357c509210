"""Brings a document of an earlier format up to date. A step works on rows and JSON, never on today's records."""

import sqlite3
from collections.abc import Callable

from gradeapp.document.upgrades import contest_1, gradebook_1


def _from_format_1(db: sqlite3.Connection) -> None:
    gradebook_1.upgrade(db)
    contest_1.upgrade(db)
    columns = "document TEXT NOT NULL, revision INTEGER NOT NULL, was_format_1 INTEGER NOT NULL"
    db.execute(f"CREATE TABLE identity ({columns})")
    db.execute("INSERT INTO identity VALUES (lower(hex(randomblob(8))), 0, 1)")


# Step n turns format n into format n + 1, inside the transaction that it is given.
STEPS: list[Callable[[sqlite3.Connection], None]] = [_from_format_1]


def current_format() -> int:
    return len(STEPS) + 1


def format_of(db: sqlite3.Connection) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if not 1 <= version <= current_format():
        raise ValueError("an unknown format")
    return int(version)


def upgrade(db: sqlite3.Connection) -> None:
    for step in STEPS[format_of(db) - 1 :]:
        step(db)
    db.execute(f"PRAGMA user_version = {current_format()}")
