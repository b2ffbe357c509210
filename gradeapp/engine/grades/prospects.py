"""What a student part-way through a term can still reach."""

from bisect import bisect_left
from decimal import Decimal
from enum import Enum, auto
from math import floor

from gradeapp.engine.grades.cohort import Key, score_of
from gradeapp.engine.grades.projection import WHOLE_TERM
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.totals import Totals
from gradeapp.engine.numbers import round_half_up

_NEAR = 10


class Risk(Enum):
    UNDER = auto()
    NEAR = auto()


class Foregone(Enum):
    """What no mark on the last part can change."""

    SAFE = auto()
    OUT_OF_REACH = auto()


def risk(results: Results, student: int) -> Risk | None:
    """By the projected raw score, against the floor."""
    raw_score = results.raw_score(student)
    if raw_score is None or not results.has_achievement or student in results.not_completed:
        return None
    if raw_score < results.floor:
        return Risk.UNDER
    if raw_score < results.floor + _NEAR:
        return Risk.NEAR
    return None


def at_risk(results: Results) -> dict[int, Risk]:
    """Part-way through a term, those under the floor or near it, lowest first."""
    if not results.is_estimate:
        return {}
    risk_by_key: dict[Key, Risk | None] = {}
    found = {}
    for student, key in results.keys.items():
        if student in results.not_completed:
            continue
        if key not in risk_by_key:
            risk_by_key[key] = risk(results, student)
        if own := risk_by_key[key]:
            found[student] = own
    return {student: found[student] for student in sorted(found, key=results.keys.__getitem__)}


def last_part(results: Results) -> Part | None:
    """The one weighted part that is still to come, where it completes the term."""
    weighted = [part for part in results.so_far.to_come if part.weight]
    if len(weighted) != 1 or results.subject.weight_total != WHOLE_TERM:
        return None
    return weighted[0]


def mark_needed(term: Term, key: int, student: int, cut: Decimal) -> Decimal | Foregone | None:
    """The least mark on the last part, to 2 decimals, whose raw score reaches a cut. None if there is no such part."""
    results = term.results(key)
    last = last_part(results)
    if last is None or student not in results.keys:
        return None
    parts = results.subject.parts
    totals = Totals(results.subject)
    marks = {part: _mark_so_far(term, results, part, student) for part in parts}

    # The total is rounded twice, and the parts before it not at all, so the answer is tried and not solved for.
    def reaches(hundredths: int) -> bool:
        marks[last] = Decimal(hundredths).scaleb(-2)
        total = score_of(totals.key(list(marks.values())))
        return round_half_up(total) >= cut

    possible = range(floor((last.maximum or WHOLE_TERM) * 100) + 1)
    least = bisect_left(possible, True, key=reaches)
    if least == 0:
        return Foregone.SAFE
    if least == len(possible):
        return Foregone.OUT_OF_REACH
    return Decimal(least).scaleb(-2)


def _mark_so_far(term: Term, results: Results, part: Part, student: int) -> Decimal:
    mark = results.credited.get((part.key, student), term.cell(part.key, student))
    return mark if isinstance(mark, Decimal) else Decimal(0)
