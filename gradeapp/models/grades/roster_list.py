"""The term's students alone, with a spare row in which typing adds one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject

from gradeapp.errors import InputError
from gradeapp.models.grades.student_typing import StudentTyping
from gradeapp.models.grades.students import StudentTable
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import CellLook
from gradeapp.wording.people import FIELDS, field_title


class RosterList(StudentTable):
    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.spare_rows = 1
        self.fields = list(FIELDS)
        self.titles = [field_title(field) for field in FIELDS]
        self.order = sorted(self.term.students)
        self.keys = self.order.copy()
        session.term_changed.connect(self._follow)

    def _follow(self, change: TermChange) -> None:
        if change.edit.students:
            self.set_members(sorted(self.term.students))
        self.repaint_all()

    def look(self, row: int, column: int) -> CellLook:
        student = self.student_at(row)
        if student is None:
            return self.spare_look(column)
        return self.field_look(student, column)

    def editable(self, row: int, column: int) -> bool:
        return self.field_editable(column)

    def sort_key(self, column: int) -> Callable[[int], Any]:
        return self.field_sort_key(column)

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        try:
            typing = StudentTyping(self, cells, parts={})
        except InputError as error:
            self.rejected.emit(str(error))
            return False
        return self.enter(typing.edit())
