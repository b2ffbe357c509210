"""What the commands that read tables share."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gradeapp.cli.streams import naming, read_input, shown_name
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.formats.loading import PasswordError, load_file
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.joining import join
from gradeapp.reading.reader import read_file
from gradeapp.reading.table import Choices, Reading, Scope, Table
from gradeapp.reports.gradebook_files import is_workbook
from gradeapp.wording.widths import text_width

_MOST_LISTED = 1000
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "none": "\n"}


def choices_from(arguments: Namespace, **others: Any) -> Choices:
    return Choices(
        encoding=arguments.encoding,
        separator=_SEPARATORS.get(arguments.separator, arguments.separator),
        sheet=arguments.sheet,
        header_row=None if arguments.header_row is None else max(arguments.header_row, 0) - 1,
        decimal_mark=arguments.decimal_mark,
        skip_unreadable=arguments.skip_unreadable,
        above_maximum=arguments.above_maximum,
        **others,
    )


def load(name: str, choices: Choices) -> LoadedFile:
    with naming(name):
        data, password = read_input(name), os.environ.get("GRADEAPP_PASSWORD")
        try:
            return load_file(
                shown_name(name), data, encoding=choices.encoding, separator=choices.separator, password=password
            )
        except PasswordError as error:
            raise InputError(f"{error} " + _("Give it in the variable GRADEAPP_PASSWORD.")) from None


def read_files(names: Sequence[str], choices: Choices) -> list[Reading]:
    readings = []
    for name in names:
        loaded = load(name, choices)
        with naming(name):
            readings.append(read_file(loaded, choices))
    return readings


def check_output(arguments: Namespace, inputs: Sequence[str]) -> None:
    if arguments.output:
        is_workbook(arguments.output)
        if arguments.output.exists() and any(
            Path(name).exists() and arguments.output.samefile(name) for name in inputs
        ):
            raise InputError(_("{name} is the input. Write the results to another file.").format(name=arguments.output))


def joined_table(readings: Sequence[Reading]) -> tuple[Table, list[str]]:
    """The files as one table, with the notes about them; or every problem in one error."""
    problems = [(reading, problem) for reading in readings for problem in reading.problems]
    lines = [f"{reading.loaded.name}: {reading.describe(problem)}" for reading, problem in problems[:_MOST_LISTED]]
    if len(problems) > _MOST_LISTED:
        lines.append(_("…and {count:,} more.").format(count=len(problems) - _MOST_LISTED))
    if any(problem.scope is Scope.CELL for _reading, problem in problems):
        lines.append(_("Correct these cells, or leave those students out with --skip-unreadable."))
    if lines:
        raise InputError("\n".join(lines))
    joined = join(readings)
    if joined.conflicts:
        raise InputError("\n".join(joined.conflicts[:_MOST_LISTED]))
    notes = []
    for reading in readings:
        found = list(reading.notes)
        for sheet in reading.sheets:
            if skipped := sorted(sheet.skipped.items()):
                rows = ", ".join(f"{row + 1} ({reason})" for row, reason in skipped[:30]) + "…" * (len(skipped) > 30)
                found.append(_("Rows skipped: {rows}").format(rows=rows))
        notes += [f"{reading.loaded.name}: {text}" for text in found] if len(readings) > 1 else found
    return joined.table, notes + joined.notes + joined.unmatched[:_MOST_LISTED]


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Right-aligned columns, counting a CJK character as two."""
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (" " * (width - text_width(cell)) + cell for cell, width in zip(row, widths, strict=True)) for row in rows
    )
    return "\n".join("  ".join(row) for row in padded)
