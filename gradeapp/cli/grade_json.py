"""The grade command's answer as JSON."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.participation import Given
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.typed_ranks import RankPieces, split_rank
from gradeapp.engine.grades.typed_results import typed_results
from gradeapp.engine.numbers import number_text
from gradeapp.wording.entries import is_provisional
from gradeapp.wording.explain import status_text
from gradeapp.wording.people import cell_text, student_name

Json = dict[str, Any]


def _who(term: Term, student: int) -> Json:
    return {"id": term.student(student).id, "name": student_name(term, student)}


def _seat(term: Term, student: int) -> Json:
    listed = term.student(student)
    if not listed.class_name and not listed.number:
        return {}
    return {"class": listed.class_name, "number": listed.number}


def _grade(label: str, count: int, cutoff: Decimal | None = None) -> Json:
    return {"grade": label, "cutoff": None if cutoff is None else number_text(cutoff), "count": count}


def _scored_student(term: Term, results: Results, student: int) -> Json:
    subject = results.subject
    score = results.score(student)
    outcome = results.outcome(student)
    assert outcome and score is not None
    place = results.cohort.places[results.keys[student]]
    found = _who(term, student)
    found |= {"score": number_text(score), "rank": place.rank, "tied": place.tied, "grade": outcome.label}
    found |= _seat(term, student)
    if subject.weighted or subject.grading is Grading.ACHIEVEMENT:
        found |= {"raw_score": str(results.raw_score(student)), "achievement": results.achievement(student)}
    if results.is_estimate:
        found["projected"] = number_text(results.so_far.projected(score))
    if subject.standard_centre or subject.ranks_standard_scores:
        found["standard_score"] = str(results.standard_score(score))
    return found


def _transferred_student(term: Term, student: int, given: Given) -> Json:
    """Their rank is among the other school's students."""
    pieces = split_rank(given.standing) or RankPieces()
    tied = None
    if pieces.rank is not None:
        tied = pieces.tied or 1
    return {
        **_who(term, student),
        "rank": pieces.rank,
        "tied": tied,
        "of": pieces.size,
        "grade": given.grade,
        **_seat(term, student),
        "raw_score": given.raw_score,
        "achievement": given.achievement,
        "transferred": True,
    }


def _given_student(term: Term, student: int, given: Given) -> Json:
    found = _transferred_student(term, student, given)
    del found["transferred"]
    found["score"] = None if given.score is None else number_text(given.score)
    found["of"] = given.cohort_size
    figures = {
        "mean": given.mean,
        "deviation": given.deviation,
        "standard_score": given.standard_score,
        "percentile": given.percentile,
    }
    found |= {name: text for name, text in figures.items() if text}
    return found | {"given": True}


def _why_left_out(results: Results, student: int) -> str:
    if student in results.left_out:
        return cell_text(results.left_out[student])
    return status_text(results, student)


def _scores(term: Term, key: int) -> Json:
    results = term.results(key)
    students = []
    left_out = []
    for student in sorted([*results.members, *results.not_taking]):
        if student in results.keys:
            students.append(_scored_student(term, results, student))
        elif student in results.transferred:
            students.append(_transferred_student(term, student, results.given[student]))
        elif student in results.given:
            students.append(_given_student(term, student, results.given[student]))
        else:
            left_out.append({**_who(term, student), "reason": _why_left_out(results, student)})
    grades = [_grade(band.label, count=band.students, cutoff=band.cutoff) for band in results.cohort.bands]
    if results.is_given:
        grades = [_grade(label, count=count) for label, count in results.given_by_grade.items()]
    found = {"count": results.head_count, "grades": grades, "students": students, "left_out": left_out}
    if results.has_achievement and results.keys:
        found["achievement_shares"] = {level: str(share) for level, share in results.achievement_shares}
    return found


def _typed_ranks(term: Term, key: int) -> Json:
    results = typed_results(term, key)
    students = []
    left_out = []
    for student, outcome in results.outcomes.items():
        standing = outcome.standing
        if standing is None:
            left_out.append({**_who(term, student), "reason": outcome.problem})
            continue
        figures = {"rank": standing.rank, "tied": standing.tied, "of": standing.size, "grade": outcome.label}
        students.append({**_who(term, student), **figures, **_seat(term, student)})
    grades = [_grade(label, count=count) for label, count in results.students_by_grade.items()]
    return {"count": results.head_count, "grades": grades, "students": students, "left_out": left_out}


def _method(subject: Subject) -> Json:
    """As in the exported files: where fixed cuts stand in for a rule, they are what is named."""
    cuts = fixed_cuts(subject)
    if cuts is None:
        return {"rule": subject.rule, "scale": str(subject.scale)}
    return {"rule": subject.grading, "scale": str(cuts)}


def _subject(term: Term, key: int) -> Json:
    subject = term.subjects[key]
    found = {"name": subject.name, **_method(subject)}
    if is_provisional(term, key):
        found["provisional"] = True
    if subject.source is Source.RANKS:
        return found | _typed_ranks(term, key)
    return found | _scores(term, key)


def _shared(subjects: Sequence[Json], name: str) -> str | None:
    """None where the subjects differ in it."""
    values: set[str] = {subject[name] for subject in subjects}
    return values.pop() if len(values) == 1 else None


def grades_json(term: Term, keys: Sequence[int], notes: Sequence[str]) -> Json:
    subjects = [_subject(term, key) for key in keys]
    return {
        "rule": _shared(subjects, "rule"),
        "scale": _shared(subjects, "scale"),
        "subjects": subjects,
        "notes": notes,
    }
