"""Turns a joined table into one edit of a gradebook, and says what that edit would change."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count
from pathlib import PurePath
from typing import Any, NamedTuple

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.matching import completed, match
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.roster import FIRST_NAMELESS, Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _
from gradeapp.reading.exams import exam_named_in, likely_corrected, place_in_term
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
    new_students: list[Student] = field(default_factory=list)  # where the document already has some
    absent: list[int] = field(default_factory=list)  # in an imported subject, but not in the file
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # where marks go in the subjects that the document has
    conflicts: list[str] = field(default_factory=list)  # these stop the import


def _source(column: MarkColumn) -> Source:
    if column.frequencies is not None:
        return Source.FREQUENCIES
    if column.role is Role.RANK:
        return Source.RANKS
    return Source.LIST if column.nameless else Source.SCORES


def _homed(term: Term, column: MarkColumn) -> MarkColumn:
    """A column that is named like one subject's part, and like no subject, is that part."""
    scored = [subject for subject in term.subjects.values() if subject.source is Source.SCORES]
    owners = [s.name for s in scored if s.weighted and any(part.name == column.name for part in s.parts)]
    owners = [name for name in owners if column.subject in ("", name)]
    if len(owners) != 1 or column.role not in (Role.SCORE, Role.PART) or _source(column) is not Source.SCORES:
        return column
    if column.role is Role.SCORE and any(subject.name == column.name for subject in scored):
        return column
    return replace(column, role=Role.PART, subject=owners[0])


def _by_subject(term: Term, table: Table) -> dict[tuple[str, Source], list[MarkColumn]]:
    subjects: dict[tuple[str, Source], list[MarkColumn]] = {}
    for column in (_homed(term, column) for column in table.columns):
        if column.role in (Role.SCORE, Role.RANK, Role.PART):
            name = column.subject or _("Total") if column.role is Role.PART else column.name
            subjects.setdefault((name, _source(column)), []).append(column)
    for columns in subjects.values():
        if all(column.role is Role.SCORE for column in columns):
            columns.sort(key=lambda column: place_in_term(column.exam))
    for column in (column for column in table.columns if column.role is Role.TIE_BREAK):
        for (name, source), columns in subjects.items():
            if column.subject in ("", name) and source in (Source.SCORES, Source.LIST):
                columns.append(column)
    return subjects


def _part_name(column: MarkColumn) -> str:
    return column.exam if column.role in (Role.SCORE, Role.RANK) else column.name


class _Planner:
    def __init__(
        self, term: Term, table: Table, defaults: Mapping[str, Any], another_exam: bool | None, file_name: str
    ) -> None:
        self._file_stem = PurePath(file_name).stem
        self._term, self._defaults, self._another_exam = term, defaults, another_exam
        self._keys: Iterator[int] = count(term.free_column_key())
        self._subjects: dict[int, Subject] = {}
        self._cells: dict[int, Mapping[int, Cell]] = {}
        self._notes: dict[int, dict[int, Note]] = {}
        self.plan = ImportPlan(TermEdit())
        students = self._match_students(table)
        self.plan.edit = TermEdit(_("Import"), students, self._subjects, self._cells, self._notes)

    def _match_students(self, table: Table) -> dict[int, Student]:
        self._students: list[int] | None = None  # keys by place, unless they are the same
        if not self._term.students:
            return dict(enumerate(table.students, 1))
        matching, free = match(self._term.students, table.students), count(self._term.free_student_key())
        self.plan.doubts = matching.doubts
        self._students, students = [0], {}
        for student, key in zip(table.students, matching.keys, strict=True):
            if key is None:
                self.plan.new_students.append(student)
                students[key := next(free)] = student
            elif (fuller := completed(self._term.students[key], student)) != self._term.students[key]:
                students[key] = fuller
            self._students.append(key)
        return students

    def _keyed(self, column: MarkColumn) -> Mapping[int, Cell]:
        if column.nameless:
            return {FIRST_NAMELESS + place: cell for place, cell in column.cells.items()}
        keys = self._students
        return column.cells if keys is None else {keys[place]: cell for place, cell in column.cells.items()}

    def add(self, name: str, source: Source, columns: list[MarkColumn]) -> None:
        term, stated = self._term, {key: value for column in columns for key, value in column.settings.items()}
        key = next(
            (k for k, s in term.subjects.items() if (s.name, s.source) == (name, source) and s.in_rank_table), None
        )
        if key is None:
            taken = [subject.name for subject in (*term.subjects.values(), *self._subjects.values())]
            settings = {"rule": Rule.PERCENT if source is Source.RANKS else Rule.SUNEUNG, **self._defaults, **stated}
            key, subject = next(self._keys), Subject(unused_name(name, taken), source, **settings)
        else:
            subject = replace(term.subjects[key], head_count=stated.get("head_count", term.subjects[key].head_count))
        if source is Source.FREQUENCIES:
            self._subjects[key] = replace(subject, frequencies=tuple((columns[0].frequencies or {}).items()))
            return
        alone = sum(column.role is not Role.TIE_BREAK for column in columns) == 1
        for column in columns:
            subject = self._add_column(subject, column, alone)
            for place in column.not_completed:
                student = (
                    FIRST_NAMELESS + place if column.nameless else self._students[place] if self._students else place
                )
                self._notes.setdefault(key, {})[student] = replace(term.note(key, student), status=Status.NOT_COMPLETED)
        self._subjects[key] = self._weighted(subject)

    def _add_column(self, subject: Subject, column: MarkColumn, alone: bool) -> Subject:
        name = _part_name(column)
        if not name and column.role is Role.SCORE and subject.source is Source.SCORES:
            name = exam_named_in(self._file_stem)
        part = next((part for part in subject.parts if part.name.casefold() == name.casefold()), None)
        if column.role is Role.TIE_BREAK:
            if part is None:
                part = Part(next(self._keys), name, Decimal(0), column.maximum)
                subject = replace(subject, parts=(*subject.parts, part))
            if not part.weight:
                self._put(subject, part, column)
            return (
                subject
                if (part.key,) in subject.tie_breaks
                else replace(subject, tie_breaks=(*subject.tie_breaks, (part.key,)))
            )
        counted = [part for part in subject.parts if part.weight != 0]
        if subject.source is not Source.SCORES:
            part = part or (counted[0] if alone and len(counted) == 1 else None)
        elif self._another_exam:
            part = None
        elif column.role is Role.SCORE:
            part = self._corrected(counted, part, name, column, alone)
        known = subject.source is Source.SCORES and any(own.key in self._term.cells for own in subject.parts)
        if part is None or part.key in self._cells:
            name = name or (self._file_stem if known else "")
            taken = [part.name for part in subject.parts]
            part = Part(next(self._keys), name and unused_name(name, taken), column.weight, column.maximum)
            subject, text = replace(subject, parts=(*subject.parts, part)), _("{subject}: “{part}” is a new part.")
        else:
            text = _("{subject}: these marks go into “{part}”.")
        if known and (part.name or len(subject.parts) > 1):
            self.plan.notes.append(text.format(subject=subject.name, part=part.name or _("Another exam")))
        self._put(subject, part, column)
        return subject

    def _corrected(
        self, parts: list[Part], named: Part | None, exam: str, column: MarkColumn, alone: bool
    ) -> Part | None:
        only = parts[0] if alone and len(parts) == 1 else None
        if self._another_exam is False:
            return named or only
        if not (named or exam):
            named = only or next((part for part in parts if part.name == self._file_stem), None)
        return likely_corrected(parts, named, self._term.cells, self._keyed(column))

    def _put(self, subject: Subject, part: Part, column: MarkColumn) -> None:
        cells, held = self._keyed(column), self._term.cells.get(part.key)
        top = max((cell for cell in cells.values() if isinstance(cell, Decimal)), default=0) if part.maximum else 0
        if part.maximum and part.maximum != column.maximum and top > part.maximum:
            text = _("{part} is out of {maximum} in the document, but the file has a mark of {mark}.")
            name = f"{subject.name} {part.name}".strip()
            self.plan.conflicts.append(text.format(part=name, maximum=part.maximum, mark=top))
        if held:
            self.plan.absent += held.keys() - cells.keys() - set(self.plan.absent)
            fresh = {}
            for student, new in cells.items():
                old = held.get(student)
                # The file still says that the student was absent; the school has settled that since.
                if old == new or (isinstance(old, CreditedMark) and isinstance(new, Absence)):
                    continue
                fresh[student] = new
                if old is not None:
                    self.plan.changes.append(Change(student, f"{subject.name} {part.name}".strip(), old, new))
            cells = fresh
        self._cells[part.key] = cells

    def _weighted(self, subject: Subject) -> Subject:
        """A part whose weight nobody has stated counts in full, so the weights miss 100 and the user is asked."""
        if sum(part.weight != 0 for part in subject.parts) < 2:
            return subject
        parts = []
        for number, part in enumerate(subject.parts, 1):
            if part.weight is None:
                cells = [*self._term.cells.get(part.key, {}).values(), *self._cells.get(part.key, {}).values()]
                maximum = part.maximum or max([Decimal(100), *(cell for cell in cells if isinstance(cell, Decimal))])
                parts.append(Part(part.key, part.name or _("Exam {number}").format(number=number), maximum, maximum))
            else:
                parts.append(part)
        return replace(subject, parts=tuple(parts))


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
    planner = _Planner(term, table, defaults or {}, another_exam, file_name)
    for (name, source), columns in _by_subject(term, table).items():
        planner.add(name, source, columns)
    return planner.plan


def term_of(table: Table, settings: Mapping[str, Any]) -> Term:
    """A gradebook of the table alone, in which `settings` win over what the file states."""
    term, edit = Term(), plan_import(Term(), table).edit
    subjects = {key: replace(subject, **settings) for key, subject in edit.subjects.items() if subject}
    term.apply(replace(edit, subjects=subjects))
    return term
