"""The roles of columns in the user's words."""

from gradeapp.i18n import _
from gradeapp.reading.roles import Role


def role_name(role: Role) -> str:
    return {
        Role.IGNORE: _("Ignore"),
        Role.ID: _("ID"),
        Role.NAME: _("Name"),
        Role.CLASS: _("Class"),
        Role.NUMBER: _("Number"),
        Role.SEAT: _("Class and number"),
        Role.SUBJECT: _("Subject"),
        Role.SCORE: _("Score"),
        Role.PART: _("Part"),
        Role.CLASS_SCORES: _("One class’s scores"),
        Role.TOTAL: _("Sum, not graded"),
        Role.TIE_BREAK: _("Tie-break"),
        Role.RANK: _("Rank"),
        Role.TIED: _("Tied"),
        Role.HEAD_COUNT: _("Head-count"),
        Role.GRADE: _("Grade"),
        Role.RAW_SCORE: _("Raw score"),
        Role.ACHIEVEMENT: _("Achievement"),
        Role.CLASS_RANK: _("Rank in class"),
        Role.WIDER_RANK: _("Rank beyond the school"),
        Role.STANDARD_SCORE: _("Standard score"),
        Role.PERCENTILE: _("Percentile"),
        Role.COUNT: _("Count"),
        Role.OFFICIAL: _("Official or guest"),
        Role.CREDITS: _("Credits"),
        Role.RULE: _("Rule"),
        Role.SCALE: _("Scale"),
        Role.REMARK: _("Remarks"),
    }[role]
