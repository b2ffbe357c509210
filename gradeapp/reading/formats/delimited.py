"""Text with separators: CSV and its kin, pasted cells, and lists of numbers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reading import limits
from gradeapp.reading.by_column import width_of
from gradeapp.reading.cells import is_mark
from gradeapp.reading.formats.splitting import split_cells
from gradeapp.reading.grid import Row, Sheet, filled
from gradeapp.reading.vocabulary import known_word_count

SEPARATORS = ("\t", ";", "|", ",")
SPACES = " "
NO_SEPARATOR = "\n"

_DECLARED = re.compile(r'"?sep=(.)"?[,;]*(?=\r|\n|$)', re.IGNORECASE)
_COMMA_NUMBER = re.compile(r"\s*[+-]?\d+(,\d+)?\s*|\s*\d{1,3}(,\d{3})+\.\d+\s*")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def _sample_rows(sample: str, separator: str) -> list[Row]:
    try:
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
        return [row for row in islice(reader, 200) if row]
    except csv.Error:
        return [line.split(separator) for line in sample.splitlines()[:200]]


def _is_one_column_with_commas(lines: list[str]) -> bool:
    """Score, 85,5 and 70 on lines of their own: the comma is inside the numbers."""
    with_comma = [line for line in lines if "," in line]
    return len(with_comma) < len(lines) - ("," not in lines[0] and lines[0].strip() == str(len(lines) - 1)) and all(
        map(_COMMA_NUMBER.fullmatch, with_comma)
    )


def _find_separator(text: str) -> str:
    sample = text[:50_000]
    lines = [line for line in sample.splitlines()[:200] if line.strip()]
    merits: dict[str, tuple[int, int, int]] = {}
    for separator in filter(sample.__contains__, SEPARATORS):
        rows = [row for row in _sample_rows(sample, separator) if len(row) > 1]
        if rows and (len(rows) * 3 >= len(lines) or any(is_mark(cell) for row in rows for cell in row[1:] if cell)):
            known = max(known_word_count(row) for row in rows[:30])
            marks = sum(any(map(is_mark, filled(row))) for row in rows)
            merits[separator] = (known, marks, Counter(map(len, rows)).most_common(1)[0][1])
    if "," in merits and _is_one_column_with_commas(lines):
        del merits[","]
    if merits:
        return max(merits, key=merits.__getitem__)
    spaced = sum(len(words := line.split()) > 1 and is_mark(words[-1]) and not is_mark(line) for line in lines)
    return SPACES if spaced and spaced * 3 >= len(lines) else NO_SEPARATOR


def _split_at_spaces(lines: list[str]) -> list[Row]:
    """The words before the marks are one name, so that “Kim Minji 415” has two cells."""
    rows = [line.split() for line in lines]
    named = [row for row in rows[:200] if len(row) > 1 and not is_mark(row[0]) and is_mark(row[-1])]
    if len(named) * 2 < sum(map(bool, rows[:200])) - 1 or not named:
        return rows
    trailing = Counter(next(at for at, word in enumerate(reversed(row)) if not is_mark(word)) for row in named)
    marks = min(count for count, times in trailing.items() if times == max(trailing.values()))
    return [line.strip().rsplit(maxsplit=marks) for line in lines]


def _check_size(text: str, separator: str) -> int:
    """Count without splitting, which a file past the limits has no room for."""
    lines = max(text.count("\n"), text.count("\r")) + (not text.endswith(("\n", "\r")))
    limits.check_table_size(lines, 1)
    if separator != NO_SEPARATOR:
        separators = text.count(separator)
        limits.check_cell_count(separators + lines)
        if separator != SPACES and separators > 2 * limits.MAX_ROWS:
            limits.check_table_size(1, separators // lines)
    return lines


def read_delimited(text: str, separator: str | None = None, progress: Progress = unwatched) -> Sheet:
    if len(_BINARY.findall(text[:4000])) > 2 or "\0" in text:
        raise InputError(_("This is not a spreadsheet or a text file, or it is damaged."))
    text = text.removesuffix("\x1a")
    if declared := _DECLARED.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    separator = separator or _find_separator(text)
    if len(separator) != 1 or separator in '"\r':
        raise InputError(_("A separator is one character, and not a quotation mark."))
    lines = _check_size(text, separator)
    rows: Sequence[Row]
    if separator == SPACES:
        rows = _split_at_spaces(text.splitlines())
    else:
        rows = split_cells(text, "\x1f" if separator == NO_SEPARATOR else separator, lines, progress)
    if sum(map(bool, rows[:4])) < 3 and len(rows) < 4 and all(map(is_mark, rows[-1][:200] if rows else ())):
        limits.check_table_size(sum(map(len, rows)), 1)  # a list on one line: each number is a row
    elif separator != SPACES:
        limits.check_table_size(len(rows), width_of(rows))
    return Sheet("", rows, separator, unfinished=not text.endswith(("\n", "\r")))


def clipboard_rows(text: str) -> list[Row]:
    """Cells copied from a spreadsheet. An unmatched quote is kept as typed."""
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t", strict=True))
    except csv.Error:
        rows = [line.split("\t") for line in text.splitlines()]
    return [row or [""] for row in rows]


def clipboard_text(rows: list[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()
