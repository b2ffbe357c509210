"""One student's grade in one subject."""

from decimal import Decimal
from typing import NamedTuple, assert_never

from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.scales import ENGLISH, FIVE, NINE, PASS_FAIL, Cuts
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.subject import Grading, Subject
from gradeapp.engine.grades.typed_ranks import parse_standing
from gradeapp.errors import InputError

NO_GRADE = "·"
_SMALL_CLASS = {NINE: 13, FIVE: 5}


class Outcome(NamedTuple):
    """`grade` is the grade's place in the subject's labels."""

    standing: Standing | None = None
    label: str = ""
    grade: int | None = None
    neis_label: str | None = None  # only where the neis rule would give another grade
    score: Decimal | None = None
    problem: str = ""  # why a typed rank is impossible


def fixed_cuts(subject: Subject) -> Cuts | None:
    """The cuts that stand in for a rank rule, if any do."""
    match subject.grading:
        case Grading.RANK:
            return None
        case Grading.ACHIEVEMENT:
            return subject.levels
        case Grading.PASS_FAIL:
            return subject.cuts or PASS_FAIL
        case Grading.FIXED:
            return subject.cuts or ENGLISH
        case _:
            assert_never(subject.grading)


def is_small_class(subject: Subject, size: int) -> bool:
    if not subject.small_class_dot or subject.grading is not Grading.RANK:
        return False
    return size <= _SMALL_CLASS.get(subject.scale, 0)


def ranked_outcome(subject: Subject, standing: Standing) -> Outcome:
    if is_small_class(subject, standing.size):
        return Outcome(standing=standing, label=NO_GRADE)
    index = ladder(subject.rule, subject.scale, standing.size).index(standing.rank, standing.tied)
    by_neis = ladder(Rule.NEIS, subject.scale, standing.size).index(standing.rank, standing.tied)
    labels = subject.scale.labels
    neis_label = labels[by_neis] if by_neis != index else None
    return Outcome(standing=standing, label=labels[index], grade=index, neis_label=neis_label)


def typed_outcome(subject: Subject, rank: TypedRank) -> Outcome:
    try:
        return ranked_outcome(subject, parse_standing(rank.text, subject.head_count))
    except InputError as error:
        return Outcome(problem=str(error))
