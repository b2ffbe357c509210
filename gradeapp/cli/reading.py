"""What the commands that read tables share."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gradeapp.cli.streams import naming, read_input, shown_name
from gradeapp.errors import InputError
from gradeapp.held_files import is_same_file
from gradeapp.i18n import _
from gradeapp.reading.by_column import cell_count
from gradeapp.reading.cells import Fault
from gradeapp.reading.choices import ALL_SHEETS, NO_HEADER, Choices
from gradeapp.reading.formats.loading import PasswordError, load_file
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.joining import join
from gradeapp.reading.limits import check_cells_together
from gradeapp.reading.questions import Question
from gradeapp.reading.reader import read_file
from gradeapp.reading.table import Problem, Reading, Scope, SheetReading, Table
from gradeapp.reading.table_limits import check_marks_table
from gradeapp.reports.gradebook_files import is_workbook
from gradeapp.wording.widths import text_width

READING_FLAGS = (
    "--sheet",
    "--encoding",
    "--separator",
    "--header-row",
    "--skip-row",
    "--keep-row",
    "--decimal-mark",
    "--above-maximum",
    "--skip-unreadable",
    "--ignore-ranks",
    "--ignore-counts",
)
_MOST_LISTED = 1000
_MOST_SKIPPED_ROWS = 30
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "none": "\n"}


def choices_from(arguments: Namespace, **others: Any) -> Choices:
    header_row = None
    if arguments.header_row is not None:
        header_row = max(arguments.header_row - 1, NO_HEADER)
    return Choices(
        encoding=arguments.encoding,
        separator=_SEPARATORS.get(arguments.separator, arguments.separator),
        sheet=arguments.sheet,
        header_row=header_row,
        skipped_rows=frozenset((ALL_SHEETS, row - 1) for row in arguments.skip_row),
        kept_rows=frozenset((ALL_SHEETS, row - 1) for row in arguments.keep_row),
        decimal_mark=arguments.decimal_mark,
        skip_unreadable=arguments.skip_unreadable,
        above_maximum=arguments.above_maximum,
        ignore_ranks=arguments.ignore_ranks,
        ignore_counts=arguments.ignore_counts,
        **others,
    )


def load(name: str, choices: Choices) -> LoadedFile:
    with naming(name):
        data = read_input(name)
        password = os.environ.get("GRADEAPP_PASSWORD")
        try:
            return load_file(
                shown_name(name), data, encoding=choices.encoding, separator=choices.separator, password=password
            )
        except PasswordError as error:
            raise InputError(f"{error} " + _("Give it in the variable GRADEAPP_PASSWORD.")) from None


def read_files(names: Sequence[str], choices: Choices) -> list[Reading]:
    readings = []
    cells = 0
    for name in names:
        loaded = load(name, choices)
        if len(names) > 1:
            cells += cell_count(loaded)
            check_cells_together(cells)
        with naming(name):
            readings.append(read_file(loaded, choices))
    return readings


def was_given(arguments: Namespace, flag: str) -> bool:
    value = getattr(arguments, flag.removeprefix("--").replace("-", "_"))
    return value is not None and value is not False and value != []  # 0 is a value


def refuse_for_document(arguments: Namespace, flags: Sequence[str]) -> None:
    given = [flag for flag in flags if was_given(arguments, flag)]
    if given:
        text = _("A document is reported as it is set up, so these cannot be used with it: {flags}")
        raise InputError(text.format(flags=", ".join(given)))


def check_output(arguments: Namespace, inputs: Sequence[str]) -> None:
    output = arguments.output
    if not output:
        return
    is_workbook(output)  # refuses a name that is neither kind, before any work is done
    if any(is_same_file(output, Path(name)) for name in inputs):
        raise InputError(_("{name} is the input. Write the results to another file.").format(name=output))
    from gradeapp.temporary_files import clear_leftovers  # a command that writes no file starts without SQLite

    clear_leftovers([output.parent])


def _remedy(problem: Problem) -> str:
    """Nothing, where the cause itself says what to do."""
    if problem.scope is Scope.FILE or problem.fault is Fault.ROUNDED_ID:
        return ""
    if problem.scope is Scope.ROW:
        return _("Correct these rows, or skip one with --skip-row N.")
    if problem.fault is Fault.ABOVE_MAXIMUM:
        return _("Correct the marks above the maximum, or accept them as extra credit with --above-maximum.")
    if problem.fault is Fault.DECIMAL_MARK:
        return _("Choose the decimal mark with --decimal-mark . or --decimal-mark ,")
    return _("Correct these cells, or leave those students out with --skip-unreadable.")


def refuse_problems(readings: Sequence[Reading]) -> None:
    lines: list[str] = []
    problems = []
    for reading in readings:
        room = _MOST_LISTED - len(lines)
        lines += [f"{reading.loaded.name}: {reading.describe(problem)}" for problem in reading.problems[:room]]
        problems += reading.problems
    if len(problems) > _MOST_LISTED:
        lines.append(_("…and {count:,} more.").format(count=len(problems) - _MOST_LISTED))
    lines += dict.fromkeys(filter(None, map(_remedy, problems)))
    for reading in readings:
        stopping = [question for question in reading.questions if question.stops_commands]
        lines += [f"{reading.loaded.name}: {question.text} {question.remedy}" for question in stopping]
    if lines:
        raise InputError("\n".join(lines))


def _skipped_rows_note(sheet: SheetReading) -> str:
    skipped = sorted(sheet.skipped.items())
    rows = ", ".join(f"{row + 1} ({reason})" for row, reason in skipped[:_MOST_SKIPPED_ROWS])
    if len(skipped) > _MOST_SKIPPED_ROWS:
        rows += "…"
    return _("Rows skipped: {rows}").format(rows=rows)


def _unasked_note(question: Question) -> str:
    """What a command does where the window would ask."""
    return question.note or question.text


def reading_notes(readings: Sequence[Reading]) -> list[str]:
    notes = []
    for reading in readings:
        own = reading.notes + [_skipped_rows_note(sheet) for sheet in reading.sheets if sheet.skipped]
        own += reading.agreements + reading.mismatches + list(map(_unasked_note, reading.questions))
        if len(readings) > 1:
            own = [f"{reading.loaded.name}: {text}" for text in own]
        notes += own
    return notes


def joined_table(readings: Sequence[Reading]) -> tuple[Table, list[str]]:
    """The files as one table, with the notes about them; or every problem in one error."""
    refuse_problems(readings)
    if all(reading.is_roster for reading in readings):
        names = ", ".join(reading.loaded.name for reading in readings)
        raise InputError(_("{name} is a list of students. It holds no scores.").format(name=names))
    joined = join(readings)
    if joined.conflicts:
        raise InputError("\n".join(joined.conflicts[:_MOST_LISTED]))
    check_marks_table(joined.table)
    return joined.table, reading_notes(readings) + joined.notes + joined.unmatched[:_MOST_LISTED]


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Right-aligned columns, counting a CJK character as two."""
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = [" " * (width - text_width(cell)) + cell for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join(padded))
    return "\n".join(lines)
