"""One exam of a subject, looked at alone."""

from dataclasses import replace

from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.participation import Status
from gradeapp.engine.grades.projection import WHOLE_TERM
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Grading, Part, Subject
from gradeapp.engine.grades.term import Term


def exams_held(results: Results) -> list[Part]:
    """The parts that can be looked at alone. A subject of one part has none: it is its only exam."""
    counted = [part for part in results.subject.parts if part.weight != 0]
    if len(counted) < 2 or results.is_given:
        return []
    return [part for part in counted if part not in results.so_far.to_come]


def exam_results(term: Term, key: int, part: int) -> Results:
    """As if the part with this key were the whole subject: its scores are the marks as entered or credited."""
    whole = term.results(key)
    marks: dict[int, Cell] = {}
    for student, cell in term.cells.get(part, {}).items():
        if student not in whole.given:
            marks[student] = whole.credited.get((part, student), cell)
    notes = {student: note for student, note in term.notes.get(key, {}).items() if note.status is Status.LEFT_OUT}
    return Results(_exam_as_subject(whole.subject, part), {part: marks}, notes, term.students)


def _exam_as_subject(subject: Subject, part: int) -> Subject:
    exam = next(own for own in subject.parts if own.key == part)
    alone = replace(
        subject,
        parts=(replace(exam, weight=None),),
        tie_breaks=(),
        common=False,
        floor=None,
        standard_centre=None,
        ranks_standard_scores=False,
    )
    cuts = fixed_cuts(subject)
    if cuts is None or not subject.weighted or exam.maximum in (None, WHOLE_TERM):
        return alone
    # The subject's cuts are out of 100, and the exam's marks are not.
    minimums = tuple(minimum * (exam.maximum or WHOLE_TERM) / WHOLE_TERM for minimum in cuts.minimums)
    return replace(alone, grading=Grading.FIXED, cuts=replace(cuts, minimums=minimums, on_raw_score=False))
