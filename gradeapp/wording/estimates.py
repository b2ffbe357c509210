"""Results so far in words: that they are estimates, who is at risk, and the mark needed on the last part."""

from decimal import Decimal

from gradeapp.engine.grades.prospects import Foregone, Risk, at_risk, last_part, mark_needed
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Grading, Part
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unfinished import lone_part
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _


def as_estimate(name: str) -> str:
    return _("{subject} (estimate)").format(subject=name)


def lone_part_notice(term: Term, key: int) -> str:
    part = lone_part(term, key)
    if part is None:
        return ""
    return _("An estimate from {part} alone.").format(part=part.name)


def estimate_notice(term: Term, key: int) -> str:
    results = term.results(key)
    if not results.is_estimate:
        return lone_part_notice(term, key)
    text = _("An estimate after {weight}% of the term: scores and cutoffs are out of {weight}.")
    return text.format(weight=number_text(results.so_far.weight))


def risk_counts(results: Results) -> str:
    risks = list(at_risk(results).values())
    if not risks:
        return ""
    return _("At risk: {under:,}. Near: {near:,}.").format(under=risks.count(Risk.UNDER), near=risks.count(Risk.NEAR))


def risk_text(risk: Risk | None) -> str:
    if risk is None:
        return ""
    return _("At risk") if risk is Risk.UNDER else _("Near the floor")


def needed_text(needed: Decimal | Foregone | None) -> str:
    if needed is Foregone.SAFE:
        return _("already safe")
    if needed is Foregone.OUT_OF_REACH:
        return _("out of reach")
    return "" if needed is None else str(needed)


def needed_heading(last: Part) -> str:
    text = _("The mark needed on {part}, out of {maximum}:")
    return text.format(part=last.name, maximum=number_text(last.maximum or Decimal(100)))


def targets(results: Results) -> dict[str, Decimal]:
    """The cuts that a student may aim at, by name: each level's, and last the floor."""
    levels = results.subject.levels
    found = {}
    for label, cut in zip(levels.labels, levels.minimums, strict=False):
        found[f"{label} ({number_text(cut)})"] = cut
    found[_("The floor ({cut})").format(cut=number_text(results.floor))] = results.floor
    return found


def explain_mark_needed(term: Term, key: int, student: int) -> list[str]:
    results = term.results(key)
    last = last_part(results)
    if last is None or not results.is_estimate or not results.has_achievement:
        return []
    lines = [needed_heading(last)]
    for name, cut in targets(results).items():
        lines.append(f"{name}: {needed_text(mark_needed(term, key, student, cut))}")
    if results.subject.grading is Grading.RANK:
        lines.append(_("No mark can be exact for a rank grade, since everyone else’s marks move too."))
    return lines
