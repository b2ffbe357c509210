"""What a column of a file can be."""

from enum import StrEnum


class Role(StrEnum):
    IGNORE = "ignore"
    ID = "id"
    NAME = "name"
    CLASS = "class"
    NUMBER = "number"
    SEAT = "seat"  # class and number in one cell: 1/4
    SUBJECT = "subject"
    SCORE = "score"
    PART = "part"
    CLASS_SCORES = "class-scores"  # the scores of the class that the header names
    TOTAL = "total"
    TIE_BREAK = "tie-break"
    RANK = "rank"
    TIED = "tied"
    HEAD_COUNT = "head-count"
    GRADE = "grade"
    RAW_SCORE = "raw-score"
    ACHIEVEMENT = "achievement"
    CLASS_RANK = "class-rank"
    WIDER_RANK = "wider-rank"  # in a county or a city, of which the sheet holds only some
    STANDARD_SCORE = "standard-score"  # the examiners' own, or 赋分
    PERCENTILE = "percentile"
    COUNT = "count"
    OFFICIAL = "official"
    CREDITS = "credits"
    RULE = "rule"
    SCALE = "scale"
    REMARK = "remark"


IDENTITY = frozenset({Role.ID, Role.NAME, Role.CLASS, Role.NUMBER, Role.SEAT})
MARKS = frozenset({Role.SCORE, Role.PART, Role.CLASS_SCORES, Role.TOTAL, Role.TIE_BREAK})
# A finished sheet's own results, which are checked and never trusted.
REPORTED = frozenset(
    {
        Role.RANK,
        Role.CLASS_RANK,
        Role.WIDER_RANK,
        Role.TIED,
        Role.HEAD_COUNT,
        Role.GRADE,
        Role.RAW_SCORE,
        Role.STANDARD_SCORE,
        Role.PERCENTILE,
        Role.ACHIEVEMENT,
    }
)
