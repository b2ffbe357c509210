"""A judge's export as a contest's entrants."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.reader import read_file
from gradeapp.reading.roles import Role
from gradeapp.reading.selection import columns_of, keep_only, named
from gradeapp.reading.table import Choices, MarkColumn, Problem, Reading, Scope, Table
from gradeapp.reading.vocabulary import is_average, total_strength


class Field(NamedTuple):
    """A reading narrowed to one column, with the names of all that could have been chosen."""

    reading: Reading
    column: str
    options: list[str]


def _default(columns: list[MarkColumn]) -> MarkColumn | None:
    """The total, or the only column of scores."""
    sums = [column for column in columns if column.role is Role.TOTAL and not is_average(column.name)]
    scores = [column for column in columns if column.role is not Role.TOTAL]
    best = max((total_strength(column.name) for column in sums), default=0)
    totals = [column for column in sums if total_strength(column.name) == best]
    # Day 1 total beside Score is only a piece of it.
    options = scores if not totals or (not best and len(scores) == 1 and len(totals) > 1) else totals
    return options[0] if len({column.name for column in options}) == 1 else None


def read_field(loaded: LoadedFile, choices: Choices, column: str = "", progress: Progress = unwatched) -> Field:
    choices = replace(choices, as_ranks=False, wanted={**choices.wanted, **({column: Role.SCORE} if column else {})})
    reading = read_file(loaded, choices, progress)
    columns = [found for found in columns_of([reading]) if found.role is not Role.RANK and found.frequencies is None]
    options = list(dict.fromkeys(found.name for found in columns))
    chosen = named(columns, column)[0] if column and columns else _default(columns)
    if chosen is None:
        if columns:
            cause = _("Choose the column that holds the scores: {names}").format(names=", ".join(options))
            reading.sheets[0].problems = [Problem(Scope.FILE, cause)]
        elif not reading.problems:
            reading.sheets[0].problems = [
                Problem(Scope.FILE, _("A contest needs a row with a score for each contestant."))
            ]
        return Field(reading, "", options)
    if chosen.role is Role.TOTAL:  # read it again as scores, so that its faults are reported
        roles = {at: role for at, role in choices.roles.items() if role is not Role.TOTAL}
        reading = read_file(
            loaded, replace(choices, roles=roles, wanted={**choices.wanted, chosen.label: Role.SCORE}), progress
        )
    keep_only(reading, named(columns_of([reading]), chosen.name))
    return Field(reading, chosen.name, options)


def entrants_of(table: Table) -> list[Entrant]:
    """In the file's order. Someone with no score has None."""
    if len(table.columns) != 1:
        raise InputError(_("A contest needs exactly one score for each contestant."))
    (column,) = table.columns
    scores = {place: cell for place, cell in column.cells.items() if isinstance(cell, Decimal)}
    if column.nameless:
        return [Entrant(listed=score) for score in scores.values()]
    return [
        Entrant(
            student.name,
            student.id or (student.seat if student.class_name or not student.name else ""),
            scores.get(place),
            place not in table.unofficial,
        )
        for place, student in enumerate(table.students, 1)
    ]
