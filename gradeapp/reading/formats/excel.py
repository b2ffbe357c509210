"""xlsx and xlsb: calamine reads the values, after a survey that checks sizes and finds what it would hide."""

import io
import posixpath
import shutil
from typing import Any
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from gradeapp.progress import Progress, batches
from gradeapp.reading import limits
from gradeapp.reading.formats import xlsb, xlsx
from gradeapp.reading.formats.shown import shown
from gradeapp.reading.formats.survey import Survey
from gradeapp.reading.grid import Row, Sheet, Span


def read_excel(data: bytes, archive: ZipFile, progress: Progress) -> list[Sheet]:
    surveys = _surveys(archive, progress)
    workbook = _open_workbook(data, archive)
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


def _surveys(archive: ZipFile, progress: Progress) -> dict[str, Survey]:
    """By the sheet's name."""
    surveyor = xlsb if xlsb.WORKBOOK in archive.namelist() else xlsx
    paths = _linked_paths(archive, surveyor.WORKBOOK)
    members = {member.filename.lower(): member for member in archive.infolist()}
    formats = surveyor.formats_by_style(archive)
    surveys = {}
    for name, link in surveyor.sheet_links(archive).items():
        path = paths.get(link, "")
        if "worksheets/" not in path:  # a chart, say
            continue
        with archive.open(members[path]) as stream:
            surveys[name] = surveyor.survey_sheet(stream, members[path].file_size, formats, progress)
        limits.check_cell_count(sum(survey.rows * survey.columns for survey in surveys.values()))
    return surveys


def _linked_paths(archive: ZipFile, workbook_path: str) -> dict[str, str]:
    """Where in the archive each of the workbook's relationship ids leads, in lower case."""
    relations = archive.read(f"xl/_rels/{posixpath.basename(workbook_path)}.rels")
    paths = {}
    for relation in ElementTree.fromstring(relations):
        path = posixpath.normpath(posixpath.join("/xl", relation.get("Target", "")))
        paths[relation.get("Id", "")] = path.lstrip("/").lower()
    return paths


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


def _texts(rows: list[list[Any]], survey: Survey, progress: Progress) -> list[Row]:
    """Turn the values into text, in place: a large sheet has no room for a copy."""
    for (row, column), number_format in survey.formats.items():
        if row < len(rows) and column < len(rows[row]):
            rows[row][column] = shown(rows[row][column], number_format)
    for batch in batches(rows, len(rows), progress):
        for cells in batch:
            for column, value in enumerate(cells):
                if not isinstance(value, str):
                    cells[column] = shown(value)
    for (row, column), fault in survey.texts.items():
        while len(rows) <= row:
            rows.append([])
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = fault
    return rows
