"""Splits text into cells at a known separator."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, batches, unwatched
from gradeapp.reading.by_column import RowsByColumn
from gradeapp.reading.grid import Row

_BLOCK = 50_000


def _blocks(text: str, progress: Progress) -> Iterator[str]:
    """Whole lines, a block at a time, because StringIO copies its text at four bytes a character."""
    start = 0
    while start < len(text):
        progress(start, len(text))
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        yield text[start:end]
        start = end


def _rows_in(blocks: Iterable[str], delimiter: str) -> Iterator[Row]:
    lines = chain.from_iterable(io.StringIO(block, newline="") for block in blocks)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _even_columns(block: str, delimiter: str) -> list[list[str]] | None:
    """Where every line has as many cells, one split of the block finds them all."""
    block = block.replace("\r\n", "\n")
    width = block.count(delimiter, 0, block.find("\n")) + 1
    if width < 2 or "\r" in block or not block.endswith("\n"):
        return None
    spread = delimiter + block.replace("\n", f"{delimiter}\n{delimiter}")
    if f"{delimiter} " in spread:
        return None
    cells, lines = spread.split(delimiter), block.count("\n")
    if cells[width + 1 :: width + 1] != ["\n"] * lines:
        return None
    return [cells[1 + at : -1 : width + 1] for at in range(width)]


def split_cells(text: str, delimiter: str, lines: int, progress: Progress) -> Sequence[Row]:
    rows, blocks = RowsByColumn(), _blocks(text, progress)

    def add_rows(source: Iterable[str]) -> None:
        for batch in batches(_rows_in(source, delimiter), 0, unwatched, 2000):
            rows.add_rows(batch)

    try:
        if lines < 4:  # perhaps a list on one line, which may be far wider than a table
            return list(_rows_in(blocks, delimiter))
        for block in blocks:
            if '"' in block:  # a quoted cell may run on into the next block
                add_rows(chain([block], blocks))
            elif columns := _even_columns(block, delimiter):
                rows.add_columns(columns)
            else:
                add_rows([block])
    except csv.Error:
        return _split_loosely(text, delimiter, lines, progress)
    return rows


def _split_loosely(text: str, delimiter: str, lines: int, progress: Progress) -> list[Row]:
    """For quotes inside quotes, as LemonLime writes them: a quote closes a cell only just before the cell's end."""
    end = f"(?={re.escape(delimiter)}|\r|\n|\\Z)"
    cell = re.compile(f' *"((?:""|[^\r\n])*?)" *{end}| *"((?:""|[^"])*+)" *{end}|([^{re.escape(delimiter)}\r\n]*)')
    rows: list[Row] = []
    row: Row = []
    at = 0
    while at <= len(text) and (row or at < len(text)):
        found = cell.match(text, at)
        assert found  # the last alternative matches anywhere
        if found[3] is not None and found[3].lstrip().startswith('"') and found[3].count('"') == 1:
            message = _("Row {row} opens a quotation mark that never closes. The file may have been cut short.")
            raise InputError(message.format(row=len(rows) + 1))
        row.append(found[3] if found[3] is not None else (found[1] or found[2] or "").replace('""', '"'))
        at = found.end() + (2 if text.startswith("\r\n", found.end()) else 1)
        if not text.startswith(delimiter, found.end()):
            rows.append(row)
            row = []
            if not len(rows) % 10_000:
                progress(len(rows), lines)
    return rows
