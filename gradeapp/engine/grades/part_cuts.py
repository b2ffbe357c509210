"""A school's own cuts (분할점수): those of each part, and the term's, which follow from them."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from gradeapp.engine.grades.scales import Cuts
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.totals import worth
from gradeapp.engine.numbers import number_text, round_half_up
from gradeapp.errors import InputError
from gradeapp.i18n import _


def term_cuts(subject: Subject) -> tuple[Decimal, ...]:
    """Best level first. The floor, if there is one, is the lowest score of the last level."""
    if subject.floor is None:
        return subject.levels.minimums
    return (*subject.levels.minimums, subject.floor)


def proposed_cuts(parts: Sequence[Part]) -> tuple[Decimal, ...]:
    """The sum of cut ÷ maximum × weight, for as many levels as every weighted part has a cut for."""
    weighted = [part for part in parts if part.weight]
    levels = min((len(part.cuts) for part in weighted), default=0)
    proposed = []
    for level in range(levels):
        total = sum((Fraction(part.cuts[level]) * worth(part) for part in weighted), Fraction(0))
        proposed.append(round_half_up(total, 2))
    return tuple(proposed)


def check_cuts(cuts: Sequence[Decimal], needed: int, maximum: Decimal | None) -> None:
    if len(cuts) < needed:
        raise InputError(_("Each level but the last needs its lowest score."))
    if any(high <= low for high, low in pairwise(cuts)):
        raise InputError(_("Each grade’s lowest score must be below that of the grade above it."))
    if maximum is not None and not all(0 <= cut <= maximum for cut in cuts):
        raise InputError(_("A cut must be from 0 to {maximum}.").format(maximum=number_text(maximum)))


def with_term_cuts(subject: Subject, cuts: Sequence[Decimal]) -> Subject:
    needed = len(subject.levels.minimums)
    check_cuts(cuts, needed, maximum=None)
    levels = replace(subject.levels, minimums=tuple(cuts[:needed]))
    floor = cuts[needed] if len(cuts) > needed else None
    return replace(subject, levels=levels, floor=floor)


def with_levels(subject: Subject, levels: Cuts) -> Subject:
    """Other levels replace all of the school's cuts."""
    if levels == subject.levels:
        return subject
    parts = tuple(replace(part, cuts=()) for part in subject.parts)
    return replace(subject, levels=levels, floor=None, parts=parts)


def with_parts(subject: Subject, parts: Sequence[Part]) -> Subject:
    """Cuts that came from the parts follow their new weights. Those that the school typed over stay."""
    changed = replace(subject, parts=tuple(parts))
    proposed = proposed_cuts(parts)
    came_from_parts = proposed_cuts(subject.parts) == term_cuts(subject)
    if came_from_parts and len(proposed) == len(term_cuts(subject)):
        return with_term_cuts(changed, proposed)
    return changed
