"""Checking a subject's set-up, and copying it to other subjects and to next term's gradebook."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from itertools import count

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import FIRST_TERM, Term, TermEdit
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _

_SHARED = ("rule", "scale")
_OF_SCORES = ("grading", "levels", "cuts", "common", "small_class_dot", "standard_centre", "ranks_standard_scores")


def highest_mark(term: Term, part: int) -> Decimal:
    return max((cell for cell in term.cells.get(part, {}).values() if isinstance(cell, Decimal)), default=Decimal(0))


def check_parts(term: Term, parts: tuple[Part, ...]) -> None:
    counted = [part for part in parts if part.weight != 0]
    names = [part.name for part in parts]
    if not counted:
        raise InputError(_("At least one part must have a weight above 0."))
    if len(parts) > 1 and (not all(names) or len(set(names)) < len(names)):
        raise InputError(_("Give each part a name of its own."))
    for part in parts:
        if (part.weight is None and len(counted) > 1) or (part.weight or 0) < 0:
            raise InputError(_("{part} needs a weight of 0 or more.").format(part=part.name))
        if (part.weight and part.maximum is None) or (part.maximum is not None and part.maximum <= 0):
            raise InputError(_("{part} needs a maximum above 0.").format(part=part.name))
        known = next((old for s in term.subjects.values() for old in s.parts if old.key == part.key), part)
        if part.maximum not in (None, known.maximum) and (top := highest_mark(term, part.key)) > (part.maximum or 0):
            message = _("{part} has a mark of {mark}, which is above that maximum.")
            raise InputError(message.format(part=part.name, mark=number_text(top)))


def _twins(term: Term, source: Subject, target: Subject) -> list[Part] | None:
    """The target's part for each of the source's: by name, else by position. None if they do not pair up."""
    by_name = {part.name: part for part in target.parts}
    if len(source.parts) != len(target.parts):
        return None
    twins = (
        [by_name[p.name] for p in source.parts] if by_name.keys() == {p.name for p in source.parts} else target.parts
    )
    pairs = zip(source.parts, twins, strict=True)
    fits = all(own.maximum is None or highest_mark(term, twin.key) <= own.maximum for own, twin in pairs)
    return list(twins) if fits else None


def copy_setup(term: Term, source: Subject, targets: Iterable[int]) -> tuple[dict[int, Subject], list[str]]:
    """The changed subjects, and the names of those whose parts are too different to take the weights."""
    changed, kept_parts = {}, []
    free = count(max([term.free_column_key(), *(part.key + 1 for part in source.parts)]))
    for key in targets:
        target = term.subjects[key]
        fields = _SHARED if Source.RANKS in (source.source, target.source) else _SHARED + _OF_SCORES
        changed[key] = replace(target, **{name: getattr(source, name) for name in fields})
        if source.source is not Source.SCORES or target.source is not Source.SCORES:
            continue
        if any(term.cells.get(part.key) for part in target.parts):
            twins = _twins(term, source, target)
        else:
            twins = [replace(part, key=next(free)) for part in source.parts]
        if twins is None:
            kept_parts.append(target.name)
            continue
        pairs = list(zip(source.parts, twins, strict=True))
        keys = {own.key: twin.key for own, twin in pairs}
        parts = tuple(replace(twin, weight=own.weight, maximum=own.maximum or twin.maximum) for own, twin in pairs)
        tie_breaks = tuple(tuple(keys[part] for part in group) for group in source.tie_breaks)
        changed[key] = replace(changed[key], parts=parts, tie_breaks=tie_breaks)
    return changed, kept_parts


def next_term(term: Term) -> GradebookEdit:
    """For an empty gradebook: the same subjects and school, with no students and no marks."""
    subjects = {
        key: replace(subject, head_count=None) for key, subject in term.subjects.items() if subject.in_rank_table
    }
    school = replace(term.school, rule_confirmed=False, names_hidden=False)
    return GradebookEdit(_("Copy the set-up"), terms={FIRST_TERM: TermEdit(subjects=subjects)}, school=school)
