"""Moves all that a term holds about some people to other keys."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from gradeapp.engine.grades.term import Term, TermDetails, TermEdit

V = TypeVar("V")


def _moved(held: Mapping[int, V], new_keys: Mapping[int, int]) -> dict[int, V | None]:
    leaving = [person for person in new_keys if person in held]
    arriving = {new_keys[person]: held[person] for person in leaving}
    return {**dict.fromkeys(leaving), **arriving}


def _moved_columns(
    columns: Mapping[int, Mapping[int, V]], new_keys: Mapping[int, int]
) -> dict[int, dict[int, V | None]]:
    moved = {key: _moved(column, new_keys) for key, column in columns.items()}
    return {key: column for key, column in moved.items() if column}


def _with_card_notes_moved(details: TermDetails, new_keys: Mapping[int, int]) -> TermDetails:
    paperwork = details.paperwork.without_notes_for(new_keys)
    for note in details.paperwork.notes:
        if note.student in new_keys:
            paperwork = paperwork.with_note(new_keys[note.student], note.text)
    return replace(details, paperwork=paperwork)


def with_people_moved(edit: TermEdit, term: Term, new_keys: Mapping[int, int]) -> TermEdit:
    """`edit` itself holds at most details."""
    return replace(
        edit,
        students=_moved(term.students, new_keys),
        cells=_moved_columns(term.cells, new_keys),
        notes=_moved_columns(term.notes, new_keys),
        details=_with_card_notes_moved(edit.details or term.details, new_keys),
        printed=_moved(term.printed, new_keys),
    )
