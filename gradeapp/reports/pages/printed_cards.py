"""Whose report card would now differ from the one that was printed."""

from collections.abc import Collection
from decimal import Decimal
from enum import Enum, auto
from hashlib import sha256

from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.stages import CardDigest
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unfinished import is_estimate
from gradeapp.engine.numbers import EXACT
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.pages import school
from gradeapp.reports.pages.card_rows import CardRow, card_row
from gradeapp.wording.entries import Entry, entry, is_provisional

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


def _method(subject: Subject) -> list[object]:
    """What the card's footnote names."""
    cuts = fixed_cuts(subject)
    if cuts is None:
        return [subject.rule, subject.scale.labels, subject.scale.limits]
    return [subject.grading, cuts.labels, cuts.minimums]


def _behind_the_words(term: Term, found: Entry, row: CardRow) -> list[object]:
    """What the marks, the achievement and the remarks are worded from, since the words depend on the language."""
    key = found.subject_key
    results = term.results(key)
    note = term.note(key, found.student)
    facts: list[object] = [note.status, note.remark, found.left_out]
    if row.achievement:
        facts.append(results.achievement(found.student) or row.achievement)
    if found.left_out is None and found.given is None:
        facts += [is_estimate(term, key), is_provisional(term, key), found.student in results.pending]
    if row.parts:
        for part in found.subject.parts:
            credited = results.credited.get((part.key, found.student))
            entered = term.cell(part.key, found.student) if credited is None else None
            facts.append([part.name, part.weight, part.maximum, entered, credited])
    return facts


def _own_figures(term: Term, found: Entry, row: CardRow) -> list[object]:
    figures: list[object] = [row.subject, row.credits, _method(found.subject), row.total, row.raw_score]
    figures += [row.standard_score, row.percentile, row.standing, row.grade]
    if found.subject.source is not Source.RANKS:
        figures += _behind_the_words(term, found, row)
    return figures


def card_digest(term: Term, student: int) -> CardDigest:
    """It is the same in every language, with names hidden, and whatever the card's date and message."""
    person = term.student(student)
    own: list[object] = [person.id, person.name, person.class_name, person.number]
    cohort: list[object] = []
    for key in school.subjects_with_students(term):
        found = entry(term, key, student)
        if found is None:
            continue
        row = card_row(term, found)
        own.append(_own_figures(term, found, row))
        cohort.append([row.mean, row.deviation, row.shares])
    return CardDigest(own=_digest(own), cohort=_digest(cohort))


def out_of_date(term: Term, students: Collection[int], progress: Progress = unwatched) -> dict[int, Difference]:
    """Of these students, in their order. A card that was never printed is not out of date."""
    found = {}
    for done, student in enumerate(students):
        printed = term.printed.get(student)
        if printed is None:
            continue
        progress(done, len(students))
        now = card_digest(term, student)
        if now.own != printed.own:
            found[student] = Difference.OWN
        elif now.cohort != printed.cohort:
            found[student] = Difference.COHORT_ONLY
    return found
