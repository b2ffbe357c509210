"""수행평가 일람표: one subject's coursework, with a maximum and a weight in each part's heading."""

import re

from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.neis.pages import top_text


def describe(sheet: Sheet) -> KnownTable | None:
    if re.search("수행평가.*일람표", top_text(sheet)):
        return KnownTable(name="NEIS 수행평가 일람표", neis=True)
    return None
