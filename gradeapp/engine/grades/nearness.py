"""How near a student's grade is to the next better one."""

from dataclasses import dataclass
from decimal import Decimal

from gradeapp.engine.grades.outcome import Outcome, fixed_cuts, is_small_class
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.rules import ladder
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.term import Term


@dataclass(frozen=True)
class Nearness:
    """What was lacking for a better grade. A figure that is not known is None."""

    grade: str
    ranks: int | None = None
    marks: Decimal | None = None


def nearness(term: Term, key: int, student: int) -> Nearness | None:
    """None for the best grade, and for a result that does not show how it was reached."""
    outcome = term.outcome(key, student)
    if outcome is None or not outcome.grade:
        return None
    grading = term.subjects[key].grading
    if grading is Grading.RANK:
        return _by_rank(term, key, student, outcome)
    if grading is Grading.FIXED and term.subjects[key].source is not Source.RANKS:
        return _by_cuts(term.results(key), student, outcome.grade)
    return None


def _by_rank(term: Term, key: int, student: int, outcome: Outcome) -> Nearness | None:
    subject = term.subjects[key]
    standing = outcome.standing
    if standing is None or is_small_class(subject, standing.size):
        return None
    steps = ladder(subject.rule, subject.scale, standing.size)
    if steps.index(standing.rank, standing.tied) != outcome.grade:
        return None  # it was given under some other rule
    better_rank = steps.better_rank(standing.rank, standing.tied)
    if better_rank is None:
        return None
    better_grade = steps.index(better_rank, standing.tied)
    marks = None
    if subject.source is not Source.RANKS:
        marks = _marks_under_cutoff(term.results(key), student, better_grade)
    return Nearness(grade=subject.scale.labels[better_grade], ranks=standing.rank - better_rank, marks=marks)


def _marks_under_cutoff(results: Results, student: int, grade: int) -> Decimal | None:
    """It is 0 for someone who has the cutoff's score and lost on a tie-break."""
    score = results.score(student)
    if score is None or results.subject.ranks_standard_scores:
        return None
    band = results.cohort.bands[grade]
    if not band.students or band.cutoff is None:
        return None
    return band.cutoff - score


def _by_cuts(results: Results, student: int, grade: int) -> Nearness | None:
    cuts = fixed_cuts(results.subject)
    score = results.score(student)
    if cuts is None or score is None or results.is_estimate or results.subject.ranks_standard_scores:
        return None
    return Nearness(grade=cuts.labels[grade - 1], marks=cuts.minimums[grade - 1] - score)
