"""Which term a title speaks of, and where a new term stands among the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gradeapp.engine.grades.term import Term, TermDetails
from gradeapp.engine.identity import folded
from gradeapp.reading.destination import TermChoice
from gradeapp.reading.exams import names_a_mock_exam

_YEAR = re.compile(r"(?<!\d)(20\d\d)(?:\s*[-–~/]\s*(?:20)?\d\d(?!\d))?\s*(?P<word>학년도|[学學]年度?|年度)?(?!\d)")
_SEMESTER = re.compile(
    r"([12])\s*학기|第?([一二三123上下])\s*[学學]期"
    r"|\b(?:semester|term)\s*([1-4])\b|\b(spring|summer|fall|autumn)(?= 20)",
    re.IGNORECASE,
)
_SEMESTER_NUMBERS = {"一": 1, "上": 1, "二": 2, "下": 2, "三": 3, "spring": 1, "summer": 2, "fall": 3, "autumn": 3}
_SCHOOL_YEAR = re.compile(r"(?<!\d)([1-6])\s*학년(?!도)|(?<![가-힣])고([1-3])(?!\d)")
_MONTH = re.compile(r"(?<!\d)(1[0-2]|0?[1-9])\s*[월月]")
_CALENDAR_YEAR = re.compile(r"(?<!\d)(20\d\d)\s*[년年]")
_FIRST_MONTH_OF_SECOND_SEMESTER = 8
_END_OF_TERM = 13  # a term's own results come after the mock exams that were held during it
_SHORT_NAME = re.compile(r"([1-6])-([12])")


@dataclass(frozen=True)
class _Period:
    name: str
    year: int | None = None
    school_year: int | None = None
    semester: int | None = None
    month: int = _END_OF_TERM


def _semester_number(found: re.Match[str]) -> int:
    word = next(filter(None, found.groups())).lower()
    return _SEMESTER_NUMBERS.get(word) or int(word)


def _school_year_in(text: str) -> int | None:
    found = _SCHOOL_YEAR.search(text)
    return int(found[1] or found[2]) if found else None


def _period_in(text: str) -> _Period:
    if short := _SHORT_NAME.fullmatch(text):
        return _Period(text, school_year=int(short[1]), semester=int(short[2]))
    semester = _SEMESTER.search(text)
    year = _YEAR.search(text)
    if year and not year["word"] and not semester:
        year = None  # a date, more likely
    if semester is None and year is None:
        return _Period("")
    pieces = sorted(filter(None, (year or _SCHOOL_YEAR.search(text), semester)), key=lambda found: found.start())
    return _Period(
        " ".join(piece[0].strip() for piece in pieces),
        year=int(year[1]) if year else None,
        school_year=_school_year_in(text),
        semester=_semester_number(semester) if semester else None,
    )


def _period_of_mock_exam(name: str) -> _Period:
    period = replace(_period_in(name), school_year=_school_year_in(name))
    if year := _CALENDAR_YEAR.search(name):
        period = replace(period, year=int(year[1]))
    elif period.year and "모의평가" in name:
        period = replace(period, year=period.year - 1)  # KICE names its exams for the year of admission
    if found := _MONTH.search(name):
        month = int(found[1])
        period = replace(period, month=month, semester=1 if month < _FIRST_MONTH_OF_SECOND_SEMESTER else 2)
    return period


def _period_of(term: TermChoice | TermDetails) -> _Period:
    period = _period_of_mock_exam(term.name) if names_a_mock_exam(term.name) else _period_in(term.name)
    return replace(period, school_year=period.school_year or _school_year_in(term.year))


def _comparable(one: _Period, other: _Period) -> list[tuple[int, int]]:
    """What both state, the year before the semester."""
    pairs = []
    if one.year and other.year:
        pairs.append((one.year, other.year))
    if one.school_year and other.school_year:
        pairs.append((one.school_year, other.school_year))
    if one.semester and other.semester:
        pairs.append((one.semester, other.semester))
    return pairs


def _differ(one: _Period, other: _Period) -> bool:
    return any(own != others for own, others in _comparable(one, other))


def _agree(one: _Period, other: _Period) -> bool:
    return bool(_comparable(one, other)) and not _differ(one, other)


def _comes_before(term: TermDetails, other_term: TermDetails) -> bool:
    """A record's short names, such as 1-2, are of past terms, and so come before any that cannot be compared."""
    period = _period_of(term)
    other = _period_of(other_term)
    if _SHORT_NAME.fullmatch(term.name) and not other.school_year:
        return True
    if _SHORT_NAME.fullmatch(other_term.name) and not period.school_year:
        return False
    for own, others in _comparable(period, other):
        if own != others:
            return own < others
    return _agree(period, other) and period.month < other.month


def place_among(term: TermDetails, others: Sequence[TermDetails]) -> int:
    """Where a new term goes in a list that is earliest first: last, unless it is known to come before another."""
    later = (at for at, other in enumerate(others) if _comes_before(term, other))
    return next(later, len(others))


def _year_text(period: _Period) -> str:
    if period.school_year:
        return f"{period.school_year}학년"  # only Korean files state one
    return str(period.year or "")


def school_year_of(term: TermChoice, others: Sequence[TermDetails]) -> str:
    """Terms of one year are pooled together, however much of it each file's title spells out."""
    period = _period_of(term)
    whole_year = replace(period, semester=None)
    for other in others:
        if other.year and _agree(whole_year, _period_of(other)):
            return other.year
    return _year_text(period)


def _mock_exam_in(text: str) -> str:
    return next((line.strip() for line in text.splitlines() if names_a_mock_exam(line)), "")


class TermFinder:
    """Proposes the terms of one import, so that files which name the same new term share it."""

    def __init__(self, shown: Term, terms: Sequence[Term]) -> None:
        self._known = [TermChoice(key=term.key, name=term.details.name, year=term.details.year) for term in terms]
        self._mock_exams = {term.key for term in terms if term.details.is_mock_exam}
        self._shown_at = [term.key for term in terms].index(shown.key)
        self._shown_has_marks = any(shown.cells.values()) or any(shown.notes.values())
        self._shown_has_plan = bool(shown.subjects)

    @property
    def shown(self) -> TermChoice:
        return self._known[self._shown_at]

    def named(self, name: str, year: str = "") -> TermChoice:
        """The term of that very name, or else a new one."""
        if known := self._of_name(name):
            return known
        if self._may_name_shown(name):
            self._known[self._shown_at] = TermChoice(key=self.shown.key, name=name, year=year)
            return self.shown
        self._known.append(TermChoice(name=name, year=year))
        return self._known[-1]

    def _of_name(self, name: str) -> TermChoice | None:
        return next((known for known in self._known if folded(known.name) == folded(name)), None)

    def _may_name_shown(self, name: str) -> bool:
        """A plan that awaits its marks is that of the current term: neither a past one nor a mock exam."""
        if self.shown.name or self._shown_has_marks:
            return False
        if self.shown.key in self._mock_exams:
            return names_a_mock_exam(name)
        return not (self._shown_has_plan and (names_a_mock_exam(name) or _SHORT_NAME.fullmatch(name)))

    def _is_mock_exam(self, term: TermChoice) -> bool:
        return term.key in self._mock_exams or names_a_mock_exam(term.name)

    def for_stated(self, name: str) -> TermChoice:
        """For one of the several terms in a file. The document may have 2-1 under a longer name."""
        period = _period_in(name)
        if self._of_name(name) is None and _SHORT_NAME.fullmatch(name):
            for known in self._known:
                own = _period_of(known)
                is_same = own.school_year == period.school_year and own.semester == period.semester
                if is_same and not self._is_mock_exam(known):
                    return known
        return self.named(name)

    def for_title(self, title: str, file_stem: str) -> TermChoice | None:
        """None where the file says nothing against the term that is shown."""
        if mock_exam := _mock_exam_in(title):
            return self.named(mock_exam)
        if not self.shown.name and self._shown_has_marks:
            return None
        period = _period_in(title)
        if not period.name:
            period = _period_in(file_stem.replace("_", " "))
        if not period.name:
            return None
        if self.shown.name and self._may_be(self.shown, period):
            return self.shown
        for known in reversed(self._known):
            if _agree(period, _period_of(known)) and self._may_be(known, period):
                return known
        name = period.name
        if period.school_year and self._of_name(name):  # that one is another year group's
            name = f"{name} {_year_text(period)}"
        return self.named(name, _year_text(period))

    def _may_be(self, term: TermChoice, period: _Period) -> bool:
        if self._is_mock_exam(term) or (_SHORT_NAME.fullmatch(term.name) and not period.school_year):
            return False
        return not _differ(period, _period_of(term))
