"""Finds a table's header by its words, and reads one that has two rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from gradeapp.engine.grades.typed_ranks import split_rank
from gradeapp.engine.scores import is_number
from gradeapp.reading.cells import is_mark, is_near_number
from gradeapp.reading.grid import Row, Sheet, cell_at, filled
from gradeapp.reading.layouts.labels import Label, parse_label
from gradeapp.reading.roles import IDENTITY, Role
from gradeapp.reading.vocabulary import bare, exact_role, known_word_count

_CLASS = re.compile(r"(\d{1,2})(?:\.0)?\s*[반班組]?")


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


def class_in(label: str) -> str:
    found = _CLASS.fullmatch(label.strip())
    return found[1] if found else ""


def is_class_grid(row: Row) -> bool:
    """NEIS's corner cell, with classes across."""
    corner, *classes = filled(row) or [""]
    named = exact_role(corner) is Role.SEAT or (exact_role(corner) is Role.NUMBER and "반" in "".join(classes))
    if not named or not classes or not classes[0][0].isdigit():
        return False
    # A corner that is split by a line, and not by a slash, leaves no doubt, whatever the classes are called.
    return (bare(corner) == "반번호" and "/" not in corner) or all(
        class_in(label) or exact_role(label) for label in classes
    )


def _is_value(cell: str) -> bool:
    return is_mark(cell) or is_near_number(cell) or split_rank(cell) is not None


def looks_like_header(row: Row) -> bool:
    cells = filled(row)
    if not any(map(_is_value, cells)):
        return known_word_count(cells) > 0
    # Tasks may be headed 1, 2, 3; but then a word for the person comes before them.
    leading = exact_role(cells[0])
    named = len(cells) > 2 and (leading in IDENTITY or leading is Role.RANK) and not _is_key_and_value(cells)
    return is_class_grid(row) or named


def _is_key_and_value(cells: list[str]) -> bool:
    """Class, 3, Subject, Maths: a line of facts above the table."""
    return known_word_count(cells[::2]) == len(cells[::2]) > 1 and not known_word_count(cells[1:2])


def find_header_row(rows: Sequence[Row]) -> int | None:
    lines = list(islice(((at, cells) for at, row in enumerate(rows) if (cells := filled(row))), 120))
    widths = Counter(len(cells) for _at, cells in lines if any(map(_is_value, cells)))
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    data = [at for at, cells in lines if len(cells) * 2 > usual and any(map(_is_value, cells))]
    best, best_merit, data_since = None, (False, 0), 0
    for at, cells in lines:
        merit = (len(cells) * 2 > usual, known_word_count(cells))
        # One known word below the first marks is a student's name or a summary, unless its row is the wider.
        too_late = data and at > data[0] and merit[1] < 2 and len(cells) <= len(filled(rows[data[0]]))
        if looks_like_header(rows[at]) and not too_late:
            if merit > best_merit and (merit[0] or len(cells) > 1):
                best, best_merit, data_since = at, merit, 0
        elif at in data:
            data_since += 1
            if data_since >= (1 if best_merit >= (True, 2) else 3 if best is not None else 8):
                break
    if best is not None or not data:
        return best
    # With no known word, the header is the row of text that stands over the first marks.
    above = max((at for at, _cells in lines if at < data[0]), default=None)
    marked = [column for column, cell in enumerate(rows[data[0]]) if column and _is_value(cell)]
    return above if above is not None and (usual == 1 or any(cell_at(rows[above], c) for c in marked)) else None


def _is_lower_row(top: Row, lower: Row) -> bool:
    """It names no student and holds no mark, and it divides or describes the labels above it."""
    cells = filled(lower)
    people = [column for column, label in enumerate(top) if exact_role(label) in IDENTITY]
    if not cells or any(is_number(cell) or is_near_number(cell) for cell in cells) or all(map(is_mark, cells)):
        return False
    if any(cell_at(lower, column) and not exact_role(lower[column]) for column in people):
        return False
    divides = any(cell.strip() and not cell_at(top, column) for column, cell in enumerate(lower))
    described = any(label.weight or label.maximum for label in map(parse_label, cells))
    return (divides and (bool(people) or not cell_at(lower, 0))) or described


def _is_upper_row(upper: Row, header: Row) -> bool:
    """It groups labels that would otherwise repeat, or that carry weights."""
    words = [bare(cell) for cell in filled(header)]
    repeated = len(set(words)) < len(words) and sum(exact_role(cell) is Role.NAME for cell in header) < 2
    groups = filled(upper)
    weighted = any(parse_label(cell).weight for cell in groups) and any(parse_label(cell).weight for cell in header)
    return (repeated and len(groups) > 1 and not any(map(is_number, groups))) or weighted


def read_header(sheet: Sheet, at: int, *, neis: bool) -> Header:
    rows = sheet.rows
    if at + 1 < len(rows) and not is_class_grid(rows[at]) and _is_lower_row(rows[at], rows[at + 1]):
        return _two_rows(sheet, at, neis)
    if at and _is_upper_row(rows[at - 1], rows[at]):
        return _two_rows(sheet, at - 1, neis)
    return Header(range(at, at + 1), [parse_label(cell, neis=neis) for cell in rows[at]])


def _two_rows(sheet: Sheet, at: int, neis: bool) -> Header:
    top, lower = sheet.rows[at], sheet.rows[at + 1]
    ends = {span.left: span.right for span in sheet.merged if span.top == at}
    labels: list[Label] = []
    groups: list[tuple[Label, list[Label]]] = []
    reach = -1
    for column in range(max(len(top), len(lower))):
        if cell_at(top, column):
            groups.append((parse_label(top[column], neis=neis), []))
            reach = ends.get(column, len(lower))
        own = parse_label(cell_at(lower, column), neis=neis)
        if not own.text:
            labels.append(groups[-1][0] if cell_at(top, column) else own)
            continue
        if groups and column <= reach and exact_role(own.text) not in IDENTITY:
            groups[-1][1].append(own)
        labels.append(own)
    for group, members in groups:
        shares = sum(member.weight or 0 for member in members)
        for member in members:
            if own_words := parse_label(f"x {member.text}").name != "x":
                member.group = group.name
            else:  # only (30%) or the like
                member.name, member.text = group.name, f"{group.text} {member.text}"
            member.credits = member.credits or group.credits
            if len(members) == 1 or not own_words:
                member.weight, member.maximum = member.weight or group.weight, member.maximum or group.maximum
            if member.weight and group.weight and shares == 100 != group.weight:
                member.weight = member.weight * group.weight / 100  # shares of the group, not of the subject
    return Header(range(at, at + 2), labels)
