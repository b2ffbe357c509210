"""Sorting a table's rows by the subject that a column names."""

from collections.abc import Sequence
from dataclasses import replace

from gradeapp.reading.by_column import rows_at
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.vocabulary import spaced

_NUMERALS = str.maketrans("ⅠⅡ", "12")


class SubjectNames(dict[str, str]):
    """For each way of writing a subject, the first that was met: 물리학 1 and 물리학Ⅰ are one."""

    def __init__(self) -> None:
        super().__init__()
        self._first_spellings: dict[str, str] = {}

    def __missing__(self, text: str) -> str:
        plain = "".join(text.translate(_NUMERALS).casefold().split())
        self[text] = self._first_spellings.setdefault(plain, spaced(text))
        return self[text]


def some_rows(section: Section, places: Sequence[int]) -> Section:
    """`places` count from 0."""
    return replace(section, rows=[section.rows[at] for at in places], grid=rows_at(section.grid, places))
