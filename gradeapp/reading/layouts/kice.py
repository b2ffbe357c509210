"""KICE's score distributions: blocks side by side and stacked, each under its subject's name."""

import re
from collections.abc import Iterator, Sequence

from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, Sheet, cell_at
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Problem, Scope, SheetReading, Table
from gradeapp.reading.vocabulary import bare, spaced

_SCORE, _TOTAL = "표준점수", "계"


def _blocks(rows: Sequence[Row]) -> Iterator[tuple[int, int, int]]:
    """The header's row, the score's column and the count's."""
    for at, row in enumerate(rows):
        words = [bare(cell) for cell in row] if any("표" in cell for cell in row) else []
        for column in (column for column, word in enumerate(words) if word == _SCORE):
            if _TOTAL in words[column + 1 : column + 5]:
                yield at, column, words.index(_TOTAL, column)


def is_kice(sheet: Sheet) -> bool:
    return next(_blocks(sheet.rows[:60]), None) is not None


def _subject_above(rows: Sequence[Row], header: int, columns: range) -> tuple[int, str]:
    for at in range(header - 1, max(header - 4, -1), -1):
        texts = [spaced(cell_at(rows[at], column)) for column in columns if cell_at(rows[at], column)]
        if texts:
            name = re.sub(r"\s*\(계속\)$", "", texts[0])
            return (at, name) if len(texts) == 1 and not name[0].isdigit() else (header, "")
    return header, ""


def read_kice(reading: SheetReading, choices: Choices) -> bool:
    sheet, values = reading.sheet, ColumnReader(reading, choices)
    if not is_kice(sheet):
        return False
    rows, blocks = sheet.rows, list(_blocks(sheet.rows))
    titles = {(at, column): _subject_above(rows, at, range(column, count + 2)) for at, column, count in blocks}
    subjects: dict[str, MarkColumn] = {}
    last_in_column: dict[int, str] = {}
    closed = set()
    for header, column, count_column in blocks:
        name = titles[header, column][1] or last_in_column.get(column) or choices.subject or _("Score")
        last_in_column[column] = name
        end = min((titles[at, c][0] for at, c in titles if at > header and c == column), default=len(rows))
        body = [at for at in range(header + 1, end) if cell_at(rows[at], column)]
        closing = next((at for at in body if bare(rows[at][column]) in (_TOTAL, "합계", "총계")), None)
        body = [at for at in body if (closing is None or at < closing) and _is_entry(rows[at], column, count_column)]
        subject = subjects.setdefault(bare(name), MarkColumn(name, Role.SCORE, label=name, frequencies={}))
        problems_before = len(reading.problems)
        found = values.frequencies(body, column, count_column, (f"{name} {_SCORE}", f"{name} {_TOTAL}"))
        known = subject.frequencies or {}
        subject.frequencies = known | found
        reading.roles |= {column: Role.SCORE, count_column: Role.COUNT}
        reading.header_rows.append(header)
        if known.keys() & found.keys():
            cause = _("{subject} lists a score twice.").format(subject=name)
            reading.problems.append(Problem(Scope.FILE, cause))
        if closing is not None:
            closed.add(bare(name))
            (stated,) = values.counts([cell_at(rows[closing], count_column)], [closing], count_column, name)
            counted = sum(subject.frequencies.values())
            if stated not in (None, counted) and len(reading.problems) == problems_before:
                cause = _("the counts of {subject} add up to {counted:,}, not {stated:,}")
                cause = cause.format(subject=name, counted=counted, stated=stated)
                values.refuse(closing, count_column, name, str(stated), cause)
    for key in subjects.keys() - closed:
        note = _("{subject} has no closing total to check it against. It may be incomplete.")
        reading.notes.append(note.format(subject=subjects[key].name))
    reading.layout = _("KICE score distribution")
    reading.tables.append(Table(sheet.name, columns=list(subjects.values())))
    return True


def _is_entry(row: Row, column: int, count_column: int) -> bool:
    """Not a heading or a footnote between blocks."""
    return bool(cell_at(row, count_column)) or cell_at(row, column).isdecimal()
