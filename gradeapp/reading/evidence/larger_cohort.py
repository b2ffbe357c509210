"""Sheets that hold only some of the students who were ranked."""

from decimal import Decimal
from itertools import islice

from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.participation import Given
from gradeapp.engine.grades.typed_ranks import RankPieces, rank_text, split_rank_beside
from gradeapp.engine.numbers import number_text
from gradeapp.reading.evidence.own_ranks import first_ranks
from gradeapp.reading.evidence.tally import STUDENTS_COMPARED
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn


def _text(column: MarkColumn, role: Role, place: int) -> str:
    return column.reported.get(role, {}).get(place, "")


def _standing(column: MarkColumn, place: int) -> RankPieces:
    return split_rank_beside(
        _text(column, Role.RANK, place), _text(column, Role.TIED, place), _text(column, Role.HEAD_COUNT, place)
    )


def _exceeds_sheet(column: MarkColumn, count: int) -> bool:
    """Above the number of rows; or, in a subject that only some take, well above the number who do."""
    if count > len(column.cells):
        return True
    takers = len(column.cells) - list(column.cells.values()).count(BLANK_MARK)
    return count * 10 > takers * 11 + 10


def states_larger_head_count(column: MarkColumn) -> bool:
    results = column.reported.get(Role.RANK) or column.reported.get(Role.GRADE) or {}
    sizes = [_standing(column, place).size or 0 for place in islice(results, STUDENTS_COMPARED)]
    return any(sizes) and _exceeds_sheet(column, max(sizes))


def shows_larger_cohort(column: MarkColumn) -> bool:
    """By an examiner's own figures, or by ranks that its rows cannot account for."""
    if column.reported.keys() & {Role.STANDARD_SCORE, Role.PERCENTILE, Role.WIDER_RANK}:
        return True
    ranks = first_ranks(column.reported.get(Role.RANK, {}))
    return bool(ranks) and _exceeds_sheet(column, max(ranks.values()))


def given_results(column: MarkColumn, scores: MarkColumn | None) -> dict[int, Given]:
    """For everyone with a result. `scores` is the column that the results were worked out from, if there is one."""
    given = {}
    for place in column.cells:
        score = scores.cells.get(place) if scores else None
        standing = _standing(column, place)
        result = Given(
            total=number_text(score) if isinstance(score, Decimal) else "",
            raw_score=_text(column, Role.RAW_SCORE, place),
            achievement=_text(column, Role.ACHIEVEMENT, place),
            standing=rank_text(standing) if standing.rank else "",
            grade=_text(column, Role.GRADE, place).removesuffix("등급"),
            head_count=str(standing.size or ""),
            standard_score=_text(column, Role.STANDARD_SCORE, place),
            percentile=_text(column, Role.PERCENTILE, place),
        )
        if result.standing or result.score is not None:
            given[place] = result
    return given
