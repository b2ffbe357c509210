"""Finds a table's header by its words, and the rows above or below that belong to it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from gradeapp.engine.grades.typed_ranks import split_rank
from gradeapp.engine.scores import is_number
from gradeapp.reading.cells import is_mark, is_near_number
from gradeapp.reading.grid import Row, Sheet, cell_at, filled
from gradeapp.reading.labels import Label, parse_label
from gradeapp.reading.layouts.header_groups import stacked_labels
from gradeapp.reading.roles import IDENTITY, Role
from gradeapp.reading.vocabulary import bare, exact_role, known_word_count

_CLASS = re.compile(r"(\d{1,2})(?:\.0)?\s*[반班組]?")
_LINES_SEARCHED = 120
_MOST_HEADER_ROWS = 3


@dataclass
class Header:
    rows: range  # empty where the table has no header
    labels: list[Label]

    @property
    def words(self) -> tuple[str, ...]:
        words = [bare(label.group + label.text) for label in self.labels]
        while words and not words[-1]:
            words.pop()
        return tuple(words)


@dataclass(frozen=True)
class _Line:
    """A row with something in it."""

    at: int
    cells: list[str]

    @property
    def has_values(self) -> bool:
        return any(map(_is_value, self.cells))


@dataclass(frozen=True, order=True)
class _Merit:
    """How good a header a row would make."""

    wide: bool = False
    known_words: int = 0


def class_in(label: str) -> str:
    found = _CLASS.fullmatch(label.strip())
    return found[1] if found else ""


def is_class_grid(row: Row) -> bool:
    """NEIS's corner cell, with classes across."""
    corner, *classes = filled(row) or [""]
    role = exact_role(corner)
    named = role is Role.SEAT or (role is Role.NUMBER and "반" in "".join(classes))
    if not named or not classes or not classes[0][0].isdigit():
        return False
    if bare(corner) == "반번호" and "/" not in corner:
        return True  # a corner that is split by a line leaves no doubt, whatever the classes are called
    return all(class_in(label) or exact_role(label) for label in classes)


def _is_value(cell: str) -> bool:
    return is_mark(cell) or is_near_number(cell) or split_rank(cell) is not None


def looks_like_header(row: Row) -> bool:
    cells = filled(row)
    if not any(map(_is_value, cells)):
        return known_word_count(cells) > 0
    if is_class_grid(row):
        return True
    # Tasks may be headed 1, 2, 3; but then a word for the person comes before them.
    leading = exact_role(cells[0])
    return len(cells) > 2 and (leading in IDENTITY or leading is Role.RANK) and not _is_key_and_value(cells)


def _is_key_and_value(cells: list[str]) -> bool:
    """Class, 3, Subject, Maths: a line of facts above the table."""
    keys = cells[::2]
    return known_word_count(keys) == len(keys) > 1 and not known_word_count(cells[1:2])


def find_header_row(rows: Sequence[Row]) -> int | None:
    every_line = (_Line(at=at, cells=filled(row)) for at, row in enumerate(rows))
    lines = list(islice((line for line in every_line if line.cells), _LINES_SEARCHED))
    with_values = [line for line in lines if line.has_values]
    widths = Counter(len(line.cells) for line in with_values)
    usual_width = max(widths, key=lambda width: (widths[width], width), default=1)
    data = [line for line in with_values if len(line.cells) * 2 > usual_width]
    by_words = _header_by_words(rows, lines, data, usual_width)
    if by_words is not None or not data:
        return by_words
    return _text_over_marks(rows, lines, data[0], usual_width)


def _header_by_words(rows: Sequence[Row], lines: list[_Line], data: list[_Line], usual_width: int) -> int | None:
    data_rows = {line.at for line in data}
    best = None
    best_merit = _Merit()
    data_since = 0
    for line in lines:
        merit = _Merit(wide=len(line.cells) * 2 > usual_width, known_words=known_word_count(line.cells))
        if looks_like_header(rows[line.at]) and not _is_among_students(line, merit, data):
            if merit > best_merit and (merit.wide or len(line.cells) > 1):
                best = line.at
                best_merit = merit
                data_since = 0
        elif line.at in data_rows:
            data_since += 1
            if data_since >= _patience(best_merit):
                break
    return best


def _is_among_students(line: _Line, merit: _Merit, data: list[_Line]) -> bool:
    """One known word below the first marks is a student's name or a summary, unless its row is the wider."""
    if not data or line.at <= data[0].at:
        return False
    return merit.known_words < 2 and len(line.cells) <= len(data[0].cells)


def _patience(best: _Merit) -> int:
    """How many rows of marks to look past for a better header."""
    if best >= _Merit(wide=True, known_words=2):
        return 1
    if best > _Merit():
        return 3
    return 8


def _text_over_marks(rows: Sequence[Row], lines: list[_Line], first_marks: _Line, usual_width: int) -> int | None:
    """With no known word, the header is the row of text that stands over the first marks."""
    above = max((line.at for line in lines if line.at < first_marks.at), default=None)
    if above is None or usual_width == 1:
        return above
    marked = [column for column, cell in enumerate(rows[first_marks.at]) if column and _is_value(cell)]
    if any(cell_at(rows[above], column) for column in marked):
        return above
    return None


def _person_columns(row: Row) -> list[int]:
    return [column for column, label in enumerate(row) if exact_role(label) in IDENTITY]


def _holds_marks(row: Row) -> bool:
    cells = filled(row)
    return any(is_number(cell) or is_near_number(cell) for cell in cells) or all(map(is_mark, cells))


def _divides(above: Row, lower: Row) -> bool:
    """A label above spans several below: it is merged, or written over each of them."""
    if any(cell.strip() and not cell_at(above, column) for column, cell in enumerate(lower)):
        return True
    repeats = any(left.strip() and left == right for left, right in pairwise(above))
    return repeats and known_word_count(lower) > 1


def _is_lower_row(upper_rows: Sequence[Row], lower: Row) -> bool:
    """It names no student and holds no mark, and it divides or describes the labels above it."""
    people = [column for row in upper_rows for column in _person_columns(row)]
    if _holds_marks(lower):
        return False
    if any(cell_at(lower, column) and not exact_role(lower[column]) for column in people):
        return False
    if any(label.weight or label.maximum for label in map(parse_label, filled(lower))):
        return True
    if len(upper_rows) > 1 and len(filled(lower)) < 2:
        return False  # a caption over the first students
    return _divides(upper_rows[-1], lower) and (bool(people) or not cell_at(lower, 0))


def _has_weights(row: Row) -> bool:
    return any(parse_label(cell).weight for cell in filled(row))


def _groups_labels(upper: Row, labels: list[Label]) -> bool:
    """It tells apart labels that would otherwise repeat."""
    words = [bare(label.group + label.text) for label in labels if label.text]
    side_by_side = sum(exact_role(label.text) is Role.NAME for label in labels) > 1
    repeated = len(set(words)) < len(words) and not side_by_side
    groups = filled(upper)
    return repeated and len(groups) > 1 and not any(map(is_number, groups))


def _row_naming_people(rows: Sequence[Row], header: range) -> int | None:
    """Name and class are often written once, at the top of cells that are merged down the whole header."""
    if any(_person_columns(rows[at]) for at in header):
        return None
    highest = max(header.stop - _MOST_HEADER_ROWS, 0)
    for at in reversed(range(highest, header.start)):
        if _holds_marks(rows[at]):
            return None
        if any(not cell_at(rows[header.start], column) for column in _person_columns(rows[at])):
            return at
    return None


def _extended_down(rows: Sequence[Row], header: range) -> range:
    while len(header) < _MOST_HEADER_ROWS and header.stop < len(rows):
        if not _is_lower_row([rows[at] for at in header], rows[header.stop]):
            break
        header = range(header.start, header.stop + 1)
    return header


def _extended_up(sheet: Sheet, header: range, neis: bool) -> range:
    top = _row_naming_people(sheet.rows, header)
    if top is not None:
        header = range(top, header.stop)
    while len(header) < _MOST_HEADER_ROWS and header.start:
        upper = sheet.rows[header.start - 1]
        weighted = len(header) == 1 and _has_weights(upper) and _has_weights(sheet.rows[header.start])
        if not weighted and not _groups_labels(upper, stacked_labels(sheet, header, neis=neis)):
            break
        header = range(header.start - 1, header.stop)
    return header


def read_header(sheet: Sheet, at: int, *, neis: bool) -> Header:
    """The header of one, two or three rows that includes the row `at`."""
    rows = range(at, at + 1)
    if not is_class_grid(sheet.rows[at]):
        rows = _extended_down(sheet.rows, rows)
    rows = _extended_up(sheet, rows, neis)
    return Header(rows=rows, labels=stacked_labels(sheet, rows, neis=neis))
