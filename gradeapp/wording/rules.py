"""The names of rules, scales and kinds of grading."""

from collections.abc import Iterable

from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.subject import Grading, Subject
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _


def rule_name(rule: Rule) -> str:
    return rule.ladder.title()


def rule_summary(rule: Rule) -> str:
    return rule.ladder.summary()


def scale_name(scale: Scale) -> str:
    named = {"9": _("9 grades"), "5": _("5 grades"), "stanine": _("Stanine")}
    limits = (f"{label} {number_text(limit)}%" for label, limit in zip(scale.labels, scale.limits, strict=True))
    return named.get(str(scale)) or ", ".join(limits)


def grading_name(grading: Grading) -> str:
    return {
        Grading.RANK: _("Graded by rank"),
        Grading.ACHIEVEMENT: _("Achievement only"),
        Grading.PASS_FAIL: _("Pass or fail"),
        Grading.FIXED: _("Graded by fixed scores"),
    }[grading]


def method_name(subject: Subject, *, with_cuts: bool = False) -> str:
    """What every screen, export and printout names."""
    cuts = fixed_cuts(subject)
    if cuts is None:
        return f"{rule_name(subject.rule)} · {scale_name(subject.scale)}"
    if with_cuts:
        return f"{grading_name(subject.grading)} ({str(cuts).replace(',', ', ')})"
    return grading_name(subject.grading)


def names_by_method(subjects: Iterable[Subject], *, with_cuts: bool = False) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for subject in subjects:
        names.setdefault(method_name(subject, with_cuts=with_cuts), []).append(subject.name)
    return names


def korean_requirement() -> str:
    return _(
        "A Korean high school must use the NEIS rule: with 5 grades for students who entered in 2025 or later, "
        "and with 9 grades for earlier students."
    )
