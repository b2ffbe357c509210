"""The sizes past which a file is refused, before it can use up the memory."""

from pathlib import Path

from gradeapp.errors import InputError
from gradeapp.held_files import check_not_held
from gradeapp.i18n import _

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 30_000_000


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(_("The file is larger than the limit of 200 MB."))


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(_("The workbook unpacks to more than the limit of 1 GB."))


def check_table_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(_("The table has more than the limit of {limit:,} rows.").format(limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise InputError(_("The table has more than the limit of {limit:,} columns.").format(limit=MAX_COLUMNS))
    check_cell_count(rows * columns)


def check_cell_count(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(_("The table has more than the limit of {limit:,} cells.").format(limit=MAX_CELLS))


def read_bytes(path: Path) -> bytes:
    check_not_held(path)
    try:
        check_file_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(_("The file cannot be opened: {cause}.").format(cause=error.strerror or error)) from error
