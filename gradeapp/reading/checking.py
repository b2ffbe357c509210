"""A finished sheet as the marks and the stated results that the engine checks."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from gradeapp.engine.grades.checking import Check, Stated, StatedResults, check_results
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.typed_ranks import split_rank_beside
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.given import as_checkable
from gradeapp.reading.plan import term_of
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Table
from gradeapp.reading.vocabulary import is_average


def _in_subject(table: Table, subject: str, role: Role) -> list[MarkColumn]:
    return [column for column in table.columns if column.subject == subject and column.role is role]


def _marks_behind(table: Table, column: MarkColumn) -> list[MarkColumn]:
    """The columns from which the results beside `column` were worked out."""
    tie_breaks = _in_subject(table, column.subject, Role.TIE_BREAK)
    if column.role is Role.PART:
        return _in_subject(table, column.subject, Role.PART) + tie_breaks
    if column.role is Role.TOTAL:
        return [replace(column, role=Role.SCORE), *tie_breaks]
    return [column, *tie_breaks]


def _reported_beside(table: Table, column: MarkColumn) -> dict[Role, dict[int, str]]:
    """Where there are parts, their total is one more result to check."""
    reported = dict(column.reported)
    totals = [total for total in _in_subject(table, column.subject, Role.TOTAL) if not is_average(total.name)]
    if column.role is Role.PART and totals:
        cells = totals[0].cells
        reported[Role.TOTAL] = {place: number_text(cell) for place, cell in cells.items() if isinstance(cell, Decimal)}
    return reported


def _stated_at(reported: Mapping[Role, Mapping[int, str]], place: int) -> Stated:
    def text(role: Role) -> str:
        return reported.get(role, {}).get(place, "")

    pieces = split_rank_beside(text(Role.RANK), text(Role.TIED), text(Role.HEAD_COUNT))
    return Stated(
        total=text(Role.TOTAL),
        raw_score=text(Role.RAW_SCORE),
        achievement=text(Role.ACHIEVEMENT),
        grade=text(Role.GRADE),
        rank=pieces.rank,
        tied=pieces.tied,
        head_count=pieces.size,
    )


def stated_results(table: Table) -> list[StatedResults]:
    """Each subject that has results beside it."""
    table = replace(table, columns=[as_checkable(column) for column in table.columns])
    found = []
    for column in table.columns:
        if not column.reported:
            continue
        term = term_of(replace(table, columns=_marks_behind(table, column)), {})
        reported = _reported_beside(table, column)
        # In a term made of one table, a student's key is their place.
        stated = {place: _stated_at(reported, place) for place in term.students}
        found += [StatedResults(term=term, subject=key, stated=stated) for key in term.subjects]
    return found


def check_table(table: Table, rule: Rule = Rule.NEIS, scale: Scale | None = None) -> Check:
    check = check_results(stated_results(table), rule, scale)
    if not check.compared:
        raise InputError(_("The sheet has no ranks or grades to check."))
    return check
