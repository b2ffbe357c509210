"""Turns a joined table into one edit of a gradebook, and says what that edit would change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from itertools import count
from pathlib import PurePath
from typing import Any, NamedTuple

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.matching import Doubt, completed, match
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.roster import FIRST_NAMELESS, Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _
from gradeapp.reading.by_subject import SubjectName, columns_by_subject
from gradeapp.reading.exams import exam_named_in, likely_corrected
from gradeapp.reading.given import given_notes
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Table


class Change(NamedTuple):
    student: int
    subject: str
    old: Cell
    new: Cell


@dataclass
class ImportPlan:
    edit: TermEdit
    changes: list[Change] = field(default_factory=list)  # marks that the document already has, and that differ
    new_students: list[Student] = field(default_factory=list)  # where the term already has some
    absent: list[int] = field(default_factory=list)  # in an imported subject, but not in the file
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # where marks go in the subjects that the document has
    conflicts: list[str] = field(default_factory=list)  # these stop the import


def _part_named(subject: Subject, name: str) -> Part | None:
    return next((part for part in subject.parts if part.name.casefold() == name.casefold()), None)


def _with_part(subject: Subject, part: Part) -> Subject:
    return replace(subject, parts=(*subject.parts, part))


def _full_name(subject: Subject, part: Part) -> str:
    return f"{subject.name} {part.name}".strip()


def _highest_mark(cells: Mapping[int, Cell]) -> Decimal:
    return max((cell for cell in cells.values() if isinstance(cell, Decimal)), default=Decimal(0))


def _was_settled_since(old: Cell | None, new: Cell) -> bool:
    """The file still says that the student was absent, but the school has credited a mark."""
    return isinstance(old, CreditedMark) and isinstance(new, Absence)


class _Planner:
    def __init__(self, term: Term, defaults: Mapping[str, Any], another_exam: bool | None, file_name: str) -> None:
        self._term = term
        self._defaults = defaults
        self._another_exam = another_exam
        self._file_stem = PurePath(file_name).stem
        self._column_keys: Iterator[int] = count(term.free_column_key())
        self._student_keys: Sequence[int] = ()  # in the table's order
        self._students: dict[int, Student] = {}
        self._subjects: dict[int, Subject] = {}
        self._cells: dict[int, Mapping[int, Cell]] = {}
        self._notes: dict[int, dict[int, Note]] = {}
        edit = TermEdit(
            label=_("Import"), students=self._students, subjects=self._subjects, cells=self._cells, notes=self._notes
        )
        self.plan = ImportPlan(edit)

    def add_students(self, students: Sequence[Student]) -> None:
        first_free = self._term.free_student_key()
        if not self._term.students:
            self._student_keys = range(first_free, first_free + len(students))
            self._students.update(enumerate(students, first_free))
            return
        matching = match(self._term.students, students)
        self.plan.doubts = matching.doubts
        free_keys = count(first_free)
        keys = []
        for student, key in zip(students, matching.keys, strict=True):
            if key is None:
                key = next(free_keys)
                self._students[key] = student
                self.plan.new_students.append(student)
            else:
                self._fill_gaps(key, student)
            keys.append(key)
        self._student_keys = keys

    def _fill_gaps(self, key: int, listed: Student) -> None:
        known = self._term.students[key]
        fuller = completed(known, listed)
        if fuller != known:
            self._students[key] = fuller

    def _student_key(self, column: MarkColumn, place: int) -> int:
        if column.nameless:
            return FIRST_NAMELESS + place
        return self._student_keys[place - 1]

    def _by_student(self, column: MarkColumn) -> Mapping[int, Cell]:
        # A fast path for “grade, 500,000 students, CSV”: in an empty gradebook, keys are places.
        if not column.nameless and self._student_keys == range(1, len(self._student_keys) + 1):
            return column.cells
        return {self._student_key(column, place): cell for place, cell in column.cells.items()}

    def add_subject(self, wanted: SubjectName, columns: list[MarkColumn]) -> None:
        stated: dict[str, Any] = {}
        for column in columns:
            stated |= column.settings
        key = self._known_subject(wanted)
        if key is None:
            key = next(self._column_keys)
            subject = self._new_subject(wanted, stated)
        else:
            known = self._term.subjects[key]
            subject = replace(known, head_count=stated.get("head_count", known.head_count))
        if wanted.source is Source.FREQUENCIES:
            frequencies = columns[0].frequencies or {}
            self._subjects[key] = replace(subject, frequencies=tuple(frequencies.items()))
            return
        alone = sum(column.role is not Role.TIE_BREAK for column in columns) == 1
        for column in columns:
            if column.role is Role.TIE_BREAK:
                subject = self._add_tie_break(subject, column)
            else:
                subject = self._add_marks(subject, column, alone)
            self._note_not_completed(key, column)
            if column.given:
                given = given_notes(self._term, key, column, partial(self._student_key, column))
                self._notes.setdefault(key, {}).update(given)
        self._subjects[key] = self._weighted(subject)

    def _known_subject(self, wanted: SubjectName) -> int | None:
        for key, subject in self._term.subjects.items():
            if subject.in_rank_table and subject.name == wanted.name and subject.source is wanted.source:
                return key
        return None

    def _new_subject(self, wanted: SubjectName, stated: Mapping[str, Any]) -> Subject:
        taken = [subject.name for subject in (*self._term.subjects.values(), *self._subjects.values())]
        usual_rule = Rule.PERCENT if wanted.source is Source.RANKS else Rule.SUNEUNG
        settings = {"rule": usual_rule, **self._defaults, **stated}
        return Subject(name=unused_name(wanted.name, taken), source=wanted.source, **settings)

    def _note_not_completed(self, key: int, column: MarkColumn) -> None:
        for place in column.not_completed:
            student = self._student_key(column, place)
            note = replace(self._term.note(key, student), status=Status.NOT_COMPLETED)
            self._notes.setdefault(key, {})[student] = note

    def _add_tie_break(self, subject: Subject, column: MarkColumn) -> Subject:
        part = _part_named(subject, column.name)
        if part is None:
            part = Part(key=next(self._column_keys), name=column.name, weight=Decimal(0), maximum=column.maximum)
            subject = _with_part(subject, part)
        if not part.weight:
            self._put(subject, part, column)
        if (part.key,) in subject.tie_breaks:
            return subject
        return replace(subject, tie_breaks=(*subject.tie_breaks, (part.key,)))

    def _add_marks(self, subject: Subject, column: MarkColumn, alone: bool) -> Subject:
        """`alone` says that the table has no other marks for this subject."""
        name = self._part_name(subject, column)
        part = self._existing_part(subject, column, name, alone)
        has_marks = subject.source is Source.SCORES and any(own.key in self._term.cells for own in subject.parts)
        if part is None or part.key in self._cells:
            if has_marks:
                name = name or self._file_stem
            part = self._new_part(subject, column, name)
            subject = _with_part(subject, part)
            text = _("{subject}: “{part}” is a new part.")
        else:
            text = _("{subject}: these marks go into “{part}”.")
        if has_marks and (part.name or len(subject.parts) > 1):
            self.plan.notes.append(text.format(subject=subject.name, part=part.name or _("Another exam")))
        self._put(subject, part, column)
        return subject

    def _part_name(self, subject: Subject, column: MarkColumn) -> str:
        if column.role is Role.PART:
            return column.name
        if subject.source is Source.SCORES:
            return column.exam or exam_named_in(self._file_stem)
        return column.exam

    def _new_part(self, subject: Subject, column: MarkColumn, name: str) -> Part:
        if name:
            name = unused_name(name, [part.name for part in subject.parts])
        return Part(key=next(self._column_keys), name=name, weight=column.weight, maximum=column.maximum)

    def _existing_part(self, subject: Subject, column: MarkColumn, name: str, alone: bool) -> Part | None:
        """The part whose marks the column corrects, if it is not a new one."""
        namesake = _part_named(subject, name)
        counted = [part for part in subject.parts if part.weight != 0]
        only = counted[0] if alone and len(counted) == 1 else None
        if subject.source is not Source.SCORES:
            return namesake or only
        if self._another_exam:
            return None
        if column.role is not Role.SCORE:
            return namesake
        if self._another_exam is False:
            return namesake or only
        if not name:
            namesake = namesake or only or self._named_after_file(counted)
        return likely_corrected(counted, namesake, self._term.cells, self._by_student(column))

    def _named_after_file(self, parts: Sequence[Part]) -> Part | None:
        return next((part for part in parts if part.name == self._file_stem), None)

    def _put(self, subject: Subject, part: Part, column: MarkColumn) -> None:
        self._check_maximum(subject, part, column)
        cells = self._by_student(column)
        held = self._term.cells.get(part.key)
        if held:
            self.plan.absent += held.keys() - cells.keys() - set(self.plan.absent)
            cells = self._differing(_full_name(subject, part), held, cells)
        self._cells[part.key] = cells

    def _check_maximum(self, subject: Subject, part: Part, column: MarkColumn) -> None:
        """The reader has already held the marks to the file's own maximum."""
        if not part.maximum or part.maximum == column.maximum:
            return
        highest = _highest_mark(column.cells)
        if highest > part.maximum:
            text = _("{part} is out of {maximum} in the document, but the file has a mark of {mark}.")
            self.plan.conflicts.append(text.format(part=_full_name(subject, part), maximum=part.maximum, mark=highest))

    def _differing(self, part_name: str, held: Mapping[int, Cell], cells: Mapping[int, Cell]) -> dict[int, Cell]:
        differing = {}
        for student, new in cells.items():
            old = held.get(student)
            if old == new or _was_settled_since(old, new):
                continue
            differing[student] = new
            if old is not None:
                self.plan.changes.append(Change(student=student, subject=part_name, old=old, new=new))
        return differing

    def _weighted(self, subject: Subject) -> Subject:
        """A part whose weight nobody has stated counts in full, so the weights miss 100 and the user is asked."""
        if sum(part.weight != 0 for part in subject.parts) < 2:
            return subject
        parts = []
        for number, part in enumerate(subject.parts, 1):
            if part.weight is None:
                maximum = part.maximum or self._likely_maximum(part)
                name = part.name or _("Exam {number}").format(number=number)
                parts.append(replace(part, name=name, weight=maximum, maximum=maximum))
            else:
                parts.append(part)
        return replace(subject, parts=tuple(parts))

    def _likely_maximum(self, part: Part) -> Decimal:
        held = self._term.cells.get(part.key, {})
        incoming = self._cells.get(part.key, {})
        return max(Decimal(100), _highest_mark(held), _highest_mark(incoming))


def plan_import(
    term: Term,
    table: Table,
    defaults: Mapping[str, Any] | None = None,
    *,
    another_exam: bool | None = None,
    file_name: str = "",
) -> ImportPlan:
    """`defaults` are settings for new subjects.

    `another_exam` says whether marks join a subject or correct it; with None, the names and the marks tell.
    """
    planner = _Planner(term, defaults or {}, another_exam, file_name)
    planner.add_students(table.students)
    for subject, columns in columns_by_subject(term, table).items():
        planner.add_subject(subject, columns)
    return planner.plan


def term_of(table: Table, settings: Mapping[str, Any]) -> Term:
    """A term of the table alone, in which `settings` win over what the file states."""
    term = Term()
    edit = plan_import(term, table).edit
    subjects = {key: replace(subject, **settings) for key, subject in edit.subjects.items() if subject}
    term.apply(replace(edit, subjects=subjects))
    return term
