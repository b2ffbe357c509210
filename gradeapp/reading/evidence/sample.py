"""A table's columns as the evidence sees them: each with its heading, a sample of its cells, and its role so far."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from gradeapp.engine.grades.absences import is_absence
from gradeapp.engine.scores import SIMPLE_SCORE, is_number, read_score
from gradeapp.errors import InputError
from gradeapp.reading.cells import is_near_number
from gradeapp.reading.grid import Row, cell_at
from gradeapp.reading.labels import Label
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import bare

ENOUGH_ROWS = 10  # with fewer, the values prove little and the heading decides
SCORE_SHARE = 0.4
_MOST_ROWS = 1000
_NEIGHBOURS = 14


def share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    if not cells:
        return 0
    return sum(map(bool, map(test, cells))) / len(cells)


def holds_scores(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if not is_absence(cell)]
    if not any(map(is_number, present)):
        return False
    return share(present, lambda cell: is_number(cell) or is_near_number(cell)) >= SCORE_SHARE


def _number(text: str) -> float | None:
    """Only to compare columns by. The marks themselves are read elsewhere, exactly."""
    if SIMPLE_SCORE.fullmatch(text):
        return float(text)
    if not is_number(text):
        return None
    try:
        return float(read_score(text, None if "," in text else ".").score)
    except InputError:
        return None


@dataclass(eq=False)
class SampledColumn:
    index: int
    label: Label
    texts: list[str]  # one for each sampled row
    cells: list[str]  # the filled ones
    role: Role = Role.IGNORE
    named: bool = False  # its heading gave the role
    stated: bool = False  # the user or a known layout gives the role
    follows: "SampledColumn | None" = None
    summands: "list[SampledColumn]" = field(default_factory=list)

    @cached_property
    def word(self) -> str:
        return bare(self.label.name)

    @cached_property
    def numbers(self) -> list[float | None]:
        """One for each sampled row."""
        by_text = {text: _number(text) for text in set(self.texts)}
        return [by_text[text] for text in self.texts]

    @cached_property
    def values(self) -> list[float]:
        return [number for number in self.numbers if number is not None]

    @cached_property
    def highest(self) -> float:
        return max(self.values, default=0)

    @cached_property
    def holds_scores(self) -> bool:
        return holds_scores(self.cells)

    @cached_property
    def holds_places(self) -> bool:
        """Whole numbers from 1 up, as ranks and grades are."""
        return bool(self.values) and all(value >= 1 and value.is_integer() for value in self.values)

    @cached_property
    def unit(self) -> float:
        """What its numbers have been rounded to."""
        for scale in (1, 10):
            if all(abs(value * scale - round(value * scale)) < 1e-6 for value in self.values):
                return 1 / scale
        return 0.01

    @property
    def is_open(self) -> bool:
        """Taken for scores only because it holds numbers."""
        return self.role is Role.SCORE and not (self.named or self.stated or self.label.maximum or self.label.credits)


@dataclass(frozen=True)
class Doubt:
    """A column that may or may not hold scores. It has its likely role meanwhile."""

    column: SampledColumn
    other_role: Role


@dataclass
class Sample:
    columns: list[SampledColumn]  # those with anything in them, from left to right
    is_whole: bool  # every row is in it
    doubts: list[Doubt] = field(default_factory=list)

    def having(self, *roles: Role) -> list[SampledColumn]:
        return [column for column in self.columns if column.role in roles]

    def open_columns(self) -> Iterator[SampledColumn]:
        """Those that their values may show not to be scores. The last column of marks is never one."""
        for column in self.columns:
            if column.is_open and self._has_marks_besides(column):
                yield column

    def _has_marks_besides(self, column: SampledColumn) -> bool:
        marks = (Role.SCORE, Role.PART, Role.TOTAL, Role.RAW_SCORE)
        return any(other.role in marks and other is not column for other in self.columns)

    def is_before_names(self, column: SampledColumn) -> bool:
        """Marks come after the names; what stands before them describes the person."""
        names = self.having(Role.NAME)
        if not names or column.index > names[0].index:
            return False
        return any(score.index > names[0].index for score in self.having(Role.SCORE, Role.PART, Role.TOTAL))

    def doubt(self, column: SampledColumn, other_role: Role = Role.SCORE) -> None:
        self.doubts.append(Doubt(column=column, other_role=other_role))


def give_role(columns: Iterable[SampledColumn], role: Role) -> None:
    for column in columns:
        column.role = role


def nearest(column: SampledColumn, others: Iterable[SampledColumn]) -> list[SampledColumn]:
    """A few to its left, the closest first, and then a few to its right."""
    others = list(others)
    left = [other for other in reversed(others) if other.index < column.index]
    right = [other for other in others if other.index > column.index]
    return left[:_NEIGHBOURS] + right[:_NEIGHBOURS]


def _sampled_rows(grid: Sequence[Row]) -> list[Row]:
    """The first rows, which show order and classes, and others from the whole length."""
    if len(grid) <= _MOST_ROWS:
        return list(grid)
    run = _MOST_ROWS // 4
    return [*grid[:run], *grid[run :: len(grid) // run]]


def sample_of(labels: Sequence[Label], grid: Sequence[Row]) -> Sample:
    rows = _sampled_rows(grid)
    columns = []
    for index, label in enumerate(labels):
        texts = [cell_at(row, index) for row in rows]
        cells = list(filter(None, texts))
        if not cells:  # it may be filled in only a few rows
            cells = list(islice(filter(None, (cell_at(row, index) for row in grid)), _MOST_ROWS))
        if cells:
            columns.append(SampledColumn(index=index, label=label, texts=texts, cells=cells))
    return Sample(columns=columns, is_whole=len(rows) == len(grid))
