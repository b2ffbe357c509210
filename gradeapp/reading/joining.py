"""Joins the tables of several pages, sheets or files into one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import PurePath

from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.matching import completed, match
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.identity import folded, names_differ
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _
from gradeapp.reading.exams import exam_named_in
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Reading, Table, renumbered
from gradeapp.wording.matching import as_listed, doubt_text


@dataclass
class Joined:
    table: Table = field(default_factory=lambda: Table(""))
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # these stop the import


@dataclass(frozen=True)
class SourcedTable:
    table: Table
    source: str  # the file, with the sheet if there are several


@dataclass
class _Gathered:
    """A column of the joined table, with the files or sheets that its cells came from."""

    column: MarkColumn
    sources: list[str]


def _same_title(one: MarkColumn, other: MarkColumn) -> bool:
    if one.destination and other.destination:
        return replace(one.destination, maximum=None) == replace(other.destination, maximum=None)
    return one.subject == other.subject and one.name == other.name and one.term == other.term


def _kind(column: MarkColumn) -> Role:
    """Once their destination is known, a score and a part are alike."""
    return Role.SCORE if column.role is Role.PART else column.role


def _are_twins(one: MarkColumn, other: MarkColumn) -> bool:
    if one.destination:
        return _same_title(one, other) and _kind(one) is _kind(other)
    return _same_title(one, other) and one.role is other.role and one.exam.casefold() == other.exam.casefold()


def _filled_in_both(twin: MarkColumn, column: MarkColumn) -> list[int]:
    return [
        place for place, cell in column.cells.items() if BLANK_MARK not in (cell, twin.cells.get(place, BLANK_MARK))
    ]


def _is_another_exam(column: MarkColumn, shared: Sequence[int], differing: Sequence[int]) -> bool:
    """Mostly the same students again, with other marks. What is known to be one part never is."""
    if column.destination and column.destination.firm:
        return False
    return bool(differing) and len(shared) * 2 > len(column.cells) and column.role is not Role.RANK


def _absorb(twin: MarkColumn, column: MarkColumn) -> None:
    head_count = column.settings.get("head_count")
    has_own_head_count = head_count and head_count != twin.settings.get("head_count")
    for place, cell in column.cells.items():
        if has_own_head_count and isinstance(cell, TypedRank) and "/" not in cell.text:
            cell = TypedRank(f"{cell.text}/{head_count}")
        if twin.cells.get(place, BLANK_MARK) == BLANK_MARK:
            twin.cells[place] = cell
    for role, texts in column.reported.items():
        twin.reported.setdefault(role, {}).update(texts)
    twin.not_completed |= column.not_completed
    for place, given in column.given.items():
        held = twin.given.get(place)
        says_less = held and held.grade == given.grade and held.standing and not given.standing
        if not says_less:
            twin.given[place] = given
    twin.origins += column.origins


class _Joiner:
    def __init__(self) -> None:
        self._joined = Joined()
        self._table = self._joined.table
        self._gathered: list[_Gathered] = []
        self._first_source: dict[int, str] = {}  # by the student's place

    def add(self, table: Table, source: str) -> None:
        places = self._add_students(table, source)
        self._table.unofficial |= {places[place] for place in table.unofficial}
        if table.students:
            self._add_details(table, places)
        for column in table.columns:
            if column.nameless or column.frequencies is not None:
                self._add_subject_of_its_own(column)
            else:
                exam = column.exam or exam_named_in(source)
                self._add_column(replace(renumbered(column, places), exam=exam), source)

    def _add_details(self, table: Table, places: dict[int, int]) -> None:
        self._table.schools |= {places[place]: school for place, school in table.schools.items() if school}
        self._table.groups |= {places[place]: group for place, group in table.groups.items() if group}
        for name, values in table.figures.items():
            joined = self._table.figures.setdefault(name, {})
            joined |= {places[place]: value for place, value in values.items()}

    def _add_subject_of_its_own(self, column: MarkColumn) -> None:
        name = unused_name(column.name, [other.name for other in self._table.columns])
        destination = column.destination
        if destination:
            taken = [other.destination.subject for other in self._table.columns if other.destination]
            destination = replace(destination, subject=unused_name(destination.subject, taken))
        self._table.columns.append(replace(column, name=name, destination=destination))

    def _add_students(self, table: Table, source: str) -> dict[int, int]:
        """Gives their places in the joined table, by their places in their own."""
        students = self._table.students
        matching = match(self._students_of_groups(table), table.students)
        self._joined.unmatched += [f"{source}: {doubt_text(doubt)}" for doubt in matching.doubts]
        places = []
        for own_place, (student, place) in enumerate(zip(table.students, matching.keys, strict=True), 1):
            if place is None or self._is_someone_else(place, table, own_place):
                students.append(student)
                place = len(students)
                self._first_source[place] = source
            else:
                students[place - 1] = completed(students[place - 1], student)
            places.append(place)
        return dict(enumerate(places, 1))

    def _students_of_groups(self, table: Table) -> dict[int, Student]:
        """By place: those who may be in the table. Each of a contest's groups may be numbered from 1."""
        students = dict(enumerate(self._table.students, 1))
        if not table.groups:
            return students
        groups = {"", *map(folded, table.groups.values())}
        return {place: one for place, one in students.items() if folded(self._table.groups.get(place, "")) in groups}

    def _is_someone_else(self, place: int, table: Table, own_place: int) -> bool:
        """A namesake from another school."""
        if table.students[own_place - 1].id:
            return False
        return names_differ(self._table.schools.get(place, ""), table.schools.get(own_place, ""))

    def _add_column(self, column: MarkColumn, source: str) -> None:
        for gathered in self._gathered:
            twin = gathered.column
            if not _are_twins(twin, column):
                continue
            shared = _filled_in_both(twin, column)
            differing = [place for place in shared if column.cells[place] != twin.cells[place]]
            if _is_another_exam(column, shared, differing):
                continue
            if column.role is not Role.TOTAL:
                self._report_conflicts(twin, column, differing, source)
            self._report_other_grades(twin, column, source)
            _absorb(twin, column)
            gathered.sources.append(source)
            return
        self._gathered.append(_Gathered(column=column, sources=[source]))
        self._table.columns.append(column)

    def _student_at(self, place: int) -> str:
        return as_listed(self._table.students[place - 1])

    def _report_conflicts(self, twin: MarkColumn, column: MarkColumn, differing: Sequence[int], source: str) -> None:
        conflicts = self._joined.conflicts
        for place in differing:
            text = _("{student} has two different marks for {subject}, in {first} and in {second}.")
            first = self._first_source[place]
            conflicts.append(
                text.format(student=self._student_at(place), subject=column.name, first=first, second=source)
            )
        if twin.maximum != column.maximum and None not in (twin.maximum, column.maximum):
            text = _("{subject} has another maximum in {source} than in the other files.")
            conflicts.append(text.format(subject=column.name, source=source))

    def _report_other_grades(self, twin: MarkColumn, column: MarkColumn, source: str) -> None:
        shared = [place for place in column.given if place in twin.given]
        differing = [place for place in shared if column.given[place].grade != twin.given[place].grade]
        if differing:
            text = _("{subject}: the files give different grades, and those in {source} are used, for: {students}")
            students = ", ".join(map(self._student_at, differing))
            self._joined.notes.append(text.format(subject=column.name, source=source, students=students))

    def finish(self) -> Joined:
        graded = [gathered for gathered in self._gathered if gathered.column.role is not Role.TOTAL]
        for gathered in graded:
            exams = [other.column.exam for other in graded if _same_title(other.column, gathered.column)]
            if len(exams) > 1:
                self._name_exam(gathered, exams)
        if len({tuple(gathered.sources) for gathered in graded}) > 1:
            self._report_those_in_one_source(graded)
        return self._joined

    def _name_exam(self, gathered: _Gathered, exams: list[str]) -> None:
        """`exams` are all those of its subject, its own included."""
        column = gathered.column
        if column.destination:
            column.destination = replace(column.destination, part=column.destination.part or column.file_stem)
            return
        if not column.exam or exams.count(column.exam) > 1:
            column.exam = unused_name(PurePath(gathered.sources[0]).stem, exams)
        text = _("{subject}: “{exam}” is an exam of its own, from {sources}.")
        sources = ", ".join(gathered.sources)
        self._joined.notes.append(text.format(subject=column.name, exam=column.exam, sources=sources))

    def _report_those_in_one_source(self, graded: Sequence[_Gathered]) -> None:
        for place, source in self._first_source.items():
            listing = [gathered for gathered in graded if place in gathered.column.cells]
            if len({tuple(gathered.sources) for gathered in listing}) != 1:
                continue
            if any(isinstance(gathered.column.cells[place], Decimal) for gathered in listing):
                text = _("{student} is only in {source}.")
                self._joined.unmatched.append(text.format(student=self._student_at(place), source=source))


def source_name(reading: Reading, table: Table) -> str:
    if len(reading.sheets) > 1:
        return f"{reading.loaded.name} {table.sheet}"
    return reading.loaded.name


def join_tables(tables: Sequence[SourcedTable]) -> Joined:
    """Columns that have a destination join by that, and others by their names."""
    if len(tables) == 1:
        return Joined(tables[0].table)
    joiner = _Joiner()
    for sourced in tables:
        joiner.add(sourced.table, sourced.source)
    return joiner.finish()


def join(readings: Sequence[Reading]) -> Joined:
    tables = []
    for reading in readings:
        tables += [SourcedTable(table, source=source_name(reading, table)) for table in reading.tables]
    return join_tables(tables)
