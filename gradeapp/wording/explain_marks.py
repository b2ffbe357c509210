"""How a student's marks became their total, told with their own numbers."""

from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.crediting import Crediting
from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.results import BELOW_FLOOR, Results
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.totals import worth
from gradeapp.engine.numbers import figure_text, number_text, round_half_up
from gradeapp.i18n import _
from gradeapp.wording.people import cell_text


def level_text(achievement: str) -> str:
    return _("Not reached") if achievement == BELOW_FLOOR else achievement


def _reference_working(term: Term, subject: Subject, part: Part, reference: Part, student: int) -> str:
    credited = term.cell(part.key, student)
    assert isinstance(credited, CreditedMark)
    crediting = Crediting(subject, term.cells)
    missed = crediting.mean_and_lowest(part.key)
    sat = crediting.mean_and_lowest(reference.key)
    factors = [f"{reference.name} {cell_text(term.cell(reference.key, student))}"]
    if credited.policy is Policy.BY_MEANS and missed and sat:
        means = _("(mean {missed} ÷ mean {sat})")
        factors.append(means.format(missed=figure_text(missed[0]), sat=figure_text(sat[0])))
    elif part.maximum != reference.maximum:
        factors.append(f"{_maximum_text(part)} ÷ {_maximum_text(reference)}")
    factors.append(f"{number_text(credited.rate)}%")
    return " × ".join(factors)


def _credit_working(term: Term, subject: Subject, part: Part, student: int, credited: CreditedMark) -> str:
    missed = Crediting(subject, term.cells).mean_and_lowest(part.key)
    if credited.policy is Policy.BELOW_LOWEST and missed:
        return _("the lowest mark {mark} − 1").format(mark=number_text(missed[1]))
    reference = next((other for other in subject.parts if other.key == credited.reference), None)
    if credited.policy is Policy.TYPED or reference is None:
        return _("typed in")
    return _reference_working(term, subject, part, reference, student)


def _maximum_text(part: Part) -> str:
    return number_text(part.maximum or Decimal(100))


def _explain_part(term: Term, results: Results, part: Part, student: int) -> list[str]:
    cell = term.cell(part.key, student)
    mark = results.credited.get((part.key, student), cell)
    if not isinstance(mark, Decimal):
        return []
    lines = []
    if isinstance(cell, CreditedMark):
        working = _credit_working(term, results.subject, part, student, cell)
        text = _("{part} was missed and is credited with {mark}: {working}.")
        lines.append(text.format(part=part.name or results.subject.name, mark=number_text(mark), working=working))
    if part.weight:
        share = round_half_up(Fraction(mark) * worth(part), 4)
        product = f"{number_text(mark)} ÷ {_maximum_text(part)} × {number_text(part.weight)}"
        lines.append(f"{part.name}: {product} = {number_text(share)}")
    return lines


def explain_marks(term: Term, results: Results, student: int) -> list[str]:
    lines = []
    for part in results.subject.parts:
        lines += _explain_part(term, results, part, student)
    score = results.score(student)
    if score is None:
        return lines
    level = level_text(results.achievement(student)) or "–"
    if student in results.not_completed:
        return lines
    if results.is_estimate:
        text = _(
            "{earned} of {weight} is earned so far. At that pace the total would be {total}, "
            "the raw score {raw} and the achievement level {level}. The rank and the grade are estimates."
        )
        line = text.format(
            earned=number_text(score),
            weight=number_text(results.so_far.weight),
            total=number_text(results.so_far.projected(score)),
            raw=results.raw_score(student),
            level=level,
        )
        lines.append(line)
    elif results.subject.weighted and not results.has_achievement:
        lines.append(_("The total is {total}.").format(total=number_text(score)))
    elif results.subject.weighted:
        text = _("The total is {total}, so the raw score is {raw} and the achievement level {level}.")
        lines.append(text.format(total=number_text(score), raw=round_half_up(score), level=level))
    if results.subject.standard_centre:
        lines.append(_("The standard score is {score}.").format(score=results.standard_score(score)))
    return lines
