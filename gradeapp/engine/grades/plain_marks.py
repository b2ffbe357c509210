"""The keys of those whose marks raise no question, worked out a column at a time.

A fast path for “open and grade the usual size” and “grade, 500,000 students, CSV”.
"""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import cast

from gradeapp.engine.grades.cohort import Key
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.totals import Totals

_Column = Mapping[int, Cell]


def _with_a_mark(column: _Column) -> Collection[int]:
    if set(map(type, column.values())) == {Decimal}:
        return column.keys()
    return {student for student, cell in column.items() if isinstance(cell, Decimal)}


def _own_marks(column: _Column, noted: Collection[int]) -> dict[int, Key]:
    """Of a subject in which the one mark is the key."""
    keys = dict(column)
    if len(marked := _with_a_mark(column)) < len(column):
        keys = {student: cell for student, cell in column.items() if student in marked}
    for student in noted:
        keys.pop(student, None)
    return cast("dict[int, Key]", keys)


def plain_keys(
    subject: Subject,
    cells: Mapping[int, _Column],
    *,
    to_come: Collection[Part],
    noted: Collection[int],
    students: Mapping[int, Student],
) -> dict[int, Key]:
    """Of those who have no note, a mark in each part that has been held, and nothing in any that is to come."""
    held = [part for part in subject.parts if part not in to_come]
    if all(part.weight == 0 for part in held):
        return {}
    if len(subject.parts) == 1 and not subject.weighted and not subject.tie_breaks:
        return _own_marks(cells[held[0].key], noted)
    plain = set.intersection(*(set(_with_a_mark(cells[part.key])) for part in held))
    plain.difference_update(noted)
    for part in to_come:
        plain.difference_update(cells.get(part.key, ()))
    if to_come:  # someone who has left will never have those marks
        plain.difference_update(key for key, student in students.items() if student.left)
    in_order = sorted(plain)
    columns = []
    for part in subject.parts:
        if part in to_come:
            columns.append([Decimal(0)] * len(in_order))
        else:
            marks = cast("Mapping[int, Decimal]", cells[part.key])
            columns.append([marks[student] for student in in_order])
    return dict(zip(in_order, Totals(subject).keys(columns), strict=True))
