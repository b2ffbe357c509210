"""Picking columns out of a reading by name."""

from collections.abc import Sequence

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Reading, Scope, SheetReading
from gradeapp.reading.vocabulary import bare


def columns_of(readings: Sequence[Reading]) -> list[MarkColumn]:
    return [column for reading in readings for column in reading.columns]


def _is_loosely_named(column: MarkColumn, name: str) -> bool:
    return bool(bare(name)) and bare(name) in (bare(column.name), bare(column.label))


def named(columns: Sequence[MarkColumn], name: str) -> list[MarkColumn]:
    """By the exact name if any has it, else ignoring case, spaces and punctuation."""
    exact = [column for column in columns if name in (column.name, column.label)]
    found = exact or [column for column in columns if _is_loosely_named(column, name)]
    if not found:
        names = ", ".join(dict.fromkeys(column.name for column in columns))
        raise InputError(
            _("There is no column of scores named “{name}”. There are: {names}").format(name=name, names=names)
        )
    return found


def _ignore_labels(sheet: SheetReading, labels: set[str]) -> None:
    sheet.problems = [
        problem for problem in sheet.problems if problem.scope is not Scope.CELL or problem.label not in labels
    ]
    for at, label in enumerate(sheet.labels):
        if label in labels and at in sheet.roles:
            sheet.roles[at] = Role.IGNORE


def keep_only(reading: Reading, kept: Sequence[MarkColumn]) -> None:
    """Drop the other columns, and with them their unreadable cells."""
    kept_ids = set(map(id, kept))
    dropped = {column.label for column in reading.columns if column.label}
    dropped -= {column.label for column in kept}
    for sheet in reading.sheets:
        _ignore_labels(sheet, dropped)
        for table in sheet.tables:
            table.columns = [column for column in table.columns if id(column) in kept_ids]
