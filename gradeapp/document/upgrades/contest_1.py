"""Format 1's contest becomes one group."""

import json
import sqlite3

_FED_FIELDS = ("name", "listed", "official", "withdrawn", "feed")


def upgrade(db: sqlite3.Connection) -> None:
    for table in ("entrants", "entrants_before_rehearsal"):
        for key, fed in db.execute(f"SELECT key, fed FROM {table} WHERE fed IS NOT NULL").fetchall():
            by_name = dict(zip(_FED_FIELDS, json.loads(fed), strict=True))
            db.execute(f"UPDATE {table} SET fed = ? WHERE key = ?", (json.dumps(by_name, ensure_ascii=False), key))
