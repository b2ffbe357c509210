"""Settling one student in one subject: what is usual for a missed exam, and the edit that records the decision."""

from collections.abc import Mapping
from decimal import Decimal

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell, CreditedMark, Policy
from gradeapp.engine.grades.participation import NO_NOTE, Note
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _

POLICIES_WITH_REFERENCE = (Policy.BY_MEANS, Policy.BY_REFERENCE)

_ILLNESS = frozenset({"질병결", "병결", "질병결시", "질병결석"})
_RATE_FOR_ILLNESS = Decimal(80)
_FULL_RATE = Decimal(100)


def reason_missed(cell: Cell | None) -> str:
    if isinstance(cell, Absence | CreditedMark):
        return cell.reason
    return ""


def usual_rate(reason: str) -> Decimal:
    """The percentage of the reference mark that is credited."""
    if folded(reason) in _ILLNESS:
        return _RATE_FOR_ILLNESS
    return _FULL_RATE


def checked_rate(rate: Decimal | None) -> Decimal:
    if rate is None or not 0 <= rate <= _FULL_RATE:
        raise InputError(_("The rate must be from 0 to 100%"))
    return rate


def possible_references(subject: Subject, missed: Part) -> list[Part]:
    return [part for part in subject.parts if part.key != missed.key]


def usual_reference(subject: Subject, missed: Part) -> int | None:
    """The first other part with the same maximum, as a midterm is to a final; failing that, the first other part."""
    others = possible_references(subject, missed)
    alike = [part for part in others if part.maximum == missed.maximum]
    candidates = alike or others
    if not candidates:
        return None
    return candidates[0].key


def possible_policies(subject: Subject) -> list[Policy]:
    if len(subject.parts) > 1:
        return list(Policy)
    return [policy for policy in Policy if policy not in POLICIES_WITH_REFERENCE]


def settle(
    term: Term, key: int, student: int, *, cells: Mapping[int, Cell | None], note: Note, left_school: bool
) -> TermEdit:
    """`cells` go by part."""
    students = {}
    listed = term.student(student)
    if listed.left != left_school:
        students[student] = listed._replace(left=left_school)
    kept_note = None if note == NO_NOTE else note
    return TermEdit(
        _("Settle a student"),
        students=students,
        cells={part: {student: cell} for part, cell in cells.items()},
        notes={key: {student: kept_note}},
    )
