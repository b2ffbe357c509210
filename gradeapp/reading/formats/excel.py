"""xlsx and xlsb: calamine reads the values, after a survey that checks sizes and finds what it would hide."""

import io
import shutil
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from gradeapp.progress import Progress, batches
from gradeapp.reading import limits
from gradeapp.reading.by_column import RowsByColumn
from gradeapp.reading.formats import xlsb, xlsx
from gradeapp.reading.formats.package import Package
from gradeapp.reading.formats.shown import shown
from gradeapp.reading.formats.survey import Survey
from gradeapp.reading.grid import Sheet, Span

_DIFFERENT_SCORES = 2**14
_ROWS_AT_A_TIME = 2000


def read_excel(data: bytes, package: Package, progress: Progress) -> list[Sheet]:
    surveys = _surveys(package, progress)
    workbook = _open_workbook(data, package.archive)
    sheets = []
    for about in workbook.sheets_metadata:
        if survey := surveys.get(about.name):
            source = workbook.get_sheet_by_name(about.name)
            sheet = Sheet(
                name=about.name,
                rows=_texts(source.to_python(skip_empty_area=False), survey, progress),
                hidden=about.visible != SheetVisibleEnum.Visible,
                hidden_rows=survey.hidden_rows,
                merged=_merged_cells(source),
            )
            sheets.append(sheet)
    return sheets


def _surveys(package: Package, progress: Progress) -> dict[str, Survey]:
    """By the sheet's name."""
    surveyor = xlsb if package.workbook == xlsb.WORKBOOK else xlsx
    paths = package.worksheet_paths()
    formats = surveyor.formats_by_style(package)
    awaits_calculation = surveyor.awaits_calculation(package)
    surveys = {}
    for name, link in surveyor.sheet_links(package).items():
        if link not in paths:
            continue
        with package.open(paths[link]) as stream:
            survey = surveyor.survey_sheet(stream, package.size(paths[link]), formats, progress)
        if awaits_calculation:
            survey.texts |= survey.formulas.uncalculated()
        surveys[name] = survey
        limits.check_workbook_cell_count(sum(each.rows * each.columns for each in surveys.values()))
    return surveys


def _open_workbook(data: bytes, archive: ZipFile) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        return CalamineWorkbook.from_filelike(_zipped_again(archive))


def _zipped_again(archive: ZipFile) -> io.BytesIO:
    """Hancell writes a time stamp field that calamine's zip reader refuses."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as clean:
        for name in archive.namelist():
            with archive.open(name) as source, clean.open(name, "w") as target:
                shutil.copyfileobj(source, target)
    packed.seek(0)
    return packed


def _merged_cells(sheet: CalamineSheet) -> list[Span]:
    ranges = sheet.merged_cell_ranges or []
    return [Span(top=top, left=left, bottom=bottom, right=right) for (top, left), (bottom, right) in ranges]


def _texts(rows: list[list[Any]], survey: Survey, progress: Progress) -> RowsByColumn:
    """By column, as the readers take them: a fast path for “grade, 50,000 students, xlsx”."""
    _put_in_what_the_survey_found(rows, survey)
    # Scores repeat. `typed` tells TRUE from 1.
    text_of = lru_cache(maxsize=_DIFFERENT_SCORES, typed=True)(shown)
    table = RowsByColumn()
    for batch in batches(rows, len(rows), progress, _ROWS_AT_A_TIME):
        columns = zip_longest(*batch, fillvalue="")
        table.add_columns([_column_texts(values, text_of) for values in columns])
    return table


def _put_in_what_the_survey_found(rows: list[list[Any]], survey: Survey) -> None:
    for (row, column), number_format in survey.formats.items():
        if row < len(rows) and column < len(rows[row]):
            rows[row][column] = shown(rows[row][column], number_format)
    for (row, column), fault in survey.texts.items():
        while len(rows) <= row:
            rows.append([""])
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = fault


def _column_texts(values: Sequence[Any], text_of: Callable[[Any], str]) -> list[str]:
    return [value if isinstance(value, str) else text_of(value) for value in values]
