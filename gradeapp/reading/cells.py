"""Each cell of a score column ends as a score, a reason for leaving the student out, or unreadable."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from gradeapp.engine.grades.absences import Absence, is_absence
from gradeapp.engine.grades.marks import without_float_noise
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import shortened
from gradeapp.engine.scores import SIMPLE_SCORE, check_maximum, check_out_of, is_number, read_score
from gradeapp.errors import InputError
from gradeapp.i18n import _

_NEAR_NUMBER = re.compile(r"(?=.*\d)[\dOolI.,?*`-]{1,7}|\d{2,3}\+\d\d?|#[A-Z/0]+[!?]?|=.+|nan|inf|NaN")
_ROUNDED_ID = re.compile(r"\d[.,]\d{1,6}E\+(?:09|1\d)")


class Fault(Enum):
    """What is wrong with a cell, as far as the remedies differ."""

    NO_SCORE = auto()
    ABOVE_MAXIMUM = auto()
    DECIMAL_MARK = auto()
    ROUNDED_ID = auto()


@dataclass(frozen=True)
class Unreadable:
    cause: str
    fault: Fault = Fault.NO_SCORE


CellValue = Decimal | Absence | Unreadable


class ReadCell(NamedTuple):
    value: Decimal | Absence
    out_of: Decimal | None = None  # the maximum written beside a score


class ReadColumn(NamedTuple):
    values: Mapping[str, CellValue]  # by the cell's text
    maximum: Decimal | None


def is_mark(text: str) -> bool:
    """A number, or a word for an absence."""
    return is_number(text) or (bool(text.strip()) and is_absence(text))


def is_near_number(text: str) -> bool:
    """A mistyped or failed score, which must never be taken for a heading."""
    return bool(_NEAR_NUMBER.fullmatch(text.strip()))


def is_rounded_id(text: str) -> bool:
    """A spreadsheet shows a long number as 2.01333E+12, and saves only that in a CSV file."""
    return "E+" in text and bool(_ROUNDED_ID.fullmatch(text.strip()))


def rounded_id_cause(text: str) -> str:
    message = _(
        "“{text}” is a long id that a spreadsheet has rounded, and its last digits are lost. "
        "Use the original file, or format the column as text and enter the ids again"
    )
    return message.format(text=text.strip())


def read_cell(text: str, mark: str | None = None) -> ReadCell:
    text = text.strip()
    if is_absence(text):
        return ReadCell(Absence(tidy(text)))
    if text.startswith("#"):
        raise InputError(_("“{text}” is a spreadsheet error").format(text=shortened(text)))
    if text.startswith("=") and not is_number(text):
        message = _("“{text}” is a formula with no stored value. Open the file in a spreadsheet and save it again")
        raise InputError(message.format(text=shortened(text)))
    written = read_score(text, mark)
    return ReadCell(without_float_noise(written.score), out_of=written.out_of)


def read_column(texts: Iterable[str], mark: str | None, maximum: Decimal | None, *, capped: bool = True) -> ReadColumn:
    """Read each distinct text once."""
    values: dict[str, CellValue] = {}
    own_maximums: dict[str, Decimal] = {}  # the 10 of 8 / 10
    for text in texts:
        # A fast path for “grade, 50,000 students, xlsx”: nearly every cell is a plain number.
        if mark != "," and SIMPLE_SCORE.fullmatch(text):
            values[text] = Decimal(text)
            continue
        if is_rounded_id(text):
            values[text] = Unreadable(rounded_id_cause(text), fault=Fault.ROUNDED_ID)
            continue
        try:
            cell = read_cell(text, mark)
        except InputError as error:
            values[text] = Unreadable(str(error), fault=_fault_of(text, mark))
            continue
        values[text] = cell.value
        if cell.out_of is not None:
            own_maximums[text] = cell.out_of
    if maximum is None and own_maximums:
        maximum = _implied_maximum(values.values(), own_maximums.values())
    if maximum is not None or own_maximums:
        for text, value in values.items():
            values[text] = _checked(value, text, own_maximums.get(text), maximum, capped=capped)
    return ReadColumn(values=values, maximum=maximum)


def _fault_of(text: str, mark: str | None) -> Fault:
    """Choosing a decimal mark helps where none is known, and the text can be read with one."""
    if mark is not None:
        return Fault.NO_SCORE
    try:
        read_cell(text, ".")
    except InputError:
        return Fault.NO_SCORE
    return Fault.DECIMAL_MARK


def _implied_maximum(values: Iterable[CellValue], own_maximums: Iterable[Decimal]) -> Decimal | None:
    """One 3/4 among plain marks is a date or a slip, and says nothing about the maximum."""
    usual, times = Counter(sorted(own_maximums)).most_common(1)[0]
    if usual <= 0:
        return None
    scores = [value for value in values if isinstance(value, Decimal)]
    stated_by_half = times * 2 >= len(scores)
    if stated_by_half or max(scores) <= usual:
        return usual
    return None


def _checked(
    value: CellValue, text: str, own_maximum: Decimal | None, maximum: Decimal | None, *, capped: bool
) -> CellValue:
    """The value, unless it disagrees with the column's maximum."""
    try:
        check_out_of(text, own_maximum, maximum)
    except InputError as error:
        return Unreadable(str(error))
    if not capped or not isinstance(value, Decimal):
        return value
    try:
        check_maximum(value, maximum)
    except InputError as error:
        return Unreadable(str(error), fault=Fault.ABOVE_MAXIMUM if value > 0 else Fault.NO_SCORE)
    return value
