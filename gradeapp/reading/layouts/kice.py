"""KICE's score distributions: blocks side by side and stacked, each under its subject's name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, Sheet, cell_at, filled
from gradeapp.reading.layouts.stated_counts import ask_about_count
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Problem, Scope, SheetReading, Table
from gradeapp.reading.vocabulary import bare, spaced

_SCORE = "표준점수"
_COUNT = "계"
_CLOSING = ("계", "합계", "총계")
_BLOCK_WIDTH = 5
_TITLE_ROWS = 3  # a subject's name is at most this far above its header
_TOP_ROWS = 60


@dataclass(frozen=True)
class _Block:
    header_row: int
    score_column: int
    count_column: int
    top: int  # the row of its name, or else of its header
    name: str  # a block without one goes on with the subject above it


def _block_at(rows: Sequence[Row], header_row: int, score_column: int, count_column: int) -> _Block:
    top = header_row
    name = ""
    for at in reversed(range(max(header_row - _TITLE_ROWS, 0), header_row)):
        texts = filled(rows[at][score_column : count_column + 2])
        if len(texts) == 1 and not texts[0][0].isdigit():
            top = at
            name = re.sub(r"\s*\(계속\)$", "", spaced(texts[0]))
        if texts:
            break
    return _Block(header_row=header_row, score_column=score_column, count_column=count_column, top=top, name=name)


def _blocks(rows: Sequence[Row]) -> list[_Block]:
    blocks = []
    for at, row in enumerate(rows):
        if "표" not in "".join(row):
            continue
        words = [bare(cell) for cell in row]
        for column, word in enumerate(words):
            if word == _SCORE and _COUNT in words[column : column + _BLOCK_WIDTH]:
                blocks.append(_block_at(rows, at, score_column=column, count_column=words.index(_COUNT, column)))
    return blocks


def is_kice(sheet: Sheet) -> bool:
    return bool(_blocks(sheet.rows[:_TOP_ROWS]))


def _is_entry(row: Row, block: _Block) -> bool:
    """Not a heading or a footnote between blocks."""
    score = cell_at(row, block.score_column)
    return score.isdecimal() or bool(score and cell_at(row, block.count_column))


class _Reader:
    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self._reading = reading
        self._choices = choices
        self._rows = reading.sheet.rows
        self._values = ColumnReader(reading, choices)
        self._blocks = _blocks(self._rows)
        self._subjects: dict[str, MarkColumn] = {}
        self._last_in_column: dict[int, str] = {}
        self._closed: set[str] = set()
        self._agreeing: list[str] = []

    def read(self) -> Table:
        for block in self._blocks:
            self._read_block(block)
        for subject in self._subjects.values():
            if subject.name not in self._closed:
                note = _("{subject} has no closing total to check it against. It may be incomplete.")
                self._reading.notes.append(note.format(subject=subject.name))
        if self._agreeing:
            text = _("The counts add up to the file’s own total in: {names}")
            self._reading.agreements.append(text.format(names=", ".join(self._agreeing)))
        return Table(self._reading.sheet.name, columns=list(self._subjects.values()))

    def _subject_of(self, block: _Block) -> MarkColumn:
        name = block.name or self._last_in_column.get(block.score_column) or self._choices.subject or _("Score")
        self._last_in_column[block.score_column] = name
        return self._subjects.setdefault(bare(name), MarkColumn(name, Role.SCORE, label=name, frequencies={}))

    def _rows_of(self, block: _Block) -> range:
        in_column = [other for other in self._blocks if other.score_column == block.score_column]
        tops_below = [other.top for other in in_column if other.header_row > block.header_row]
        return range(block.header_row + 1, min(tops_below, default=len(self._rows)))

    def _read_block(self, block: _Block) -> None:
        reading = self._reading
        reading.roles |= {block.score_column: Role.SCORE, block.count_column: Role.COUNT}
        reading.header_rows.append(block.header_row)
        subject = self._subject_of(block)
        entries = []
        closing_row = None
        for at in self._rows_of(block):
            if bare(cell_at(self._rows[at], block.score_column)) in _CLOSING:
                closing_row = at
                break
            if _is_entry(self._rows[at], block):
                entries.append(at)
        problems_before = len(reading.problems)
        self._add_entries(subject, block, entries)
        if closing_row is not None:
            self._closed.add(subject.name)
            if len(reading.problems) == problems_before:
                self._compare_total(subject, block, closing_row)

    def _add_entries(self, subject: MarkColumn, block: _Block, rows: Sequence[int]) -> None:
        labels = (f"{subject.name} {_SCORE}", f"{subject.name} {_COUNT}")
        found = self._values.frequencies(rows, block.score_column, block.count_column, labels)
        known = subject.frequencies or {}
        if known.keys() & found.keys():
            cause = _("{subject} lists a score twice.").format(subject=subject.name)
            self._reading.problems.append(Problem(Scope.FILE, cause=cause))
        subject.frequencies = known | found

    def _compare_total(self, subject: MarkColumn, block: _Block, row: int) -> None:
        column = block.count_column
        (stated,) = self._values.counts([cell_at(self._rows[row], column)], [row], column, subject.name)
        counted = sum((subject.frequencies or {}).values())
        if stated == counted:
            self._agreeing.append(subject.name)
        elif stated is not None:
            text = _("The counts of {subject} add up to {counted:,}, not {stated:,}.")
            ask_about_count(
                self._reading,
                self._choices,
                of=subject.name,
                text=text.format(subject=subject.name, counted=counted, stated=stated),
                address=(self._reading.sheet.name, row, column),
            )


def read_kice(reading: SheetReading, choices: Choices) -> bool:
    if not is_kice(reading.sheet):
        return False
    reading.layout = _("KICE score distribution")
    reading.tables.append(_Reader(reading, choices).read())
    return True
