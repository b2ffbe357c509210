"""Korean mock exams: for each area a raw score, the examiners' own figures, and perhaps the subject that was chosen."""

from gradeapp.i18n import _
from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.figures import Dialect, FigureTable, described, figure_table
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.rank_headings import CLASS_RANK, SCHOOL_RANK, WIDER_RANK
from gradeapp.reading.roles import Role

_DIALECT = Dialect(
    endings={
        Role.STANDARD_SCORE: r"표준 ?점수|표점|\b(?:standard|scaled) score",
        Role.RAW_SCORE: r"원 ?점수?|\braw score",
        Role.SCORE: r"점수|\bscore",
        Role.PERCENTILE: r"(?:전국 ?)?백분위(?: ?점수)?|\bpercentile",
        Role.GRADE: r"(?:석차)?등급|\bgrade",
        Role.CLASS_RANK: CLASS_RANK,
        Role.WIDER_RANK: WIDER_RANK,
        Role.RANK: SCHOOL_RANK,
        Role.SUBJECT: r"(?:선택 ?)?과목명?|선택|유형|\bsubject",
    },
    sums=r"[국수영탐]{2,4}(?:합계?|총점)?",
    undivided="국어|수학|영어|한국사",
)


def describe_mock_exam(sheet: Sheet) -> KnownTable | None:
    table = figure_table(sheet, _DIALECT)
    if table is None or not _is_mock_exam(table):
        return None
    return described(table, _("A mock exam"))


def _is_mock_exam(table: FigureTable) -> bool:
    def subjects_with(*roles: Role) -> set[str]:
        return {heading.subject for heading in table.having(*roles)}

    raw = subjects_with(Role.RAW_SCORE)
    scored = subjects_with(Role.RAW_SCORE, Role.SCORE)
    standard = subjects_with(Role.STANDARD_SCORE)
    percentiles = subjects_with(Role.PERCENTILE)
    slots = subjects_with(Role.SUBJECT) - {""}
    named_alone = {heading.subject for heading in table.headings if heading.role is None}
    has_examiners_figures = (scored | named_alone) & (standard | percentiles) or standard & percentiles
    return bool(has_examiners_figures or slots & scored or raw & named_alone)
