"""Holds what has been read to the limits, before any of it is graded or stored."""

from collections.abc import Sequence

from gradeapp.engine import limits
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Table


def _marked(table: Table) -> list[MarkColumn]:
    return [column for column in table.columns if column.role is not Role.TOTAL]


def mark_count(table: Table) -> int:
    return sum(len(column.cells) for column in _marked(table))


def _people_count(table: Table) -> int:
    return max([len(table.students), *(len(column.cells) for column in table.columns)])


def check_marks_table(table: Table) -> None:
    limits.check_student_count(_people_count(table))
    limits.check_mark_column_count(len(_marked(table)))
    for column in _marked(table):
        limits.check_name(column.name)
        limits.check_name(column.subject)
        limits.check_head_count(column.settings.get("head_count") or 0)
        limits.check_head_count(sum((column.frequencies or {}).values()))


def check_contest_tables(tables: Sequence[Table]) -> None:
    for table in tables:
        limits.check_contestant_count(_people_count(table))
