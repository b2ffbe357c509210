"""The one reader behind the window and the commands: a loaded file and the user's choices give a reading."""

from dataclasses import replace

from gradeapp.errors import InputError
from gradeapp.i18n import _, ngettext
from gradeapp.progress import Progress, unwatched
from gradeapp.reading.choices import ALL_SHEETS, Choices
from gradeapp.reading.formats.encodings import ENCODINGS
from gradeapp.reading.grid import LoadedFile, Sheet, filled
from gradeapp.reading.layouts.registry import is_part_of_series, read_layout
from gradeapp.reading.layouts.roster import roster_name
from gradeapp.reading.roles import Role
from gradeapp.reading.several_sheets import are_one_list, only_repeat, students_of, take_in_sheet_names, which_sheet
from gradeapp.reading.table import Problem, Reading, Scope, SheetReading
from gradeapp.reading.vocabulary import exact_role

_SMALLEST_CLASS = 8


def read_file(loaded: LoadedFile, choices: Choices, progress: Progress = unwatched) -> Reading:
    readings = _read_chosen_sheets(loaded, choices, progress)
    is_roster = not choices.for_contest and any(map(_is_roster, readings))
    if not is_roster and not any(map(_has_marks, readings)):
        first = readings[0]
        first.problems.append(Problem(Scope.FILE, cause=_why_no_marks(first.sheet)))
    return Reading(loaded=loaded, sheets=readings, notes=notes_on(loaded, readings))


def _read_chosen_sheets(loaded: LoadedFile, choices: Choices, progress: Progress) -> list[SheetReading]:
    """There is always at least one reading, for the preview to show."""
    if choices.sheet is None:
        return _read_likeliest_sheets(_shown_sheets(loaded), choices, progress)
    if choices.sheet == ALL_SHEETS:
        readings = [_read_sheet(sheet, choices, progress) for sheet in _shown_sheets(loaded)]
        chosen = _lists_of_marks(readings) or list(filter(_is_roster, readings)) or readings[:1]
        take_in_sheet_names(chosen)
        return chosen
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
    """A whole series, or the sheets that are plainly one list; or else the first, asking if the others hold more."""
    if series := list(filter(is_part_of_series, sheets)):
        return [_read_sheet(sheet, choices, progress) for sheet in series]
    readings = [_read_sheet(sheet, choices, progress) for sheet in sheets]
    lists = _lists_of_marks(readings) or list(filter(_is_roster, readings)) or readings[:1]
    first = lists[0]
    if Role.RULE in first.roles.values():  # the app's own export, whose other sheets only sum up the first
        return [first]
    if len(lists) > 1 and students_of(first):  # a table of cutoffs or counts beside it is no rival
        lists = list(filter(students_of, lists))
    if len(lists) == 1:
        return lists
    if not choices.for_contest and are_one_list(lists):  # a contest's sheets are its divisions
        take_in_sheet_names(lists)
        return lists
    if not only_repeat(first, lists[1:]):
        first.ask(which_sheet(lists), choices)
    return [first]


def _lists_of_marks(readings: list[SheetReading]) -> list[SheetReading]:
    """Without a cover sheet, if there is anything else."""
    return list(filter(_is_table, readings)) or list(filter(_has_marks, readings))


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
    has_a_class = len(students_of(reading)) >= _SMALLEST_CLASS
    return _has_marks(reading) and (headed or reading.neis or has_a_class)


def _is_roster(reading: SheetReading) -> bool:
    if any(table.columns for table in reading.tables):
        return False
    is_stated = bool(reading.header_rows) or reading.layout == roster_name()
    return is_stated and any(student.name or student.id for student in students_of(reading))


def _is_empty(sheet: Sheet) -> bool:
    return not any(map(filled, sheet.rows))


def _why_no_marks(sheet: Sheet) -> str:
    if _is_empty(sheet):
        return _("The file is empty.")
    return _("No scores were found. A table needs a column of numbers.")


def notes_on(loaded: LoadedFile, readings: list[SheetReading]) -> list[str]:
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
