"""Whether a row's values are worked out from other rows: their mean, their sum, their highest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from gradeapp.errors import InputError
from gradeapp.reading.cells import read_cell
from gradeapp.reading.summaries import Statistic


def number_in(text: str) -> Decimal | None:
    mark = None if "," in text else "."
    try:
        value = read_cell(text, mark).value
    except InputError:
        return None
    if isinstance(value, Decimal):
        return value
    return None


def _decimals(number: Decimal) -> int:
    return max(-int(number.normalize().as_tuple().exponent), 0)


@dataclass(frozen=True)
class RowFigure:
    """One value of a row, beside the students' marks in its column."""

    value: Decimal
    marks: Counter[Decimal]
    row_count: int  # with those who have no mark

    @staticmethod
    def beside(value: Decimal, texts: Sequence[str]) -> "RowFigure":
        marks: Counter[Decimal] = Counter()
        for text, times in Counter(texts).items():
            number = number_in(text)
            if number is not None:
                marks[number] += times
        return RowFigure(value=value, marks=marks, row_count=len(texts))

    @property
    def _sum(self) -> Decimal:
        return sum((mark * times for mark, times in self.marks.items()), Decimal(0))

    def is_the(self, statistic: Statistic) -> bool:
        if not self.marks:
            return False
        match statistic:
            case Statistic.MEAN:  # some count an absence as zero
                return self._rounds(self._sum / self.marks.total()) or self._rounds(self._sum / self.row_count)
            case Statistic.SUM:
                return self.value == self._sum
            case Statistic.HIGHEST:
                return self.value == max(self.marks)
            case Statistic.LOWEST:
                return self.value == min(self.marks)
            case Statistic.MEDIAN:
                return self._rounds(median(self.marks.elements()))
            case Statistic.COUNT:
                return self.value in (self.marks.total(), self.row_count)
        return False

    def _rounds(self, exact: Decimal) -> bool:
        """Whether the value is that number, to the places that it shows."""
        places = min(_decimals(self.value), 6)
        return abs(self.value - exact) <= Decimal("0.5").scaleb(-places)

    @property
    def is_telling(self) -> bool:
        """Among very few marks, or equal ones, a student's is often the mean or the sum."""
        return len(self.marks) > 1 and self.marks.total() > 2

    @property
    def is_finer_than_marks(self) -> bool:
        """72.3 under whole marks. A lone half mark is still a mark."""
        if not self.marks or self.value * 2 % 1 == 0:
            return False
        return _decimals(self.value) > max(map(_decimals, self.marks))

    @property
    def is_far_above_marks(self) -> bool:
        return bool(self.marks) and self.value > 3 * max(self.marks) > 0

    @property
    def is_unlike_a_mark(self) -> bool:
        return self.is_finer_than_marks or self.is_far_above_marks


def all_are(figures: Sequence[RowFigure], statistic: Statistic) -> bool:
    return bool(figures) and all(figure.is_the(statistic) for figure in figures)


def most_are(figures: Sequence[RowFigure], statistic: Statistic) -> bool:
    return 2 * sum(figure.is_the(statistic) for figure in figures) > len(figures)
