"""A mark far above all the others in its column, as 737 is where 73.7 was meant."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from heapq import nlargest
from itertools import pairwise
from statistics import quantiles

from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reading.cells import CellValue
from gradeapp.reading.choices import Address, Choices
from gradeapp.reading.questions import Answer, Question

_MOST_ODD_MARKS = 3
_FEWEST_MARKS = 8
_FEWEST_DISTINCT = 5
_A_CLASS = 25


@dataclass(frozen=True)
class OddMark:
    place: int  # in the column, from 0
    mark: Decimal
    next_highest: Decimal

    @property
    def likely(self) -> Decimal | None:
        """With the decimal point that was left out."""
        for shift in (1, 2):
            moved = self.mark.scaleb(-shift)
            if moved <= self.next_highest or moved <= 100 < 2 * self.next_highest:
                return moved
        return None


def odd_marks(texts: Sequence[str], values: Mapping[str, CellValue]) -> list[OddMark]:
    distinct = {value for value in values.values() if isinstance(value, Decimal)}
    if len(distinct) < _FEWEST_DISTINCT:
        return []
    for above, below in pairwise(nlargest(_MOST_ODD_MARKS + 1, distinct)):
        if _is_a_leap(above, below, len(texts)):
            return _marks_above(below, texts, values)
    return []


def _is_a_leap(above: Decimal, below: Decimal, count: int) -> bool:
    if above > 4 * below > 0:
        return True
    # Past any extra credit, in a class whose marks are out of 100. A round number is rather a contest's score.
    return count >= _A_CLASS and 70 <= below <= 100 and above > 150 and above % 10 != 0


def _marks_above(ceiling: Decimal, texts: Sequence[str], values: Mapping[str, CellValue]) -> list[OddMark]:
    usual: Counter[Decimal] = Counter()
    odd = []
    for place, text in enumerate(texts):
        mark = values[text]
        if not isinstance(mark, Decimal):
            continue
        if mark > ceiling:
            odd.append(OddMark(place=place, mark=mark, next_highest=ceiling))
        else:
            usual[mark] += 1
    if usual.total() < _FEWEST_MARKS * len(odd) or len(odd) > _MOST_ODD_MARKS:
        return []
    lower_quartile, middle, _upper_quartile = quantiles(usual.elements())
    has_a_long_tail = 3 * middle < ceiling or 8 * lower_quartile < ceiling
    if has_a_long_tail:  # then a runaway best is to be expected
        return []
    return odd


def is_it_meant(odd: OddMark, address: Address, place: str, decimal_mark: str) -> Question:
    """`place` names the cell. Until the question is answered, the mark stays as it was typed."""
    mark = number_text(odd.mark)
    answers = []
    if odd.likely is not None:
        likely = number_text(odd.likely).replace(".", decimal_mark)
        answers.append(Answer(_("Change it to {mark}").format(mark=likely), Choices(fixes={address: likely})))
    answers.append(Answer(_("Keep {mark}").format(mark=mark)))
    answers.append(Answer(_("Leave this mark out"), Choices(left_out=frozenset({address}))))
    text = _("Is {mark} meant, in {place}? The other marks go up to {highest}.")
    return Question(
        key="odd-mark:" + ":".join(map(str, address)),
        text=text.format(mark=mark, place=place, highest=number_text(odd.next_highest)),
        answers=tuple(answers),
        address=address,
        stops_commands=False,
    )
