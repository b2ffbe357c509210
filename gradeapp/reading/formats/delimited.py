"""Text with separators: CSV and its kin, pasted cells, and lists of numbers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from gradeapp.engine.limits import MAX_TEXT_LENGTH, check_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reading import limits
from gradeapp.reading.by_column import width_of
from gradeapp.reading.cells import is_mark
from gradeapp.reading.formats.cms_text import split_cms_ranking
from gradeapp.reading.formats.separators import NO_SEPARATOR, SAMPLE_ROWS, SPACES, find_separator
from gradeapp.reading.formats.splitting import MAX_LIST_LINES, split_cells
from gradeapp.reading.grid import Row, Sheet, filled

_DECLARED = re.compile(r'"?sep=(?P<separator>.)"?[,;]*(?=\r|\n|$)', re.IGNORECASE)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DOS_END_OF_FILE = "\x1a"
_NEVER_IN_TEXT = "\x1f"  # csv needs a delimiter even for one column
_MOST_CELLS_BEFORE_A_LIST = 2  # its count and an award rate
_LINE_ENDS = ("\n", "\r")


def read_delimited(text: str, separator: str | None = None, progress: Progress = unwatched) -> Sheet:
    if _is_binary(text):
        raise InputError(_("This is not a spreadsheet or a text file, or it is damaged."))
    text = text.removesuffix(_DOS_END_OF_FILE)
    if not separator and (ranking := split_cms_ranking(text)):
        limits.check_table_size(rows=len(ranking), columns=width_of(ranking))
        return Sheet(name="", rows=ranking, separator=SPACES, unfinished=not text.endswith(_LINE_ENDS))
    if declared := _DECLARED.match(text):
        separator = separator or declared["separator"]
        text = text[declared.end() :]
    separator = separator or find_separator(text)
    if len(separator) != 1 or separator in '"\r':
        raise InputError(_("A separator is one character, and not a quotation mark."))
    rows = _split(text, separator, progress)
    _check_shape(rows, separator)
    return Sheet(name="", rows=rows, separator=separator, unfinished=not text.endswith(_LINE_ENDS))


def _is_binary(text: str) -> bool:
    return "\0" in text or len(_BINARY.findall(text[:4000])) > 2


def _split(text: str, separator: str, progress: Progress) -> Sequence[Row]:
    line_count = max(text.count("\n"), text.count("\r"))
    if not text.endswith(_LINE_ENDS):
        line_count += 1
    _check_size(text, separator, line_count)
    if separator == SPACES:
        return _split_at_spaces(text.splitlines())
    if separator == NO_SEPARATOR:
        return split_cells(text, _NEVER_IN_TEXT, line_count, progress)
    return split_cells(text, separator, line_count, progress)


def _check_size(text: str, separator: str, line_count: int) -> None:
    """Count without splitting, which a file past the limits has no room for."""
    limits.check_table_size(rows=line_count, columns=1)
    _check_cell_lengths(text, SPACES + "\t" if separator == SPACES else separator)
    if separator == NO_SEPARATOR:
        return
    separator_count = text.count(separator)
    limits.check_cell_count(separator_count + line_count)
    too_long_for_a_list = separator_count > 2 * limits.MAX_ROWS
    if separator != SPACES and too_long_for_a_list:
        limits.check_table_size(rows=1, columns=separator_count // line_count)


def _check_cell_lengths(text: str, separator: str) -> None:
    """A cell over the limit lies across one of the places that are that far apart, so only those are looked at."""
    ends = separator + "\r\n"
    cell = re.compile(f"[^{re.escape(ends)}]*")
    for place in range(MAX_TEXT_LENGTH, len(text), MAX_TEXT_LENGTH):
        earliest = place - MAX_TEXT_LENGTH
        start = max(earliest, *(text.rfind(end, earliest, place) + 1 for end in ends))
        if found := cell.match(text, start, start + MAX_TEXT_LENGTH + 1):
            check_text(found[0])


def _check_shape(rows: Sequence[Row], separator: str) -> None:
    width = width_of(rows)
    may_be_wrapped_list = separator == SPACES and width > limits.MAX_COLUMNS and all(map(_starts_with_marks, rows))
    if _is_list_on_one_line(rows) or may_be_wrapped_list:
        limits.check_table_size(rows=sum(map(len, rows)), columns=1)
    elif separator == SPACES:  # a count or a title may be all that is on most lines
        limits.check_table_size(rows=1, columns=width)
        limits.check_cell_count(sum(map(len, rows)))
    else:
        limits.check_table_size(rows=len(rows), columns=width)


def _starts_with_marks(row: Row) -> bool:
    return all(map(is_mark, row[:SAMPLE_ROWS]))


def _is_list_on_one_line(rows: Sequence[Row]) -> bool:
    """Perhaps after its count. Each of its numbers will be a row."""
    if not rows or len(rows) > MAX_LIST_LINES:
        return False
    lines = [row for row in rows if row]
    if len(lines) == 2 and len(filled(lines[0])) > _MOST_CELLS_BEFORE_A_LIST:
        return False
    return len(lines) <= 2 and all(map(_starts_with_marks, lines))


def _split_at_spaces(lines: list[str]) -> list[Row]:
    """The words before the marks are one name, so that “Kim Minji 415” has two cells."""
    sample = [line.split() for line in lines[:SAMPLE_ROWS] if line.strip()]
    named = list(filter(_is_name_and_marks, sample))
    mostly_named = len(named) * 2 >= len(sample) - 1
    if not named or not mostly_named:
        return _with_shared_texts(line.split() for line in lines)
    mark_count = _usual_mark_count(named)
    return _with_shared_texts(line.strip().rsplit(maxsplit=mark_count) for line in lines)


def _with_shared_texts(rows: Iterable[Row]) -> list[Row]:
    """Marks repeat, and a table at the limit has no room for a copy of each."""
    shared: dict[str, str] = {}
    return [list(map(shared.setdefault, row, row)) for row in rows]


def _is_name_and_marks(words: Row) -> bool:
    return not is_mark(words[0]) and is_mark(words[-1])


def _usual_mark_count(rows: list[Row]) -> int:
    """How many marks most rows end in; the fewer, in a tie."""
    times: Counter[int] = Counter()
    for words in rows:
        marks = list(takewhile(is_mark, reversed(words)))
        times[len(marks)] += 1
    return max(sorted(times), key=lambda count: times[count])


def clipboard_rows(text: str) -> list[Row]:
    """Cells copied from a spreadsheet. An unmatched quote is kept as typed."""
    limits.check_file_size(len(text))
    limits.check_pasted_cell_count(text.count("\t") + max(text.count("\n"), text.count("\r")))
    _check_cell_lengths(text, "\t")
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t", strict=True))
    except csv.Error:
        rows = [line.split("\t") for line in text.splitlines()]
    limits.check_table_size(rows=len(rows), columns=width_of(rows))
    return [row or [""] for row in rows]


def clipboard_text(rows: list[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()
