"""Splits text into cells at a known separator, with the csv module."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from gradeapp.engine.limits import check_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, batches, unwatched
from gradeapp.reading.by_column import RowsByColumn
from gradeapp.reading.grid import Row

_LINES_PER_BLOCK = 2000  # few enough for their cells to stay in the processor's cache
_LONGEST_BLOCK = 200_000
_ROWS_AT_A_TIME = 500
# Text of so few lines may be a list on one line, which may be far wider than a table.
MAX_LIST_LINES = 3


def split_cells(text: str, delimiter: str, line_count: int, progress: Progress) -> Sequence[Row]:
    try:
        return _split(text, delimiter, line_count, progress)
    except csv.Error:
        return _split(_with_quotes_escaped(text, delimiter), delimiter, line_count, progress)


def _split(text: str, delimiter: str, line_count: int, progress: Progress) -> Sequence[Row]:
    blocks = _blocks(text, line_count, progress)
    if line_count <= MAX_LIST_LINES:
        return list(_csv_rows(blocks, delimiter))
    table = RowsByColumn()
    for block in blocks:
        if '"' in block:  # a quoted cell may run on into the next block
            _add_rows(table, chain([block], blocks), delimiter)
        elif columns := _even_columns(block, delimiter):
            table.add_columns(columns)
        else:
            _add_rows(table, [block], delimiter)
    return table


def _add_rows(table: RowsByColumn, blocks: Iterable[str], delimiter: str) -> None:
    for batch in batches(_csv_rows(blocks, delimiter), 0, unwatched, _ROWS_AT_A_TIME):
        table.add_rows(batch)


def _even_columns(block: str, delimiter: str) -> list[list[str]] | None:
    """A fast path for “grade, 500,000 students, CSV”: where every line has as many cells, one split finds them all."""
    block = block.replace("\r\n", "\n")
    width = block.count(delimiter, 0, block.find("\n")) + 1
    if width < 2 or "\r" in block or not block.endswith("\n"):
        return None
    # Each line break becomes a cell of its own, which shows whether the lines are even.
    spread = block.replace("\n", f"{delimiter}\n{delimiter}")
    has_leading_space = " " in block and (spread.startswith(" ") or f"{delimiter} " in spread)
    if has_leading_space:
        return None
    cells = spread.split(delimiter)
    stride = width + 1
    if cells[width::stride] != ["\n"] * block.count("\n"):
        return None
    return [cells[column:-1:stride] for column in range(width)]


def _blocks(text: str, line_count: int, progress: Progress) -> Iterator[str]:
    """Whole lines, a block at a time, because StringIO copies its text at four bytes a character."""
    usual_line = len(text) // max(line_count, 1)
    size = min(usual_line * _LINES_PER_BLOCK, _LONGEST_BLOCK)
    start = 0
    while start < len(text):
        progress(start, len(text))
        end = text.find("\n", start + size) + 1 or len(text)
        yield text[start:end]
        start = end


def _csv_rows(blocks: Iterable[str], delimiter: str) -> Iterator[Row]:
    lines = chain.from_iterable(io.StringIO(block, newline="") for block in blocks)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _with_quotes_escaped(text: str, delimiter: str) -> str:
    """LemonLime does not escape the quotes inside a name. So a quote closes a cell only just before the cell's end.

    But after an odd number of such quotes a delimiter ends the cell, or `"Bo" Bell,"7"` would be one cell.
    """
    boundary = re.escape(delimiter) + r"\r\n"
    end = rf"[ ]* (?![^{boundary}])"
    inner_quote = rf'"[^"{boundary}]*+'
    cell_with_opening_quote = re.compile(
        rf"""(?<![^{boundary}]) [ ]* (?:
              " (?P<one_line> (?:""|[^"\r\n])*+ ) " {end}
            | " (?P<with_quotes> (?:[^"\r\n]|{inner_quote}")*? (?:{inner_quote})? ) " {end}
            | " (?P<several_lines> (?:""|[^"])*+ ) " {end}
            | (?P<as_typed> " (?:(?:""|[^"\r\n])*+")? [^{boundary}]* )
        )""",
        re.VERBOSE,
    )
    return cell_with_opening_quote.sub(_escaped_cell, text)


def _escaped_cell(cell: re.Match[str]) -> str:
    content = cell["as_typed"]
    if content is None:
        quoted = cell["one_line"] or cell["with_quotes"] or cell["several_lines"] or ""
        content = quoted.replace('""', '"')
    elif content.count('"') == 1:
        row = len(cell.string[: cell.end()].splitlines())
        message = _("Row {row} opens a quotation mark that never closes. The file may have been cut short.")
        raise InputError(message.format(row=row))
    check_text(content)  # csv would take a longer one for damage
    return '"' + content.replace('"', '""') + '"'
