"""The columns that say who a student is, shared by the rank table and the cohort's list."""

import unicodedata
from collections.abc import Callable
from operator import itemgetter
from typing import Any

from PySide6.QtCore import QObject

from gradeapp.engine.grades.outcome import Outcome, fixed_cuts
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.tables import CellLook, KeyedTable, natural, shade_of
from gradeapp.progress import Progress
from gradeapp.wording.people import names_hidden, student_field


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip()


def grade_look(subject: Subject, outcome: Outcome, text: str = "", *, muted: bool = False) -> CellLook:
    labels = (fixed_cuts(subject) or subject.scale).labels
    look = CellLook(text, right=True, muted=muted, chip=outcome.label, shade=shade_of(outcome.grade, len(labels)))
    if outcome.neis_label:
        look.note = f"NEIS {outcome.neis_label}"
        look.tip = _("The NEIS rule gives grade {grade}.").format(grade=outcome.neis_label)
    return look


class StudentTable(KeyedTable):
    tab_moves_on = True

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.fields: list[str] = []

    @property
    def term(self) -> Term:
        return self.session.term

    def field_look(self, key: int, column: int) -> CellLook:
        field = self.fields[column]
        return CellLook(student_field(self.term, key, field), muted=field != "name" or names_hidden(self.term))

    def field_editable(self, column: int) -> bool:
        return self.fields[column] != "name" or not names_hidden(self.term)

    def field_sort_key(self, column: int) -> Callable[[int], Any]:
        term, field = self.term, self.fields[column]
        if field == "name" and names_hidden(term):
            return lambda key: key
        at, known = Student._fields.index(field), dict[Any, str]()

        def sort_key(key: int) -> str | None:
            text = term.student(key)[at]
            return known.get(text) or known.setdefault(text, natural(str(text))) or None

        return sort_key

    def compute(self, work: Callable[[Progress], list[int]]) -> list[int] | None:
        return self.session.compute(len(self.order) // 10, work)

    def matching(self, keys: list[int], query: str) -> list[int]:
        """In the book's own order, which is several times quicker to walk than a sorted one."""
        query, students = tidy(query), self.term.students
        names = set() if names_hidden(self.term) else set(map(itemgetter(1), students.values()))
        names = {name for name in names if query in name.casefold()}
        found = {
            key
            for key, (id_, name, class_name, number, _left) in students.items()
            if name in names
            or query in id_.casefold()
            or (number and f"{class_name}-{number}".lstrip("-").startswith(query))
        }
        return list(filter(found.__contains__, keys))

    def with_field(self, student: Student, column: int, text: str) -> Student:
        changes: dict[str, Any] = {self.fields[column]: tidy(text)}
        return student._replace(**changes)
