"""Recomputes a finished sheet, and lists where its own totals, ranks and grades disagree."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.grades.outcome import NO_GRADE, ranked_outcome
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE, Scale
from gradeapp.engine.grades.standing import Standing, check_standing
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.typed_ranks import split_rank_beside
from gradeapp.engine.numbers import number_text, parse_number, round_half_up
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.plan import term_of
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Table
from gradeapp.reading.vocabulary import is_average
from gradeapp.wording.explain import explain_standing, status_text
from gradeapp.wording.people import cell_text, student_label
from gradeapp.wording.rules import rule_name, scale_name


class Disagreement(NamedTuple):
    student: int
    who: str
    subject: str
    figure: Role
    stated: str
    computed: str
    reason: str = ""


@dataclass
class Check:
    rule: Rule
    scale: Scale
    compared: int = 0
    disagreements: list[Disagreement] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _same(stated: str, computed: str) -> bool:
    with suppress(InputError):
        return parse_number(stated.removesuffix("등급")) == parse_number(computed)
    return stated.casefold() == computed.casefold()


class _SubjectCheck:
    def __init__(self, check: Check, term: Term, key: int, reported: dict[Role, dict[int, str]]) -> None:
        self._check, self._term, self._key, self._reported = check, term, key, reported
        self._subject: Subject = term.subjects[key]

    def _stated(self, role: Role, student: int) -> str:
        return self._reported.get(role, {}).get(student, "")

    def _compare(self, student: int, role: Role, stated: str, computed: str, reason: str = "") -> None:
        if stated and stated not in (NO_GRADE, "-"):
            self._check.compared += 1
            if not _same(stated, computed):
                who = student_label(self._term, student)
                self._check.disagreements.append(
                    Disagreement(student, who, self._subject.name, role, stated, computed or "–", reason)
                )

    def _pieces(self, student: int) -> tuple[int | None, int | None, int | None]:
        return split_rank_beside(*(self._stated(role, student) for role in (Role.RANK, Role.TIED, Role.HEAD_COUNT)))

    def _compare_grade(self, student: int, standing: Standing) -> None:
        stated = self._stated(Role.GRADE, student)
        try:
            check_standing(standing)
        except InputError as error:
            self._compare(student, Role.RANK, str(standing), "", str(error))
            return
        label = ranked_outcome(self._subject, standing).label
        reason = "" if _same(stated, label) else explain_standing(self._subject, standing)[0]
        self._compare(student, Role.GRADE, stated, label, reason)

    def run(self) -> None:
        if self._subject.source is Source.RANKS:
            for student, cell in self._term.cells[self._subject.parts[0].key].items():
                outcome = self._term.outcome(self._key, student)
                if outcome and outcome.standing:
                    self._compare_grade(student, outcome.standing)
                elif outcome:
                    self._compare(student, Role.RANK, cell_text(cell), "", outcome.problem)
            return
        results = self._term.results(self._key)
        sizes = [size for student in results.keys if (size := self._pieces(student)[2])]
        ranks = [rank for student in results.keys if (rank := self._pieces(student)[0])]
        # A few more than the sheet lists is a wrong head-count; many more is one class out of a year.
        partial = max(sizes + ranks, default=0) * 10 > (results.cohort.size + len(results.pending)) * 11 + 10
        if partial:
            text = _("{subject}: the sheet holds only part of the cohort, so its ranks cannot be recomputed.")
            self._check.notes.append(text.format(subject=self._subject.name))
        for student in results.members:
            self._check_student(results, student, partial)

    def _check_student(self, results: Results, student: int, partial: bool) -> None:
        score, outcome, why = results.score(student), results.outcome(student), status_text(results, student)
        rank, tied, size = self._pieces(student)
        if score is None or outcome is None or outcome.standing is None:
            self._compare(student, Role.GRADE, self._stated(Role.GRADE, student), "", why)
            return
        self._compare(student, Role.TOTAL, self._stated(Role.TOTAL, student), number_text(score))
        self._compare(student, Role.RAW_SCORE, self._stated(Role.RAW_SCORE, student), str(round_half_up(score)))
        if results.has_achievement:
            self._compare(
                student, Role.ACHIEVEMENT, self._stated(Role.ACHIEVEMENT, student), results.achievement(student)
            )
        own = outcome.standing
        if partial:
            if rank and size:
                self._compare_grade(student, Standing(rank, size, tied or 1))
            return
        if rank is not None:
            stated = Standing(rank, size or own.size, tied or (own.tied if rank == own.rank else 1))
            inside = own.rank <= rank <= stated.last_rank <= own.last_rank and stated.size == own.size
            reason = _("Inside a tie: a tie-break may explain it.") if inside else ""
            self._compare(student, Role.RANK, str(stated), str(own), reason)
            own = stated if inside else own
        self._compare_grade(student, own)


def _subject_tables(table: Table) -> list[tuple[Table, dict[Role, dict[int, str]]]]:
    """Each subject that reports results, as a table of its own."""
    found = []
    for column in (column for column in table.columns if column.reported):
        columns: list[MarkColumn] = [replace(column, role=Role.SCORE) if column.role is Role.TOTAL else column]
        reported = dict(column.reported)
        if column.role is Role.PART:
            family = [other for other in table.columns if other.subject == column.subject]
            columns = [other for other in family if other.role is Role.PART]
            for total in [other for other in family if other.role is Role.TOTAL and not is_average(other.name)][:1]:
                reported[Role.TOTAL] = {at: number_text(v) for at, v in total.cells.items() if isinstance(v, Decimal)}
        columns += [
            other for other in table.columns if other.role is Role.TIE_BREAK and other.subject == column.subject
        ]
        found.append((replace(table, columns=columns), reported))
    return found


def check_table(table: Table, rule: Rule = Rule.NEIS, scale: Scale | None = None) -> Check:
    """With no scale, the Korean one that fits the sheet's grades better."""
    if scale is None:
        return min((check_table(table, rule, option) for option in (NINE, FIVE)), key=lambda c: len(c.disagreements))
    check = Check(rule, scale)
    for own, reported in _subject_tables(table):
        term = term_of(own, {"rule": rule, "scale": scale})
        for key in term.subjects:
            _SubjectCheck(check, term, key, reported).run()
    if not check.compared:
        raise InputError(_("The sheet has no ranks or grades to check."))
    return check


def verdict(check: Check) -> str:
    text = _("{compared:,} figures checked, {wrong:,} in disagreement ({rule}, {scale}).")
    counts = {"compared": check.compared, "wrong": len(check.disagreements)}
    return text.format(rule=rule_name(check.rule), scale=scale_name(check.scale), **counts)
