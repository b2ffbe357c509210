"""Whether a subject's results are those of its whole term."""

from gradeapp.engine.grades.part_names import names_part_of_a_term
from gradeapp.engine.grades.projection import WHOLE_TERM
from gradeapp.engine.grades.subject import Part, Source
from gradeapp.engine.grades.term import Term


def lone_part(term: Term, key: int) -> Part | None:
    """A midterm, say, that has no weight and is all that a subject is graded by. A plain column of scores is none."""
    subject = term.subjects[key]
    if subject.source is not Source.SCORES or subject.weighted or term.details.is_mock_exam:
        return None
    for part in subject.parts:
        if part.weight is None and names_part_of_a_term(part.name) and not term.is_given(key):
            return part
    return None


def is_estimate(term: Term, key: int) -> bool:
    """Its grades go by less than the whole term."""
    subject = term.subjects[key]
    if subject.weighted:
        return subject.source is not Source.RANKS and term.results(key).is_estimate
    return lone_part(term, key) is not None


def is_unfinished(term: Term, key: int) -> bool:
    """A subject has no final results while they are estimates, or while its weights miss 100."""
    subject = term.subjects[key]
    if subject.source is not Source.SCORES or term.is_given(key):
        return False
    return is_estimate(term, key) or (subject.weighted and subject.weight_total != WHOLE_TERM)
