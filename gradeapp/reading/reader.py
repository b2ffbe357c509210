"""The one reader behind the window and the commands: a book and the user's choices give a reading."""

from dataclasses import replace

from gradeapp.errors import InputError
from gradeapp.i18n import _, ngettext
from gradeapp.progress import Progress, unwatched
from gradeapp.reading.formats.encodings import ENCODINGS
from gradeapp.reading.grid import LoadedFile, Sheet, filled
from gradeapp.reading.layouts.bare_list import read_bare_list
from gradeapp.reading.layouts.headed import read_headed
from gradeapp.reading.layouts.kice import is_kice, read_kice
from gradeapp.reading.layouts.term_summary import read_term_summary
from gradeapp.reading.roles import Role
from gradeapp.reading.table import ALL_SHEETS, NO_HEADER, Choices, Problem, Reading, Scope, SheetReading
from gradeapp.reading.vocabulary import exact_role

_RECOGNISERS = (read_kice, read_term_summary, read_bare_list)


def _with_fixes(sheet: Sheet, choices: Choices) -> Sheet:
    fixes = [(row, column, text) for (name, row, column), text in choices.fixes.items() if name == sheet.name]
    if not fixes:
        return sheet
    rows = list(sheet.rows)
    for row, column, text in fixes:
        if row < len(rows):
            rows[row] = rows[row] + [""] * (column + 1 - len(rows[row]))
            rows[row][column] = text
    return replace(sheet, rows=rows)


def _has_marks(reading: SheetReading) -> bool:
    columns = [column for table in reading.tables for column in table.columns if column.role is not Role.TOTAL]
    return bool(reading.problems) or any(column.cells or column.frequencies for column in columns)


def _is_table(reading: SheetReading) -> bool:
    """A cover sheet may hold a year or a date, but no header that names students or counts."""
    headed = bool(reading.header_rows) and any(map(exact_role, reading.labels))
    return _has_marks(reading) and (headed or reading.neis)


def _read_sheet(sheet: Sheet, choices: Choices, progress: Progress) -> SheetReading:
    reading = SheetReading(_with_fixes(sheet, choices))
    by_hand = choices.roles or choices.header_row not in (None, NO_HEADER)
    if by_hand or not any(recognise(reading, choices) for recognise in _RECOGNISERS):
        read_headed(reading, choices, progress)
    reading.problems.sort(key=lambda problem: (problem.row, problem.column))
    if hidden := len(
        sheet.hidden_rows & {row for table in reading.tables for row in table.rows} if sheet.hidden_rows else ()
    ):
        note = ngettext("{count} hidden row is counted in.", "{count} hidden rows are counted in.", hidden)
        reading.notes.append(note.format(count=hidden))
    return reading


def _chosen_sheets(loaded: LoadedFile, choices: Choices, progress: Progress) -> list[SheetReading]:
    if choices.sheet not in (None, ALL_SHEETS):
        named = [sheet for sheet in loaded.sheets if sheet.name == choices.sheet]
        if not named:
            message = _("There is no sheet named “{name}”. The sheets are: {names}")
            raise InputError(message.format(name=choices.sheet, names=", ".join(s.name for s in loaded.sheets)))
        return [_read_sheet(named[0], choices, progress)]
    sheets = [sheet for sheet in loaded.sheets if not sheet.hidden] or loaded.sheets or [Sheet("", [])]
    if choices.sheet is None and (distributions := list(filter(is_kice, sheets))):
        return [_read_sheet(sheet, choices, progress) for sheet in distributions]
    readings = []
    for sheet in sheets:
        readings.append(_read_sheet(sheet, choices, progress))
        if choices.sheet is None and _is_table(readings[-1]):
            return readings[-1:]
    found = list(filter(_has_marks, readings))[: 1 if choices.sheet is None else None]
    return found or readings[:1]


def read_file(loaded: LoadedFile, choices: Choices, progress: Progress = unwatched) -> Reading:
    sheets = _chosen_sheets(loaded, choices, progress)
    notes = [note for sheet in sheets for note in sheet.notes]
    if not any(map(_has_marks, sheets)):
        empty = not any(filled(row) for row in sheets[0].sheet.rows)
        cause = _("The file is empty.") if empty else _("No scores were found. A table needs a column of numbers.")
        sheets[0].problems.append(Problem(Scope.FILE, cause))
    read = {sheet.sheet.name for sheet in sheets}
    others = [sheet for sheet in loaded.sheets if sheet.name not in read and any(map(filled, sheet.rows))]
    if others and not is_kice(sheets[0].sheet):
        note = _("Only the sheet {read} is read, not: {others}")
        notes.append(note.format(read=", ".join(sorted(read)), others=", ".join(sheet.name for sheet in others)))
    if loaded.encoding_guessed:
        note = _("The encoding is a guess, {encoding}. If names look wrong, choose another.")
        notes.append(note.format(encoding=ENCODINGS[loaded.encoding]))
    return Reading(loaded, sheets, notes)
