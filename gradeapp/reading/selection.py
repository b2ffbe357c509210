"""Picking columns out of a reading by name."""

from collections.abc import Sequence

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Reading, Scope
from gradeapp.reading.vocabulary import bare


def columns_of(readings: Sequence[Reading]) -> list[MarkColumn]:
    return [column for reading in readings for table in reading.tables for column in table.columns]


def named(columns: Sequence[MarkColumn], name: str) -> list[MarkColumn]:
    """By the exact name if any has it, else ignoring case, spaces and punctuation."""
    exact = [column for column in columns if name in (column.name, column.label)]
    found = exact or [c for c in columns if bare(name) and bare(name) in (bare(c.name), bare(c.label))]
    if not found:
        names = ", ".join(dict.fromkeys(column.name for column in columns))
        raise InputError(
            _("There is no column of scores named “{name}”. There are: {names}").format(name=name, names=names)
        )
    return found


def keep_only(reading: Reading, kept: Sequence[MarkColumn]) -> None:
    """Drop the other columns, and with them their unreadable cells."""
    kept_ids = set(map(id, kept))
    dropped = {column.label for column in columns_of([reading])} - {column.label for column in kept} - {""}
    for sheet in reading.sheets:
        sheet.problems = [p for p in sheet.problems if p.scope is not Scope.CELL or p.label not in dropped]
        sheet.roles |= {
            at: Role.IGNORE for at, label in enumerate(sheet.labels) if label in dropped and at in sheet.roles
        }
        for table in sheet.tables:
            table.columns = [column for column in table.columns if id(column) in kept_ids]
