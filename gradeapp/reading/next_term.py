"""The name of the term after a given one, where that is plain."""

import re
from dataclasses import replace

from gradeapp.engine.grades.term import TermDetails

_PLAIN_NAME = re.compile(r"(?P<year>20\d\d|[1-3])(?P<word>학년도 ?|학년 ?|-)(?P<semester>[12])(?P<end>학기)?")
_PLAIN_YEAR = re.compile(r"(?P<year>20\d\d|[1-3])(?P<word>학년도|학년)?")
_LAST_SCHOOL_YEAR = "3"


def _year_after(year: str) -> str:
    found = _PLAIN_YEAR.fullmatch(year)
    if found is None:
        return ""
    return f"{int(found['year']) + 1}{found['word'] or ''}"


def term_after(last: TermDetails) -> TermDetails | None:
    """With the next name and its school year."""
    found = _PLAIN_NAME.fullmatch(last.name)
    if found is None:
        return None
    end = found["end"] or ""
    if found["semester"] == "1":
        return replace(last, name=f"{found['year']}{found['word']}2{end}")
    if found["year"] == _LAST_SCHOOL_YEAR or last.year.startswith(_LAST_SCHOOL_YEAR):
        return None
    return replace(last, name=f"{int(found['year']) + 1}{found['word']}1{end}", year=_year_after(last.year))
