"""Students down, subjects across, the average last, and a spare row in which typing adds a student."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt

from gradeapp.engine.grades.subject import Source
from gradeapp.i18n import _
from gradeapp.models.grades.paste_targets import Target
from gradeapp.models.grades.rank_columns import AverageColumn, FieldColumn, RankColumn, SubjectColumn
from gradeapp.models.grades.rank_typing import RankTyping
from gradeapp.models.grades.students import StudentTable
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import DISPLAY, HORIZONTAL, LOOK, TOOL_TIP, CellLook, as_tool_tip
from gradeapp.reading.roles import Role
from gradeapp.wording.people import fields_in_use


class RankTable(StudentTable):
    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.subjects: list[int] = []
        self.columns: list[RankColumn] = []
        self.spare_rows = 1
        self.average = AverageColumn()
        self._subtitles: dict[RankColumn, list[str]] = {}  # each goes through every subject, and Qt asks often
        self._set_columns(fields_in_use(self.term), self._subjects_now())
        self.order = sorted(self.term.students)
        self.keys = self.order.copy()
        session.term_changed.connect(self._follow)

    def _subjects_now(self) -> list[int]:
        return [key for key, subject in self.term.subjects.items() if subject.in_rank_table]

    def _set_columns(self, fields: list[str], subjects: list[int]) -> None:
        self.fields = fields
        self.subjects = subjects
        self.columns = [*map(FieldColumn, fields), *map(SubjectColumn, subjects), self.average]
        self.titles = [column.title(self.term) for column in self.columns]

    def _follow(self, change: TermChange) -> None:
        self.average.forget()
        self._subtitles.clear()
        self._follow_columns(change)
        if change.edit.students:
            self.set_members(sorted(self.term.students))
        last_column = len(self.columns) - 1
        row = self._only_row_changed(change)
        if row is None:
            self._set_columns(self.fields, self.subjects)
            self.headerDataChanged.emit(HORIZONTAL, 0, last_column)
            self.repaint_all()
        else:
            self.dataChanged.emit(self.index(row, 0), self.index(row, last_column))

    def _follow_columns(self, change: TermChange) -> None:
        fields = self.fields
        if change.edit.students:
            fields = fields_in_use(self.term)
        subjects = self._subjects_now()
        if fields != self.fields or subjects != self.subjects:
            self.beginResetModel()
            self._set_columns(fields, subjects)
            self.endResetModel()

    def _only_row_changed(self, change: TermChange) -> int | None:
        """A typed rank changes nobody else's grade, as a score may."""
        if change.edit.subjects or not change.subjects <= set(self.typed_subjects()):
            return None
        students = set[int]().union(*change.edit.cells.values())
        if len(students) != 1:
            return None
        (student,) = students
        if student not in self.keys:
            return None
        return self.keys.index(student)

    def typed_subjects(self) -> list[int]:
        return [key for key, subject in self.term.subjects.items() if subject.source is Source.RANKS]

    def column_at(self, position: int) -> RankColumn | None:
        if 0 <= position < len(self.columns):
            return self.columns[position]
        return None

    def subject_at(self, position: int) -> int | None:
        column = self.column_at(position)
        if isinstance(column, SubjectColumn):
            return column.key
        return None

    def column_of(self, subject: int) -> int:
        return self.columns.index(SubjectColumn(subject))

    @property
    def name_position(self) -> int:
        return self.columns.index(FieldColumn("name"))

    def look(self, row: int, column: int) -> CellLook:
        student = self.student_at(row)
        if student is None:
            return self.columns[column].spare_look()
        return self.columns[column].look(self.term, student)

    def editable(self, row: int, column: int) -> bool:
        found = self.column_at(column)
        return found is not None and found.editable(self.term)

    def right_aligned(self, column: int) -> bool:
        return self.columns[column].right_aligned

    def header_lines(self, column: int) -> list[str]:
        shown = self.columns[column]
        if shown not in self._subtitles:
            self._subtitles[shown] = shown.subtitles(self.term)
        return [self.titles[column], *self._subtitles[shown]]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL and role == DISPLAY:
            return self._margin_text(section)
        if orientation == HORIZONTAL and role in (LOOK, TOOL_TIP) and self.column_at(section):
            lines = "\n".join(self.header_lines(section))
            return lines if role == LOOK else as_tool_tip(lines)
        return super().headerData(section, orientation, role)

    def _margin_text(self, row: int) -> str:
        student = self.student_at(row)
        if student is None:
            return "+"
        return str(row + 1)

    def sort_key(self, column: int) -> Callable[[int], Any]:
        return self.columns[column].sort_key(self.term)

    def sort_effort(self, column: int) -> int:
        return self.columns[column].sort_effort(self.term)

    def paste_targets(self) -> list[Target]:
        targets = []
        for key in self.subjects:
            subject = self.term.subjects[key]
            role = Role.RANK if subject.source is Source.RANKS else Role.IGNORE
            targets.append(Target(self.titles[self.column_of(key)], role, heading=subject.name))
        return [*targets, Target(self.average.title(self.term))]

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        typing = RankTyping(self.term, self.keys, self.columns, cells)
        if typing.refused:
            self.rejected.emit(_("These ranks are worked out from scores. Edit the scores in the Cohort view."))
        return self.enter(typing.edit())
