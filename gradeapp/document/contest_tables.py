"""The contest's tables: an edit written as rows, and the rows read back as one."""

import json
import sqlite3
from dataclasses import asdict
from functools import cache
from typing import Any

from gradeapp.document import codec
from gradeapp.document.rows import SqlTable, insert, put_rows, select
from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import NO_DECISION, Decision, Entrant, Fed
from gradeapp.engine.contest.events import Aired, Event, GroupChange
from gradeapp.engine.contest.figures import Figure, Figures
from gradeapp.engine.contest.group import FIRST_GROUP
from gradeapp.progress import Progress, unwatched

_ENTRANT = """(
    key INTEGER PRIMARY KEY, name TEXT NOT NULL, id TEXT NOT NULL, listed TEXT, official INTEGER NOT NULL,
    position INTEGER NOT NULL, withdrawn INTEGER NOT NULL, fed TEXT, group_key INTEGER NOT NULL DEFAULT 1,
    school TEXT NOT NULL DEFAULT '', listed_group TEXT NOT NULL DEFAULT '', figures TEXT, decision TEXT)"""
_EVENT = """(
    number INTEGER PRIMARY KEY, entrant INTEGER, score TEXT, official INTEGER, awards TEXT,
    group_key INTEGER NOT NULL DEFAULT 1, group_change TEXT, figures TEXT)"""
SCHEMA = f"""
CREATE TABLE entrants {_ENTRANT};
CREATE TABLE entrants_before_rehearsal {_ENTRANT};
CREATE TABLE events {_EVENT};
CREATE TABLE events_before_rehearsal {_EVENT};
CREATE TABLE show (key TEXT PRIMARY KEY, value TEXT NOT NULL);
"""

_ENTRANTS = SqlTable(
    "entrants",
    keys=("key",),
    values=(
        *("name", "id", "listed", "official", "position", "withdrawn", "fed"),
        *("group_key", "school", "listed_group", "figures", "decision"),
    ),
)
_BEFORE_REHEARSAL = _ENTRANTS._replace(name="entrants_before_rehearsal")
_EVENTS = SqlTable(
    "events",
    keys=("number",),
    values=("entrant", "score", "official", "group_key", "figures", "awards", "group_change"),
)
_EVENTS_BEFORE_REHEARSAL = _EVENTS._replace(name="events_before_rehearsal")
_SHOW = SqlTable("show", keys=("key",), values=("value",))


def _dump_figures(figures: Figures) -> str | None:
    if not figures:
        return None
    return json.dumps({figure.name: codec.dump_number(figure.value) for figure in figures}, ensure_ascii=False)


def _load_figures(text: str | None) -> Figures:
    if text is None:
        return ()
    return tuple(Figure(name=name, value=codec.finite_number(value)) for name, value in dict(json.loads(text)).items())


def _entrant_row(entrant: Entrant) -> tuple[Any, ...]:
    return (
        entrant.name,
        entrant.id,
        codec.dump_number(entrant.listed),
        entrant.official,
        entrant.position,
        entrant.withdrawn,
        entrant.fed and codec.dump(entrant.fed),
        entrant.group,
        entrant.school,
        entrant.listed_group,
        _dump_figures(entrant.figures),
        None if entrant.decision == NO_DECISION else codec.dump(entrant.decision),
    )


def _event_row(number: int, event: Event) -> tuple[Any, ...]:
    if isinstance(event, Aired):
        score = codec.dump_number(event.score)
        return number, event.entrant, score, event.official, event.group, _dump_figures(event.figures), None, None
    if isinstance(event, Awards):
        return number, None, None, None, FIRST_GROUP, None, codec.dump(event), None
    return number, None, None, None, event.key, None, None, codec.dump(event)


def _append_events(
    db: sqlite3.Connection, table: SqlTable, events: tuple[Event, ...], first_number: int, progress: Progress
) -> None:
    rows = (_event_row(number, event) for number, event in enumerate(events, first_number))
    insert(db, table, rows, len(events), progress)


def write_edit(db: sqlite3.Connection, edit: ContestEdit, progress: Progress) -> None:
    put_rows(db, _ENTRANTS, (), edit.entrants, _entrant_row, progress)
    put_rows(db, _BEFORE_REHEARSAL, (), edit.before_rehearsal, _entrant_row, progress)
    (events_before,) = db.execute("SELECT coalesce(max(number) + 1, 0) FROM events").fetchone()
    kept = events_before - edit.drop
    if edit.drop:
        db.execute("DELETE FROM events WHERE number >= ?", (kept,))
    _append_events(db, _EVENTS, edit.events, kept, progress)
    if edit.events_before_rehearsal is not None:
        db.execute("DELETE FROM events_before_rehearsal")
        _append_events(db, _EVENTS_BEFORE_REHEARSAL, edit.events_before_rehearsal, 0, progress)
    show = [(name, json.dumps(value)) for name, value in edit.show.items()]
    insert(db, _SHOW, show, len(show), unwatched)


def write_contest(db: sqlite3.Connection, contest: Contest, progress: Progress) -> None:
    edit = ContestEdit(
        entrants=contest.entrants,
        events=tuple(contest.events),
        show=asdict(contest.show),
        before_rehearsal=contest.before_rehearsal,
        events_before_rehearsal=contest.events_before_rehearsal,
    )
    write_edit(db, edit, progress)


def _read_entrants(db: sqlite3.Connection, table: SqlTable, progress: Progress) -> dict[int, Entrant]:
    entrants = {}
    load_number = cache(codec.load_number)
    rows = select(db, progress, f"SELECT {table.column_list} FROM {table.name}")
    for (
        key,
        name,
        id_,
        listed,
        official,
        position,
        withdrawn,
        fed,
        group,
        school,
        listed_group,
        figures,
        decision,
    ) in rows:
        entrants[key] = Entrant(
            name=name,
            id=id_,
            listed=load_number(listed),
            official=bool(official),
            position=position,
            withdrawn=bool(withdrawn),
            fed=fed and codec.load(Fed, fed),
            group=group,
            school=school,
            listed_group=listed_group,
            figures=_load_figures(figures),
            decision=codec.load(Decision, decision) if decision else NO_DECISION,
        )
    return entrants


def _read_events(db: sqlite3.Connection, table: SqlTable, progress: Progress) -> tuple[Event, ...]:
    events: list[Event] = []
    load_number = cache(codec.load_number)
    query = f"SELECT {', '.join(table.values)} FROM {table.name} ORDER BY number"
    for entrant, score, official, group, figures, awards, group_change in select(db, progress, query):
        if awards:
            events.append(codec.load(Awards, awards))
        elif group_change:
            events.append(codec.load(GroupChange, group_change))
        else:
            aired = Aired(
                entrant=entrant,
                score=load_number(score),
                official=bool(official),
                group=group,
                figures=_load_figures(figures),
            )
            events.append(aired)
    return tuple(events)


def read_contest(db: sqlite3.Connection, progress: Progress) -> Contest:
    edit = ContestEdit(
        entrants=_read_entrants(db, _ENTRANTS, progress),
        events=_read_events(db, _EVENTS, progress),
        events_before_rehearsal=_read_events(db, _EVENTS_BEFORE_REHEARSAL, progress),
        show={name: json.loads(value) for name, value in db.execute("SELECT key, value FROM show")},
        before_rehearsal=_read_entrants(db, _BEFORE_REHEARSAL, progress),
    )
    contest = Contest()
    contest.apply(edit)
    if any(entrant.group not in contest.groups for entrant in contest.entrants.values()):
        raise ValueError("an entrant in no group")
    return contest
