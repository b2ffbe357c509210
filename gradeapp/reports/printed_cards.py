"""Whose report card would now differ from the one that was printed."""

from collections.abc import Iterable
from decimal import Decimal
from enum import Enum, auto
from hashlib import sha256

from gradeapp.engine.grades.kinds import recorded
from gradeapp.engine.grades.outcome import Outcome
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.stages import CardDigest
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import EXACT

_DIGEST_LENGTH = 16


class Difference(Enum):
    OWN = auto()
    COHORT_ONLY = auto()


def _plain(figure: object) -> str:
    """The same for 80 and 80.0, which a document does not tell apart."""
    if isinstance(figure, Decimal):
        return str(figure.normalize(EXACT))
    if isinstance(figure, list | tuple):
        return repr([_plain(item) for item in figure])
    return str(figure)


def _digest(figures: list[object]) -> str:
    return sha256(_plain(figures).encode()).hexdigest()[:_DIGEST_LENGTH]


def _takes(term: Term, key: int, student: int) -> bool:
    if term.outcome(key, student) is not None:
        return True
    if term.subjects[key].source is Source.RANKS:
        return False
    results = term.results(key)
    return student in results.pending or student in results.left_out


def _standing_figures(subject: Subject, outcome: Outcome | None) -> list[object]:
    figures: list[object] = [subject.name, subject.credits, subject.grading]
    if outcome is not None:
        figures.append(outcome.label)
    if subject.grading is Grading.RANK:
        figures += [subject.rule, subject.scale.labels]
        if outcome is not None:
            figures.append(str(outcome.standing))
    return figures


def _marks(term: Term, results: Results, student: int) -> list[object]:
    marks: list[object] = []
    for part in results.subject.parts:
        credited = results.credited.get((part.key, student))
        cell = term.cell(part.key, student) if credited is None else None
        marks.append([part.name, part.weight, part.maximum, cell, credited])
    return marks


def _score_figures(term: Term, key: int, student: int) -> list[object]:
    results = term.results(key)
    note = term.note(key, student)
    score = results.score(student)
    figures: list[object] = [_marks(term, results, student), score, results.raw_score(student)]
    figures += [results.achievement(student), note.status, note.remark, note.given]
    if score is not None and results.subject.standard_centre:
        figures.append(results.standard_score(score))
    if student not in results.left_out and student not in results.given:
        figures += [results.is_estimate, results.provisional]
    return figures


def _cohort_figures(results: Results) -> list[object]:
    subject = results.subject
    shown = recorded(subject)
    mean, deviation = results.raw_figures
    figures: list[object] = []
    if shown.raw_score:
        figures.append(mean)
    if shown.head_count:
        figures.append(results.head_count)
    if shown.deviation and subject.scale != FIVE:
        figures.append(deviation)
    if shown.shares and (subject.scale == FIVE or subject.grading is Grading.ACHIEVEMENT):
        figures.append(results.achievement_shares)
    return figures


def card_digest(term: Term, student: int) -> CardDigest:
    """Of figures and of what was typed, so it is the same in every language and with names hidden."""
    person = term.student(student)
    own: list[object] = [person.id, person.name, person.class_name, person.number]
    cohort: list[object] = []
    for key, subject in term.subjects.items():
        if not subject.in_rank_table or not _takes(term, key, student):
            continue
        own.append(_standing_figures(subject, term.outcome(key, student)))
        if subject.source is Source.RANKS:
            continue
        own.append(_score_figures(term, key, student))
        results = term.results(key)
        if student in results.keys:
            cohort.append(_cohort_figures(results))
    return CardDigest(own=_digest(own), cohort=_digest(cohort))


def out_of_date(term: Term, students: Iterable[int]) -> dict[int, Difference]:
    """Of these students, in their order. A card that was never printed is not out of date."""
    found = {}
    for student in students:
        printed = term.printed.get(student)
        if printed is None:
            continue
        now = card_digest(term, student)
        if now.own != printed.own:
            found[student] = Difference.OWN
        elif now.cohort != printed.cohort:
            found[student] = Difference.COHORT_ONLY
    return found
