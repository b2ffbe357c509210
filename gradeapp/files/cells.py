"""Each cell of a score column ends as a score, a reason for leaving the student out, or unreadable."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

from gradeapp.engine.absences import is_absence
from gradeapp.engine.numbers import number_text, parse_number, shortened
from gradeapp.errors import InputError
from gradeapp.i18n import _

_SPREADSHEET = Context(prec=15, rounding=ROUND_HALF_UP)
_SIMPLE = re.compile(r"\d{1,9}(?:\.\d\d?)?", re.ASCII)
_DIGITS = r"[+-]?(?:\d[\d.,']*|[.,]\d+)(?:[eE][+-]?\d{1,9})?"
_DRESSED = re.compile(
    rf"""(?:'|="?)?\s*({_DIGITS})\s*(?:점|分|点|點|%|pts?\.?|points?|marks?|명|人)?(?:\s*/\s*({_DIGITS}))?"?""",
    re.ASCII | re.IGNORECASE,
)
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(?:[{group}']\d{{3}})+(?:[{mark}]\d*)?") for mark, group in (".,", ",.")
}
_DATE = re.compile(r"\d{1,4}[-/.]\s?\d{1,2}[-/.]\s?\d{1,4}\b.*|\d{1,2}:\d\d.*|\d+월\s*\d+일|\d+月\d+日")
_NEAR_NUMBER = re.compile(r"(?=.*\d)[\dOolI.,?*`-]{1,7}|#[A-Z/0]+[!?]?|=.+|nan|inf|NaN")


@dataclass(frozen=True)
class Unreadable:
    cause: str


class ReadColumn(NamedTuple):
    values: Mapping[str, Decimal | str | Unreadable]  # by the cell's text
    maximum: Decimal | None


def _undressed(text: str) -> re.Match[str] | None:
    """The digits inside 85점, '85 or 8 / 10, and the maximum if there is one."""
    if not text.isascii():
        if any(character.isdigit() and not character.isdecimal() for character in text):
            return None
        text = re.sub("(?<=\\d)[\u00a0\u202f\u2009’](?=\\d{3})", "'", text)
        text = re.sub("[\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", text)).replace("−", "-")
    return _DRESSED.fullmatch(text.strip())


def is_number(text: str) -> bool:
    return bool(_SIMPLE.fullmatch(text) or (_undressed(text) and not _DATE.fullmatch(text.strip())))


def is_mark(text: str) -> bool:
    """A number, or a word for an absence."""
    return is_number(text) or (bool(text.strip()) and is_absence(text))


def is_near_number(text: str) -> bool:
    """A mistyped or failed score, which must never be taken for a heading."""
    return bool(_NEAR_NUMBER.fullmatch(text.strip()))


def _evidence(digits: str) -> str | None:
    """The decimal mark that a number proves."""
    marks = [character for character in digits if character in ".,"]
    if not marks or _EITHER.fullmatch(digits):
        return None
    if len(set(marks)) == 1 and len(marks) > 1:
        return next((mark for mark, grouped in _GROUPED.items() if grouped.fullmatch(digits)), None)
    return marks[-1]


def decimal_mark_of(texts: Iterable[str]) -> str | None:
    """The mark that most of the telling cells use."""
    votes = Counter(
        _evidence(found[1]) for text in texts if ("." in text or "," in text) and (found := _undressed(text))
    )
    if not votes["."] and not votes[","]:
        return None
    return "," if votes[","] > votes["."] else "."


def _number(digits: str, mark: str | None, text: str) -> Decimal:
    if _EITHER.fullmatch(digits) and mark is None:
        message = _("“{text}” could be {small} or {large}. Choose the decimal mark")
        small, large = digits.replace(",", "."), re.sub("[.,]", "", digits)
        raise InputError(message.format(text=text, small=small, large=large))
    mark = mark or _evidence(digits) or "."
    other = "," if mark == "." else "."
    if _GROUPED[mark].fullmatch(digits):
        digits = digits.replace(other, "").replace("'", "")
    elif other in digits and _evidence(digits) == other:
        message = _("“{text}” does not use this column’s decimal mark, “{mark}”")
        raise InputError(message.format(text=shortened(text), mark=mark))
    if other in digits or "'" in digits or digits.count(mark) > 1:
        raise InputError(_("“{text}” is not a number").format(text=shortened(text)))
    number = parse_number(digits.replace(mark, "."))
    return number if number == int(number) else _SPREADSHEET.plus(number)


def _cause(text: str) -> str:
    if text.startswith("="):
        message = _("“{text}” is a formula with no stored value. Open the file in a spreadsheet and save it again")
    elif text.startswith("#"):
        message = _("“{text}” is a spreadsheet error")
    elif _DATE.fullmatch(text):
        message = _("“{text}” is a date or a time, not a score")
    else:
        message = _("“{text}” is not a number")
    return message.format(text=shortened(text))


def read_cell(text: str, mark: str | None = None) -> tuple[Decimal | str, Decimal | None]:
    """A score with the maximum written beside it, or the reason for an absence."""
    text = text.strip()
    found = _undressed(text)
    if found and not _DATE.fullmatch(text):
        return _number(found[1], mark, text), _number(found[2], mark, text) if found[2] else None
    if is_absence(text):
        return unicodedata.normalize("NFC", text), None
    raise InputError(_cause(text))


def check_maximum(score: Decimal, maximum: Decimal | None) -> None:
    if maximum is not None and not 0 <= score <= maximum:
        message = _("{score} is above the maximum of {maximum}") if score > 0 else _("{score} is below zero")
        raise InputError(message.format(score=number_text(score), maximum=number_text(maximum)))


def read_typed(text: str, maximum: Decimal | None = None) -> Decimal | str:
    """A mark typed into the window."""
    value, out_of = read_cell(text, "." if "," not in text else None)
    if isinstance(value, Decimal):
        _check_out_of(text, out_of, maximum or out_of)
        check_maximum(value, maximum or out_of)
    return value


def _check_out_of(text: str, out_of: Decimal | None, maximum: Decimal | None) -> None:
    if out_of is not None and out_of != maximum:
        raise InputError(_("“{text}” is not out of the same maximum as the rest").format(text=shortened(text)))


def read_column(texts: Iterable[str], mark: str | None, maximum: Decimal | None, *, capped: bool = True) -> ReadColumn:
    """Read each distinct text once."""
    values: dict[str, Decimal | str | Unreadable] = {}
    out_of: dict[str, Decimal] = {}
    for text in texts:
        if mark != "," and _SIMPLE.fullmatch(text):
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
            _check_out_of(text, out_of.get(text), maximum)
            if isinstance(value, Decimal) and capped:
                check_maximum(value, maximum)
        except InputError as error:
            values[text] = Unreadable(str(error))
    return ReadColumn(values, maximum)
