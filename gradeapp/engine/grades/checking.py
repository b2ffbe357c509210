"""Works a finished sheet's results out again, and lists where its own totals, ranks and grades disagree."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, StrEnum, auto
from itertools import pairwise

from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.outcome import NO_GRADE, ranked_outcome
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE, Scale
from gradeapp.engine.grades.standing import Standing, check_standing
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text, parse_number, round_half_up
from gradeapp.errors import InputError

_NOT_STATED = ("", NO_GRADE, "-", "--")
_BELOW_MINIMUM = "미도달"  # inside the lowest level, under a cut that the school sets
_FEWEST_SHIFTED = 20  # fewer are quickly read one by one


@dataclass(frozen=True)
class Stated:
    """What a sheet says of one student in one subject. Texts are as written, since a wrong one may be anything."""

    total: str = ""
    raw_score: str = ""
    achievement: str = ""
    grade: str = ""
    rank: int | None = None
    tied: int | None = None
    head_count: int | None = None
    class_rank: int | None = None


_NOTHING = Stated()


@dataclass(frozen=True)
class StatedResults:
    """One subject's marks or typed ranks, and by student the results that are said to follow from them."""

    term: Term
    subject: int
    stated: Mapping[int, Stated]


class Figure(StrEnum):
    TOTAL = "total"
    RAW_SCORE = "raw-score"
    ACHIEVEMENT = "achievement"
    RANK = "rank"
    CLASS_RANK = "class-rank"
    GRADE = "grade"


class Circumstance(Enum):
    NO_RESULT = auto()  # the student is left out, lacks a mark or did not complete the subject
    INSIDE_TIE = auto()  # the sheet may have broken the tie by marks that it does not show


# A standing is the one that gives another grade; an error says why a rank is impossible.
Reason = Circumstance | Standing | InputError


@dataclass(frozen=True)
class Disagreement:
    term: Term  # graded by the check's rule and scale
    subject: int
    student: int
    figure: Figure
    stated: str
    computed: str  # empty where there should be none
    reason: Reason | None = None


@dataclass
class Check:
    rule: Rule
    scale: Scale
    compared: int = 0
    disagreements: list[Disagreement] = field(default_factory=list)
    partial_subjects: list[str] = field(default_factory=list)  # their ranks are taken as stated
    ranked_among_others: list[str] = field(default_factory=list)  # only the order of their ranks is checked


def _agree(stated: str, computed: str) -> bool:
    try:
        return parse_number(stated.removesuffix("등급")) == parse_number(computed)
    except InputError:
        return stated.casefold() == computed.casefold()


def _holds_part_of_cohort(results: Results, stated: Mapping[int, Stated]) -> bool:
    """A few more than the sheet lists is a wrong head-count; many more is one class out of a year."""
    implied = 0
    for student in results.keys:
        said = stated.get(student, _NOTHING)
        implied = max(implied, said.head_count or 0, said.rank or 0)
    return _is_far_above(implied, listed=results.cohort.size + len(results.pending))


def _is_ranked_among_others(results: Results, stated: Mapping[int, Stated]) -> bool:
    """The ranks are all in order, yet most are not this sheet's; and no head-count says that they should be."""
    pairs = []
    for student in results.keys:
        said = stated.get(student, _NOTHING)
        if said.head_count:
            return False
        outcome = results.outcome(student)
        if said.rank and outcome and outcome.standing:
            pairs.append((outcome.standing, said.rank))
    shifted = sum(not own.rank <= rank <= own.last_rank for own, rank in pairs)
    if shifted < _FEWEST_SHIFTED or shifted * 2 <= len(pairs):
        return False
    ranks = [rank for _own_rank, rank in sorted((own.rank, rank) for own, rank in pairs)]
    return all(better <= worse for better, worse in pairwise(ranks))


def _is_far_above(implied: int, listed: int) -> bool:
    return implied * 10 > listed * 11 + 10


def _is_inside_tie(stated: Standing, own: Standing) -> bool:
    return stated.size == own.size and own.rank <= stated.rank <= stated.last_rank <= own.last_rank


def _graded_by(sheet: StatedResults, rule: Rule, scale: Scale) -> Term:
    subject = replace(sheet.term.subjects[sheet.subject], rule=rule, scale=scale)
    term = Term()
    term.apply(replace(sheet.term.as_edit(), subjects={sheet.subject: subject}))
    return term


class _SubjectCheck:
    def __init__(self, check: Check, sheet: StatedResults) -> None:
        self._check = check
        self._term = _graded_by(sheet, check.rule, check.scale)
        self._key = sheet.subject
        self._subject = self._term.subjects[sheet.subject]
        self._stated = sheet.stated

    def run(self) -> None:
        if self._subject.source is Source.RANKS:
            self._check_typed_ranks()
        else:
            self._check_scores()

    def _said_of(self, student: int) -> Stated:
        return self._stated.get(student, _NOTHING)

    def _check_typed_ranks(self) -> None:
        for student, cell in self._term.cells[self._subject.parts[0].key].items():
            outcome = self._term.outcome(self._key, student)
            if outcome is None or not isinstance(cell, TypedRank):
                continue
            if outcome.standing:
                self._check_grade(student, outcome.standing)
            else:
                self._compare(student, Figure.RANK, cell.text, "", InputError(outcome.problem))

    def _check_scores(self) -> None:
        results = self._term.results(self._key)
        partial = _holds_part_of_cohort(results, self._stated)
        if partial:
            self._check.partial_subjects.append(self._subject.name)
        among_others = not partial and _is_ranked_among_others(results, self._stated)
        if among_others:
            self._check.ranked_among_others.append(self._subject.name)
        for student in results.members:
            score = results.score(student)
            outcome = results.outcome(student)
            if score is None or outcome is None or outcome.standing is None:
                self._compare(student, Figure.GRADE, self._said_of(student).grade, "", Circumstance.NO_RESULT)
                continue
            self._check_totals(results, student, score)
            if partial:
                self._check_grade_by_stated_rank(student)
            elif among_others:
                self._check.compared += self._said_of(student).rank is not None
                self._check_grade(student, outcome.standing)
            else:
                self._check_rank_and_grade(student, outcome.standing)
        if any(said.class_rank for said in self._stated.values()):
            for places in self._places_by_class(results):
                self._check_class_ranks(places)

    def _places_by_class(self, results: Results) -> list[dict[int, int]]:
        """For each class, its students' ranks in the whole sheet."""
        classes: dict[str, dict[int, int]] = {}
        for student in results.keys:
            outcome = results.outcome(student)
            if outcome and outcome.standing:
                classes.setdefault(self._term.student(student).class_name, {})[student] = outcome.standing.rank
        return list(classes.values())

    def _check_class_ranks(self, places: dict[int, int]) -> None:
        last_stated = max(self._said_of(student).class_rank or 0 for student in places)
        if _is_far_above(last_stated, listed=len(places)):
            return
        in_order = sorted(places.values())
        for student, place in places.items():
            stated = self._said_of(student).class_rank
            if stated is None:
                continue
            rank = bisect_left(in_order, place) + 1
            reason = None
            if rank < stated <= bisect_right(in_order, place):
                reason = Circumstance.INSIDE_TIE
            self._compare(student, Figure.CLASS_RANK, str(stated), str(rank), reason)

    def _check_totals(self, results: Results, student: int, score: Decimal) -> None:
        said = self._said_of(student)
        self._compare(student, Figure.TOTAL, said.total, number_text(score))
        self._compare(student, Figure.RAW_SCORE, said.raw_score, str(round_half_up(score)))
        if results.has_achievement:
            achievement = results.achievement(student)
            if said.achievement == _BELOW_MINIMUM and achievement == self._subject.levels.labels[-1]:
                achievement = _BELOW_MINIMUM
            self._compare(student, Figure.ACHIEVEMENT, said.achievement, achievement)

    def _check_grade_by_stated_rank(self, student: int) -> None:
        said = self._said_of(student)
        if said.rank and said.head_count:
            self._check_grade(student, Standing(rank=said.rank, size=said.head_count, tied=said.tied or 1))

    def _check_rank_and_grade(self, student: int, own: Standing) -> None:
        said = self._said_of(student)
        if said.rank is None:
            self._check_grade(student, own)
            return
        tied_if_unsaid = own.tied if said.rank == own.rank else 1
        stated = Standing(rank=said.rank, size=said.head_count or own.size, tied=said.tied or tied_if_unsaid)
        if _is_inside_tie(stated, own):
            self._compare(student, Figure.RANK, str(stated), str(own), Circumstance.INSIDE_TIE)
            self._check_grade(student, stated)
        else:
            self._compare(student, Figure.RANK, str(stated), str(own))
            self._check_grade(student, own)

    def _check_grade(self, student: int, standing: Standing) -> None:
        try:
            check_standing(standing)
        except InputError as error:
            self._compare(student, Figure.RANK, str(standing), "", error)
            return
        grade = ranked_outcome(self._subject, standing).label
        self._compare(student, Figure.GRADE, self._said_of(student).grade, grade, standing)

    def _compare(self, student: int, figure: Figure, stated: str, computed: str, reason: Reason | None = None) -> None:
        if stated in _NOT_STATED:
            return
        self._check.compared += 1
        if _agree(stated, computed):
            return
        disagreement = Disagreement(
            term=self._term,
            subject=self._key,
            student=student,
            figure=figure,
            stated=stated,
            computed=computed,
            reason=reason,
        )
        self._check.disagreements.append(disagreement)


def check_results(sheets: Sequence[StatedResults], rule: Rule, scale: Scale | None = None) -> Check:
    """With no scale, the Korean one that fits the stated grades better."""
    if scale is None:
        checks = [check_results(sheets, rule, korean) for korean in (NINE, FIVE)]
        return min(checks, key=lambda check: len(check.disagreements))
    check = Check(rule=rule, scale=scale)
    for sheet in sheets:
        _SubjectCheck(check, sheet).run()
    return check
