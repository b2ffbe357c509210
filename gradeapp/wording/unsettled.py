"""Each line of the list of what is unsettled, in words."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import assert_never

from gradeapp.engine.grades.marks import CreditedMark
from gradeapp.engine.grades.participation import Status
from gradeapp.engine.grades.school import CreditRule
from gradeapp.engine.grades.settling import POLICIES_WITH_REFERENCE, reason_missed
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unsettled import (
    Finding,
    ImpossibleRank,
    Matter,
    MissingMark,
    OpenMatters,
    Settlement,
    UnderFloor,
    Unlisted,
    WrongWeights,
    has_wrong_weights,
    rank_problem,
)
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.wording.entries import entry, weights_note
from gradeapp.wording.people import cell_text, policy_name, student_label


@dataclass(frozen=True)
class UnsettledLine:
    subject: str
    state: str
    student: str = ""
    part: str = ""
    reason: str = ""
    remedy: str = ""
    mark: str = ""
    needs_decision: bool = False
    is_proposal: bool = False


def credit_rule_name(rule: CreditRule) -> str:
    if rule.policy in POLICIES_WITH_REFERENCE:
        return f"{policy_name(rule.policy)} {number_text(rule.rate)}%"
    return policy_name(rule.policy)


def _reference_name(subject: Subject, credit: CreditedMark | None) -> str:
    for part in subject.parts:
        if credit and part.key == credit.reference:
            return part.name
    return ""


def _credit_text(subject: Subject, credit: CreditedMark) -> str:
    rule = credit_rule_name(CreditRule(credit.policy, rate=credit.rate))
    reference = _reference_name(subject, credit)
    return f"{reference}: {rule}" if reference else rule


def _remedy(subject: Subject, finding: Finding, status: Status) -> str:
    if finding.stage in (Settlement.LEAVING_PROPOSED, Settlement.LEFT_SCHOOL):
        return _("Left the school")
    if finding.stage is Settlement.LEFT_OUT:
        return _("Left out of this subject") if status is Status.LEFT_OUT else ""
    if finding.credit is None:
        return _("Type a mark, or choose below") if finding.stage is Settlement.UNDECIDED else ""
    if finding.stage is Settlement.UNDECIDED:
        return _("There is no mark to work it out from")
    return _credit_text(subject, finding.credit)


def _state(*, is_open: bool) -> str:
    return _("To decide") if is_open else _("Settled")


def _state_of(subject: Subject, finding: Finding) -> str:
    if finding.stage is Settlement.WAITING:
        return _("Waits for {part}").format(part=_reference_name(subject, finding.credit))
    if finding.is_proposal:
        return _("Proposed")
    return _state(is_open=finding.stage is Settlement.UNDECIDED)


def _figure(number: Decimal | None) -> str:
    return "" if number is None else number_text(number)


def _missing_mark_line(term: Term, missing: MissingMark, finding: Finding) -> UnsettledLine:
    subject = term.subjects[missing.subject]
    return UnsettledLine(
        subject=subject.name,
        state=_state_of(subject, finding),
        student=student_label(term, missing.student),
        part=missing.part.name,
        reason=reason_missed(term.cell(missing.part.key, missing.student)),
        remedy=_remedy(subject, finding, term.note(missing.subject, missing.student).status),
        mark=_figure(finding.mark),
        needs_decision=finding.stage is Settlement.UNDECIDED,
        is_proposal=finding.is_proposal,
    )


def _weights_line(term: Term, matter: WrongWeights) -> UnsettledLine:
    is_open = has_wrong_weights(term.results(matter.subject))
    return UnsettledLine(
        subject=term.subjects[matter.subject].name,
        state=_state(is_open=is_open),
        remedy=weights_note(term.results(matter.subject)),
        needs_decision=is_open,
    )


def _rank_line(term: Term, matter: ImpossibleRank) -> UnsettledLine:
    subject = term.subjects[matter.subject]
    problem = rank_problem(term, matter.subject, matter.student)
    return UnsettledLine(
        subject=subject.name,
        state=_state(is_open=bool(problem)),
        student=student_label(term, matter.student),
        part=_("Rank"),
        remedy=problem,
        mark=cell_text(term.cell(subject.parts[0].key, matter.student)),
        needs_decision=bool(problem),
    )


def _floor_line(term: Term, matter: UnderFloor) -> UnsettledLine:
    results = term.results(matter.subject)
    is_open = matter.student in results.under_minimum
    remedy = _("Under {minimum} in a common subject").format(minimum=number_text(results.floor))
    if matter.student in results.passed_after_support:
        remedy = _("The result stands: passed after extra teaching")
    return UnsettledLine(
        subject=results.subject.name,
        state=_state(is_open=is_open),
        student=student_label(term, matter.student),
        part=_("Raw score"),
        remedy=remedy,
        mark=_figure(results.raw_score(matter.student)),
        needs_decision=is_open,
    )


def _unlisted_line(term: Term, matter: Unlisted) -> UnsettledLine:
    line = UnsettledLine(
        subject=term.subjects[matter.subject].name, state=_("Settled"), student=student_label(term, matter.student)
    )
    if term.student(matter.student).left or entry(term, matter.subject, matter.student) is not None:
        return line
    return replace(line, state=_("Worth a look"), remedy=_("No marks, though nearly everyone takes it"))


def line_of(term: Term, survey: OpenMatters, matter: Matter) -> UnsettledLine:
    match matter:
        case MissingMark():
            return _missing_mark_line(term, matter, survey.finding(matter))
        case WrongWeights():
            return _weights_line(term, matter)
        case ImpossibleRank():
            return _rank_line(term, matter)
        case UnderFloor():
            return _floor_line(term, matter)
        case Unlisted():
            return _unlisted_line(term, matter)
        case _:
            assert_never(matter)
