"""Listings in a formatted xlsx workbook. Every text is written as a string, so none can become a formula."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import XlsxWriterException

from gradeapp.engine.naming import unused_name_in_any_case
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, batches, unwatched
from gradeapp.reports.blocks import Listing, Value
from gradeapp.safe_write import replacing
from gradeapp.wording.widths import text_width

_EXCEL_ROWS = 1_048_576
_EXCEL_DIGITS = 15


class Workbook:
    """Rows must be written from the top down: only the current one is kept in memory."""

    def __init__(self, raw: Any, progress: Progress) -> None:
        self.raw, self._progress = raw, progress
        self.heading = raw.add_format({"bold": True, "font_size": 14})
        self.warning = raw.add_format({"font_color": "#b3261e"})
        self._title = raw.add_format({"bold": True, "bg_color": "#e6ecfb", "bottom": 1, "align": "center"})
        self._plain = raw.add_format({"num_format": "@"})

    def add_sheet(self, wanted: str) -> Any:
        name = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", wanted)[:25].strip(" '") or "_"
        taken = {"history", *(sheet.name.casefold() for sheet in self.raw.worksheets())}
        sheet = self.raw.add_worksheet(unused_name_in_any_case(name, taken))
        sheet.set_paper(9)
        sheet.fit_to_pages(1, 0)
        return sheet

    def put(self, sheet: Any, row: int, column: int, value: Value, style: Any = None) -> None:
        if isinstance(value, Decimal) and len(value.as_tuple().digits) > _EXCEL_DIGITS:
            value = number_text(value)
        if not isinstance(value, str):
            sheet.write_number(row, column, value, style)
        elif value.startswith("<r>") and value.endswith("</r>"):  # XlsxWriter would take this for its own markup
            sheet.write_rich_string(row, column, value[:1], self._plain, value[1:])
        elif value:
            sheet.write_string(row, column, value, style or self._plain)

    def put_listing(self, sheet: Any, top: int, listing: Listing) -> int:
        """Returns the first free row."""
        if top + len(listing) >= _EXCEL_ROWS:
            raise InputError(_("An xlsx sheet holds at most 1,048,576 rows. Export to CSV, or fewer subjects."))
        for column, title in enumerate(listing.titles):
            self.put(sheet, top, column, title, self._title)
        row = top + 1
        for batch in batches(listing.rows(), len(listing), self._progress, 2000):
            for values in batch:
                for column, value in enumerate(values):
                    self.put(sheet, row, column, value)
                row += 1
        return row

    def fit_columns(self, sheet: Any, listings: Sequence[Listing]) -> None:
        widths: dict[int, int] = {}
        for listing in listings:
            for row in (listing.titles, *(row for block in listing.blocks for row in islice(block.rows(), 400))):
                for column, value in enumerate(row):
                    widths[column] = max(widths.get(column, 5), text_width(str(value)))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width, 36) + 4)

    def add_listings(self, name: str, listings: Sequence[Listing]) -> None:
        sheet, row = self.add_sheet(name), 0
        self.fit_columns(sheet, listings)
        for listing in listings:
            row = self.put_listing(sheet, row, listing) + 1
        if len(listings) == 1:
            sheet.autofilter(0, 0, len(listings[0]), len(listings[0].titles) - 1)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)


@contextmanager
def new_workbook(path: Path, progress: Progress = unwatched) -> Iterator[Workbook]:
    with replacing(path) as temporary, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        raw = xlsxwriter.Workbook(temporary, {"constant_memory": True, "tmpdir": scratch})
        try:
            yield Workbook(raw, progress)
            raw.close()
        except XlsxWriterException as error:
            raise OSError(str(error)) from error
        finally:
            for sheet in raw.worksheets():
                with suppress(OSError):
                    sheet.row_data_fh.close()
