"""Which term a title speaks of, and where a new term stands among the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import folded
from gradeapp.reading.destination import TermChoice

_YEAR = re.compile(r"(?<!\d)(20\d\d)(?:\s*[-–~/]\s*(?:20)?\d\d(?!\d))?\s*(?P<word>학년도|[学學]年度?|年度)?(?!\d)")
_SEMESTER = re.compile(
    r"([12])\s*학기|第?([一二三123上下])\s*[学學]期"
    r"|\b(?:semester|term)\s*([1-4])\b|\b(spring|summer|fall|autumn)(?= 20)",
    re.IGNORECASE,
)
_SEMESTER_NUMBERS = {"一": 1, "上": 1, "二": 2, "下": 2, "三": 3, "spring": 1, "summer": 2, "fall": 3, "autumn": 3}
_SCHOOL_YEAR = re.compile(r"(?<!\d)([1-6])\s*학년(?!도)")
_SHORT_NAME = re.compile(r"([1-6])-([12])")
_MOCK_EXAM = re.compile(r"모의\s*(?:고사|평가)|학력평가|mock exam|模拟考|模擬", re.IGNORECASE)


@dataclass(frozen=True)
class _Period:
    name: str
    year: int | None = None
    school_year: int | None = None
    semester: int | None = None


def _semester_number(found: re.Match[str]) -> int:
    word = next(filter(None, found.groups())).lower()
    return _SEMESTER_NUMBERS.get(word) or int(word)


def _period_in(text: str) -> _Period:
    if short := _SHORT_NAME.fullmatch(text):
        return _Period(text, school_year=int(short[1]), semester=int(short[2]))
    semester = _SEMESTER.search(text)
    year = _YEAR.search(text)
    if year and not year["word"] and not semester:
        year = None  # a date, more likely
    school_year = _SCHOOL_YEAR.search(text)
    if semester is None and year is None:
        return _Period("")
    pieces = sorted(filter(None, (year or school_year, semester)), key=lambda found: found.start())
    return _Period(
        " ".join(piece[0].strip() for piece in pieces),
        year=int(year[1]) if year else None,
        school_year=int(school_year[1]) if school_year else None,
        semester=_semester_number(semester) if semester else None,
    )


def _comparable(one: _Period, other: _Period) -> list[tuple[int, int]]:
    """What both state, the year before the semester."""
    pairs = []
    if one.year and other.year:
        pairs.append((one.year, other.year))
    elif one.school_year and other.school_year:
        pairs.append((one.school_year, other.school_year))
    if one.semester and other.semester:
        pairs.append((one.semester, other.semester))
    return pairs


def _differ(one: _Period, other: _Period) -> bool:
    return any(own != others for own, others in _comparable(one, other))


def _agree(one: _Period, other: _Period) -> bool:
    return bool(_comparable(one, other)) and not _differ(one, other)


def comes_before(name: str, other_name: str) -> bool:
    """A record's short names, such as 1-2, are of past terms, and so come before any that cannot be compared."""
    period = _period_in(name)
    other = _period_in(other_name)
    if _SHORT_NAME.fullmatch(name) and not other.school_year:
        return True
    for own, others in _comparable(period, other):
        if own != others:
            return own < others
    return False


def _mock_exam_in(text: str) -> str:
    return next((line.strip() for line in text.splitlines() if _MOCK_EXAM.search(line)), "")


class TermFinder:
    """Proposes the terms of one import, so that files which name the same new term share it."""

    def __init__(self, shown: Term, terms: Sequence[Term]) -> None:
        self._known = [TermChoice(key=term.key, name=term.details.name) for term in terms]
        self._shown_at = [term.key for term in terms].index(shown.key)
        self._shown_has_marks = any(shown.cells.values()) or any(shown.notes.values())

    @property
    def shown(self) -> TermChoice:
        return self._known[self._shown_at]

    def named(self, name: str) -> TermChoice:
        """The term of that very name, or else a new one."""
        for known in self._known:
            if folded(known.name) == folded(name):
                return known
        if not self.shown.name and not self._shown_has_marks:
            self._known[self._shown_at] = TermChoice(key=self.shown.key, name=name)
            return self.shown
        self._known.append(TermChoice(name=name))
        return self._known[-1]

    def for_title(self, title: str, file_stem: str) -> TermChoice | None:
        """None where the file says nothing against the term that is shown."""
        if not self.shown.name and self._shown_has_marks:
            return None
        if mock_exam := _mock_exam_in(title):
            return self.named(mock_exam)
        period = _period_in(title)
        if not period.name:
            period = _period_in(file_stem.replace("_", " "))
        if not period.name:
            return None
        if self.shown.name and self._may_be_shown(period):
            return self.shown
        for known in reversed(self._known):
            if _agree(period, _period_in(known.name)) and not _mock_exam_in(known.name):
                return known
        return self.named(period.name)

    def _may_be_shown(self, period: _Period) -> bool:
        name = self.shown.name
        if _mock_exam_in(name) or (_SHORT_NAME.fullmatch(name) and not period.school_year):
            return False
        return not _differ(period, _period_in(name))
