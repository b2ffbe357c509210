"""Listings in a formatted xlsx workbook. Every text is written as a string, so none can become a formula."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import XlsxWriterException

from gradeapp.engine.identity import without_controls
from gradeapp.engine.naming import unused_name_in_any_case
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, batches, unwatched
from gradeapp.reports.columns import Value
from gradeapp.reports.listing import Listing
from gradeapp.safe_write import replacing
from gradeapp.temporary_files import temporary_folder
from gradeapp.wording.widths import text_width

_EXCEL_ROWS = 1_048_576
_EXCEL_DIGITS = 15
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\\x00-\x1f]")
_SHEET_NAME_LENGTH = 25  # of 31, which leaves room to number it
_RESERVED_SHEET_NAME = "history"
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")  # 01 stays text, or it would come back as 1
_A4 = 9
_CHART_ROWS = 17
_ROWS_MEASURED = 400
_ROWS_PER_BATCH = 2000
_NARROWEST = 5
_WIDEST = 36
_COLUMN_PADDING = 4
_WIDEST_ON_PAPER = 20
_PRINT_MARGIN = 0.4  # in inches
_LINE_HEIGHT = 15  # in points
_ROW_PADDING = 3
_WIDEST_UPRIGHT = 105  # in characters, beyond which a sheet is printed in landscape


class _Formats:
    def __init__(self, raw: Any) -> None:
        self.heading = raw.add_format({"bold": True, "font_size": 14})
        self.warning = raw.add_format({"font_color": "#b3261e"})
        self.title = raw.add_format({"bold": True, "bg_color": "#e6ecfb", "bottom": 1, "align": "center"})
        self.text = raw.add_format({"num_format": "@"})
        self.two_decimals = raw.add_format({"num_format": "0.00"})
        ruled = {"bottom": 1, "bottom_color": "#c9cfda", "valign": "vcenter"}
        self.ruled_text = raw.add_format({**ruled, "num_format": "@", "text_wrap": True})
        self.ruled_figure = raw.add_format({**ruled, "align": "center"})


class Worksheet:
    """Filled from the top down: only the current row is kept in memory."""

    def __init__(self, raw_workbook: Any, name: str, formats: _Formats, progress: Progress) -> None:
        self._raw_workbook = raw_workbook
        self._formats = formats
        self._progress = progress
        self._row = 0
        self._widths: dict[int, int] = {}  # of the columns, in characters
        self._raw = raw_workbook.add_worksheet(name)
        self._raw.set_paper(_A4)
        self._raw.fit_to_pages(width=1, height=0)

    def _put(self, column: int, value: Value, style: Any) -> None:
        if isinstance(value, Decimal):
            written = value.as_tuple()
            if len(written.digits) > _EXCEL_DIGITS:
                value = number_text(value)
            elif written.exponent == -2:  # an average of 2.00 is not shown as 2
                style = style or self._formats.two_decimals
        if isinstance(value, str):
            self._put_text(column, without_controls(value), style)
        else:
            self._raw.write_number(self._row, column, value, style)

    def _put_text(self, column: int, value: str, style: Any) -> None:
        if value.startswith("<r>") and value.endswith("</r>"):  # XlsxWriter would take this for its own markup
            self._raw.write_rich_string(self._row, column, value[:1], self._formats.text, value[1:])
        elif value:
            self._raw.write_string(self._row, column, value, style or self._formats.text)

    def _add_row(self, values: Sequence[Value], style: Any = None) -> None:
        for column, value in enumerate(values):
            self._put(column, value, style)
        self._row += 1

    def _lines_for(self, column: int, value: Value) -> int:
        """On the safe side, since words are not broken."""
        return ceil(text_width(str(value)) / (self._widths[column] - _COLUMN_PADDING))

    def _add_ruled_row(self, values: Sequence[Value]) -> None:
        # LibreOffice does not make a row taller for text that wraps.
        lines = max(1, *(self._lines_for(column, value) for column, value in enumerate(values)))
        self._raw.set_row(self._row, lines * _LINE_HEIGHT + _ROW_PADDING)
        for column, value in enumerate(values):
            if value == "":
                self._raw.write_blank(self._row, column, None, self._formats.ruled_figure)
            elif isinstance(value, str):
                self._put(column, value, self._formats.ruled_text)
            else:
                self._put(column, value, self._formats.ruled_figure)
        self._row += 1

    def skip_row(self) -> None:
        self._row += 1

    def add_heading(self, text: str) -> None:
        self._add_row([text], self._formats.heading)

    def add_line(self, text: str) -> None:
        self._add_row([text])

    def add_warning(self, text: str) -> None:
        self._add_row([text], self._formats.warning)

    def add_listing(self, listing: Listing, *, ruled: bool = False) -> range:
        """Gives the rows that it took, without that of the titles. Ruled rows wrap within the fitted columns."""
        if self._row + len(listing) >= _EXCEL_ROWS:
            raise InputError(_("An xlsx sheet holds at most 1,048,576 rows. Export to CSV, or fewer subjects."))
        self._add_row(listing.titles, self._formats.title)
        first = self._row
        add_row = self._add_ruled_row if ruled else self._add_row
        for batch in batches(listing.rows(), len(listing), self._progress, _ROWS_PER_BATCH):
            for values in batch:
                add_row(_with_numbers(values, listing.numerals))
        return range(first, self._row)

    def add_main_listing(self, listing: Listing) -> None:
        """Under a heading. Its titles stay in sight, on the screen and on every printed page."""
        titles_row = self._row
        self.fit_columns([listing], widest=_WIDEST_ON_PAPER)
        self._raw.set_margins(left=_PRINT_MARGIN, right=_PRINT_MARGIN)
        self.add_listing(listing, ruled=True)
        self._raw.autofilter(titles_row, 0, self._row - 1, len(listing.titles) - 1)
        self._raw.freeze_panes(titles_row + 1, 0)
        self._raw.repeat_rows(titles_row)
        self.number_pages()
        if sum(self._widths.values()) > _WIDEST_UPRIGHT:
            self._raw.set_landscape()

    def number_pages(self) -> None:
        self._raw.set_footer("&C&P / &N")

    def add_chart(self, title: str, rows: range, *, labels: int, heights: int) -> None:
        """A bar for each of the rows. `labels` and `heights` are columns of this sheet."""

        def cells_of(column: int) -> list[str | int]:
            return [self._raw.name, rows.start, column, rows.stop - 1, column]

        chart = self._raw_workbook.add_chart({"type": "column"})
        chart.add_series(
            {
                "categories": cells_of(labels),
                "values": cells_of(heights),
                "fill": {"color": "#3b6ff0"},
                "data_labels": {"value": True},
                "gap": 40,
            }
        )
        chart.set_title({"name": title, "name_font": {"size": 12}})
        chart.set_y_axis({"major_gridlines": {"visible": True, "line": {"color": "#e3e6ec"}}})
        chart.set_legend({"none": True})
        self._raw.insert_chart(self._row, 0, chart)
        self._row += _CHART_ROWS

    def fit_columns(self, listings: Sequence[Listing], widest: int = _WIDEST) -> None:
        widths: dict[int, int] = {}
        for listing in listings:
            for row in _rows_to_measure(listing):
                for column, value in enumerate(row):
                    widths[column] = max(widths.get(column, _NARROWEST), text_width(str(value)))
        for column, width in widths.items():
            self._widths[column] = min(width, widest) + _COLUMN_PADDING
            self._raw.set_column(column, column, self._widths[column])

    def add_filter(self, listing: Listing) -> None:
        """For a listing that starts the sheet."""
        self._raw.autofilter(0, 0, len(listing), len(listing.titles) - 1)

    def keep_first_row_in_sight(self) -> None:
        self._raw.freeze_panes(1, 0)
        self._raw.repeat_rows(0)


def _with_numbers(values: Sequence[Value], numerals: set[int]) -> list[Value]:
    converted = list(values)
    for position in numerals:
        value = values[position] if position < len(values) else None
        if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value):
            converted[position] = int(value)
    return converted


def _rows_to_measure(listing: Listing) -> Iterator[Sequence[Value]]:
    yield listing.titles
    for group in listing.groups:
        yield from islice(group.rows(), _ROWS_MEASURED)


class Workbook:
    def __init__(self, raw: Any, progress: Progress) -> None:
        self._raw = raw
        self._progress = progress
        self._formats = _Formats(raw)

    def add_sheet(self, wanted_name: str) -> Worksheet:
        allowed = _NOT_IN_SHEET_NAMES.sub(" ", wanted_name)[:_SHEET_NAME_LENGTH].strip(" '")
        taken = {sheet.name.casefold() for sheet in self._raw.worksheets()}
        name = unused_name_in_any_case(allowed or "_", {_RESERVED_SHEET_NAME, *taken})
        return Worksheet(self._raw, name, self._formats, self._progress)

    def add_listings(self, name: str, listings: Sequence[Listing]) -> None:
        """On a sheet of their own."""
        sheet = self.add_sheet(name)
        sheet.fit_columns(listings)
        for listing in listings:
            sheet.add_listing(listing)
            sheet.skip_row()
        if len(listings) == 1:
            sheet.add_filter(listings[0])
        sheet.keep_first_row_in_sight()


@contextmanager
def new_workbook(path: Path, progress: Progress = unwatched) -> Iterator[Workbook]:
    with replacing(path) as temporary, temporary_folder() as scratch:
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
