"""One term: its students, its subjects and their marks; and an edit of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache

from gradeapp.engine.changes import held, held_by_column, put
from gradeapp.engine.grades.averages import Average, CountedGrade, averages_of
from gradeapp.engine.grades.marks import Cell, TypedRank
from gradeapp.engine.grades.outcome import Outcome, typed_outcome
from gradeapp.engine.grades.paperwork import Paperwork
from gradeapp.engine.grades.participation import NO_NOTE, Note
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.roster import Roster, Student
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.stages import CardDigest, Stage
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError

FIRST_TERM = 1
_NAMELESS = Student()


@dataclass(frozen=True)
class TermDetails:
    name: str = ""
    position: int = 0  # terms are in this order, and then in that of their keys
    year: str = ""  # the school year that it is pooled under
    is_mock_exam: bool = False  # it shows in a trend, and never in an average
    paperwork: Paperwork = field(default_factory=Paperwork)
    nine_grade_curriculum: bool | None = None  # None until the school's settings have been applied to the term
    different_people: tuple[tuple[int, ...], ...] = ()  # pairs that the user has said are not one person


@dataclass(frozen=True)
class TermEdit:
    """New values by key; None removes. Cells go by part and then student, notes by subject and then student."""

    label: str = ""
    students: Mapping[int, Student | None] = field(default_factory=dict)
    subjects: Mapping[int, Subject | None] = field(default_factory=dict)
    cells: Mapping[int, Mapping[int, Cell | None]] = field(default_factory=dict)
    notes: Mapping[int, Mapping[int, Note | None]] = field(default_factory=dict)
    details: TermDetails | None = None  # None leaves them as they are
    stage: Stage | None = None
    printed: Mapping[int, CardDigest | None] = field(default_factory=dict)


class Term:
    """Students and subjects are in the order of their keys. A term made without a roster stands alone."""

    def __init__(self, key: int = FIRST_TERM, roster: Roster | None = None) -> None:
        self.key = key
        self.roster = roster or Roster()
        self.school = School()  # the gradebook keeps this up to date
        self.details = TermDetails()
        self.stage = Stage.OPEN
        self.printed: dict[int, CardDigest] = {}  # by student, of their latest report card
        self.students = self.roster.students_of(key)
        self.subjects: dict[int, Subject] = {}
        self.cells: dict[int, dict[int, Cell]] = {}
        self.notes: dict[int, dict[int, Note]] = {}
        self._averaged: dict[int, Subject] = {}  # the subjects whose grades go into an average
        self._results: dict[int, Results] = {}
        self._typed_outcomes: dict[int, dict[str, Outcome]] = {}

    @property
    def is_empty(self) -> bool:
        return not self.students and not self.subjects

    @property
    def prints_deviation(self) -> bool:
        """Only the nine-grade curriculum does. Where the term does not say, a subject on five grades rules it out."""
        if self.details.nine_grade_curriculum is not None:
            return self.details.nine_grade_curriculum
        return all(subject.scale != FIVE for subject in self.subjects.values())

    def student(self, key: int) -> Student:
        return self.students.get(key, _NAMELESS)

    def cell(self, part: int, student: int) -> Cell | None:
        return self.cells.get(part, {}).get(student)

    def note(self, subject: int, student: int) -> Note:
        return self.notes.get(subject, {}).get(student, NO_NOTE)

    def free_student_key(self) -> int:
        return self.roster.free_key()

    def free_column_key(self) -> int:
        """The first key above every subject's and part's."""
        parts = (part.key for subject in self.subjects.values() for part in subject.parts)
        return max([0, *self.subjects, *parts]) + 1

    def as_edit(self) -> TermEdit:
        """The edit that would make this term from nothing. It shares the term's own dictionaries."""
        return TermEdit(
            students=self.students,
            subjects=self.subjects,
            cells=self.cells,
            notes=self.notes,
            details=self.details,
            stage=self.stage,
            printed=self.printed,
        )

    def inverse(self, edit: TermEdit) -> TermEdit:
        """The edit that undoes one that is about to be applied."""
        return TermEdit(
            label=edit.label,
            students=held(self.students, edit.students),
            subjects=held(self.subjects, edit.subjects),
            cells=held_by_column(self.cells, edit.cells),
            notes=held_by_column(self.notes, edit.notes),
            details=self.details if edit.details else None,
            stage=self.stage if edit.stage else None,
            printed=held(self.printed, edit.printed),
        )

    def touched(self, edit: TermEdit) -> set[int]:
        """The subjects whose results an edit that is about to be applied can change."""
        if self._changes_who_left(edit):
            return {*self.subjects, *edit.subjects}
        touched = {*edit.subjects, *edit.notes}
        for key, subject in self.subjects.items():
            if any(part.key in edit.cells for part in subject.parts):
                touched.add(key)
        return touched

    def _changes_who_left(self, edit: TermEdit) -> bool:
        if not self.students:
            return False
        return any(self.student(key).left != (new or _NAMELESS).left for key, new in edit.students.items())

    def apply(self, edit: TermEdit) -> set[int]:
        """Gives the subjects that it touched."""
        touched = self.touched(edit)
        for key in touched:
            self._results.pop(key, None)
        for key in edit.subjects:
            self._typed_outcomes.pop(key, None)
        self.details = edit.details or self.details
        self.stage = edit.stage or self.stage
        put(self.printed, edit.printed)
        put(self.students, edit.students)
        if edit.subjects:
            put(self.subjects, edit.subjects)
            self.subjects = dict(sorted(self.subjects.items()))
            self._averaged = {key: subject for key, subject in self.subjects.items() if counts_in_average(subject)}
        for part, cells in edit.cells.items():
            put(self.cells.setdefault(part, {}), cells)
        for subject, notes in edit.notes.items():
            put(self.notes.setdefault(subject, {}), notes)
        return touched

    def after(self, edit: TermEdit) -> "Term":
        """A copy with an edit applied, only to be graded. It shares the marks that the edit leaves alone."""
        later = Term(self.key)
        later.students = dict(self.students) if edit.students else self.students
        later.subjects = dict(self.subjects)
        later.cells = dict(self.cells)
        for part, cells in edit.cells.items():  # one at a time, so that those which are emptied take no room
            later.cells[part] = dict(self.cells.get(part, {}))
            put(later.cells[part], cells)
        later.notes = self.notes | {subject: dict(self.notes.get(subject, {})) for subject in edit.notes}
        later._results = dict(self._results)
        later.apply(replace(edit, cells={part: {} for part in edit.cells}))
        return later

    def take_results_of(self, twin: "Term") -> None:
        """`twin` came from `after`, with the edit that has now been applied here."""
        self._results = twin._results

    def ungraded(self) -> list[int]:
        """The subjects of scores whose results have yet to be worked out."""
        of_scores = [key for key, subject in self.subjects.items() if subject.source is not Source.RANKS]
        return [key for key in of_scores if key not in self._results]

    def results(self, key: int) -> Results:
        """Of a subject that holds scores, not typed ranks."""
        if key not in self._results:
            self._results[key] = Results(self.subjects[key], self.cells, self.notes.get(key, {}), self.students)
        return self._results[key]

    def is_given(self, key: int) -> bool:
        """Whether a subject consists of finished results that are kept as given."""
        return (
            bool(self.notes.get(key)) and self.subjects[key].source is not Source.RANKS and self.results(key).is_given
        )

    def as_shown(self, outcome: Outcome) -> Outcome:
        """A school that has chosen its rule is not told what the NEIS rule would give."""
        if outcome.neis_label and self.school.has_chosen:
            return outcome._replace(neis_label=None)
        return outcome

    def outcome(self, key: int, student: int) -> Outcome | None:
        outcome = self._worked_out(key, student)
        return None if outcome is None else self.as_shown(outcome)

    def _worked_out(self, key: int, student: int) -> Outcome | None:
        subject = self.subjects[key]
        if subject.source is not Source.RANKS:
            return self.results(key).outcome(student)
        rank = self.cell(subject.parts[0].key, student)
        if not isinstance(rank, TypedRank):
            return None
        known = self._typed_outcomes.setdefault(key, {})
        if rank.text not in known:
            known[rank.text] = typed_outcome(subject, rank)
        return known[rank.text]

    def counted_grades(self, student: int) -> list[CountedGrade]:
        """A student's grades that are numbers.

        There are none while one of their ranks is impossible: an average of the rest would be a wrong one.
        """
        counted = []
        for key, subject in self._averaged.items():
            outcome = self._worked_out(key, student)
            if outcome is None:
                continue
            if outcome.problem:
                return []
            points = _as_number(outcome.label)
            if points is not None:
                counted.append(CountedGrade(key=key, subject=subject, points=points, standing=outcome.standing))
        return counted

    def averages(self, student: int) -> list[Average]:
        return averages_of(self.counted_grades(student))

    def average(self, student: int) -> Decimal | None:
        """None also for a student with grades on several scales, who has no one average."""
        averages = self.averages(student)
        return averages[0].value if len(averages) == 1 else None


def counts_in_average(subject: Subject) -> bool:
    return subject.in_rank_table and subject.grading in (Grading.RANK, Grading.FIXED) and subject.credits > 0


@lru_cache(maxsize=256)
def _as_number(label: str) -> Decimal | None:
    try:
        return parse_number(label)
    except InputError:
        return None
