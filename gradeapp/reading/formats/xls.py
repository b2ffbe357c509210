"""Excel 97 workbooks, through xlrd: unlike calamine it gives error cells, number formats and hidden rows."""

import io
from typing import Any

import xlrd

from gradeapp.progress import Progress, batches
from gradeapp.reading import limits
from gradeapp.reading.formats.shown import ERRORS, meaningful_format, shown
from gradeapp.reading.grid import Sheet, Span


def read_xls(data: bytes, progress: Progress) -> list[Sheet]:
    loaded = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    codes = {key: entry.format_str or "" for key, entry in loaded.format_map.items()}
    formats = [meaningful_format(codes.get(style.format_key, "")) for style in loaded.xf_list]

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return ERRORS.get(cell.value, "#N/A")
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, loaded.datemode) if 0 <= cell.value < 2_900_000 else "#####"
            return str(moment).removesuffix(" 00:00:00")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return shown(bool(cell.value))
        return shown(cell.value, formats[cell.xf_index] if cell.xf_index < len(formats) else "")

    limits.check_cell_count(sum(sheet.nrows * sheet.ncols for sheet in loaded.sheets()))
    return [
        Sheet(
            sheet.name,
            [list(map(text, row)) for batch in batches(sheet.get_rows(), sheet.nrows, progress) for row in batch],
            hidden=bool(sheet.visibility),
            hidden_rows={row for row, about in sheet.rowinfo_map.items() if about.hidden},
            merged=[Span(top, left, below - 1, beyond - 1) for top, below, left, beyond in sheet.merged_cells],
        )
        for sheet in loaded.sheets()
    ]
