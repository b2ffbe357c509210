"""Joins the tables of several pages, sheets or files into one."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import PurePath

from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.matching import KnownStudents, Matching
from gradeapp.engine.identity import folded, names_differ
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _
from gradeapp.reading.exams import exam_named_in
from gradeapp.reading.namesakes import NO_IDENTITIES, Identities, Listing, Lists, Unsure, Who, settle
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Reading, Table, renumbered
from gradeapp.wording.matching import as_listed, doubt_text


@dataclass(frozen=True)
class SourcedTable:
    table: Table
    source: str  # the file, with the sheet if there are several
    file: int = 0

    def listing(self, place: int) -> Listing:
        table = self.table
        row = table.rows[place - 1]
        return Listing(self.file, source=self.source, sheet=table.sheet, row=row, student=table.students[place - 1])


class FirstListings:
    """Where each student of a joined table was first listed."""

    def __init__(self) -> None:
        self._tables: list[SourcedTable] = []
        self._own_places: list[Sequence[int]] = []  # of each table's newcomers
        self._starts = [1]  # the joined place at which each table's newcomers begin

    def add(self, sourced: SourcedTable, own_places: Sequence[int]) -> None:
        self._tables.append(sourced)
        self._own_places.append(own_places)
        self._starts.append(self._starts[-1] + len(own_places))

    def _table_of(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def source(self, place: int) -> str:
        return self._tables[self._table_of(place)].source

    def listing(self, place: int) -> Listing:
        at = self._table_of(place)
        own_place = self._own_places[at][place - self._starts[at]]
        return self._tables[at].listing(own_place)


@dataclass
class Joined:
    table: Table = field(default_factory=lambda: Table(""))
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # these stop the import
    first: FirstListings = field(default_factory=FirstListings)
    unsure: list[Unsure] = field(default_factory=list)


@dataclass
class _Gathered:
    """A column of the joined table, with the files or sheets that its cells came from."""

    column: MarkColumn
    sources: list[str]


def _title(column: MarkColumn) -> Hashable:
    if column.destination:
        return replace(column.destination, maximum=None)
    return column.subject, column.name, column.term


def _kind(column: MarkColumn) -> Role:
    """Once their destination is known, a score and a part are alike."""
    return Role.SCORE if column.role is Role.PART else column.role


def _are_twins(one: MarkColumn, other: MarkColumn) -> bool:
    """They have one title."""
    if one.destination:
        return _kind(one) is _kind(other)
    return one.role is other.role and one.exam.casefold() == other.exam.casefold()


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


def _graded(gathered: Sequence[_Gathered]) -> list[_Gathered]:
    return [each for each in gathered if each.column.role is not Role.TOTAL]


class _Joiner:
    def __init__(self, identities: Identities) -> None:
        self._identities = identities
        self._joined = Joined()
        self._table = self._joined.table
        self._gathered: list[_Gathered] = []
        self._by_title: dict[Hashable, list[_Gathered]] = {}
        self._known = KnownStudents({})  # by place
        self._first = self._joined.first

    def add(self, sourced: SourcedTable) -> None:
        table = sourced.table
        source = sourced.source
        places = self._add_students(sourced)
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

    def _match(self, sourced: SourcedTable) -> Matching:
        students = sourced.table.students
        known = self._students_of_groups(sourced.table)
        lists = Lists(
            known=known.students,
            incoming=students,
            person=self._first.listing,
            who=lambda position: Who(sourced.listing(position + 1), term=None),
        )
        settled = settle(known.match(students), lists, self._identities)
        self._joined.unsure += settled.unsure
        return settled.matching

    def _add_students(self, sourced: SourcedTable) -> dict[int, int]:
        """Gives their places in the joined table, by their places in their own."""
        table = sourced.table
        matching = self._match(sourced)
        self._joined.unmatched += [f"{sourced.source}: {doubt_text(doubt)}" for doubt in matching.doubts]
        places = []
        newcomers = []
        for own_place, (student, place) in enumerate(zip(table.students, matching.keys, strict=True), 1):
            if place is None or self._is_someone_else(place, table, own_place):
                place = len(self._known.students) + 1
                newcomers.append(own_place)
            self._known.take_in(place, student)
            places.append(place)
        self._first.add(sourced, newcomers)
        return dict(enumerate(places, 1))

    def _students_of_groups(self, table: Table) -> KnownStudents:
        """Those who may be in the table. Each of a contest's groups may be numbered from 1."""
        if not table.groups:
            return self._known
        groups = {"", *map(folded, table.groups.values())}
        students = self._known.students.items()
        return KnownStudents(
            {place: one for place, one in students if folded(self._table.groups.get(place, "")) in groups}
        )

    def _is_someone_else(self, place: int, table: Table, own_place: int) -> bool:
        """A namesake from another school."""
        if table.students[own_place - 1].id:
            return False
        return names_differ(self._table.schools.get(place, ""), table.schools.get(own_place, ""))

    def _add_column(self, column: MarkColumn, source: str) -> None:
        of_one_title = self._by_title.setdefault(_title(column), [])
        for gathered in of_one_title:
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
        gathered = _Gathered(column=column, sources=[source])
        of_one_title.append(gathered)
        self._gathered.append(gathered)
        self._table.columns.append(column)

    def _student_at(self, place: int) -> str:
        return as_listed(self._known.students[place])

    def _report_conflicts(self, twin: MarkColumn, column: MarkColumn, differing: Sequence[int], source: str) -> None:
        conflicts = self._joined.conflicts
        for place in differing:
            text = _("{student} has two different marks for {subject}, in {first} and in {second}.")
            first = self._first.source(place)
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
        self._table.students = list(self._known.students.values())
        for of_one_title in self._by_title.values():
            self._tell_exams_apart(_graded(of_one_title))
        graded = _graded(self._gathered)
        if len({tuple(gathered.sources) for gathered in graded}) > 1:
            self._report_those_in_one_source(graded)
        return self._joined

    def _tell_exams_apart(self, of_one_title: Sequence[_Gathered]) -> None:
        if len(of_one_title) < 2:
            return
        for gathered in of_one_title:
            column = gathered.column
            if column.destination is None:
                self._name_exam(gathered, [other.column.exam for other in of_one_title])
            elif gathered is not of_one_title[-1]:  # the plan names the last
                column.destination = replace(column.destination, part=column.destination.part or column.file_stem)

    def _name_exam(self, gathered: _Gathered, exams: list[str]) -> None:
        """`exams` are all those of its subject, its own included."""
        column = gathered.column
        if not column.exam or exams.count(column.exam) > 1:
            column.exam = unused_name(PurePath(gathered.sources[0]).stem, exams)
        text = _("{subject}: “{exam}” is an exam of its own, from {sources}.")
        sources = ", ".join(gathered.sources)
        self._joined.notes.append(text.format(subject=column.name, exam=column.exam, sources=sources))

    def _report_those_in_one_source(self, graded: Sequence[_Gathered]) -> None:
        sets_of_sources: dict[tuple[str, ...], int] = {}  # numbered, since one may be a thousand files long
        listed_in: defaultdict[int, set[int]] = defaultdict(set)
        with_a_mark: set[int] = set()
        for gathered in graded:
            number = sets_of_sources.setdefault(tuple(gathered.sources), len(sets_of_sources))
            for place, cell in gathered.column.cells.items():
                listed_in[place].add(number)
                if isinstance(cell, Decimal):
                    with_a_mark.add(place)
        for place in self._known.students:
            if place in with_a_mark and len(listed_in[place]) == 1:
                text = _("{student} is only in {source}.")
                source = self._first.source(place)
                self._joined.unmatched.append(text.format(student=self._student_at(place), source=source))


def source_name(reading: Reading, table: Table) -> str:
    if len(reading.sheets) > 1:
        return f"{reading.loaded.name} {table.sheet}"
    return reading.loaded.name


def join_tables(tables: Sequence[SourcedTable], identities: Identities = NO_IDENTITIES) -> Joined:
    """Columns that have a destination join by that, and others by their names."""
    if len(tables) == 1:
        joined = Joined(tables[0].table)
        joined.first.add(tables[0], range(1, len(joined.table.students) + 1))
        return joined
    joiner = _Joiner(identities)
    for sourced in tables:
        joiner.add(sourced)
    return joiner.finish()


def join(readings: Sequence[Reading]) -> Joined:
    tables = []
    for reading in readings:
        tables += [SourcedTable(table, source=source_name(reading, table)) for table in reading.tables]
    return join_tables(tables)
