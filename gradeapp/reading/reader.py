"""The one reader behind the window and the commands: a loaded file and the user's choices give a reading."""

from dataclasses import replace

from gradeapp.errors import InputError
from gradeapp.i18n import _, ngettext
from gradeapp.progress import Progress, unwatched
from gradeapp.reading.choices import ALL_SHEETS, Choices
from gradeapp.reading.formats.encodings import ENCODINGS
from gradeapp.reading.grid import LoadedFile, Sheet, filled
from gradeapp.reading.layouts.registry import is_part_of_series, read_layout
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Problem, Reading, Scope, SheetReading
from gradeapp.reading.vocabulary import exact_role


def read_file(loaded: LoadedFile, choices: Choices, progress: Progress = unwatched) -> Reading:
    readings = _read_chosen_sheets(loaded, choices, progress)
    if not any(map(_has_marks, readings)):
        first = readings[0]
        first.problems.append(Problem(Scope.FILE, cause=_why_no_marks(first.sheet)))
    return Reading(loaded=loaded, sheets=readings, notes=_notes(loaded, readings))


def _read_chosen_sheets(loaded: LoadedFile, choices: Choices, progress: Progress) -> list[SheetReading]:
    """There is always at least one reading, for the preview to show."""
    if choices.sheet is None:
        return _read_likeliest_sheets(_shown_sheets(loaded), choices, progress)
    if choices.sheet == ALL_SHEETS:
        readings = [_read_sheet(sheet, choices, progress) for sheet in _shown_sheets(loaded)]
        return list(filter(_has_marks, readings)) or readings[:1]
    return [_read_sheet(_sheet_named(loaded, choices.sheet), choices, progress)]


def _shown_sheets(loaded: LoadedFile) -> list[Sheet]:
    visible = [sheet for sheet in loaded.sheets if not sheet.hidden]
    return visible or loaded.sheets or [Sheet(name="", rows=[])]


def _sheet_named(loaded: LoadedFile, name: str) -> Sheet:
    for sheet in loaded.sheets:
        if sheet.name == name:
            return sheet
    message = _("There is no sheet named “{name}”. The sheets are: {names}")
    raise InputError(message.format(name=name, names=_names_of(loaded.sheets)))


def _read_likeliest_sheets(sheets: list[Sheet], choices: Choices, progress: Progress) -> list[SheetReading]:
    """A whole series; or else the first sheet with a table, the first with any marks, or the first of all."""
    if series := list(filter(is_part_of_series, sheets)):
        return [_read_sheet(sheet, choices, progress) for sheet in series]
    readings = []
    for sheet in sheets:
        reading = _read_sheet(sheet, choices, progress)
        if _is_table(reading):
            return [reading]
        readings.append(reading)
    return [next(filter(_has_marks, readings), readings[0])]


def _read_sheet(sheet: Sheet, choices: Choices, progress: Progress) -> SheetReading:
    reading = SheetReading(_with_fixes(sheet, choices))
    read_layout(reading, choices, progress)
    reading.problems.sort(key=lambda problem: (problem.row, problem.column))
    if hidden := _hidden_row_count(reading):
        note = ngettext("{count} hidden row is counted in.", "{count} hidden rows are counted in.", hidden)
        reading.notes.append(note.format(count=hidden))
    return reading


def _with_fixes(sheet: Sheet, choices: Choices) -> Sheet:
    if not choices.fixes:
        return sheet
    rows = list(sheet.rows)
    for (sheet_name, row, column), text in choices.fixes.items():
        if sheet_name == sheet.name and row < len(rows):
            padding = [""] * (column + 1 - len(rows[row]))
            rows[row] = rows[row] + padding
            rows[row][column] = text
    return replace(sheet, rows=rows)


def _hidden_row_count(reading: SheetReading) -> int:
    if not reading.sheet.hidden_rows:
        return 0
    counted_rows: set[int] = set()
    for table in reading.tables:
        counted_rows.update(table.rows)
    return len(reading.sheet.hidden_rows & counted_rows)


def _has_marks(reading: SheetReading) -> bool:
    """Unreadable ones count."""
    for table in reading.tables:
        for column in table.columns:
            if column.role is not Role.TOTAL and (column.cells or column.frequencies or column.given):
                return True
    return bool(reading.problems)


def _is_table(reading: SheetReading) -> bool:
    """A cover sheet may hold a year or a date, but no header that names students or counts."""
    headed = bool(reading.header_rows) and any(map(exact_role, reading.labels))
    return _has_marks(reading) and (headed or reading.neis)


def _is_empty(sheet: Sheet) -> bool:
    return not any(map(filled, sheet.rows))


def _why_no_marks(sheet: Sheet) -> str:
    if _is_empty(sheet):
        return _("The file is empty.")
    return _("No scores were found. A table needs a column of numbers.")


def _notes(loaded: LoadedFile, readings: list[SheetReading]) -> list[str]:
    notes = []
    for reading in readings:
        notes += reading.notes
    read_names = {reading.sheet.name for reading in readings}
    unread = [sheet for sheet in loaded.sheets if sheet.name not in read_names and not _is_empty(sheet)]
    if unread and not is_part_of_series(readings[0].sheet):
        note = _("Only the sheet {read} is read, not: {others}")
        notes.append(note.format(read=", ".join(sorted(read_names)), others=_names_of(unread)))
    if loaded.encoding_guessed:
        note = _("The encoding is a guess, {encoding}. If names look wrong, choose another.")
        notes.append(note.format(encoding=ENCODINGS[loaded.encoding]))
    return notes


def _names_of(sheets: list[Sheet]) -> str:
    return ", ".join(sheet.name for sheet in sheets)
