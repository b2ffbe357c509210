"""What tells a document from any other that has had its name, and one of its states from the next."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from gradeapp.held_files import is_held

TABLE = "identity"
SCHEMA = f"""
CREATE TABLE {TABLE} (document TEXT NOT NULL, revision INTEGER NOT NULL, was_format_1 INTEGER NOT NULL);
INSERT INTO {TABLE} VALUES (lower(hex(randomblob(8))), 0, 0);
"""


class Identity(NamedTuple):
    """Format 1 has none, which the defaults stand for."""

    document: str = ""
    revision: int = 0
    was_format_1: bool = False


def read_identity(db: sqlite3.Connection) -> Identity:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (TABLE,)).fetchone():
        return Identity()
    document, revision, was_format_1 = db.execute(f"SELECT document, revision, was_format_1 FROM {TABLE}").fetchone()
    if not (document.isascii() and document.isalnum()):  # it becomes part of a folder's name
        raise ValueError("not an identity")
    return Identity(document=document, revision=revision, was_format_1=bool(was_format_1))


def revise(db: sqlite3.Connection) -> Identity:
    """At random, so that two copies that have each been changed once still differ."""
    if read_identity(db).document:
        db.execute(f"UPDATE {TABLE} SET revision = random()")
    return read_identity(db)


def is_document_at(path: Path, document: str) -> bool:
    """It neither writes to the file nor waits for whoever has it open."""
    if is_held(path):
        return True  # looking inside would drop its lock
    try:
        if not path.is_file():
            return False
        with closing(sqlite3.connect(f"file:{quote(os.fsencode(path), safe='')}?immutable=1", uri=True)) as db:
            return read_identity(db).document == document
    except (OSError, sqlite3.Error, ValueError, TypeError):
        return False
