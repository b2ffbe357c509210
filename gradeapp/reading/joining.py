"""Joins the tables of several pages, sheets or files into one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import PurePath

from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.matching import completed, describe, match
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _
from gradeapp.reading.exams import exam_named_in
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Reading, Table


@dataclass
class Joined:
    table: Table = field(default_factory=lambda: Table(""))
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # these stop the import


def _moved(column: MarkColumn, places: Sequence[int]) -> MarkColumn:
    return replace(
        column,
        cells={places[place]: cell for place, cell in column.cells.items()},
        reported={role: {places[at]: text for at, text in texts.items()} for role, texts in column.reported.items()},
        not_completed={places[place] for place in column.not_completed},
    )


class _Joiner:
    def __init__(self) -> None:
        self.joined = Joined()
        self._sources: dict[int, list[str]] = {}  # by the column's place in the joined table
        self._first_seen: list[str] = []

    def add(self, table: Table, source: str) -> None:
        whole = self.joined.table
        keys, doubts = match(dict(enumerate(whole.students, 1)), table.students) if whole.students else ([], [])
        self.joined.unmatched += [f"{source}: {doubt}" for doubt in doubts]
        places = [0]
        for student, key in zip(table.students, keys or [None] * len(table.students), strict=True):
            if key is None:
                whole.students.append(student)
                self._first_seen.append(source)
            else:
                whole.students[key - 1] = completed(whole.students[key - 1], student)
            places.append(key or len(whole.students))
        whole.unofficial |= {places[place] for place in table.unofficial}
        for column in table.columns:
            if column.nameless or column.frequencies is not None:
                whole.columns.append(replace(column, name=unused_name(column.name, [c.name for c in whole.columns])))
            else:
                exam = column.exam or exam_named_in(source)
                self._add_column(replace(_moved(column, places), exam=exam), source)

    def _add_column(self, column: MarkColumn, source: str) -> None:
        columns, students = self.joined.table.columns, self.joined.table.students
        kind = (column.subject, column.name, column.role, column.exam.casefold())
        for at, twin in enumerate(columns):
            if (twin.subject, twin.name, twin.role, twin.exam.casefold()) != kind or at not in self._sources:
                continue
            shared = [
                place
                for place, cell in column.cells.items()
                if BLANK_MARK not in (cell, twin.cells.get(place, BLANK_MARK))
            ]
            differing = [place for place in shared if column.cells[place] != twin.cells[place]]
            if differing and len(shared) * 2 > len(column.cells) and column.role is not Role.RANK:
                continue  # the same students again: another exam
            for place in differing if column.role is not Role.TOTAL else ():
                text = _("{student} has two different marks for {subject}, in {first} and in {second}.")
                places = {"first": self._first_seen[place - 1], "second": source}
                self.joined.conflicts.append(
                    text.format(student=describe(students[place - 1]), subject=column.name, **places)
                )
            if twin.maximum != column.maximum and None not in (twin.maximum, column.maximum):
                text = _("{subject} has another maximum in {source} than in the other files.")
                self.joined.conflicts += [text.format(subject=column.name, source=source)] * (
                    column.role is not Role.TOTAL
                )
            self._absorb(twin, column)
            self._sources[at].append(source)
            return
        self._sources[len(columns)] = [source]
        columns.append(column)

    @staticmethod
    def _absorb(twin: MarkColumn, column: MarkColumn) -> None:
        sizes = twin.settings.get("head_count"), column.settings.get("head_count")
        suffix = f"/{sizes[1]}" if sizes[1] and sizes[0] != sizes[1] else ""
        for place, cell in column.cells.items():
            if isinstance(cell, TypedRank) and "/" not in cell.text:
                cell = TypedRank(cell.text + suffix)
            if twin.cells.get(place, BLANK_MARK) == BLANK_MARK:
                twin.cells[place] = cell
        for role, texts in column.reported.items():
            twin.reported.setdefault(role, {}).update(texts)
        twin.not_completed |= column.not_completed

    def finish(self) -> Joined:
        table = self.joined.table
        graded = {at: table.columns[at] for at in self._sources if table.columns[at].role is not Role.TOTAL}
        for at, column in graded.items():
            twins = [other for other in graded.values() if (other.subject, other.name) == (column.subject, column.name)]
            if len(twins) > 1:
                if not column.exam or [other.exam for other in twins].count(column.exam) > 1:
                    column.exam = unused_name(PurePath(self._sources[at][0]).stem, [other.exam for other in twins])
                text = _("{subject}: “{exam}” is an exam of its own, from {sources}.")
                self.joined.notes.append(
                    text.format(subject=column.name, exam=column.exam, sources=", ".join(self._sources[at]))
                )
        if len({tuple(self._sources[at]) for at in graded}) > 1:
            for place, student in enumerate(table.students, 1):
                having = {tuple(self._sources[at]) for at, column in graded.items() if place in column.cells}
                if len(having) == 1 and any(isinstance(c.cells.get(place), Decimal) for c in graded.values()):
                    text = _("{student} is only in {source}.")
                    self.joined.unmatched.append(
                        text.format(student=describe(student), source=self._first_seen[place - 1])
                    )
        return self.joined


def join(readings: Sequence[Reading]) -> Joined:
    tables = [
        (table, reading.loaded.name + (f" {table.sheet}" if len(reading.sheets) > 1 else ""))
        for reading in readings
        for table in reading.tables
    ]
    if len(tables) == 1:
        return Joined(tables[0][0])
    joiner = _Joiner()
    for table, source in tables:
        joiner.add(table, source)
    return joiner.finish()
