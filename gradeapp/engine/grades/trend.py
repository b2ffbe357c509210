"""A student's averages in the order of the terms, with the mock exams among them."""

from enum import Enum, auto

from gradeapp.engine.grades.record import Pooled, Record
from gradeapp.engine.grades.scales import NINE
from gradeapp.engine.grades.term import Term


class PointKind(Enum):
    TERM = auto()
    ESTIMATE = auto()
    MOCK_EXAM = auto()


def kind_of_point(record: Record, term: Term) -> PointKind:
    if term.details.is_mock_exam:
        return PointKind.MOCK_EXAM
    if record.estimate_of_term(term.key):
        return PointKind.ESTIMATE
    return PointKind.TERM


def average_in_trend(record: Record, term: Term) -> Pooled | None:
    if term.details.is_mock_exam:
        return _of_mock_exam(record, term)
    return record.outlook_of_term(term.key)


def _of_mock_exam(record: Record, term: Term) -> Pooled | None:
    """On nine grades, whatever the school's scale."""
    for average in term.averages(record.person):
        if average.scale == NINE:
            keys = {grade.key for grade in average.grades}
            rows = tuple(row for row in record.rows if row.term is term and row.subject_key in keys)
            return Pooled(rows=rows, average=average)
    return None
