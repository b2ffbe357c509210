"""The kinds of subject, and what the Korean guideline (기재요령 제15조④) records for each."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, StrEnum, auto
from typing import assert_never

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell, parse_mark
from gradeapp.engine.grades.part_cuts import with_levels
from gradeapp.engine.grades.scales import ANY_MARK_PASSES, FIVE_LEVELS, THREE_LEVELS, Cuts
from gradeapp.engine.grades.subject import Grading, Part, Source, Subject
from gradeapp.engine.identity import tidy

PASSED = ANY_MARK_PASSES.labels[0]
_WORDS_FOR_PASSED = ("p", "pass", "이수", "ㅔ")  # ㅔ is the P key of a Korean keyboard
_FULL_MARK = Decimal(100)


class Kind(StrEnum):
    COMMON = "common"  # 공통과목
    ELECTIVE = "elective"  # 선택과목, and any other subject that is graded by rank
    NO_RANK_GRADE = "no-rank-grade"  # 융합선택 of 사회 and 과학, 공동교육과정, 온라인학교
    ARTS = "arts"  # 체육, 예술, 과학탐구실험
    LIBERAL = "liberal"  # 교양
    CAREER = "career"  # 진로선택 under the nine-grade curriculum
    PASS_FAIL = "pass-fail"  # this and the next are not the guideline's
    FIXED = "fixed"


class RankGrade(Enum):
    GIVEN = auto()
    DOT = auto()
    NONE = auto()


@dataclass(frozen=True)
class Recorded:
    """The figures of a subject's row on a student's record."""

    raw_score: bool = False  # with the mean
    deviation: bool = False  # and then only in a term of the nine-grade curriculum
    achievement: bool = False
    shares: bool = False
    rank_grade: RankGrade = RankGrade.NONE
    head_count: bool = False


_EVERYTHING = Recorded(
    raw_score=True, deviation=True, achievement=True, shares=True, rank_grade=RankGrade.GIVEN, head_count=True
)
_RECORDED = {
    Kind.COMMON: _EVERYTHING,
    Kind.ELECTIVE: _EVERYTHING,
    Kind.NO_RANK_GRADE: replace(_EVERYTHING, rank_grade=RankGrade.DOT),
    Kind.ARTS: Recorded(achievement=True),
    Kind.LIBERAL: Recorded(achievement=True),
    Kind.CAREER: replace(_EVERYTHING, deviation=False, rank_grade=RankGrade.NONE),
    Kind.PASS_FAIL: Recorded(achievement=True),
    Kind.FIXED: replace(_EVERYTHING, achievement=False, shares=False),
}
_GRADINGS = {
    Kind.COMMON: Grading.RANK,
    Kind.ELECTIVE: Grading.RANK,
    Kind.NO_RANK_GRADE: Grading.ACHIEVEMENT,
    Kind.ARTS: Grading.ACHIEVEMENT,
    Kind.LIBERAL: Grading.PASS_FAIL,
    Kind.CAREER: Grading.ACHIEVEMENT,
    Kind.PASS_FAIL: Grading.PASS_FAIL,
    Kind.FIXED: Grading.FIXED,
}


def kind_of(subject: Subject) -> Kind:
    match subject.grading:
        case Grading.RANK:
            return Kind.COMMON if subject.common else Kind.ELECTIVE
        case Grading.ACHIEVEMENT:
            return _kind_without_ranks(subject)
        case Grading.PASS_FAIL:
            return Kind.LIBERAL if subject.cuts == ANY_MARK_PASSES else Kind.PASS_FAIL
        case Grading.FIXED:
            return Kind.FIXED
        case _:
            assert_never(subject.grading)


def _kind_without_ranks(subject: Subject) -> Kind:
    if subject.level_only:
        return Kind.ARTS
    if _has_three_levels(subject.levels):
        return Kind.CAREER
    return Kind.NO_RANK_GRADE


def _has_three_levels(levels: Cuts) -> bool:
    return len(levels.labels) == len(THREE_LEVELS.labels)


def kinds_for(subject: Subject) -> list[Kind]:
    """Typed ranks can only be graded by rank."""
    if subject.source is Source.RANKS:
        return [Kind.COMMON, Kind.ELECTIVE]
    return list(Kind)


def with_kind(subject: Subject, kind: Kind) -> Subject:
    """The school's own cuts stay, unless the new kind has other levels."""
    if kind is kind_of(subject):
        return subject
    subject = replace(
        subject,
        grading=_GRADINGS[kind],
        common=kind is Kind.COMMON,
        level_only=kind is Kind.ARTS,
        cuts=ANY_MARK_PASSES if kind is Kind.LIBERAL else None,
    )
    if subject.grading is not Grading.RANK:
        subject = replace(subject, ranks_standard_scores=False)
    needs_three_levels = kind in (Kind.ARTS, Kind.CAREER)
    if needs_three_levels == _has_three_levels(subject.levels):
        return subject
    return with_levels(subject, THREE_LEVELS if needs_three_levels else FIVE_LEVELS)


def recorded(subject: Subject) -> Recorded:
    return _RECORDED[kind_of(subject)]


def stands_for_passed(cell: Cell | None, subject: Subject, part: Part) -> bool:
    """A typed P is kept as the full mark."""
    return kind_of(subject) is Kind.LIBERAL and cell == (part.maximum or _FULL_MARK)


def parse_subject_mark(text: str, subject: Subject, part: Part) -> Decimal | Absence:
    """What is typed into a cell of marks. In a 교양 subject, P says that the student takes it."""
    if kind_of(subject) is Kind.LIBERAL and tidy(text).casefold() in _WORDS_FOR_PASSED:
        return part.maximum or _FULL_MARK
    return parse_mark(text, part.maximum)
