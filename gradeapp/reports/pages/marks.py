"""A student's marks and total, as every page prints them."""

from decimal import Decimal

from gradeapp.engine.grades.marks import CreditedMark
from gradeapp.engine.grades.subject import Part, Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text, round_half_up
from gradeapp.i18n import _
from gradeapp.reports.grade_columns import NO_FIGURE
from gradeapp.wording.entries import Entry
from gradeapp.wording.people import cell_text

CREDITED_SIGN = "*"


def subjects_with_marks(term: Term) -> list[int]:
    scored = [key for key, subject in term.subjects.items() if subject.source is Source.SCORES]
    return [key for key in scored if not term.is_given(key)]


def held_parts(term: Term, key: int) -> list[Part]:
    to_come = term.results(key).so_far.to_come
    return [part for part in term.subjects[key].parts if part not in to_come]


def mark_of(term: Term, key: int, part: Part, student: int) -> Decimal | None:
    """As entered, or as credited."""
    cell = term.cell(part.key, student)
    if isinstance(cell, Decimal):
        return cell
    return term.results(key).credited.get((part.key, student))


def mark_text(term: Term, key: int, part: Part, student: int) -> str:
    """A part that is still to come is blank, and a mark that is missing is a dash."""
    cell = term.cell(part.key, student)
    mark = mark_of(term, key, part, student)
    if isinstance(cell, CreditedMark):
        if mark is None:
            return cell.reason or NO_FIGURE
        return number_text(mark) + CREDITED_SIGN
    if part in term.results(key).so_far.to_come:
        return cell_text(cell)
    return cell_text(cell) or NO_FIGURE


def has_credited_mark(term: Term, key: int, student: int) -> bool:
    credited = term.results(key).credited
    return any((part.key, student) in credited for part in term.subjects[key].parts)


def credited_footnote() -> str:
    return _("* A mark credited for a missed exam.")


def estimate_footnote() -> str:
    return _(
        "An estimate goes by the parts held so far. Its raw score and achievement assume that the rest go the same way."
    )


def total_text(found: Entry) -> str:
    """A total of parts has 2 decimals. A single score is never rounded."""
    if found.score is None:
        return ""
    if found.subject.weighted:
        return str(round_half_up(found.score, 2))
    return number_text(found.score)


def weight_text(part: Part) -> str:
    return "" if part.weight is None else f"{number_text(part.weight)}%"
