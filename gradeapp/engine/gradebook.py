"""The gradebook behind the Ranks and Cohort views, and the one kind of change that it takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from types import NoneType
from typing import TypeVar

from gradeapp.engine.numbers import parse_number, round_half_up
from gradeapp.engine.records import Cell, Grading, Note, Source, Student, Subject
from gradeapp.engine.results import Outcome, Results, typed_outcome
from gradeapp.errors import InputError

K = TypeVar("K")
V = TypeVar("V")

_NAMELESS = Student()
# Rows of a nameless list are numbered from here, clear of every student's key.
FIRST_NAMELESS = 10**12


@dataclass(frozen=True)
class Edit:
    """New values by key; None removes. Cells go by part and then student, notes by subject and then student."""

    label: str = ""
    students: Mapping[int, Student | None] = field(default_factory=dict)
    subjects: Mapping[int, Subject | None] = field(default_factory=dict)
    cells: Mapping[int, Mapping[int, Cell | None]] = field(default_factory=dict)
    notes: Mapping[int, Mapping[int, Note | None]] = field(default_factory=dict)
    settings: Mapping[str, str | None] = field(default_factory=dict)


def put(target: dict[K, V], changes: Mapping[K, V | None]) -> None:
    target.update(changes)  # type: ignore[arg-type]  # the Nones go on the next line
    if NoneType in set(map(type, changes.values())):
        for key in [key for key, value in changes.items() if value is None]:
            del target[key]


def held(source: Mapping[K, V], keys: Iterable[K]) -> dict[K, V | None]:
    return {key: source.get(key) for key in keys} if source else dict.fromkeys(keys)


class Gradebook:
    """Students and subjects are in the order of their keys."""

    def __init__(self) -> None:
        self.students: dict[int, Student] = {}
        self.subjects: dict[int, Subject] = {}
        self.cells: dict[int, dict[int, Cell]] = {}
        self.notes: dict[int, dict[int, Note]] = {}
        self.settings: dict[str, str] = {}
        self._results: dict[int, Results] = {}
        self._typed: dict[int, dict[str, Outcome]] = {}

    @property
    def is_empty(self) -> bool:
        return not self.students and not self.subjects

    def student(self, key: int) -> Student:
        return self.students.get(key, _NAMELESS)

    def cell(self, part: int, student: int) -> Cell | None:
        return self.cells.get(part, {}).get(student)

    def note(self, subject: int, student: int) -> Note:
        return self.notes.get(subject, {}).get(student) or Note()

    def free_student_key(self) -> int:
        return max(self.students, default=0) + 1

    def free_column_key(self) -> int:
        """The first key above every subject's and part's."""
        parts = (part.key for subject in self.subjects.values() for part in subject.parts)
        return max([0, *self.subjects, *parts]) + 1

    def inverse(self, edit: Edit) -> Edit:
        """The edit that undoes one that is about to be applied."""
        return Edit(
            edit.label,
            held(self.students, edit.students),
            held(self.subjects, edit.subjects),
            {part: held(self.cells.get(part, {}), cells) for part, cells in edit.cells.items()},
            {subject: held(self.notes.get(subject, {}), notes) for subject, notes in edit.notes.items()},
            held(self.settings, edit.settings),
        )

    def touched(self, edit: Edit) -> set[int]:
        """The subjects whose results an edit that is about to be applied can change."""
        if self.students and any(
            self.student(key).left != bool(new and new.left) for key, new in edit.students.items()
        ):
            return {*self.subjects, *edit.subjects}
        by_cell = (key for key, subject in self.subjects.items() if any(p.key in edit.cells for p in subject.parts))
        return {*edit.subjects, *edit.notes, *by_cell}

    def apply(self, edit: Edit) -> None:
        for key in self.touched(edit):
            self._results.pop(key, None)
        for key in edit.subjects:
            self._typed.pop(key, None)
        put(self.students, edit.students)
        put(self.settings, edit.settings)
        if edit.subjects:
            put(self.subjects, edit.subjects)
            self.subjects = dict(sorted(self.subjects.items()))
        for part, cells in edit.cells.items():
            put(self.cells.setdefault(part, {}), cells)
        for subject, notes in edit.notes.items():
            put(self.notes.setdefault(subject, {}), notes)

    def results(self, key: int) -> Results:
        """Of a subject that holds scores, not typed ranks."""
        if key not in self._results:
            self._results[key] = Results(self.subjects[key], self.cells, self.notes.get(key, {}), self.students)
        return self._results[key]

    def outcome(self, key: int, student: int) -> Outcome | None:
        subject = self.subjects[key]
        if subject.source is not Source.RANKS:
            return self.results(key).outcome(student)
        text = self.cell(subject.parts[0].key, student)
        if not isinstance(text, str):
            return None
        known = self._typed.setdefault(key, {})
        if text not in known:
            known[text] = typed_outcome(subject, text)
        return known[text]

    def average_terms(self, student: int) -> list[tuple[Subject, Decimal]]:
        """The subjects in which a student has a grade that is a number, with that number.

        There are none while one of their ranks is impossible: an average of the rest would be a wrong one.
        """
        terms = []
        for key, subject in self.subjects.items():
            if subject.in_rank_table and subject.grading in (Grading.RANK, Grading.FIXED) and subject.credits:
                outcome = self.outcome(key, student)
                if outcome and outcome.problem:
                    return []
                if outcome and (points := _as_number(outcome.label)) is not None:
                    terms.append((subject, points))
        return terms

    def average(self, student: int) -> Decimal | None:
        terms = self.average_terms(student)
        if not terms:
            return None
        weighted = sum(Fraction(subject.credits) * Fraction(points) for subject, points in terms)
        return round_half_up(weighted / sum((Fraction(subject.credits) for subject, _points in terms), Fraction()), 2)


def _as_number(label: str) -> Decimal | None:
    try:
        return parse_number(label)
    except InputError:
        return None
