"""Whom a teacher should look at first: those at risk in a subject, and those whose average has fallen sharply."""

from dataclasses import dataclass
from decimal import Decimal

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.prospects import Risk, at_risk
from gradeapp.engine.grades.record import Record, grade_points, higher_is_better
from gradeapp.engine.grades.results import BELOW_FLOOR, Results
from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term

_SHARP_SHARE = Decimal("0.125")


@dataclass(frozen=True)
class SubjectAtRisk:
    subject: Subject
    risk: Risk


@dataclass(frozen=True)
class Fall:
    before: Decimal
    after: Decimal
    is_estimate: bool


def latest_marked_term(gradebook: Gradebook) -> Term | None:
    """Of school. A term that has only been set up says nothing yet."""
    for term in reversed(gradebook.terms.values()):
        has_marks = any(term.cells.values()) or any(term.notes.values())
        if has_marks and not term.details.is_mock_exam:
            return term
    return None


def _risks_in(results: Results) -> dict[int, Risk]:
    """Once a subject is over, to have been near the floor is no risk."""
    if results.is_estimate:
        return at_risk(results)
    under = list(results.under_minimum)
    may_be_below = results.given if results.subject.floor is None else results.members
    under += [student for student in may_be_below if results.achievement(student) == BELOW_FLOOR]
    return {student: Risk.UNDER for student in under if student not in results.passed_after_support}


def subjects_at_risk(term: Term) -> dict[int, list[SubjectAtRisk]]:
    """By person, without those who have left."""
    found: dict[int, list[SubjectAtRisk]] = {}
    for key, subject in term.subjects.items():
        if subject.source is not Source.SCORES:
            continue
        for person, risk in _risks_in(term.results(key)).items():
            if not term.student(person).left:
                found.setdefault(person, []).append(SubjectAtRisk(subject=subject, risk=risk))
    return found


def sharp_fall(scale: Scale | Cuts) -> Decimal | None:
    """An eighth of the way from the best grade to the worst: one grade on nine, and half of one on five."""
    points = grade_points(scale)
    if len(points) < 2:
        return None
    return abs(points[-1] - points[0]) * _SHARP_SHARE


def _average_before(record: Record, latest: Term) -> Decimal | None:
    for term in reversed(record.terms[: record.terms.index(latest)]):
        if average := record.of_term(term.key):
            return average.value
    return None


def fall_of(record: Record, latest: Term) -> Fall | None:
    """From their last average before the latest term to that term's, or to its estimate. None unless it is sharp."""
    after = record.outlook_of_term(latest.key)
    least = sharp_fall(record.scale)
    if after is None or least is None:
        return None
    before = _average_before(record, latest)
    if before is None:
        return None
    worse_by = after.value - before
    if higher_is_better(record.scale):
        worse_by = -worse_by
    if worse_by < least:
        return None
    return Fall(before=before, after=after.value, is_estimate=any(row.is_estimate for row in after.rows))
