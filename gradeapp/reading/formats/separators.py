"""Works out what separates the cells of a text file."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from gradeapp.reading.cells import is_mark
from gradeapp.reading.grid import Row, filled
from gradeapp.reading.vocabulary import known_word_count

SEPARATORS = ("\t", ";", "|", ",")
SPACES = " "
NO_SEPARATOR = "\n"
SAMPLE_ROWS = 200

_SAMPLE_CHARACTERS = 50_000
_HEADER_ROWS = 30
_COMMA_NUMBER = re.compile(r"\s*[+-]?\d+(,\d+)?\s*|\s*\d{1,3}(,\d{3})+\.\d+\s*")


class _Merit(NamedTuple):
    """How well a separator divides the text. The fields compare in this order."""

    header_words: int
    rows_with_marks: int
    rows_of_usual_width: int


def find_separator(text: str) -> str:
    """csv.Sniffer will not do: it takes the comma of 85,5 for a separator, and title rows defeat it."""
    sample = text[:_SAMPLE_CHARACTERS]
    lines = [line for line in sample.splitlines()[:SAMPLE_ROWS] if line.strip()]
    merits: dict[str, _Merit] = {}
    for separator in SEPARATORS:
        rows = _divided_rows(sample, separator)
        if _could_be_table(rows, lines):
            merits[separator] = _merit(rows)
    if "," in merits and _is_one_column_with_commas(lines):
        del merits[","]
    if merits:
        return max(merits, key=lambda separator: merits[separator])
    spaced_lines = list(filter(_ends_in_separate_mark, lines))
    if _is_fair_share(len(spaced_lines), lines):
        return SPACES
    return NO_SEPARATOR


def _divided_rows(sample: str, separator: str) -> list[Row]:
    """The first rows, where the separator makes several cells of them."""
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    return [row for row in islice(reader, SAMPLE_ROWS) if len(row) > 1]


def _is_fair_share(count: int, lines: list[str]) -> bool:
    """A third will do, as titles and notes have no separator."""
    return count > 0 and count * 3 >= len(lines)


def _has_mark(cells: Row) -> bool:
    return any(map(is_mark, filled(cells)))


def _could_be_table(rows: list[Row], lines: list[str]) -> bool:
    return _is_fair_share(len(rows), lines) or any(_has_mark(row[1:]) for row in rows)


def _merit(rows: list[Row]) -> _Merit:
    return _Merit(
        header_words=max(map(known_word_count, rows[:_HEADER_ROWS])),
        rows_with_marks=sum(map(_has_mark, rows)),
        rows_of_usual_width=max(Counter(map(len, rows)).values()),
    )


def _is_one_column_with_commas(lines: list[str]) -> bool:
    """Score, 85,5 and 70 on lines of their own: the comma is inside the numbers."""
    starts_with_count = bool(lines) and lines[0].strip() == str(len(lines) - 1)
    if starts_with_count:
        lines = lines[1:]
    with_comma = [line for line in lines if "," in line]
    return len(with_comma) < len(lines) and all(map(_COMMA_NUMBER.fullmatch, with_comma))


def _ends_in_separate_mark(line: str) -> bool:
    """As “Kim Minji 415” does, and “8 / 10” does not."""
    words = line.split()
    return len(words) > 1 and is_mark(words[-1]) and not is_mark(line)
