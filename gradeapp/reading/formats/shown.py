"""A workbook's values as text, the way the person saw them."""

import re
from datetime import date, time, timedelta
from decimal import Decimal

from gradeapp.engine.numbers import number_text

# A number format, reduced to what changes a cell's meaning: "%", or the zeros that pad an id. Others are "".
PERCENT = "%"
ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
BUILT_IN_FORMATS = {9: "0%", 10: "0.00%"}


def meaningful_format(code: str) -> str:
    bare = re.sub(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]', "", code).split(";")[0].strip()
    if "%" in bare:
        return PERCENT
    if re.fullmatch("00+", bare):
        return bare
    return ""


def shown(value: object, number_format: str = "") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _shown_number(value, number_format)
    if isinstance(value, date | time | timedelta):
        return str(value)
    return ""


def _shown_number(number: float, number_format: str) -> str:
    text = f"{number:.15g}"  # a spreadsheet shows 15 significant digits
    if number_format == PERCENT:
        return number_text(Decimal(text).scaleb(2)) + PERCENT
    if "e+" in text and abs(number) < 1e30:
        text = number_text(Decimal(text))
    if text.isdigit():
        return text.zfill(len(number_format))
    return text
