"""A finished sheet as the marks and the stated results that the engine checks."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from gradeapp.engine.grades.checking import Check, Stated, StatedResults, check_results
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.typed_ranks import split_rank_beside
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.evidence.own_ranks import (
    elective_tracks,
    first_ranks,
    numbers_in,
    several_come_first,
    tally_order,
)
from gradeapp.reading.evidence.tally import first_scores
from gradeapp.reading.given import as_checkable
from gradeapp.reading.plan import term_of
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Table
from gradeapp.reading.vocabulary import is_average

_NOT_RANKED = frozenset({"排除", "不计排名", "不参与排名", "제외"})


def _in_subject(table: Table, subject: str, role: Role) -> list[MarkColumn]:
    return [column for column in table.columns if column.subject == subject and column.role is role]


def _marks_behind(table: Table, column: MarkColumn) -> list[MarkColumn]:
    """The columns from which the results beside `column` were worked out."""
    tie_breaks = _in_subject(table, column.subject, Role.TIE_BREAK)
    if column.role is Role.PART:
        return _in_subject(table, column.subject, Role.PART) + tie_breaks
    if column.role is Role.RANK:
        return [column, *tie_breaks]
    return [replace(column, role=Role.SCORE, cells=_ranked_cells(column)), *tie_breaks]


def _ranked_cells(column: MarkColumn) -> dict[int, Cell]:
    """The converted scores where the ranks follow those, and without anyone whom the file says that it passed over."""
    cells = column.cells
    rank_texts = column.reported.get(Role.RANK) or column.reported.get(Role.CLASS_RANK, {})
    if converted := numbers_in(column.reported.get(Role.STANDARD_SCORE, {})):
        ranks = first_ranks(rank_texts)
        if _misfits(converted, ranks) < _misfits(first_scores(column), ranks):
            cells = dict(converted)
    return {place: cell for place, cell in cells.items() if rank_texts.get(place) not in _NOT_RANKED}


def _misfits(scores: Mapping[int, Decimal], ranks: Mapping[int, int]) -> int:
    """How many are out of order, or share a rank without sharing a score, or the other way round."""
    pairs = {(scores[place], ranks[place]) for place in ranks.keys() & scores.keys()}
    shared_scores = len(pairs) - len({score for score, _rank in pairs})
    shared_ranks = len(pairs) - len({rank for _score, rank in pairs})
    return len(tally_order(scores, ranks).wrong) + shared_scores + shared_ranks


def _reported_beside(table: Table, column: MarkColumn) -> dict[Role, dict[int, str]]:
    """Where there are parts, their total is one more result to check."""
    reported = dict(column.reported)
    if reported.keys() & {Role.STANDARD_SCORE, Role.PERCENTILE} and Role.HEAD_COUNT not in reported:
        reported.pop(Role.GRADE, None)  # the examiners' own, among everyone who sat the exam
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
        class_rank=split_rank_beside(text(Role.CLASS_RANK), tied="", head_count="").rank,
    )


def _by_track(table: Table, marks: list[MarkColumn], ranks: Mapping[int, int]) -> list[list[MarkColumn]]:
    """The marks of each cohort: two where the takers of an elective were ranked apart from the rest, or else one."""
    scores = first_scores(marks[0])
    if len(marks) == 1 and several_come_first(ranks) and tally_order(scores, ranks).wrong:
        for takes in elective_tracks(table):
            if not tally_order(scores, ranks, takes).wrong:
                return [[_of_track(marks[0], takes, track)] for track in (True, False)]
    return [marks]


def _of_track(column: MarkColumn, takes: list[bool], track: bool) -> MarkColumn:
    return replace(column, cells={place: cell for place, cell in column.cells.items() if takes[place - 1] == track})


def stated_results(table: Table) -> list[StatedResults]:
    """Each subject that has results beside it."""
    table = replace(table, columns=[as_checkable(column) for column in table.columns])
    found = []
    for column in table.columns:
        if not column.reported:
            continue
        reported = _reported_beside(table, column)
        for marks in _by_track(table, _marks_behind(table, column), first_ranks(reported.get(Role.RANK, {}))):
            term = term_of(replace(table, columns=marks), {})
            # In a term made of one table, a student's key is their place.
            stated = {place: _stated_at(reported, place) for place in term.students}
            found += [StatedResults(term=term, subject=key, stated=stated) for key in term.subjects]
    return found


def check_table(table: Table, rule: Rule = Rule.NEIS, scale: Scale | None = None) -> Check:
    check = check_results(stated_results(table), rule, scale)
    if not check.compared:
        raise InputError(_("The sheet has no ranks or grades to check."))
    return check
