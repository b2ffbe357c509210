"""A subject's parts while it is being set up: their weights, their maximums, and where they may come from."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text, round_down
from gradeapp.errors import InputError
from gradeapp.i18n import _

FULL_WEIGHT = Decimal(100)
_USUAL_MAXIMUM = Decimal(100)


def highest_mark(term: Term, part: int) -> Decimal:
    marks = (cell for cell in term.cells.get(part, {}).values() if isinstance(cell, Decimal))
    return max(marks, default=Decimal(0))


def usual_maximum(term: Term, part: int) -> Decimal | None:
    """None where the marks show that it must be higher."""
    if highest_mark(term, part) > _USUAL_MAXIMUM:
        return None
    return _USUAL_MAXIMUM


def _sharers(weights: Mapping[int, Decimal | None]) -> list[int]:
    """The parts with no weight, or with the full weight that an import gave them; else all that count."""
    undecided = [key for key, weight in weights.items() if weight is None or weight >= FULL_WEIGHT]
    return undecided or [key for key, weight in weights.items() if weight]


def equal_shares(weights: Mapping[int, Decimal | None]) -> dict[int, Decimal]:
    """New weights, by part, that share what is left of 100. The last parts take the odd hundredths."""
    sharers = _sharers(weights)
    decided = [weight for key, weight in weights.items() if weight and key not in sharers]
    rest = max(FULL_WEIGHT - sum(decided), Decimal(0))
    shares: dict[int, Decimal] = {}
    for key in sharers:
        waiting = len(sharers) - len(shares)
        shares[key] = round_down(Fraction(rest) / waiting, 2)
        rest -= shares[key]
    return shares


def score_first(parts: Iterable[Part]) -> tuple[Part, ...]:
    """An unweighted subject's score is its first part."""
    return tuple(sorted(parts, key=lambda part: part.weight is not None))


def subjects_to_take(term: Term, key: int, own_parts: Collection[int]) -> list[Subject]:
    """The other subjects whose one column of scores could become a part of this one."""
    found = []
    for other, subject in term.subjects.items():
        is_one_column = subject.source is Source.SCORES and len(subject.parts) == 1
        if other != key and is_one_column and subject.parts[0].key not in own_parts:
            found.append(subject)
    return found


def absorbed_subjects(term: Term, key: int, own_parts: Collection[int]) -> list[int]:
    """The other subjects whose only column has become one of this one's parts."""
    absorbed = []
    for other, subject in term.subjects.items():
        if other != key and any(part.key in own_parts for part in subject.parts):
            absorbed.append(other)
    return absorbed


def tie_breaks_among(tie_breaks: Iterable[tuple[int, ...]], parts: Collection[int]) -> list[tuple[int, ...]]:
    """What is left of the tie-breaks when only these parts remain."""
    left = []
    for group in tie_breaks:
        remaining = tuple(part for part in group if part in parts)
        if remaining:
            left.append(remaining)
    return left


def check_parts(term: Term, parts: Sequence[Part]) -> None:
    counted = [part for part in parts if part.weight != 0]
    if not counted:
        raise InputError(_("At least one part must have a weight above 0."))
    _check_names(parts)
    for part in parts:
        check_weight(part, may_lack_one=len(counted) == 1)
        check_maximum(part)
        check_marks_fit(term, part)


def _check_names(parts: Sequence[Part]) -> None:
    names = {part.name for part in parts if part.name}
    if len(parts) > 1 and len(names) < len(parts):
        raise InputError(_("Give each part a name of its own."))


def check_weight(part: Part, *, may_lack_one: bool) -> None:
    if part.weight is None and may_lack_one:
        return
    if part.weight is None or part.weight < 0:
        raise InputError(_("{part} needs a weight of 0 or more.").format(part=part.name))


def check_maximum(part: Part) -> None:
    if part.maximum is None and not part.weight:
        return
    if part.maximum is None or part.maximum <= 0:
        raise InputError(_("{part} needs a maximum above 0.").format(part=part.name))


def check_marks_fit(term: Term, part: Part) -> None:
    """Only a maximum that is being changed is held against the marks."""
    if part.maximum is None or not _maximum_changes(term, part):
        return
    highest = highest_mark(term, part.key)
    if highest > part.maximum:
        message = _("{part} has a mark of {mark}, which is above that maximum.")
        raise InputError(message.format(part=part.name, mark=number_text(highest)))


def _maximum_changes(term: Term, part: Part) -> bool:
    for subject in term.subjects.values():
        for known in subject.parts:
            if known.key == part.key:
                return known.maximum != part.maximum
    return False
