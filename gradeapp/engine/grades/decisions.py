"""The edits that settle many missing marks at once."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal

from gradeapp.engine.grades.absences import ARRIVALS, Absence
from gradeapp.engine.grades.marks import Cell, CreditedMark, Policy, parse_mark
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.school import CreditRule
from gradeapp.engine.grades.settling import credit_by, reason_missed
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.grades.unsettled import MissingMark, OpenMatters, Settlement, UnderFloor, Unlisted
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _


class NoMarkToWorkFromError(InputError):
    def __init__(self, missing: MissingMark) -> None:
        super().__init__(_("There is no mark to work it out from"))
        self.missing = missing


def _reason(term: Term, missing: MissingMark) -> str:
    return reason_missed(term.cell(missing.part.key, missing.student))


def _filling(label: str, cells: Mapping[MissingMark, Cell]) -> TermEdit:
    by_part: dict[int, dict[int, Cell]] = {}
    for missing, cell in cells.items():
        by_part.setdefault(missing.part.key, {})[missing.student] = cell
    return TermEdit(label, cells=by_part)


def record_leaving(term: Term, students: Iterable[int]) -> TermEdit:
    leavers = {key: term.students[key]._replace(left=True) for key in students if key in term.students}
    return TermEdit(_("Left the school"), students=leavers)


def apply_proposals(term: Term, marks: Iterable[MissingMark]) -> TermEdit:
    """One that waits is not recorded, and is proposed again once its reference exam has been held."""
    survey = OpenMatters(term)
    credited = {}
    leavers = []
    for missing in marks:
        finding = survey.finding(missing)
        if finding.stage is Settlement.CREDIT_PROPOSED and finding.credit:
            credited[missing] = finding.credit
        elif finding.stage is Settlement.LEAVING_PROPOSED:
            leavers.append(missing.student)
    edit = _filling(_("Apply the proposals"), credited)
    return replace(edit, students=record_leaving(term, leavers).students)


def credit_all(term: Term, marks: Iterable[MissingMark], rule: CreditRule) -> TermEdit:
    survey = OpenMatters(term)
    credited = {}
    for missing in marks:
        credit = credit_by(rule, term.subjects[missing.subject], missing.part, _reason(term, missing))
        if survey.trying(missing, credit).stage is Settlement.UNDECIDED:
            raise NoMarkToWorkFromError(missing)
        credited[missing] = credit
    return _filling(_("Settle missing marks"), credited)


def give_zero(term: Term, marks: Iterable[MissingMark]) -> TermEdit:
    """As a credit: a zero for not sitting is neither in the exam's mean nor its lowest mark."""
    zeros = {missing: CreditedMark(Policy.TYPED, reason=_reason(term, missing), value=Decimal(0)) for missing in marks}
    return _filling(_("Settle missing marks"), zeros)


def _says_missed(reason: str) -> bool:
    """A blank, a dash or an arrival does not say that the student sat no exam."""
    return any(map(str.isalpha, reason)) and folded(reason) not in ARRIVALS


def typed_cell(term: Term, missing: MissingMark, text: str) -> Cell:
    """A number is a credit for a missed exam, and otherwise an ordinary mark. Nothing brings the absence back."""
    held = term.cell(missing.part.key, missing.student)
    reason = reason_missed(held)
    if not text.strip():
        return held if isinstance(held, Absence) else Absence(reason)
    typed = parse_mark(text, missing.part.maximum)
    was_unreadable = isinstance(held, Absence) and held.unreadable
    if isinstance(typed, Decimal) and _says_missed(reason) and not was_unreadable:
        return CreditedMark(Policy.TYPED, reason=reason, value=typed)
    return typed


def set_status(term: Term, matters: Iterable[MissingMark | UnderFloor | Unlisted], status: Status) -> TermEdit:
    notes: dict[int, dict[int, Note]] = {}
    for matter in matters:
        note = replace(term.note(matter.subject, matter.student), status=status, result_stands=False)
        notes.setdefault(matter.subject, {})[matter.student] = note
    return TermEdit(_("Settle a student"), notes=notes)


def let_stand(term: Term, matters: Iterable[UnderFloor]) -> TermEdit:
    notes: dict[int, dict[int, Note]] = {}
    for matter in matters:
        note = replace(term.note(matter.subject, matter.student), status=Status.COUNTED, result_stands=True)
        notes.setdefault(matter.subject, {})[matter.student] = note
    return TermEdit(_("Settle a student"), notes=notes)
