"""Settling one student in one subject: what is usual for a missed exam, and the edit that records the decision."""

import re
from collections.abc import Mapping
from decimal import Decimal

from gradeapp.engine.grades.absences import APPROVED, ILLNESS, UNEXCUSED, Absence
from gradeapp.engine.grades.marks import Cell, CreditedMark, Policy
from gradeapp.engine.grades.participation import NO_NOTE, Note
from gradeapp.engine.grades.school import CreditRule, School
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _

POLICIES_WITH_REFERENCE = (Policy.BY_MEANS, Policy.BY_REFERENCE)

_EXAM = re.compile("중간|기말|지필|고사|정기|시험|exam|midterm|final|期中|期末|中間|考试|考試")
_FULL_RATE = Decimal(100)


def reason_missed(cell: Cell | None) -> str:
    if isinstance(cell, Absence | CreditedMark):
        return cell.reason
    return ""


def school_rule(school: School, reason: str) -> CreditRule | None:
    """None where the word does not say why the exam was missed."""
    word = folded(reason)
    if word in APPROVED:
        return school.for_approved
    if word in ILLNESS:
        return school.for_illness
    if word in UNEXCUSED:
        return school.for_unexcused
    return None


def usual_rate(school: School, reason: str) -> Decimal:
    """The percentage of the reference mark that is credited."""
    rule = school_rule(school, reason)
    return rule.rate if rule else _FULL_RATE


def checked_rate(rate: Decimal | None) -> Decimal:
    if rate is None or not 0 <= rate <= _FULL_RATE:
        raise InputError(_("The rate must be from 0 to 100%"))
    return rate


def possible_references(subject: Subject, missed: Part) -> list[Part]:
    return [part for part in subject.parts if part.key != missed.key]


def _is_exam(part: Part) -> bool:
    return bool(_EXAM.search(folded(part.name)))


def usual_reference(subject: Subject, missed: Part) -> int | None:
    """The first of the parts that are most like the missed one, as a midterm is to a final."""

    def likeness(part: Part) -> tuple[bool, bool, bool]:
        return part.weight != 0, _is_exam(part) == _is_exam(missed), part.maximum == missed.maximum

    others = possible_references(subject, missed)
    if not others:
        return None
    return max(others, key=likeness).key


def credit_by(rule: CreditRule, subject: Subject, missed: Part, reason: str) -> CreditedMark:
    if rule.policy not in POLICIES_WITH_REFERENCE:
        return CreditedMark(rule.policy, reason=reason)
    return CreditedMark(rule.policy, reason=reason, reference=usual_reference(subject, missed), rate=rule.rate)


def possible_rules(school: School) -> list[CreditRule]:
    """Each policy that works a mark out, at each of the school's rates."""
    rates = {_FULL_RATE, school.for_approved.rate, school.for_illness.rate, school.for_unexcused.rate}
    rules = []
    for policy in POLICIES_WITH_REFERENCE:
        rules += [CreditRule(policy, rate=rate) for rate in sorted(rates, reverse=True)]
    return [*rules, CreditRule(Policy.BELOW_LOWEST)]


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
