"""Format 1's contest becomes one group."""

import json
import sqlite3

_FED_FIELDS = ("name", "listed", "official", "withdrawn", "feed")
_NEW_OF_AN_ENTRANT = (
    "school TEXT NOT NULL DEFAULT ''",
    "listed_group TEXT NOT NULL DEFAULT ''",
    "figures TEXT",
    "decision TEXT",
)


def upgrade(db: sqlite3.Connection) -> None:
    for table in ("entrants", "entrants_before_rehearsal"):
        _name_the_fields_of_fed(db, table)
        _put_in_the_first_group(db, table)
        for column in _NEW_OF_AN_ENTRANT:
            db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    _put_in_the_first_group(db, "events")
    db.execute("ALTER TABLE events ADD COLUMN group_change TEXT")
    db.execute("ALTER TABLE events ADD COLUMN figures TEXT")


def _name_the_fields_of_fed(db: sqlite3.Connection, table: str) -> None:
    for key, fed in db.execute(f"SELECT key, fed FROM {table} WHERE fed IS NOT NULL").fetchall():
        by_name = dict(zip(_FED_FIELDS, json.loads(fed), strict=True))
        db.execute(f"UPDATE {table} SET fed = ? WHERE key = ?", (json.dumps(by_name, ensure_ascii=False), key))


def _put_in_the_first_group(db: sqlite3.Connection, table: str) -> None:
    db.execute(f"ALTER TABLE {table} ADD COLUMN group_key INTEGER NOT NULL DEFAULT 1")
