"""What must be settled before a term's grades are final, and what the school's policies propose."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction

from gradeapp.engine.grades.absences import BLANK_MARK, Absence
from gradeapp.engine.grades.crediting import Crediting
from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.participation import Status
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.settling import credit_by, possible_policies, reason_missed, school_rule
from gradeapp.engine.grades.subject import Part, Source
from gradeapp.engine.grades.term import Term

_NEARLY_EVERYONE = Fraction(9, 10)


@dataclass(frozen=True)
class MissingMark:
    subject: int
    part: Part
    student: int


@dataclass(frozen=True)
class WrongWeights:
    subject: int


@dataclass(frozen=True)
class ImpossibleRank:
    subject: int
    student: int


@dataclass(frozen=True)
class UnderFloor:
    subject: int
    student: int


@dataclass(frozen=True)
class Unlisted:
    """Has no mark in a subject that nearly everyone takes. It may well be right, so it holds nothing up."""

    subject: int
    student: int


Matter = MissingMark | WrongWeights | ImpossibleRank | UnderFloor | Unlisted


class Settlement(Enum):
    """How far a missing mark is from being settled."""

    UNDECIDED = auto()
    CREDIT_PROPOSED = auto()
    LEAVING_PROPOSED = auto()
    WAITING = auto()  # for its reference exam
    MARKED = auto()
    LEFT_OUT = auto()
    LEFT_SCHOOL = auto()


@dataclass(frozen=True)
class Finding:
    """`credit` is the one recorded or else the one proposed, and `mark` is what it gives."""

    stage: Settlement
    credit: CreditedMark | None = None
    mark: Decimal | None = None

    @property
    def is_proposal(self) -> bool:
        return self.stage in (Settlement.CREDIT_PROPOSED, Settlement.LEAVING_PROPOSED)


def _says_left(cell: Cell | None) -> bool:
    return isinstance(cell, Absence) and cell.is_leaving


def _is_said_to_have_left(term: Term, student: int) -> bool:
    return any(_says_left(cells.get(student)) for cells in term.cells.values())


class OpenMatters:
    """Looks at the missing marks of a term. An edit calls for a new one."""

    def __init__(self, term: Term) -> None:
        self._term = term
        self._creditings = {key: Crediting(subject, term.cells) for key, subject in term.subjects.items()}

    def finding(self, missing: MissingMark) -> Finding:
        term = self._term
        cell = term.cell(missing.part.key, missing.student)
        if isinstance(cell, Decimal):
            return Finding(Settlement.MARKED, mark=cell)
        if term.note(missing.subject, missing.student).status is not Status.COUNTED:
            return Finding(Settlement.LEFT_OUT)
        if term.student(missing.student).left:
            return Finding(Settlement.LEFT_SCHOOL)
        if isinstance(cell, CreditedMark):
            return self._worked_out(missing, cell, Settlement.MARKED)
        if _is_said_to_have_left(term, missing.student):
            return Finding(Settlement.LEAVING_PROPOSED)
        proposal = self._proposal(missing, reason_missed(cell))
        if proposal is None:
            return Finding(Settlement.UNDECIDED)
        return self._worked_out(missing, proposal, Settlement.CREDIT_PROPOSED)

    def _proposal(self, missing: MissingMark, reason: str) -> CreditedMark | None:
        subject = self._term.subjects[missing.subject]
        rule = school_rule(self._term.school, reason)
        if rule is None or rule.policy not in possible_policies(subject):
            return None
        return credit_by(rule, subject, missing.part, reason)

    def _worked_out(self, missing: MissingMark, credit: CreditedMark, stage_with_mark: Settlement) -> Finding:
        finding = self.trying(missing, credit)
        if finding.stage is Settlement.MARKED:
            return replace(finding, stage=stage_with_mark)
        return finding

    def trying(self, missing: MissingMark, credit: CreditedMark) -> Finding:
        """What would be found if this credit were recorded."""
        mark = self._creditings[missing.subject].mark(missing.part, missing.student, credit)
        if mark is not None:
            return Finding(Settlement.MARKED, credit=credit, mark=mark)
        to_come = self._term.results(missing.subject).so_far.to_come
        if any(part.key == credit.reference for part in to_come):
            return Finding(Settlement.WAITING, credit=credit)
        return Finding(Settlement.UNDECIDED, credit=credit)


def _lacking(key: int, student: int, parts: Iterable[Part]) -> list[MissingMark]:
    return [MissingMark(subject=key, part=part, student=student) for part in parts]


def _missing_marks_of(term: Term, key: int, student: int) -> list[MissingMark]:
    results = term.results(key)
    if student in results.pending:
        return _lacking(key, student, results.pending[student])
    is_decided = term.student(student).left or term.note(key, student).status is not Status.COUNTED
    if is_decided or results.left_out.get(student, BLANK_MARK) == BLANK_MARK:
        return []
    parts = results.subject.parts
    leaving = [part for part in parts if _says_left(term.cell(part.key, student))]
    if leaving:
        # A nameless row has nobody to record as having left.
        return _lacking(key, student, leaving[:1]) if student in term.students else []
    held = [part for part in parts if part.weight != 0 and part not in results.so_far.to_come]
    return _lacking(key, student, held)


def proposed_credits(term: Term, key: int, student: int) -> dict[int, CreditedMark]:
    """By part: those that can be worked out now."""
    survey = OpenMatters(term)
    proposals = {}
    for missing in _missing_marks_of(term, key, student):
        finding = survey.finding(missing)
        if finding.stage is Settlement.CREDIT_PROPOSED and finding.credit:
            proposals[missing.part.key] = finding.credit
    return proposals


def awaited_exam(term: Term, missing: MissingMark) -> Part | None:
    """The reference exam, where that is all that a missing mark waits for."""
    to_come = term.results(missing.subject).so_far.to_come
    if not to_come:
        return None
    finding = OpenMatters(term).finding(missing)
    if finding.stage is not Settlement.WAITING or finding.credit is None:
        return None
    return next(part for part in to_come if part.key == finding.credit.reference)


def to_settle_now(term: Term, key: int) -> list[int]:
    """The students who hold a subject up, without those who only wait for a reference exam."""
    results = term.results(key)
    if not results.so_far.to_come:
        return list(results.pending)
    survey = OpenMatters(term)
    students = []
    for student in results.pending:
        stages = {survey.finding(missing).stage for missing in _missing_marks_of(term, key, student)}
        if stages != {Settlement.WAITING}:
            students.append(student)
    return students


def rank_problem(term: Term, key: int, student: int) -> str:
    outcome = term.outcome(key, student)
    return outcome.problem if outcome else ""


def has_wrong_weights(results: Results) -> bool:
    subject = results.subject
    return subject.weighted and subject.weight_total != 100 and not results.is_given


def impossibly_ranked(term: Term, key: int) -> list[int]:
    ranked = term.cells.get(term.subjects[key].parts[0].key, {})
    return [student for student in ranked if rank_problem(term, key, student)]


def has_no_marks(term: Term, key: int) -> bool:
    subject = term.subjects[key]
    if subject.source is Source.RANKS:
        return not term.cells.get(subject.parts[0].key)
    results = term.results(key)
    return not results.cohort.size and not results.members


def unlisted(term: Term, key: int) -> list[int]:
    """The few, leavers aside, who do not take a subject that nearly everyone takes."""
    if term.subjects[key].source is not Source.SCORES:
        return []
    members = set(term.results(key).members)
    others = [student for student in term.students if student not in members]
    taking = len(term.students) - len(others)
    few = []
    for student in others:
        if term.student(student).left or _is_said_to_have_left(term, student):
            continue
        few.append(student)
        if taking < _NEARLY_EVERYONE * (taking + len(few)):
            return []
    return few


def _matters_in(term: Term, key: int) -> list[Matter]:
    if term.subjects[key].source is Source.RANKS:
        return [ImpossibleRank(subject=key, student=student) for student in impossibly_ranked(term, key)]
    results = term.results(key)
    matters: list[Matter] = []
    if has_wrong_weights(results):
        matters.append(WrongWeights(subject=key))
    for student in [*results.pending, *results.left_out]:
        matters += _missing_marks_of(term, key, student)
    matters += [UnderFloor(subject=key, student=student) for student in results.under_minimum]
    matters += [Unlisted(subject=key, student=student) for student in unlisted(term, key)]
    return matters


def _student_order(matter: Matter) -> int:
    return 0 if isinstance(matter, WrongWeights) else matter.student


def unsettled(term: Term) -> list[Matter]:
    """Weights first, and then each student's matters together."""
    matters = []
    for key in term.subjects:
        matters += _matters_in(term, key)
    return sorted(matters, key=_student_order)
