"""Format 1's gradebook becomes one term. Each student keeps their key, so no two are merged."""

import json
import re
import sqlite3
from typing import Any

from gradeapp.document.gradebook_tables import SCHEMA

_TERM = 1
_OLD_TABLES = ("students", "subjects", "cells", "notes", "settings", "mark_log")
_NINE_LIMITS = ["4", "11", "23", "40", "60", "77", "89", "96", "100"]
_NAMED_SCALES = {
    "9": {"labels": list("123456789"), "limits": _NINE_LIMITS},
    "5": {"labels": list("12345"), "limits": ["10", "34", "66", "90", "100"]},
    "stanine": {"labels": list("987654321"), "limits": _NINE_LIMITS},
}
# Format 1 stored these in the language that the window had at the time.
_UNREADABLE = re.compile(r"(?:unreadable: |읽을 수 없음: |无法读取：)(.*)", re.DOTALL)
_UNNAMED = re.compile(r"(?:Student|학생|学生) (\d+)")
_NUMBER = re.compile(r"-?\d+(\.\d+)?", re.ASCII)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def upgrade(db: sqlite3.Connection) -> None:
    for table in _OLD_TABLES:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in SCHEMA.split(";"):  # executescript would commit
        db.execute(statement)
    _move_settings(db)
    db.execute("INSERT INTO roster SELECT ?, key, id, name, class, number, has_left FROM old_students", (_TERM,))
    db.execute("INSERT INTO notes SELECT ?, subject, student, note FROM old_notes", (_TERM,))
    ranks = _move_subjects(db)
    _move_cells(db, rank_parts=set(ranks.values()))
    _move_log(db, rank_subjects=set(ranks))
    for table in _OLD_TABLES:
        db.execute(f"DROP TABLE old_{table}")


def _move_settings(db: sqlite3.Connection) -> None:
    settings = dict(db.execute("SELECT key, value FROM old_settings"))
    school = {
        "name": settings.get("school", ""),
        "paper": settings.get("paper", "A4"),
        "rule_confirmed": "rule_confirmed" in settings,
        "names_hidden": "hide_names" in settings,
    }
    db.execute("INSERT INTO school VALUES (?)", (_json(school),))
    db.execute("INSERT INTO terms VALUES (?, ?)", (_TERM, _json({"name": settings.get("term", "")})))


def _scale(text: str) -> dict[str, list[str]]:
    if text in _NAMED_SCALES:
        return _NAMED_SCALES[text]
    limits = dict(grade.split(":") for grade in text.split(","))
    return {"labels": list(limits), "limits": list(limits.values())}


def _cuts(old: dict[str, Any] | None) -> dict[str, Any] | None:
    if old is None:
        return None
    return {"labels": old["labels"], "minimums": old["minimums"], "on_raw_score": old["raw"]}


def _move_subjects(db: sqlite3.Connection) -> dict[str, int]:
    """Gives the part of each subject of typed ranks, by the subject's name."""
    ranks = {}
    for key, definition in db.execute("SELECT key, definition FROM old_subjects").fetchall():
        subject = json.loads(definition)
        part_fields = ("key", "name", "weight", "maximum")
        subject["parts"] = [dict(zip(part_fields, part, strict=True)) for part in subject["parts"]]
        subject["scale"] = _scale(subject["scale"])
        subject["levels"] = _cuts(subject["levels"])
        subject["cuts"] = _cuts(subject["cuts"])
        db.execute("INSERT INTO subjects VALUES (?, ?, ?)", (_TERM, key, _json(subject)))
        if subject["source"] == "ranks":
            ranks[subject["name"]] = subject["parts"][0]["key"]
    return ranks


def _text_cell(text: str, *, is_rank: bool) -> tuple[str, str]:
    if is_rank:
        return "rank", _json({"text": text})
    if unreadable := _UNREADABLE.fullmatch(text):
        return "absence", _json({"reason": unreadable[1], "unreadable": True})
    return "absence", _json({"reason": text})


def _credited_cell(old: str) -> tuple[str, str]:
    fields = ("policy", "reason", "reference", "rate", "value")
    return "credited", _json(dict(zip(fields, json.loads(old), strict=True)))


def _move_cells(db: sqlite3.Connection, rank_parts: set[int]) -> None:
    db.execute("INSERT INTO cells SELECT ?, part, student, kind, value FROM old_cells WHERE kind = 'mark'", (_TERM,))
    others = db.execute("SELECT part, student, kind, value FROM old_cells WHERE kind != 'mark'").fetchall()
    for part, student, kind, value in others:
        cell = _text_cell(value, is_rank=part in rank_parts) if kind == "text" else _credited_cell(value)
        db.execute("INSERT INTO cells VALUES (?, ?, ?, ?, ?)", (_TERM, part, student, *cell))


def _logged_cell(text: str, *, is_rank: bool) -> tuple[str, str]:
    """The log held words only, so one for a credited mark stays as it was written."""
    if _NUMBER.fullmatch(text) and not is_rank:
        return "mark", text
    return _text_cell(text, is_rank=is_rank)


def _move_log(db: sqlite3.Connection, rank_subjects: set[str]) -> None:
    query = "SELECT time, student, name, subject, part, old, new FROM old_mark_log ORDER BY rowid"
    for time, code, name, subject, part, old, new in db.execute(query).fetchall():
        person = None
        if unnamed := _UNNAMED.fullmatch(code):
            person = int(unnamed[1])
            code = ""
        old_cell = _logged_cell(old, is_rank=subject in rank_subjects)
        new_cell = _logged_cell(new, is_rank=subject in rank_subjects)
        row = (time, _TERM, person, code, name, subject, part, *old_cell, *new_cell)
        db.execute("INSERT INTO mark_log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '')", row)
