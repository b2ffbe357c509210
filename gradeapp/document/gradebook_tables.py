"""The gradebook's tables: an edit written as rows, and the rows read back as one."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from gradeapp.document import codec
from gradeapp.document.rows import SqlTable, insert, put_rows, select
from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.mark_log import Logged, LoggedChange
from gradeapp.engine.grades.marks import Cell, CreditedMark, TypedRank
from gradeapp.engine.grades.participation import Note
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.stages import CardDigest, Stage
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import FIRST_TERM, TermDetails, TermEdit
from gradeapp.engine.numbers import number_text
from gradeapp.progress import Progress

SCHEMA = """
CREATE TABLE school (settings TEXT NOT NULL);
CREATE TABLE terms (key INTEGER PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE stages (term INTEGER PRIMARY KEY, stage TEXT NOT NULL);
CREATE TABLE printed_cards (
    term INTEGER, person INTEGER, digest TEXT NOT NULL, PRIMARY KEY (term, person)) WITHOUT ROWID;
CREATE TABLE roster (
    term INTEGER, person INTEGER, id TEXT NOT NULL, name TEXT NOT NULL, class_name TEXT NOT NULL, number TEXT NOT NULL,
    has_left INTEGER NOT NULL, PRIMARY KEY (term, person)) WITHOUT ROWID;
CREATE TABLE subjects (term INTEGER, key INTEGER, definition TEXT NOT NULL, PRIMARY KEY (term, key)) WITHOUT ROWID;
CREATE TABLE cells (
    term INTEGER, part INTEGER, person INTEGER, kind TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (term, part, person)) WITHOUT ROWID;
CREATE TABLE notes (
    term INTEGER, subject INTEGER, person INTEGER, note TEXT NOT NULL,
    PRIMARY KEY (term, subject, person)) WITHOUT ROWID;
CREATE TABLE counselling (person INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE mark_log (
    time TEXT NOT NULL, term INTEGER NOT NULL, person INTEGER, code TEXT NOT NULL, name TEXT NOT NULL,
    subject TEXT NOT NULL, part TEXT NOT NULL, old_kind TEXT, old TEXT, new_kind TEXT, new TEXT, reason TEXT NOT NULL);
"""

_ROSTER = SqlTable("roster", ("term", "person"), ("id", "name", "class_name", "number", "has_left"))
_SUBJECTS = SqlTable("subjects", ("term", "key"), ("definition",))
_CELLS = SqlTable("cells", ("term", "part", "person"), ("kind", "value"))
_NOTES = SqlTable("notes", ("term", "subject", "person"), ("note",))
_PRINTED = SqlTable("printed_cards", ("term", "person"), ("digest",))
_COUNSELLING = SqlTable("counselling", ("person",), ("record",))
_LOGGED = ("time", "term", "person", "code", "name", "subject", "part", "reason")
_LOG = SqlTable("mark_log", (), (*_LOGGED, "old_kind", "old", "new_kind", "new"))

_CELLS_PER_PAGE = 20_000
_BEFORE_EVERY_KEY = -(2**63)

_MARK = "mark"
_CELL_TYPES: dict[str, type[Cell]] = {"absence": Absence, "credited": CreditedMark, "rank": TypedRank}
_CELL_KINDS = {cell_type: kind for kind, cell_type in _CELL_TYPES.items()}
_RECORD_TYPES: dict[str, type[Logged]] = {"note": Note, "student": Student, "subject": Subject, "stage": Stage}
_RECORD_KINDS = {record_type: kind for kind, record_type in _RECORD_TYPES.items()}


def _cell_row(cell: Cell) -> tuple[str, str]:
    if isinstance(cell, Decimal):
        return _MARK, number_text(cell)
    return _CELL_KINDS[type(cell)], codec.dump(cell)


def _load_cell(kind: str, value: str) -> Cell:
    if kind == _MARK:
        return codec.finite_number(value)
    return codec.load(_CELL_TYPES[kind], value)


def _student_row(student: Student) -> tuple[str | int, ...]:
    # sqlite3 binds an int several times sooner than a bool.
    return student.id, student.name, student.class_name, student.number, int(student.left)


def _json_row(record: object) -> tuple[str]:
    return (codec.dump(record),)


def write_edit(db: sqlite3.Connection, edit: GradebookEdit, progress: Progress) -> None:
    for key, change in edit.terms.items():
        if change is None:
            _delete_term(db, key)
        else:
            _write_term(db, key, change, progress)
    put_rows(db, _COUNSELLING, (), edit.counselling, _json_row, progress)
    if edit.school:
        db.execute("DELETE FROM school")
        db.execute("INSERT INTO school VALUES (?)", _json_row(edit.school))


def _delete_term(db: sqlite3.Connection, term: int) -> None:
    db.execute("DELETE FROM terms WHERE key = ?", (term,))
    db.execute("DELETE FROM stages WHERE term = ?", (term,))
    for table in (_ROSTER, _SUBJECTS, _CELLS, _NOTES, _PRINTED):
        db.execute(f"DELETE FROM {table.name} WHERE term = ?", (term,))


def _write_term(db: sqlite3.Connection, term: int, edit: TermEdit, progress: Progress) -> None:
    if edit.details:
        db.execute("INSERT OR REPLACE INTO terms VALUES (?, ?)", (term, codec.dump(edit.details)))
    else:
        db.execute("INSERT OR IGNORE INTO terms VALUES (?, '{}')", (term,))
    if edit.stage:
        db.execute("INSERT OR REPLACE INTO stages VALUES (?, ?)", (term, edit.stage.value))
    put_rows(db, _PRINTED, (term,), edit.printed, _json_row, progress)
    put_rows(db, _ROSTER, (term,), edit.students, _student_row, progress)
    put_rows(db, _SUBJECTS, (term,), edit.subjects, _json_row, progress)
    cell_row = cache(_cell_row)
    for part, cells in edit.cells.items():
        put_rows(db, _CELLS, (term, part), cells, cell_row, progress)
    for subject, notes in edit.notes.items():
        put_rows(db, _NOTES, (term, subject), notes, _json_row, progress)


def read_gradebook(db: sqlite3.Connection, progress: Progress) -> Gradebook:
    details = dict(db.execute("SELECT key, details FROM terms"))
    if not details:
        raise LookupError("a gradebook with no term")
    terms: dict[int, TermEdit | None] = {FIRST_TERM: None}
    for key, text in details.items():
        terms[key] = _read_term(db, key, codec.load(TermDetails, text), progress)
    (settings,) = db.execute("SELECT settings FROM school").fetchone()
    gradebook = Gradebook()
    gradebook.apply(GradebookEdit(terms=terms, school=codec.load(School, settings), counselling=_read_counselling(db)))
    return gradebook


def _read_counselling(db: sqlite3.Connection) -> dict[int, Counselling]:
    rows = db.execute("SELECT person, record FROM counselling")
    return {person: codec.load(Counselling, record) for person, record in rows}


def _read_term(db: sqlite3.Connection, term: int, details: TermDetails, progress: Progress) -> TermEdit:
    students = {}
    query = "SELECT person, id, name, class_name, number, has_left FROM roster WHERE term = ?"
    for person, id_, name, class_name, number, has_left in select(db, progress, query, term):
        students[person] = Student(id=id_, name=name, class_name=class_name, number=number, left=bool(has_left))

    subjects = {}
    for key, definition in db.execute("SELECT key, definition FROM subjects WHERE term = ?", (term,)):
        subjects[key] = codec.load(Subject, definition)

    notes: dict[int, dict[int, Note]] = {}
    for subject, person, note in db.execute("SELECT subject, person, note FROM notes WHERE term = ?", (term,)):
        notes.setdefault(subject, {})[person] = codec.load(Note, note)
    return TermEdit(
        students=students,
        subjects=subjects,
        cells=_read_cells(db, term, students, progress),
        notes=notes,
        details=details,
        stage=_read_stage(db, term),
        printed=_read_printed(db, term),
    )


def _read_cells(
    db: sqlite3.Connection, term: int, people: Iterable[int], progress: Progress
) -> dict[int, dict[int, Cell]]:
    load_cell = cache(_load_cell)
    # Each row's own copy of its key would take as much room as its mark.
    own_key: Callable[[int, int], int] = {person: person for person in people}.get
    cells: dict[int, dict[int, Cell]] = {}
    for page in _pages_of_cells(db, term):
        column = cells.setdefault(page.part, {})
        progress(len(column), 0)
        keys = map(own_key, page.people, page.people)
        column.update(zip(keys, map(load_cell, page.kinds, page.values), strict=True))
    return cells


class _CellPage(NamedTuple):
    part: int
    people: list[int]
    kinds: list[str]
    values: list[str]


def _pages_of_cells(db: sqlite3.Connection, term: int) -> Iterator[_CellPage]:
    """As arrays, not row by row: a fast path for “open and grade the usual size”."""
    next_cell = "SELECT part, person FROM cells WHERE term = ? AND (part, person) > (?, ?) ORDER BY 1, 2 LIMIT 1"
    arrays = """SELECT json_group_array(person), json_group_array(kind), json_group_array(value)
        FROM cells WHERE term = ? AND part = ? AND person BETWEEN ? AND ?"""
    part = last = _BEFORE_EVERY_KEY
    while found := db.execute(next_cell, (term, part, last)).fetchone():
        part, first = found
        last = first + _CELLS_PER_PAGE - 1
        people, kinds, values = db.execute(arrays, (term, part, first, last)).fetchone()
        yield _CellPage(part=part, people=json.loads(people), kinds=json.loads(kinds), values=json.loads(values))


def _read_stage(db: sqlite3.Connection, term: int) -> Stage:
    stages = dict(db.execute("SELECT term, stage FROM stages"))
    return Stage(stages.get(term, Stage.OPEN))


def _read_printed(db: sqlite3.Connection, term: int) -> dict[int, CardDigest]:
    rows = db.execute("SELECT person, digest FROM printed_cards WHERE term = ?", (term,))
    return {person: codec.load(CardDigest, digest) for person, digest in rows}


def _logged_row(value: Logged | None) -> tuple[str | None, str | None]:
    if value is None:
        return None, None
    if isinstance(value, Cell):
        return _cell_row(value)
    return _RECORD_KINDS[type(value)], codec.dump(value)


def _load_logged(kind: str | None, value: str) -> Logged | None:
    if kind is None:
        return None
    if kind in _RECORD_TYPES:
        return codec.load(_RECORD_TYPES[kind], value)
    return _load_cell(kind, value)


def _log_row(change: LoggedChange) -> tuple[object, ...]:
    about = [getattr(change, name) for name in _LOGGED]
    return (*about, *_logged_row(change.old), *_logged_row(change.new))


def write_log(db: sqlite3.Connection, changes: Sequence[LoggedChange], progress: Progress) -> None:
    insert(db, _LOG, map(_log_row, changes), len(changes), progress)


def read_log(db: sqlite3.Connection, progress: Progress) -> list[LoggedChange]:
    log = []
    query = f"SELECT {_LOG.column_list} FROM mark_log ORDER BY rowid"
    for *about, old_kind, old, new_kind, new in select(db, progress, query):
        named = dict(zip(_LOGGED, about, strict=True))
        log.append(LoggedChange(**named, old=_load_logged(old_kind, old), new=_load_logged(new_kind, new)))
    return log
