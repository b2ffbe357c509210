"""A subject of typed ranks as a whole. Its students may be only a few of their cohort."""

from dataclasses import dataclass

from gradeapp.engine.grades.outcome import Outcome
from gradeapp.engine.grades.term import Term


@dataclass(frozen=True)
class TypedResults:
    outcomes: dict[int, Outcome]  # by student, in the order of entry
    students_by_grade: dict[str, int]  # every grade of the scale
    head_count: int  # the subject's own, or else the largest typed beside a rank


def typed_results(term: Term, key: int) -> TypedResults:
    subject = term.subjects[key]
    outcomes = {}
    students_by_grade = dict.fromkeys(subject.scale.labels, 0)
    largest_typed = 0
    for student in sorted(term.cells.get(subject.parts[0].key, {})):
        outcome = term.outcome(key, student)
        if outcome is None:
            continue
        outcomes[student] = outcome
        if outcome.grade is not None:
            students_by_grade[outcome.label] += 1
        if outcome.standing:
            largest_typed = max(largest_typed, outcome.standing.size)
    head_count = subject.head_count or largest_typed
    return TypedResults(outcomes=outcomes, students_by_grade=students_by_grade, head_count=head_count)
