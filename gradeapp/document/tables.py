"""The document's tables: edits written as rows, and rows read back as edits."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any, NamedTuple, TypeVar

from gradeapp.document import codec
from gradeapp.document.mark_log import MarkChange
from gradeapp.engine.awards import Awards
from gradeapp.engine.contest import Contest
from gradeapp.engine.contest_records import Aired, ContestEdit, Entrant, Event
from gradeapp.engine.gradebook import Edit, Gradebook
from gradeapp.engine.records import Cell, Note, Student
from gradeapp.progress import Progress, batches, unwatched

V = TypeVar("V")

_ENTRANT = """(
    key INTEGER PRIMARY KEY, name TEXT NOT NULL, id TEXT NOT NULL, listed TEXT, official INTEGER NOT NULL,
    position INTEGER NOT NULL, withdrawn INTEGER NOT NULL, fed TEXT)"""
SCHEMA = f"""
CREATE TABLE students (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL, name TEXT NOT NULL, class TEXT NOT NULL, number TEXT NOT NULL,
    has_left INTEGER NOT NULL);
CREATE TABLE subjects (key INTEGER PRIMARY KEY, definition TEXT NOT NULL);
CREATE TABLE cells (
    part INTEGER, student INTEGER, kind TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (part, student)) WITHOUT ROWID;
CREATE TABLE notes (subject INTEGER, student INTEGER, note TEXT NOT NULL, PRIMARY KEY (subject, student)) WITHOUT ROWID;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE mark_log (time TEXT, student TEXT, name TEXT, subject TEXT, part TEXT, old TEXT, new TEXT);
CREATE TABLE entrants {_ENTRANT};
CREATE TABLE entrants_before_rehearsal {_ENTRANT};
CREATE TABLE events (number INTEGER PRIMARY KEY, entrant INTEGER, score TEXT, official INTEGER, awards TEXT);
CREATE TABLE show (key TEXT PRIMARY KEY, value TEXT NOT NULL);
"""


class Contents(NamedTuple):
    book: Gradebook
    contest: Contest
    log: list[MarkChange]


def _insert(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[Any]], total: int, progress: Progress) -> None:
    for batch in batches(rows, total, progress):
        db.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({','.join('?' * len(batch[0]))})", batch)


def _put(
    db: sqlite3.Connection,
    table: str,
    changes: Mapping[Any, V | None],
    dump: Callable[[V], Sequence[Any]],
    progress: Progress = unwatched,
    within: tuple[str, int] | None = None,
) -> None:
    """Write values by key, or by student `within` one part or subject."""
    where, lead = (f"{within[0]} = ? AND student = ?", within[1:]) if within else ("key = ?", ())
    for gone in batches(((*lead, key) for key, value in changes.items() if value is None), len(changes), progress):
        db.executemany(f"DELETE FROM {table} WHERE {where}", gone)
    rows = ((*lead, key, *dump(value)) for key, value in changes.items() if value is not None)
    _insert(db, table, rows, len(changes), progress)


def write_edit(db: sqlite3.Connection, edit: Edit, log: Sequence[MarkChange], progress: Progress) -> None:
    _put(db, "students", edit.students, tuple, progress)
    _put(db, "subjects", edit.subjects, lambda subject: [codec.dump_subject(subject)])
    dump_cell = cache(codec.dump_cell)
    for part, cells in edit.cells.items():
        _put(db, "cells", cells, dump_cell, progress, ("part", part))
    for subject, notes in edit.notes.items():
        _put(db, "notes", notes, lambda note: [codec.dump_note(note)], within=("subject", subject))
    _put(db, "settings", edit.settings, lambda value: [value])
    _insert(db, "mark_log", log, len(log), progress)


def _event_row(number: int, event: Event) -> tuple[Any, ...]:
    if isinstance(event, Awards):
        return number, None, None, None, codec.dump_awards(event)
    return number, event.entrant, codec.dump_number(event.score), event.official, None


def write_contest_edit(db: sqlite3.Connection, edit: ContestEdit, events_before: int, progress: Progress) -> None:
    _put(db, "entrants", edit.entrants, codec.dump_entrant, progress)
    _put(db, "entrants_before_rehearsal", edit.before_rehearsal, codec.dump_entrant, progress)
    kept = events_before - edit.drop
    if edit.drop:
        db.execute("DELETE FROM events WHERE number >= ?", (kept,))
    _insert(db, "events", (_event_row(*pair) for pair in enumerate(edit.events, kept)), len(edit.events), progress)
    _insert(db, "show", ((name, json.dumps(value)) for name, value in edit.show.items()), 0, unwatched)


def write_contents(db: sqlite3.Connection, contents: Contents, progress: Progress) -> None:
    book, contest, log = contents
    write_edit(db, Edit("", book.students, book.subjects, book.cells, book.notes, book.settings), log, progress)
    events = tuple(step.event for step in contest.steps)
    edit = ContestEdit("", contest.entrants, 0, events, asdict(contest.show), contest.before_rehearsal)
    write_contest_edit(db, edit, 0, progress)


def read_contents(db: sqlite3.Connection, progress: Progress) -> Contents:
    def rows(query: str) -> Iterable[Any]:
        for batch in batches(db.execute(query), 0, progress):
            yield from batch

    load_cell, load_number = cache(codec.load_cell), cache(codec.load_number)
    cells: dict[int, dict[int, Cell]] = {}
    for part, student, kind, value in rows("SELECT * FROM cells"):
        cells.setdefault(part, {})[student] = load_cell(kind, value)
    notes: dict[int, dict[int, Note]] = {}
    for subject, student, note in rows("SELECT * FROM notes"):
        notes.setdefault(subject, {})[student] = codec.load_note(note)
    students = {key: Student(a, b, c, d, bool(left)) for key, a, b, c, d, left in rows("SELECT * FROM students")}
    subjects = {key: codec.load_subject(text) for key, text in rows("SELECT * FROM subjects")}
    book = Gradebook()
    book.apply(Edit("", students, subjects, cells, notes, dict(rows("SELECT * FROM settings"))))

    entrants, before_rehearsal = (
        {
            key: Entrant(name, id_, load_number(listed), bool(official), position, bool(withdrawn), codec.load_fed(fed))
            for key, name, id_, listed, official, position, withdrawn, fed in rows(f"SELECT * FROM {table}")
        }
        for table in ("entrants", "entrants_before_rehearsal")
    )
    events = tuple(
        codec.load_awards(awards) if awards else Aired(entrant, load_number(score), bool(official))
        for _number, entrant, score, official, awards in rows("SELECT * FROM events ORDER BY number")
    )
    show = {name: json.loads(value) for name, value in rows("SELECT * FROM show")}
    contest = Contest()
    contest.apply(ContestEdit("", entrants, 0, events, show, before_rehearsal))
    return Contents(book, contest, [MarkChange(*row) for row in rows("SELECT * FROM mark_log ORDER BY rowid")])
