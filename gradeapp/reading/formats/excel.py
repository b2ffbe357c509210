"""xlsx and xlsb: calamine reads the values, after a survey that checks sizes and finds what it would hide."""

import io
import posixpath
import shutil
from collections import deque
from functools import lru_cache
from itertools import repeat
from operator import itemgetter, setitem
from typing import Any
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from gradeapp.progress import Progress, batches
from gradeapp.reading import limits
from gradeapp.reading.formats import xlsb, xlsx
from gradeapp.reading.formats.shown import shown
from gradeapp.reading.formats.survey import Survey
from gradeapp.reading.grid import Row, Sheet, Span


def _surveys(archive: ZipFile, progress: Progress) -> dict[str, Survey]:
    binary = "xl/workbook.bin" in archive.namelist()
    reader = xlsb if binary else xlsx
    relations = ElementTree.fromstring(archive.read(f"xl/_rels/workbook.{'bin' if binary else 'xml'}.rels"))
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    members = {member.filename.lower(): member for member in archive.infolist()}
    formats, surveys = reader.sheet_formats(archive), {}
    for name, link in reader.sheet_links(archive).items():
        path = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/").lower()
        if "worksheets/" in path:
            with archive.open(members[path]) as stream:
                surveys[name] = reader.survey_sheet(stream, members[path].file_size, formats, progress)
            limits.check_cell_count(sum(survey.rows * survey.columns for survey in surveys.values()))
    return surveys


def _zipped_again(archive: ZipFile) -> io.BytesIO:
    """Hancell writes a time stamp field that calamine's zip reader refuses."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as clean:
        for name in archive.namelist():
            with archive.open(name) as source, clean.open(name, "w") as target:
                shutil.copyfileobj(source, target)
    packed.seek(0)
    return packed


def _texts(rows: list[list[Any]], survey: Survey, progress: Progress) -> list[Row]:
    """In place, a column at a time: most columns are all text already, and numbers repeat."""
    formatted = {
        (r, c): shown(rows[r][c], code) for (r, c), code in survey.formats.items() if r < len(rows) and c < len(rows[r])
    }
    text_of = lru_cache(maxsize=100_000, typed=True)(shown)
    for batch in batches(rows, len(rows), progress):
        for column in range(len(batch[0])):
            values = list(map(itemgetter(column), batch))
            if set(map(type, values)) != {str}:
                deque(map(setitem, batch, repeat(column), map(text_of, values)), maxlen=0)
    for (row, column), text in formatted.items():
        rows[row][column] = text
    for (row, column), fault in survey.texts.items():
        rows += [[] for _missing in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = fault
    return rows


def read_excel(data: bytes, archive: ZipFile, progress: Progress) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    surveys = _surveys(archive, progress)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        workbook = CalamineWorkbook.from_filelike(_zipped_again(archive))
    sheets = []
    for about in workbook.sheets_metadata:
        if survey := surveys.get(about.name):
            sheet = workbook.get_sheet_by_name(about.name)
            rows = _texts(sheet.to_python(skip_empty_area=False), survey, progress)
            merged = [Span(*first, *last) for first, last in sheet.merged_cell_ranges or ()]
            hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(Sheet(about.name, rows, hidden=hidden, hidden_rows=survey.hidden_rows, merged=merged))
    return sheets
