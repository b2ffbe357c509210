"""Turns columns of marks into one edit of a term, and says what that edit would change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from gradeapp.engine.grades.absences import BLANK_MARK, Absence
from gradeapp.engine.grades.edits import subject_defaults
from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.matching import Doubt
from gradeapp.engine.grades.participation import Given, Note, Status
from gradeapp.engine.grades.roster import FIRST_NAMELESS, Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Grading, Part, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _, ngettext
from gradeapp.reading.by_subject import SubjectName, columns_by_subject, destination_of, part_named
from gradeapp.reading.destination import Destination, Origin, Placement
from gradeapp.reading.enrolment import Enrolled, Enroller
from gradeapp.reading.exams import are_usually_one_exam
from gradeapp.reading.given import given_notes
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Table
from gradeapp.reading.usual_subjects import as_usual
from gradeapp.wording.matching import as_listed
from gradeapp.wording.people import listed, student_label

_MOST_LISTED = 40


class Change(NamedTuple):
    student: str
    subject: str
    old: Cell | Given
    new: Cell | Given


@dataclass
class Findings:
    """What the user should know before an import."""

    changes: list[Change] = field(default_factory=list)  # marks that are replaced
    new_students: list[Student] = field(default_factory=list)  # where the term already has some
    absent: list[str] = field(default_factory=list)  # a line for each term: in an imported part, but not in the file
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # these stop the import
    placements: dict[Origin, Placement] = field(default_factory=dict)

    def take_in(self, other: "Findings") -> None:
        self.changes += other.changes
        self.new_students += other.new_students
        self.absent += other.absent
        self.doubts += other.doubts
        self.notes += other.notes
        self.conflicts += other.conflicts
        self.placements |= other.placements


@dataclass
class TermPlan(Findings):
    edit: TermEdit = field(default_factory=TermEdit)


def _with_part(subject: Subject, part: Part) -> Subject:
    """In place of the part with its key, or else after the others."""
    parts = {own.key: own for own in subject.parts} | {part.key: part}
    return replace(subject, parts=tuple(parts.values()))


def _full_name(subject: Subject, part: Part) -> str:
    return f"{subject.name} {part.name}".strip()


def _highest_mark(cells: Mapping[int, Cell]) -> Decimal:
    return max((cell for cell in cells.values() if isinstance(cell, Decimal)), default=Decimal(0))


def _was_settled_since(old: Cell | None, new: Cell) -> bool:
    """The file still says that the student was absent, but the school has credited a mark."""
    return isinstance(old, CreditedMark) and isinstance(new, Absence)


def _differing(held: Mapping[int, Cell], cells: Mapping[int, Cell]) -> list[int]:
    """The students who have a mark already, and get another."""
    if not held:
        return []
    students = []
    for student, new in cells.items():
        old = held.get(student, BLANK_MARK)
        if old not in (BLANK_MARK, new) and not _was_settled_since(old, new):
            students.append(student)
    return students


class _Planner:
    def __init__(self, term: Term, enrolled: Enrolled, defaults: Mapping[str, Any]) -> None:
        self._term = term
        self._defaults = defaults
        self._column_keys: Iterator[int] = count(term.free_column_key())
        self._student_keys = enrolled.keys
        self._students = enrolled.students
        self._subjects: dict[int, Subject] = {}
        self._cells: dict[int, Mapping[int, Cell]] = {}
        self._notes: dict[int, dict[int, Note]] = {}
        self._unlisted: dict[int, set[int]] = {}  # by part: those who have a mark, and are in none of its columns
        edit = TermEdit(
            label=_("Import"), students=self._students, subjects=self._subjects, cells=self._cells, notes=self._notes
        )
        self._plan = TermPlan(edit=edit, new_students=enrolled.new_students, doubts=enrolled.doubts)

    def finish(self) -> TermPlan:
        absent = set[int]().union(*self._unlisted.values())
        if absent:
            self._plan.absent.append(listed(self._term, sorted(absent), _MOST_LISTED))
        return self._plan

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
            if self._term.school.rule is Rule.NEIS:
                file_has_graded = "grading" in stated or any(column.given for column in columns)
                subject = as_usual(subject, keep_grading=file_has_graded)
        else:
            known = self._term.subjects[key]
            subject = replace(known, head_count=stated.get("head_count", known.head_count))
        if wanted.source is Source.FREQUENCIES:
            frequencies = columns[0].frequencies or {}
            self._subjects[key] = replace(subject, frequencies=tuple(frequencies.items()))
            placement = Placement(destination_of(columns[0]), new_subject=True)
            self._plan.placements |= dict.fromkeys(columns[0].origins, placement)
            return
        for column in columns:
            if column.role is Role.TIE_BREAK:
                subject = self._add_tie_break(subject, column)
            else:
                subject = self._add_marks(key, subject, column)
            self._note_not_completed(key, column)
            if column.given:
                self._add_given(key, subject, column)
        self._subjects[key] = self._weighted(subject)

    def _add_given(self, key: int, subject: Subject, column: MarkColumn) -> None:
        replaced = 0
        for student, note in given_notes(self._term, key, column, partial(self._student_key, column)).items():
            old = self._term.note(key, student).given
            if old and note.given and old not in (Given(), note.given):
                if destination_of(column).keeps:
                    continue
                replaced += 1
                change = Change(student=self._label(student), subject=subject.name, old=old, new=note.given)
                self._plan.changes.append(change)
            self._notes.setdefault(key, {})[student] = note
        for origin in column.origins:
            if placement := self._plan.placements.get(origin):
                self._plan.placements[origin] = replace(placement, replaced_results=replaced)

    def _known_subject(self, wanted: SubjectName) -> int | None:
        for key, subject in self._term.subjects.items():
            if subject.in_rank_table and subject.name == wanted.name and subject.source is wanted.source:
                return key
        return None

    def _new_subject(self, wanted: SubjectName, stated: Mapping[str, Any]) -> Subject:
        taken = [subject.name for subject in (*self._term.subjects.values(), *self._subjects.values())]
        usual = subject_defaults(self._term, wanted.source)
        settings = {**self._defaults, **stated}
        if settings.get("grading") is Grading.ACHIEVEMENT and settings.get("cuts"):
            settings["levels"] = replace(settings.pop("cuts"), on_raw_score=True)
        return replace(usual, name=unused_name(wanted.name, taken), **settings)

    def _note_not_completed(self, key: int, column: MarkColumn) -> None:
        for place in column.not_completed:
            student = self._student_key(column, place)
            note = replace(self._term.note(key, student), status=Status.NOT_COMPLETED)
            self._notes.setdefault(key, {})[student] = note

    def _add_tie_break(self, subject: Subject, column: MarkColumn) -> Subject:
        part = part_named(subject, column.name)
        if part is None:
            part = Part(key=next(self._column_keys), name=column.name, weight=Decimal(0), maximum=column.maximum)
            subject = _with_part(subject, part)
        if not part.weight:
            self._check_maximum(subject, part, column)
            self._put(subject, part, self._by_student(column), replaces=destination_of(column).replaces)
        if (part.key,) in subject.tie_breaks:
            return subject
        return replace(subject, tie_breaks=(*subject.tie_breaks, (part.key,)))

    def _add_marks(self, key: int, subject: Subject, column: MarkColumn) -> Subject:
        wanted = destination_of(column)
        cells = self._by_student(column)
        known = self._existing_part(subject, column, cells)
        part = self._new_part(subject, column) if known is None else self._filled_in(known, column)
        self._check_maximum(subject, part, column)
        differing = self._put(subject, part, cells, replaces=wanted.replaces)
        settled = replace(wanted, subject=subject.name, part=part.name, maximum=part.maximum)
        placement = Placement(
            settled, new_subject=key not in self._term.subjects, new_part=known is None, differing=differing
        )
        self._plan.placements |= dict.fromkeys(column.origins, placement)
        return _with_part(subject, part)

    def _held(self, part: Part) -> Mapping[int, Cell]:
        """With what this import has put there so far."""
        held = self._term.cells.get(part.key, {})
        if part.key in self._cells:
            return {**held, **self._cells[part.key]}
        return held

    def _existing_part(self, subject: Subject, column: MarkColumn, cells: Mapping[int, Cell]) -> Part | None:
        """None where the column is to be a new part."""
        wanted = destination_of(column)
        counted = [part for part in subject.parts if part.weight != 0]
        if subject.source is Source.RANKS and counted and counted[0].key not in self._cells:
            return counted[0]
        namesake = part_named(subject, wanted.part)
        if wanted.firm:
            return namesake or self._empty_part(counted, wanted)
        if namesake and namesake.name and self._has_only_other_students(namesake, cells):
            return namesake
        free = [part for part in counted if part.key not in self._cells]
        if namesake in free and (wanted.replaces or not _differing(self._held(namesake), cells)):
            return namesake
        if not wanted.part:
            return self._part_for_unnamed(free, column, cells)
        return self._empty_part(free, wanted)

    def _has_only_other_students(self, part: Part, cells: Mapping[int, Cell]) -> bool:
        """As when another class's file has just filled it."""
        return part.key in self._cells and self._held(part).keys().isdisjoint(cells)

    def _empty_part(self, parts: Sequence[Part], wanted: Destination) -> Part | None:
        """One that has no name yet, or has the exam's other name."""
        for part in parts:
            is_meant = not part.name or (are_usually_one_exam(part.name, wanted.part) and not wanted.firm)
            if is_meant and not self._held(part):
                return part
        return None

    def _part_for_unnamed(self, parts: Sequence[Part], column: MarkColumn, cells: Mapping[int, Cell]) -> Part | None:
        """The only one or the file's namesake, if it loses no mark unasked; or else the first empty one that fits."""
        for part in parts:
            is_likely = len(parts) == 1 or part.name == column.file_stem
            if is_likely and (destination_of(column).replaces or not _differing(self._held(part), cells)):
                return part
        for part in parts:
            fits = part.maximum is None or _highest_mark(cells) <= part.maximum
            if fits and column.maximum in (None, part.maximum) and not self._held(part):
                return part
        return None

    def _new_part(self, subject: Subject, column: MarkColumn) -> Part:
        wanted = destination_of(column)
        name = wanted.part
        if not name and subject.parts:
            name = column.file_stem
        if name:
            name = unused_name(name, [part.name for part in subject.parts])
        maximum = wanted.maximum or column.maximum
        return Part(key=next(self._column_keys), name=name, weight=column.weight, maximum=maximum)

    def _filled_in(self, part: Part, column: MarkColumn) -> Part:
        """The document's own name and maximum stay, unless it has none or the user gives another."""
        wanted = destination_of(column)
        if not part.name and not self._held(part):
            part = replace(part, name=wanted.part)
        if wanted.maximum and wanted.firm:
            return replace(part, maximum=wanted.maximum)
        return replace(part, maximum=part.maximum or column.maximum)

    def _check_maximum(self, subject: Subject, part: Part, column: MarkColumn) -> None:
        """The reader has already held the marks to the file's own maximum."""
        if not part.maximum:
            return
        name = _full_name(subject, part)
        if part.maximum != column.maximum and (highest := _highest_mark(column.cells)) > part.maximum:
            text = _("{part} is out of {maximum} in the document, but the file has a mark of {mark}.")
            self._plan.conflicts.append(text.format(part=name, maximum=part.maximum, mark=highest))
        elif part not in subject.parts and (highest := _highest_mark(self._held(part))) > part.maximum:
            text = _("{part} has a mark of {mark}, which is above that maximum.")
            self._plan.conflicts.append(text.format(part=name, mark=highest))
        elif column.maximum and part.maximum != column.maximum and not destination_of(column).firm:
            text = _("{part} is out of {maximum} in the document, but out of {stated} in the file.")
            self._plan.conflicts.append(text.format(part=name, maximum=part.maximum, stated=column.maximum))

    def _put(self, subject: Subject, part: Part, cells: Mapping[int, Cell], *, replaces: bool) -> int:
        """Gives the number of marks that the part already has, and that differ."""
        held = self._held(part)
        if not held:
            self._cells[part.key] = cells
            return 0
        self._unlisted.setdefault(part.key, set(self._term.cells.get(part.key, ()))).difference_update(cells)
        written = dict(self._cells.get(part.key, {}))
        for student, new in cells.items():
            if held.get(student) != new and held.get(student, BLANK_MARK) == BLANK_MARK:
                written[student] = new
        differing = _differing(held, cells)
        name = _full_name(subject, part)
        if replaces:
            for student in differing:
                written[student] = cells[student]
                change = Change(student=self._label(student), subject=name, old=held[student], new=cells[student])
                self._plan.changes.append(change)
        elif differing:
            self._note_kept(name, len(differing))
        self._cells[part.key] = written
        return len(differing)

    def _label(self, student: int) -> str:
        if student in self._term.students:
            return student_label(self._term, student)
        return as_listed(self._students.get(student, Student()))

    def _note_kept(self, part_name: str, kept: int) -> None:
        text = ngettext(
            "{part}: {count:,} mark differs in the file, and is not replaced.",
            "{part}: {count:,} marks differ in the file, and are not replaced.",
            kept,
        )
        self._plan.notes.append(text.format(part=part_name, count=kept))

    def _weighted(self, subject: Subject) -> Subject:
        """A part whose weight nobody has stated counts in full, so the weights miss 100 and the user is asked."""
        if sum(part.weight != 0 for part in subject.parts) < 2:
            return subject
        parts = []
        for number, part in enumerate(subject.parts, 1):
            if part.weight is None:
                maximum = part.maximum or max(Decimal(100), _highest_mark(self._held(part)))
                name = part.name or _("Exam {number}").format(number=number)
                parts.append(replace(part, name=name, weight=maximum, maximum=maximum))
            else:
                parts.append(part)
        return replace(subject, parts=tuple(parts))


def plan_term(term: Term, enrolled: Enrolled, columns: Sequence[MarkColumn], defaults: Mapping[str, Any]) -> TermPlan:
    """`defaults` are settings for new subjects."""
    planner = _Planner(term, enrolled, defaults)
    for subject, marks in columns_by_subject(columns).items():
        if subject.source is Source.FREQUENCIES:
            for column in marks:
                planner.add_subject(subject, [column])
        else:
            planner.add_subject(subject, marks)
    return planner.finish()


def plan_import(term: Term, table: Table) -> TermPlan:
    """Of a whole table into one term."""
    return plan_term(term, Enroller([term], table.students).enrol_all(term), table.columns, {})


def term_of(table: Table, settings: Mapping[str, Any]) -> Term:
    """A term of the table alone, in which `settings` win over what the file states."""
    term = Term()
    edit = plan_import(term, table).edit
    subjects = {key: replace(subject, **settings) for key, subject in edit.subjects.items() if subject}
    term.apply(replace(edit, subjects=subjects))
    return term
