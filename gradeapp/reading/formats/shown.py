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
    return bare if re.fullmatch("00+", bare) else ""


def shown(value: object, number_format: str = "") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        text = f"{value:.15g}"
        if number_format == PERCENT:
            return number_text(Decimal(text).scaleb(2)) + PERCENT
        if "e+" in text and abs(value) < 1e30:
            text = number_text(Decimal(text))
        return text.zfill(len(number_format)) if number_format and text.isdigit() else text
    return str(value) if isinstance(value, date | time | timedelta) else ""
