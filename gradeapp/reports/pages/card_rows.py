"""A subject's row on a report card: its parts, then what its kind records."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gradeapp.engine.grades.kinds import RankGrade, recorded
from gradeapp.engine.grades.outcome import NO_GRADE
from gradeapp.engine.grades.participation import Given
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.reports.grade_columns import part_title
from gradeapp.reports.pages import marks, school
from gradeapp.wording.entries import Entry
from gradeapp.wording.people import cell_text

_SHARES_PER_LINE = 3


@dataclass(frozen=True)
class PartLine:
    name: str
    weight: str
    maximum: str
    mark: str


@dataclass(frozen=True)
class CardRow:
    """Each figure is as it is printed, and empty where the row has none."""

    subject: str
    credits: str
    remarks: str
    parts: Sequence[PartLine] = ()
    total: str = ""
    raw_score: str = ""
    mean: str = ""
    deviation: str = ""
    achievement: str = ""
    shares: str = ""
    standard_score: str = ""
    percentile: str = ""
    standing: str = ""  # or the head-count alone, where no rank is recorded
    grade: str = ""
    not_completed: bool = False


def card_row(term: Term, found: Entry) -> CardRow:
    row = CardRow(subject=found.subject.name, credits=number_text(found.subject.credits), remarks=found.remarks)
    if found.subject.source is Source.RANKS:
        return replace(row, standing=found.standing_text, grade=found.grade)
    if found.given is not None:
        return _as_given(row, found, found.given)
    if found.student in term.results(found.subject_key).not_completed:
        return replace(row, not_completed=True)
    row = replace(row, parts=_part_lines(term, found))
    if found.score is None:
        return row
    return _as_recorded(row, term, found)


def _as_given(row: CardRow, found: Entry, given: Given) -> CardRow:
    return replace(
        row,
        total=given.total,
        raw_score=given.raw_score,
        mean=given.mean,
        deviation=given.deviation,
        achievement=given.achievement,
        shares=given.shares,
        standard_score=given.standard_score,
        percentile=given.percentile,
        standing=found.standing_text,
        grade=found.grade,
    )


def _part_lines(term: Term, found: Entry) -> list[PartLine]:
    lines = []
    for part in found.subject.parts:
        line = PartLine(
            name=part_title(part) if len(found.subject.parts) > 1 else part.name,
            weight=marks.weight_text(part),
            maximum=cell_text(part.maximum),
            mark=marks.mark_text(term, found.subject_key, part, found.student),
        )
        lines.append(line)
    return lines


def _as_recorded(row: CardRow, term: Term, found: Entry) -> CardRow:
    records = recorded(found.subject)
    results = term.results(found.subject_key)
    if found.subject.grading is Grading.PASS_FAIL:
        return replace(row, parts=(), achievement=found.achievement or found.grade)
    if found.subject.weighted:
        row = replace(row, total=marks.total_text(found))
    if records.raw_score:
        mean, deviation = results.raw_figures
        row = replace(row, raw_score=found.raw_score_text, mean=mean)
        if records.deviation and term.prints_deviation:
            row = replace(row, deviation=deviation)
    if records.achievement:
        row = replace(row, achievement=found.achievement)
    if records.shares and found.achievement:
        row = replace(row, shares=_in_lines(school.share_texts(results)))
    if records.head_count:
        row = replace(row, standing=found.standing_text or f"{NO_GRADE}/{results.head_count}")
    if found.standard_score is not None:
        row = replace(row, standard_score=str(found.standard_score))
    if found.percentile is not None:
        row = replace(row, percentile=str(found.percentile))
    grades = {RankGrade.GIVEN: found.grade, RankGrade.DOT: NO_GRADE, RankGrade.NONE: ""}
    return replace(row, grade=grades[records.rank_grade])


def _in_lines(shares: Sequence[str]) -> str:
    starts = range(0, len(shares), _SHARES_PER_LINE)
    return "\n".join(" ".join(shares[start : start + _SHARES_PER_LINE]) for start in starts)
