"""The one parser of scores as people write them: 85, ８５, 85점, 85,5, 1,234.5 or 8 / 10."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.numbers import in_ascii_digits, number_text, parse_number, shortened
from gradeapp.errors import InputError
from gradeapp.i18n import _

# Nearly every score looks like this, and needs none of the rest.
SIMPLE_SCORE = re.compile(r"\d{1,9}(?:\.\d\d?)?", re.ASCII)

_DIGITS = r"[+-]?(?:\d[\d.,']*|[.,]\d+)(?:[eE][+-]?\d{1,9})?"
_UNITS = r"점|分|点|點|%|pts?\.?|points?|marks?|명|人"
_WRITTEN = re.compile(
    rf"""(?:'|="?)?\s*(?P<score>{_DIGITS})\s*(?:{_UNITS})?(?:\s*/\s*(?P<out_of>{_DIGITS}))?"?""",
    re.ASCII | re.IGNORECASE,
)
_GROUPING_SPACE = re.compile("(?<=\\d)[\u00a0\u202f\u2009’](?=\\d{3})")
_INVISIBLE = re.compile("[\u200b-\u200f\ufeff]")
_DECIMAL_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED_BY_DECIMAL_MARK = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:[,']\d{3})+(?:\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:[.']\d{3})+(?:,\d*)?"),
}
_OTHER_MARK = {".": ",", ",": "."}
_DATE = re.compile(r"\d{1,4}[-/.]\s?\d{1,2}[-/.]\s?\d{1,4}\b.*|\d{1,2}:\d\d.*|\d+월\s*\d+일|\d+月\d+日")


class WrittenScore(NamedTuple):
    score: Decimal
    out_of: Decimal | None = None


def _split(text: str) -> re.Match[str] | None:
    """The digits inside 85점, '85 or 8 / 10, and the maximum if there is one."""
    if not text.isascii():
        text = _GROUPING_SPACE.sub("'", text)
        text = in_ascii_digits(text)
        text = _INVISIBLE.sub("", text)
    return _WRITTEN.fullmatch(text.strip())


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.strip()))


def is_number(text: str) -> bool:
    if SIMPLE_SCORE.fullmatch(text):
        return True
    return _split(text) is not None and not is_date(text)


def _proven_mark(digits: str) -> str | None:
    """The decimal mark that a number proves, if it proves one."""
    marks = [character for character in digits if character in ".,"]
    if not marks or _DECIMAL_OR_THOUSANDS.fullmatch(digits):
        return None
    if len(marks) == 1 or len(set(marks)) == 2:
        return marks[-1]
    for mark, grouped in _GROUPED_BY_DECIMAL_MARK.items():
        if grouped.fullmatch(digits):
            return mark
    return None


def decimal_mark_of(texts: Iterable[str]) -> str | None:
    """The mark that most of the telling texts use."""
    votes: Counter[str | None] = Counter()
    for text in texts:
        if ("." in text or "," in text) and (found := _split(text)):
            votes[_proven_mark(found["score"])] += 1
    if votes[","] > votes["."]:
        return ","
    return "." if votes["."] else None


def _number(digits: str, mark: str | None, text: str) -> Decimal:
    if mark is None and _DECIMAL_OR_THOUSANDS.fullmatch(digits):
        message = _("“{text}” could be {small} or {large}. Choose the decimal mark")
        raise InputError(message.format(text=text, small=digits.replace(",", "."), large=re.sub("[.,]", "", digits)))
    mark = mark or _proven_mark(digits) or "."
    other = _OTHER_MARK[mark]
    if _GROUPED_BY_DECIMAL_MARK[mark].fullmatch(digits):
        digits = digits.replace(other, "").replace("'", "")
    elif _proven_mark(digits) == other:
        message = _("“{text}” does not use this column’s decimal mark, “{mark}”")
        raise InputError(message.format(text=shortened(text), mark=mark))
    if other in digits or "'" in digits or digits.count(mark) > 1:
        raise InputError(_("“{text}” is not a number").format(text=shortened(text)))
    return parse_number(digits.replace(mark, "."))


def read_score(text: str, decimal_mark: str | None) -> WrittenScore:
    """With no decimal mark, the text itself must prove one."""
    text = text.strip()
    if is_date(text):
        raise InputError(_("“{text}” is a date or a time, not a score").format(text=shortened(text)))
    found = _split(text)
    if found is None:
        raise InputError(_("“{text}” is not a number").format(text=shortened(text)))
    score = _number(found["score"], decimal_mark, text)
    if found["out_of"]:
        return WrittenScore(score, out_of=_number(found["out_of"], decimal_mark, text))
    return WrittenScore(score)


def check_maximum(score: Decimal, maximum: Decimal | None) -> None:
    if maximum is None:
        return
    if score < 0:
        raise InputError(_("{score} is below zero").format(score=number_text(score)))
    if score > maximum:
        message = _("{score} is above the maximum of {maximum}")
        raise InputError(message.format(score=number_text(score), maximum=number_text(maximum)))


def check_out_of(text: str, out_of: Decimal | None, maximum: Decimal | None) -> None:
    if out_of is not None and out_of != maximum:
        raise InputError(_("“{text}” is not out of the same maximum as the rest").format(text=shortened(text)))


def parse_score(text: str, maximum: Decimal | None = None) -> Decimal:
    """A score that stands alone, as one that is typed does. A point in it is a decimal point."""
    written = read_score(text, None if "," in text else ".")
    maximum = maximum or written.out_of
    check_out_of(text, written.out_of, maximum)
    check_maximum(written.score, maximum)
    return written.score
