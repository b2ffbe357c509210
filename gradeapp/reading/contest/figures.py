"""The numbers beside the score: days, tasks, penalties and times."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import reduce

from gradeapp.engine.contest.figures import Figure, Figures
from gradeapp.engine.grades.absences import BLANK_MARK, is_absence
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.numbers import EXACT, in_ascii_digits, shortened
from gradeapp.engine.scores import is_number
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.beside import ListedColumn, cells_of
from gradeapp.reading.contest.guests import is_guest_heading
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.roles import MARKS, Role
from gradeapp.reading.table import SheetReading, Table
from gradeapp.reading.vocabulary import role_of

_DURATION = re.compile(
    r"(?:(?P<days>\d{1,4}) ?(?:d|days?),? ?)?(?P<clock>\d{1,6}(?::[0-5]\d){1,2})(?P<fraction>\.\d{1,6})?", re.ASCII
)
_MEASURE = re.compile(
    r"penalt|time|attempt|tries|submission|\bage\b|페널티|패널티|시간|시각|횟수|정답수|오답수|나이|罚时|罰時|用时|耗时|时间|時間|次数|年龄"
)
_COST = re.compile(r"penalt|time|attempt|tries|페널티|패널티|시간|시각|오답|罚时|罰時|用时|耗时|时间|時間")
_SAMPLE_ROWS = 200
_LONGEST = 8  # a longer number is a telephone's or an id, which a document has no need of
_SECONDS_A_DAY = 86_400


def _seconds(text: str) -> Decimal | None:
    """Of 1:02:03. A column of hours and minutes comes out in minutes, which is the same order."""
    found = _DURATION.fullmatch(in_ascii_digits(text).strip())
    if found is None:
        return None
    whole = 0
    for piece in found["clock"].split(":"):
        whole = whole * 60 + int(piece)
    whole += int(found["days"] or 0) * _SECONDS_A_DAY
    return Decimal(f"{whole}{found['fraction'] or ''}")


def may_be_figure(reading: SheetReading, table: Table, column: ListedColumn) -> bool:
    if is_guest_heading(column.heading):
        return False
    if column.role in MARKS:
        return True
    if column.role is not Role.IGNORE or column.at is None:
        return False
    is_measure = bool(_MEASURE.search(column.heading.casefold()))
    if role_of(column.heading) not in (None, Role.SCORE, Role.TOTAL) and not is_measure:
        return False
    top = Table(table.sheet, rows=table.rows[:_SAMPLE_ROWS])
    texts = {text for text in cells_of(reading, top, column.at) if not is_absence(text)}
    numbers = [text for text in texts if _seconds(text) is not None or (is_number(text) and len(text) <= _LONGEST)]
    return len(numbers) * 2 > len(texts)


def read_figure(
    reading: SheetReading, table: Table, column: ListedColumn, choices: Choices, *, is_part: bool = False
) -> dict[int, Cell]:
    """By place in the table. What cannot be read is a problem of the `reading`."""
    if column.at is None:
        return dict(column.marks.cells) if column.marks else {}
    texts = cells_of(reading, table, column.at)
    values = ColumnReader(reading, choices)
    if not is_part and any(_seconds(text) is not None for text in set(texts) if ":" in text):
        return _read_durations(values, texts, table.rows, column.at, column.heading)
    maximum = column.marks.maximum if column.marks else None
    cells, _maximum = values.marks(texts, table.rows, column.at, column.heading, maximum)
    return cells


def _read_durations(
    values: ColumnReader, texts: list[str], rows: Sequence[int], at: int, heading: str
) -> dict[int, Cell]:
    cells: dict[int, Cell] = {}
    for place, text in enumerate(texts, 1):
        seconds = Decimal(0) if text.strip() == "0" else _seconds(text)
        if seconds is not None:
            cells[place] = seconds
        elif not is_absence(text):
            cause = _("“{text}” is not a time such as 1:02:03, as others in its column are")
            if absence := values.refuse(rows[place - 1], at, heading, text, cause.format(text=shortened(text))):
                cells[place] = absence
    return cells


def missing_figure_text(name: str) -> str:
    return _("The rules use “{figure}”, which this list does not have.").format(figure=name)


def numbers_in(cells: dict[int, Cell]) -> dict[int, Decimal]:
    return {place: cell for place, cell in cells.items() if isinstance(cell, Decimal)}


def figures_at(table: Table, place: int) -> Figures:
    if not table.figures:
        return ()
    return tuple(Figure(name, values[place]) for name, values in table.figures.items() if place in values)


def summed(parts: Sequence[dict[int, Cell]], row_count: int) -> dict[int, Cell]:
    """A part that was not sat adds nothing. Someone who sat none has no score."""
    totals: dict[int, Cell] = {}
    for place in range(1, row_count + 1):
        cells = [part.get(place, BLANK_MARK) for part in parts]
        numbers = [cell for cell in cells if isinstance(cell, Decimal)]
        totals[place] = reduce(EXACT.add, numbers) if numbers else cells[0]
    return totals


def is_a_cost(heading: str) -> bool:
    """A penalty or a time, of which less is better."""
    return bool(_COST.search(heading.casefold()))
