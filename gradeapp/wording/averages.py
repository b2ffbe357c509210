"""Average grades in words."""

from gradeapp.engine.grades.averages import Average
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.term import Term, counts_in_average
from gradeapp.engine.grades.unfinished import is_estimate
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.wording.estimates import as_estimate
from gradeapp.wording.rules import scale_name


def _scale_text(average: Average) -> str:
    if isinstance(average.scale, Scale):
        return scale_name(average.scale)
    return _("Graded by fixed scores")


def _rests_on_estimates(term: Term) -> bool:
    return any(counts_in_average(subject) and is_estimate(term, key) for key, subject in term.subjects.items())


def average_title(term: Term) -> str:
    if _rests_on_estimates(term):
        return as_estimate(_("Average grade"))
    return _("Average grade")


def average_text(term: Term, student: int) -> str:
    """2.19; or, where a student has grades on several scales, each one's average with its name."""
    averages = term.averages(student)
    if len(averages) == 1:
        return str(averages[0].value)
    return " · ".join(f"{average.value} ({_scale_text(average)})" for average in averages)


def _working(average: Average) -> str:
    products = [f"{number_text(grade.subject.credits)} × {number_text(grade.points)}" for grade in average.grades]
    return f"({' + '.join(products)}) ÷ {number_text(average.credits)} = {average.value}"


def explain_average(term: Term, student: int) -> list[str]:
    averages = term.averages(student)
    if not averages:
        return [_("The average appears once the student has a grade that is a number, and no impossible rank.")]
    lines = [_("Each grade counts as often as its subject has credits.")]
    if len(averages) == 1:
        return [*lines, _working(averages[0])]
    lines.append(_("Grades on different scales are never pooled, so each scale has its own average."))
    return lines + [f"{_scale_text(average)}: {_working(average)}" for average in averages]
