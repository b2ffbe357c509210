"""Excel 97 workbooks, through xlrd: unlike calamine it gives error cells, number formats and hidden rows."""

import io
import struct

import olefile
import xlrd
from xlrd.sheet import Cell
from xlrd.sheet import Sheet as XlsSheet

from gradeapp.progress import Progress, batches
from gradeapp.reading import limits
from gradeapp.reading.formats import biff
from gradeapp.reading.formats.shown import ERRORS, meaningful_format, shown
from gradeapp.reading.grid import Row, Sheet, Span

_LAST_DAY = 2_900_000  # near the year 9999, in Excel's count of days


def read_xls(data: bytes, progress: Progress) -> list[Sheet]:
    stream = _workbook_stream(data)
    try:
        workbook = _open(stream)
    except (struct.error, IndexError, AssertionError):
        workbook = _open(biff.with_true_string_count(stream))
    limits.check_workbook_cell_count(sum(sheet.nrows * sheet.ncols for sheet in workbook.sheets()))
    formats = _formats_by_style(workbook)
    sheets = []
    for source, uncalculated in zip(workbook.sheets(), biff.uncalculated_formulas(stream), strict=True):
        sheet = _read_sheet(source, formats, workbook.datemode, progress)
        for (row, column), text in uncalculated.items():
            sheet.rows[row][column] = text
        sheets.append(sheet)
    return sheets


def _workbook_stream(data: bytes) -> bytes:
    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        name = "Workbook" if storage.exists("Workbook") else "Book"
        return bytes(storage.openstream(name).read())


def _open(stream: bytes) -> xlrd.Book:
    return xlrd.open_workbook(file_contents=stream, formatting_info=True, ragged_rows=True, logfile=io.StringIO())


def _formats_by_style(workbook: xlrd.Book) -> dict[int, str]:
    codes = {key: entry.format_str or "" for key, entry in workbook.format_map.items()}
    return {at: meaningful_format(codes.get(style.format_key, "")) for at, style in enumerate(workbook.xf_list)}


def _read_sheet(sheet: XlsSheet, formats: dict[int, str], date_mode: int, progress: Progress) -> Sheet:
    rows: list[Row] = []
    for batch in batches(sheet.get_rows(), sheet.nrows, progress):
        for cells in batch:
            rows.append([_cell_text(cell, formats, date_mode) for cell in cells])
    hidden_rows = {row for row, about in sheet.rowinfo_map.items() if about.hidden}
    merged = [
        Span(top=top, left=left, bottom=below - 1, right=beyond - 1) for top, below, left, beyond in sheet.merged_cells
    ]
    return Sheet(name=sheet.name, rows=rows, hidden=bool(sheet.visibility), hidden_rows=hidden_rows, merged=merged)


def _cell_text(cell: Cell, formats: dict[int, str], date_mode: int) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return ERRORS.get(cell.value, "#N/A")
    if cell.ctype == xlrd.XL_CELL_DATE:
        return _date_text(cell.value, date_mode)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return shown(bool(cell.value))
    return shown(cell.value, formats.get(cell.xf_index, ""))


def _date_text(days: float, date_mode: int) -> str:
    if not 0 <= days < _LAST_DAY:
        return "#####"
    return str(xlrd.xldate_as_datetime(days, date_mode)).removesuffix(" 00:00:00")
