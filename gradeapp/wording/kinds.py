"""The names of the kinds of subject."""

from gradeapp.engine.grades.kinds import Kind
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _

_KOREAN_WORDS = {
    "공통": Kind.COMMON,
    "선택": Kind.ELECTIVE,
    "일반선택": Kind.ELECTIVE,
    "체육": Kind.ARTS,
    "예술": Kind.ARTS,
    "음악": Kind.ARTS,
    "미술": Kind.ARTS,
    "체육예술": Kind.ARTS,
    "예체능": Kind.ARTS,
    "교양": Kind.LIBERAL,
}


def kind_name(kind: Kind) -> str:
    return {
        Kind.COMMON: _("Ranked, common"),
        Kind.ELECTIVE: _("Ranked"),
        Kind.NO_RANK_GRADE: _("No rank grade"),
        Kind.ARTS: _("Sports and arts"),
        Kind.LIBERAL: _("Liberal studies"),
        Kind.CAREER: _("Career elective (9 grades)"),
        Kind.PASS_FAIL: _("Pass or fail"),
        Kind.FIXED: _("Graded by fixed scores"),
    }[kind]


def kind_summary(kind: Kind) -> str:
    return {
        Kind.COMMON: _("Rank grade and achievement. Raw scores under 40, or under the school’s own cut, are flagged."),
        Kind.ELECTIVE: _("Rank grade and achievement."),
        Kind.NO_RANK_GRADE: _("Raw score, achievement and shares, with · for the rank grade."),
        Kind.ARTS: _("Only the achievement, A to C."),
        Kind.LIBERAL: _("P for everyone who takes it. Type P, or any mark, to say who does."),
        Kind.CAREER: _("Raw score, achievement from A to C and shares, with no rank grade."),
        Kind.PASS_FAIL: _("One score divides those who pass from those who fail."),
        Kind.FIXED: _("Each grade has its lowest score, whatever the others score."),
    }[kind]


def parse_kind(text: str) -> Kind:
    """A kind's name, or as much of its start as tells it from the others."""
    typed = folded(text)
    named = _KOREAN_WORDS | {folded(kind_name(kind)): kind for kind in Kind}
    if typed in named:
        return named[typed]
    begun = {kind for name, kind in named.items() if name.startswith(typed)}
    if len(begun) != 1:
        names = " / ".join(map(kind_name, Kind))
        raise InputError(_("Choose one of these: {names}").format(names=names))
    return begun.pop()
