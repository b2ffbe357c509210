"""Changing a subject's set-up, and copying it to other subjects and to next term's gradebook."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from gradeapp.engine.grades.edits import replace_subjects
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.parts import absorbed_subjects, highest_mark
from gradeapp.engine.grades.school_setup import for_a_new_document
from gradeapp.engine.grades.subject import Grading, Part, Source, Subject
from gradeapp.engine.grades.term import FIRST_TERM, Term, TermEdit
from gradeapp.errors import InputError
from gradeapp.i18n import _

GRADINGS_WITH_CUTS = (Grading.PASS_FAIL, Grading.FIXED)


class CopiedSetup(NamedTuple):
    subjects: dict[int, Subject]
    unlike: list[str]  # the names of those whose parts are too different to take the weights


class SetupChange(NamedTuple):
    edit: TermEdit
    unlike: list[str]


def checked_credits(credits: Decimal | None) -> Decimal:
    if credits is None or credits < 0:
        raise InputError(_("Credits must be 0 or more."))
    return credits


def without_unused_settings(subject: Subject) -> Subject:
    """Drops what has no meaning under the subject's way of grading."""
    if subject.grading not in GRADINGS_WITH_CUTS:
        subject = replace(subject, cuts=None)
    if subject.grading is not Grading.RANK or subject.standard_centre is None:
        subject = replace(subject, ranks_standard_scores=False)
    return subject


def change_setup(term: Term, key: int, subject: Subject, *, copy_to: Iterable[int], label: str) -> SetupChange:
    """A subject whose column has become one of the parts goes, and its marks stay."""
    absorbed = absorbed_subjects(term, key, {part.key for part in subject.parts})
    targets = [target for target in copy_to if target not in absorbed]
    copied = copy_setup(term, subject, targets)
    changes = {**copied.subjects, **dict.fromkeys(absorbed), key: subject}
    return SetupChange(edit=replace_subjects(term, changes, label), unlike=copied.unlike)


def copy_setup(term: Term, source: Subject, targets: Iterable[int]) -> CopiedSetup:
    keys_after_own = [part.key + 1 for part in source.parts]
    free_keys = count(max([term.free_column_key(), *keys_after_own]))
    subjects = {}
    unlike = []
    for key in targets:
        target = _with_grading_of(source, term.subjects[key])
        if source.source is Source.SCORES and target.source is Source.SCORES:
            twins = _twins(term, source, target, free_keys)
            if twins is None:
                unlike.append(target.name)
            else:
                target = _with_weights_of(source, target, twins)
        subjects[key] = target
    return CopiedSetup(subjects=subjects, unlike=unlike)


def _with_grading_of(source: Subject, target: Subject) -> Subject:
    target = replace(target, rule=source.rule, scale=source.scale)
    if Source.RANKS in (source.source, target.source):
        return target
    return replace(
        target,
        grading=source.grading,
        levels=source.levels,
        cuts=source.cuts,
        common=source.common,
        level_only=source.level_only,
        floor=source.floor,
        small_class_dot=source.small_class_dot,
        standard_centre=source.standard_centre,
        ranks_standard_scores=source.ranks_standard_scores,
    )


def _twins(term: Term, source: Subject, target: Subject, free_keys: Iterator[int]) -> dict[Part, Part] | None:
    """The target's part for each of the source's, or None if they do not pair up. With no marks, it gets new ones."""
    has_marks = any(term.cells.get(part.key) for part in target.parts)
    if not has_marks:
        return {part: replace(part, key=next(free_keys)) for part in source.parts}
    if len(source.parts) != len(target.parts):
        return None
    twins = _paired(source, target)
    for own, twin in twins.items():
        if own.maximum is not None and highest_mark(term, twin.key) > own.maximum:
            return None
    return twins


def _paired(source: Subject, target: Subject) -> dict[Part, Part]:
    """By name, else by position."""
    by_name = {part.name: part for part in target.parts}
    if by_name.keys() == {part.name for part in source.parts}:
        return {part: by_name[part.name] for part in source.parts}
    return dict(zip(source.parts, target.parts, strict=True))


def _with_weights_of(source: Subject, target: Subject, twins: dict[Part, Part]) -> Subject:
    parts = []
    for own, twin in twins.items():
        parts.append(replace(twin, weight=own.weight, maximum=own.maximum or twin.maximum, cuts=own.cuts))
    twin_keys = {own.key: twin.key for own, twin in twins.items()}
    tie_breaks = []
    for group in source.tie_breaks:
        tie_breaks.append(tuple(twin_keys[part] for part in group))
    return replace(target, parts=tuple(parts), tie_breaks=tuple(tie_breaks))


def plan_of(term: Term) -> dict[int, Subject]:
    """Its subjects, as another term would start with them."""
    subjects = {}
    for key, subject in term.subjects.items():
        if subject.in_rank_table:
            subjects[key] = replace(subject, head_count=None)
    return subjects


def next_term(term: Term) -> GradebookEdit:
    """For an empty gradebook: the same subjects and school, with no students and no marks."""
    school = for_a_new_document(term.school)
    return GradebookEdit(_("Copy the set-up"), terms={FIRST_TERM: TermEdit(subjects=plan_of(term))}, school=school)
