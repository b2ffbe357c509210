"""What is special about marks that go into a mock exam."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from gradeapp.engine.grades.participation import Given, Note
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import ENGLISH, KOREAN_HISTORY, NINE
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.identity import folded
from gradeapp.reading.by_subject import destination_of
from gradeapp.reading.evidence.larger_cohort import given_results
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn

_FIXED_CUTS = {"영어": ENGLISH, "한국사": KOREAN_HISTORY}
_FULL_MARKS = {"영어": 100, "한국사": 50}


def _has_fixed_cuts(area: str, column: MarkColumn) -> bool:
    """A school's own paper may be out of more, and the cuts then mean nothing."""
    if area not in _FIXED_CUTS or column.role is not Role.SCORE:
        return False
    return all(cell <= _FULL_MARKS[area] for cell in column.cells.values() if isinstance(cell, Decimal))


def as_mock_exam(column: MarkColumn, defaults: Mapping[str, Any]) -> MarkColumn:
    """Graded as the 수능 is, whatever the school's own scale, unless the file or the user says otherwise."""
    usual: dict[str, Any] = {"rule": Rule.SUNEUNG, "scale": NINE, "grading": Grading.RANK}
    area = folded(destination_of(column).subject).removesuffix("영역")
    if _has_fixed_cuts(area, column) and "grading" not in {*defaults, *column.settings}:
        usual |= {"grading": Grading.FIXED, "cuts": _FIXED_CUTS[area]}
    given = column.given
    if Role.GRADE in column.reported and column.role is Role.SCORE:
        given = given_results(column, column) | given
    return replace(column, settings={**usual, **defaults, **column.settings}, given=given)


def _figures_beside_marks(column: MarkColumn) -> dict[int, Given]:
    """By place. Where the examiners gave grades too, the whole result is already kept as given."""
    standard_scores = column.reported.get(Role.STANDARD_SCORE, {})
    percentiles = column.reported.get(Role.PERCENTILE, {})
    figures = {}
    for place in {*standard_scores, *percentiles} - column.given.keys():
        figures[place] = Given(standard_score=standard_scores.get(place, ""), percentile=percentiles.get(place, ""))
    return figures


def examiners_notes(
    term: Term, edit: TermEdit, columns: Sequence[MarkColumn], student_keys: Sequence[int]
) -> dict[int, dict[int, Note | None]]:
    """The edit's notes, with the examiners' figures for students who are still ranked here by their marks."""
    notes = {subject: dict(own) for subject, own in edit.notes.items()}
    subject_keys = {subject.name: key for key, subject in edit.subjects.items() if subject}
    for column in columns:
        subject = subject_keys.get(destination_of(column).subject)
        if subject is None or column.nameless:
            continue
        for place, figures in _figures_beside_marks(column).items():
            student = student_keys[place - 1]
            own = notes.setdefault(subject, {})
            note = own.get(student) or term.note(subject, student)
            held = note.given or Given()
            given = held._replace(
                standard_score=figures.standard_score or held.standard_score,
                percentile=figures.percentile or held.percentile,
            )
            own[student] = replace(note, given=given)
    return notes
