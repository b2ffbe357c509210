"""Exact numbers: reading, writing and rounding them half up."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from decimal import Context, Decimal, Inexact, localcontext
from fractions import Fraction
from math import floor, isqrt

from gradeapp.errors import InputError
from gradeapp.i18n import _

MAX_DIGITS = 30

# The default context keeps 28 digits and rounds silently. This one has room for squares of any score, or raises.
EXACT = Context(prec=400, traps=[Inexact])

_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,9})?", re.ASCII)


def shortened(text: str, length: int = 40) -> str:
    """Text cut to a size that a message can quote."""
    return text if len(text) <= length else text[: length - 1] + "…"


def in_ascii_digits(text: str) -> str:
    """８５ as 85. Unicode would also turn 8² and ① into digits, which nobody meant as a number, so those stay."""
    if text.isascii() or any(character.isdigit() and not character.isdecimal() for character in text):
        return text
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def _digit_count(number: Decimal) -> int:
    return len(number_text(number).lstrip("-").replace(".", ""))


def parse_number(text: str) -> Decimal:
    plain = in_ascii_digits(text).strip()
    if not _NUMBER.fullmatch(plain):
        raise InputError(_("“{text}” is not a number").format(text=shortened(text)))
    number = Decimal(plain)
    if not number:
        return Decimal(0)
    if abs(number.adjusted()) > MAX_DIGITS or _digit_count(number) > MAX_DIGITS:
        raise InputError(_("“{text}” has more than {limit} digits").format(text=shortened(text), limit=MAX_DIGITS))
    return number


def parse_whole(text: str, least: int = 0) -> int:
    number = parse_number(text)
    if number != int(number) or number < least:
        message = _("“{text}” is not a whole number of {least} or more")
        raise InputError(message.format(text=shortened(text), least=least))
    return int(number)


def number_text(number: Decimal) -> str:
    """Without exponent or trailing zeros, so that equal numbers are written alike."""
    text = format(number, "f")
    return text.rstrip("0").rstrip(".") if "." in text else text


def figure_text(value: Fraction, boundaries: Collection[Decimal] = ()) -> str:
    """Two decimals, or as many as it takes not to look like a boundary that it is not on."""
    for places in range(2, 20):
        shown = round_half_up(value, places)
        looks_like_a_boundary = shown == int(shown) or shown in boundaries
        if Fraction(shown) == value or not looks_like_a_boundary:
            break
    return number_text(shown)


def _shifted(units: int, places: int) -> Decimal:
    return Decimal(units).scaleb(-places, EXACT)


def round_half_up(value: Fraction | Decimal | int, places: int = 0) -> Decimal:
    numerator, denominator = value.as_integer_ratio()
    units = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    return _shifted(units if numerator >= 0 else -units, places)


def rounded_quotients(dividends: Iterable[Decimal], divisor: int, places: int) -> list[Decimal]:
    """The exact quotients by a whole number above 0, each rounded half up."""
    with localcontext(EXACT):
        unit = _shifted(1, places)
        step = divisor * unit
        half_step = step / 2
        # A Decimal's // cuts towards zero, and its unary plus turns -0 into 0.
        all_units = [(dividend + half_step.copy_sign(dividend)) // step for dividend in dividends]
        return [+units * unit for units in all_units]


def round_down(value: Fraction, places: int) -> Decimal:
    return _shifted(floor(value * 10**places), places)


def rounded_root(square: Fraction, places: int) -> Decimal:
    """The square root, rounded half up."""
    return _shifted((isqrt(floor(4 * square * 100**places)) + 1) // 2, places)


def percent(part: int, whole: int, places: int = 1) -> Decimal:
    return round_half_up(Fraction(100 * part, whole or 1), places)
