"""The rows of a subject's frequency table, with their ranks and grades."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QObject

from gradeapp.engine.grades.marks import parse_mark
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.limits import parse_head_count
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.students import grade_look
from gradeapp.models.grades.subject_table import SubjectTable
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import BLANK, CellLook, CellModel


class _Heading(IntEnum):
    SCORE = 0
    STUDENTS = 1
    RANK = 2
    GRADE = 3
    FILLER = 4  # takes up the rest of the width


_TYPED = (_Heading.SCORE, _Heading.STUDENTS)


class _Frequency(NamedTuple):
    score: Decimal
    students: int


class FrequencyList(SubjectTable):
    """Its keys are places in the subject's table."""

    def __init__(self, session: Session, key: int, parent: QObject | None = None) -> None:
        super().__init__(session, key, parent)
        titles = {
            _Heading.SCORE: _("Score"),
            _Heading.STUDENTS: _("Students"),
            _Heading.RANK: _("Rank"),
            _Heading.GRADE: _("Grade"),
            _Heading.FILLER: "",
        }
        self.titles = [titles[heading] for heading in _Heading]
        self.order = sorted(range(self._length), key=self._frequency, reverse=True)
        self.keys = self.order.copy()
        session.term_changed.connect(self._follow)

    @property
    def _length(self) -> int:
        return len(self.results.subject.frequencies)

    def _frequency(self, key: int) -> _Frequency:
        score, students = self.results.subject.frequencies[key]
        return _Frequency(score=score, students=students)

    def _follow(self, _change: TermChange) -> None:
        subject = self.term.subjects.get(self.key)
        if subject and len(subject.frequencies) == self._length:
            self.results = self.term.results(self.key)
            self.repaint_all()

    def right_aligned(self, column: int) -> bool:
        return True

    def editable(self, row: int, column: int) -> bool:
        return column in _TYPED

    def look(self, row: int, column: int) -> CellLook:
        frequency = self._frequency(self.keys[row])
        if column == _Heading.SCORE:
            return CellLook(number_text(frequency.score), right=True)
        if column == _Heading.STUDENTS:
            return CellLook(f"{frequency.students:,}", right=True)
        if column == _Heading.FILLER or not frequency.students:
            return BLANK
        outcome = self.results.outcome_of_key(self.results.ranked_score(frequency.score))
        if column == _Heading.GRADE:
            return grade_look(self.results.subject, self.term.as_shown(outcome))
        if outcome.standing is None:
            return BLANK
        return CellLook(f"{outcome.standing.rank:,}", right=True)

    def sort_key(self, column: int) -> Callable[[int], Any]:
        if column == _Heading.SCORE:
            return lambda key: self._frequency(key).score
        if column == _Heading.STUDENTS:
            return lambda key: self._frequency(key).students
        return lambda key: self._frequency(key).score.copy_negate()

    def matching(self, keys: list[int], query: str) -> list[int]:
        return [key for key in keys if number_text(self._frequency(key).score).startswith(query)]

    def paste(self, block: list[list[str]], top: int, left: int) -> None:
        """Its rows are not students, so there is nobody to match."""
        CellModel.paste(self, block, top, left)

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        try:
            table = self._table_with(cells)
        except InputError as error:
            self.refuse(self.results.subject.name, error)
            return False
        subject = replace(self.results.subject, frequencies=tuple((row.score, row.students) for row in table))
        return self.session.edit(TermEdit(_("Typing"), subjects={self.key: subject}))

    def _table_with(self, cells: dict[tuple[int, int], str]) -> list[_Frequency]:
        table = [self._frequency(key) for key in range(self._length)]
        for (row, column), text in cells.items():
            if row < len(self.keys) and column in _TYPED:
                key = self.keys[row]
                table[key] = _with_typed(table[key], column, text)
        if len({frequency.score for frequency in table}) < len(table):
            raise InputError(_("that score already has a row"))
        return table


def _with_typed(frequency: _Frequency, column: int, text: str) -> _Frequency:
    if column == _Heading.STUDENTS:
        return frequency._replace(students=parse_head_count(text.replace(",", ""), least=0))
    score = parse_mark(text)
    if not isinstance(score, Decimal):
        raise InputError(_("“{text}” is not a number").format(text=text))
    return frequency._replace(score=score)
