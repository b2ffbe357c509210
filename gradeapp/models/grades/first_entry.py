"""Tells a column that is being filled in for the first time from a late mark in one that is otherwise done."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import Term

_BLANKS_AHEAD = 3  # fewer are late students who happen to be listed together


class _Filled(NamedTuple):
    """The latest blank that was filled in a column."""

    row: int
    is_last_row: bool
    is_first_entry: bool


def _has_blanks_ahead(term: Term, part: Part, below: Sequence[int]) -> bool:
    blanks = [student for student in below if term.cell(part.key, student) in (None, BLANK_MARK)]
    return len(blanks) == _BLANKS_AHEAD


class FirstEntry:
    """It starts in an empty column, or with a second mark that has blanks ahead. It lasts down to the list's end."""

    def __init__(self, subject: int) -> None:
        self._subject = subject
        self._latest: dict[int, _Filled] = {}  # by part

    def follow(self, term: Term, part: Part, rows: Collection[int], listed: Sequence[int]) -> bool:
        """Whether it is first entry to fill these blank rows. Call it before they are filled."""
        was_empty = part in term.results(self._subject).so_far.to_come
        latest = self._latest.pop(part.key, None)
        if len(rows) > 1:
            return was_empty
        (row,) = rows
        below = listed[row + 1 : row + 1 + _BLANKS_AHEAD]
        is_first_entry = was_empty
        if latest and row > latest.row:
            is_first_entry |= latest.is_first_entry or _has_blanks_ahead(term, part, below)
        # Where names are typed along with the marks, every row is the last in its turn.
        has_reached_the_end = not below and latest is not None and not latest.is_last_row
        if not has_reached_the_end:
            self._latest[part.key] = _Filled(row=row, is_last_row=not below, is_first_entry=is_first_entry)
        return is_first_entry
