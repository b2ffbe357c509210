"""Each cell of a score column ends as a score, a reason for leaving the student out, or unreadable."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.grades.absences import Absence, is_absence
from gradeapp.engine.grades.marks import without_float_noise
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import shortened
from gradeapp.engine.scores import SIMPLE_SCORE, check_maximum, check_out_of, is_number, read_score
from gradeapp.errors import InputError
from gradeapp.i18n import _

_NEAR_NUMBER = re.compile(r"(?=.*\d)[\dOolI.,?*`-]{1,7}|#[A-Z/0]+[!?]?|=.+|nan|inf|NaN")


@dataclass(frozen=True)
class Unreadable:
    cause: str


class ReadColumn(NamedTuple):
    values: Mapping[str, Decimal | Absence | Unreadable]  # by the cell's text
    maximum: Decimal | None


def is_mark(text: str) -> bool:
    """A number, or a word for an absence."""
    return is_number(text) or (bool(text.strip()) and is_absence(text))


def is_near_number(text: str) -> bool:
    """A mistyped or failed score, which must never be taken for a heading."""
    return bool(_NEAR_NUMBER.fullmatch(text.strip()))


def read_cell(text: str, mark: str | None = None) -> tuple[Decimal | Absence, Decimal | None]:
    """A score with the maximum written beside it, or an absence."""
    text = text.strip()
    if is_absence(text):
        return Absence(tidy(text)), None
    if text.startswith("#"):
        raise InputError(_("“{text}” is a spreadsheet error").format(text=shortened(text)))
    if text.startswith("=") and not is_number(text):
        message = _("“{text}” is a formula with no stored value. Open the file in a spreadsheet and save it again")
        raise InputError(message.format(text=shortened(text)))
    written = read_score(text, mark)
    return without_float_noise(written.score), written.out_of


def read_column(texts: Iterable[str], mark: str | None, maximum: Decimal | None, *, capped: bool = True) -> ReadColumn:
    """Read each distinct text once."""
    values: dict[str, Decimal | Absence | Unreadable] = {}
    out_of: dict[str, Decimal] = {}
    for text in texts:
        if mark != "," and SIMPLE_SCORE.fullmatch(text):
            values[text] = Decimal(text)
            continue
        try:
            values[text], own_maximum = read_cell(text, mark)
        except InputError as error:
            values[text] = Unreadable(str(error))
        else:
            if own_maximum is not None:
                out_of[text] = own_maximum
    if out_of and maximum is None:
        # One 3/4 among plain marks is a date or a slip, and says nothing about the maximum.
        usual, times = Counter(sorted(out_of.values())).most_common(1)[0]
        numbers = [value for value in values.values() if isinstance(value, Decimal)]
        maximum = usual if usual > 0 and (times * 2 >= len(numbers) or max(numbers) <= usual) else None
    for text, value in values.items() if maximum is not None or out_of else ():
        try:
            check_out_of(text, out_of.get(text), maximum)
            if isinstance(value, Decimal) and capped:
                check_maximum(value, maximum)
        except InputError as error:
            values[text] = Unreadable(str(error))
    return ReadColumn(values, maximum)
