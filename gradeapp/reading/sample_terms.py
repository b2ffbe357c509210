"""A made-up year group, with three terms and a mock exam. A file gives the names, and the marks are drawn here."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermDetails, TermEdit
from gradeapp.i18n import _

_SEED = 7  # the same marks every time, and in every language
_CLASS_SIZE = 20
_FULL_MARKS = Decimal(100)
_ONE_IN = 20  # of so many students, one slips in the last term
_SLIP = 22  # marks


class _Pupil(NamedTuple):
    student: Student
    usual_mark: int
    slips: bool


def _pupils(names: Sequence[str], first_key: int, dice: Random) -> dict[int, _Pupil]:
    pupils = {}
    for place, name in enumerate(names):
        class_index, seat_index = divmod(place, _CLASS_SIZE)
        student = Student(name=name, class_name=str(class_index + 1), number=str(seat_index + 1))
        slips = place % _ONE_IN == 8
        pupils[first_key + place] = _Pupil(student=student, usual_mark=dice.randint(52, 90), slips=slips)
    return pupils


def _mark(pupil: _Pupil, dice: Random, *, is_last_term: bool) -> Decimal:
    mark = pupil.usual_mark + Decimal(dice.randint(-90, 90)) / 10
    if pupil.slips and is_last_term:
        return mark - _SLIP
    return mark


def _subject(name: str, credits: int, part_key: int, details: TermDetails) -> Subject:
    subject = Subject(
        name=name,
        source=Source.SCORES,
        parts=(Part(key=part_key, weight=_FULL_MARKS, maximum=_FULL_MARKS),),
        rule=Rule.NEIS,
        scale=FIVE,
        credits=Decimal(credits),
        group=name,
    )
    if details.is_mock_exam:
        return replace(subject, parts=(Part(key=part_key),), rule=Rule.SUNEUNG, scale=NINE)
    return subject


def _term(
    details: TermDetails,
    subject_credits: Mapping[str, int],
    pupils: Mapping[int, _Pupil],
    dice: Random,
    *,
    is_last: bool,
) -> TermEdit:
    keys = count(1)
    subjects = {}
    cells = {}
    for name, credits in subject_credits.items():
        subject_key = next(keys)
        part_key = next(keys)
        subjects[subject_key] = _subject(name, credits, part_key, details)
        cells[part_key] = {key: _mark(pupil, dice, is_last_term=is_last) for key, pupil in pupils.items()}
    students = {key: pupil.student for key, pupil in pupils.items()}
    return TermEdit(students=students, subjects=subjects, cells=cells, details=details)


def sample_terms(path: Path, gradebook: Gradebook) -> GradebookEdit:
    """They come after whatever the gradebook holds, and change none of it."""
    names = json.loads(path.read_text(encoding="utf-8"))
    dice = Random(_SEED)
    pupils = _pupils(names["students"], gradebook.roster.free_key(), dice)
    keys = count(max(gradebook.terms) + 1)
    if gradebook.is_empty:
        keys = count(gradebook.latest.key)
    positions = count(gradebook.latest.details.position + 1)
    terms = {}
    for fields in names["terms"]:
        details = TermDetails(position=next(positions), **fields)
        terms[next(keys)] = _term(details, names["subjects"], pupils, dice, is_last=fields is names["terms"][-1])
    return GradebookEdit(label=_("Import"), terms=terms)
