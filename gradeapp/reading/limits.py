"""The sizes past which a file, a paste or a feed is refused, before it can use up the memory."""

from pathlib import Path

from gradeapp.engine.limits import check_count
from gradeapp.errors import InputError, LimitError
from gradeapp.held_files import check_not_held
from gradeapp.i18n import _

MEGABYTE = 2**20

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_ROWS = 1_100_000  # a full sheet of Excel
MAX_COLUMNS = 2_000
MAX_CELLS = 10_001_000  # 500,000 students in 20 columns, with room for titles and summaries
MAX_WORKBOOK_CELLS = 3_000_000
MAX_CELLS_TOGETHER = 3_000_000
MAX_DIFFERENT_MARKS = 600_000

MAX_PASTED_CELLS = 100_000

MAX_LINE_BYTES = 1 * MEGABYTE
MAX_ANSWER_BYTES = 20 * MEGABYTE

MAX_PICTURE_BYTES = 20 * MEGABYTE
MAX_PICTURE_PIXELS = 50_000_000


def _check_bytes(size: int, limit: int, message: str) -> None:
    if size > limit:
        raise LimitError(message.format(limit=limit // MEGABYTE))


def check_file_size(size: int) -> None:
    _check_bytes(size, MAX_FILE_BYTES, _("The file is larger than the limit of {limit} MB."))


def check_unpacked_size(size: int) -> None:
    _check_bytes(size, MAX_UNPACKED_BYTES, _("The workbook unpacks to more than the limit of {limit} MB."))


def check_line_size(size: int) -> None:
    _check_bytes(size, MAX_LINE_BYTES, _("A line is longer than the limit of {limit} MB."))


def check_answer_size(size: int) -> None:
    _check_bytes(size, MAX_ANSWER_BYTES, _("The ranking server’s answer is larger than the limit of {limit} MB."))


def check_picture_size(size: int) -> None:
    _check_bytes(size, MAX_PICTURE_BYTES, _("The picture is larger than the limit of {limit} MB. Save a smaller copy."))


def check_pixel_count(pixels: int) -> None:
    message = _("The picture has more than the limit of {limit:,} pixels. Save a smaller copy.")
    check_count(pixels, MAX_PICTURE_PIXELS, message)


def check_table_size(rows: int, columns: int) -> None:
    check_count(rows, MAX_ROWS, _("The table has more than the limit of {limit:,} rows."))
    check_count(columns, MAX_COLUMNS, _("The table has more than the limit of {limit:,} columns."))
    check_cell_count(rows * columns)


def check_cell_count(cells: int) -> None:
    check_count(cells, MAX_CELLS, _("The table has more than the limit of {limit:,} cells."))


def check_workbook_cell_count(cells: int) -> None:
    """A workbook's cell takes several times the memory of a text file's."""
    message = _("The workbook has more than the limit of {limit:,} cells. Save the sheet as CSV.")
    check_count(cells, MAX_WORKBOOK_CELLS, message)


def check_cells_together(cells: int) -> None:
    """Of several files, whose marks are copied when they are joined."""
    message = _("Together the files have more than the limit of {limit:,} cells. Import fewer at a time.")
    check_count(cells, MAX_CELLS_TOGETHER, message)


def check_different_mark_count(count: int) -> None:
    """Each takes the memory of twenty marks that repeat."""
    message = _("The table has more than the limit of {limit:,} different marks. Round them, or use fewer columns.")
    check_count(count, MAX_DIFFERENT_MARKS, message)


def check_pasted_cell_count(cells: int) -> None:
    message = _("At most {limit:,} cells can be pasted or cleared at once. For more, import a file.")
    check_count(cells, MAX_PASTED_CELLS, message)


def read_bytes(path: Path) -> bytes:
    check_not_held(path)
    try:
        check_file_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(_("The file cannot be opened: {cause}.").format(cause=error.strerror or error)) from error
