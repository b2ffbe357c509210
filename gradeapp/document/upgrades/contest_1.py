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
    _set_aside_what_came_before_a_rehearsal(db)


def _set_aside_what_came_before_a_rehearsal(db: sqlite3.Connection) -> None:
    """Format 1 rehearsed with the real contestants, and kept the number of events that came before."""
    db.execute(
        """CREATE TABLE events_before_rehearsal (
        number INTEGER PRIMARY KEY, entrant INTEGER, score TEXT, official INTEGER, awards TEXT,
        group_key INTEGER NOT NULL DEFAULT 1, group_change TEXT, figures TEXT)"""
    )
    stored = db.execute("SELECT value FROM show WHERE key = 'rehearsal_from'").fetchone()
    db.execute("DELETE FROM show WHERE key = 'rehearsal_from'")
    count = json.loads(stored[0]) if stored else None
    if count is not None:
        db.execute("INSERT INTO events_before_rehearsal SELECT * FROM events WHERE number < ?", (count,))
        db.execute("INSERT INTO show VALUES ('rehearsal', ?)", (json.dumps("real"),))


def _name_the_fields_of_fed(db: sqlite3.Connection, table: str) -> None:
    for key, fed in db.execute(f"SELECT key, fed FROM {table} WHERE fed IS NOT NULL").fetchall():
        by_name = dict(zip(_FED_FIELDS, json.loads(fed), strict=True))
        db.execute(f"UPDATE {table} SET fed = ? WHERE key = ?", (json.dumps(by_name, ensure_ascii=False), key))


def _put_in_the_first_group(db: sqlite3.Connection, table: str) -> None:
    db.execute(f"ALTER TABLE {table} ADD COLUMN group_key INTEGER NOT NULL DEFAULT 1")
