"""A judge's export as a contest's entrants."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.grades.roster import Student
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.reader import read_file
from gradeapp.reading.roles import Role
from gradeapp.reading.selection import keep_only, named
from gradeapp.reading.table import MarkColumn, Problem, Reading, Scope, Table
from gradeapp.reading.vocabulary import is_average, total_strength


class Field(NamedTuple):
    """A reading narrowed to one column, with the names of all that could have been chosen."""

    reading: Reading
    column: str
    options: list[str]


def _likely_scores(columns: list[MarkColumn]) -> list[MarkColumn]:
    """The totals that are most plainly named so, or else the columns of scores."""
    sums = [column for column in columns if column.role is Role.TOTAL and not is_average(column.name)]
    scores = [column for column in columns if column.role is not Role.TOTAL]
    if not sums:
        return scores
    strongest = max(total_strength(column.name) for column in sums)
    totals = [column for column in sums if total_strength(column.name) == strongest]
    if not strongest and len(scores) == 1 and len(totals) > 1:
        return scores  # Day 1 total beside Score is only a piece of it
    return totals


def _chosen(columns: list[MarkColumn], name: str) -> MarkColumn | None:
    if name and columns:
        return named(columns, name)[0]
    likely = _likely_scores(columns)
    if len({column.name for column in likely}) != 1:
        return None
    return likely[0]


def _report_no_column(reading: Reading, options: list[str]) -> None:
    if options:
        cause = _("Choose the column that holds the scores: {names}").format(names=", ".join(options))
    elif not reading.problems:
        cause = _("A contest needs a row with a score for each contestant.")
    else:
        return
    reading.sheets[0].problems = [Problem(scope=Scope.FILE, cause=cause)]


def _with_scores_in(choices: Choices, name: str) -> Choices:
    return replace(choices, wanted={**choices.wanted, name: Role.SCORE})


def read_field(loaded: LoadedFile, choices: Choices, column: str = "", progress: Progress = unwatched) -> Field:
    choices = replace(choices, as_ranks=False, for_contest=True)
    if column:
        choices = _with_scores_in(choices, column)
    reading = read_file(loaded, choices, progress)
    columns = [found for found in reading.columns if found.role is not Role.RANK and found.frequencies is None]
    options = list(dict.fromkeys(found.name for found in columns))
    chosen = _chosen(columns, column)
    if chosen is None:
        _report_no_column(reading, options)
        return Field(reading=reading, column="", options=options)
    if chosen.role is Role.TOTAL:  # read it again as scores, so that its faults are reported
        roles = {at: role for at, role in choices.roles.items() if role is not Role.TOTAL}
        reading = read_file(loaded, _with_scores_in(replace(choices, roles=roles), chosen.label), progress)
    keep_only(reading, named(reading.columns, chosen.name))
    return Field(reading=reading, column=chosen.name, options=options)


def _code(student: Student) -> str:
    """A number without a class serves as an id only for someone who has no name."""
    if student.id:
        return student.id
    if student.class_name or not student.name:
        return student.seat
    return ""


def entrants_of(table: Table) -> list[Entrant]:
    """In the file's order. Someone with no score has None."""
    if len(table.columns) != 1:
        raise InputError(_("A contest needs exactly one score for each contestant."))
    (column,) = table.columns
    scores = {place: cell for place, cell in column.cells.items() if isinstance(cell, Decimal)}
    if column.nameless:
        return [Entrant(listed=score) for score in scores.values()]
    return [
        Entrant(name=student.name, id=_code(student), listed=scores.get(place), official=place not in table.unofficial)
        for place, student in enumerate(table.students, 1)
    ]
