"""What is typed or pasted into the roster or into a subject's list, as one edit."""

from collections.abc import Mapping

from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.kinds import parse_subject_mark
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.students import StudentTable
from gradeapp.wording.people import student_label


class StudentTyping:
    """All or nothing: one bad mark in a pasted block raises, and leaves every mark as it was."""

    def __init__(self, table: StudentTable, texts: Mapping[tuple[int, int], str], parts: Mapping[int, Part]) -> None:
        """`texts` go by row and column, and `parts` by column."""
        self._table = table
        self._texts = texts
        self._parts = parts
        self._subjects: dict[int, Subject] = {}  # by the key of each part
        for subject in table.term.subjects.values():
            self._subjects |= {part.key: subject for part in subject.parts}
        self._newcomers = self._newcomers_by_row()
        self._students: dict[int, Student] = {}
        self._marks: dict[int, dict[int, Cell]] = {}
        for (row, column), text in texts.items():
            self._take(row, column, text)

    def edit(self) -> TermEdit:
        label = _("Typing") if len(self._texts) == 1 else _("Paste")
        return TermEdit(label, students=self._students, cells=self._marks)

    def only_fills_blanks(self) -> bool:
        for part, marks in self._marks.items():
            if any(self._table.term.cell(part, student) not in (None, BLANK_MARK) for student in marks):
                return False
        return True

    def _newcomers_by_row(self) -> dict[int, int]:
        """A row below the last student adds one if it says who they are; a mark alone does not."""
        table = self._table
        rows = set()
        for (row, column), text in self._texts.items():
            if row >= len(table.keys) and table.says_who(column) and text.strip():
                rows.add(row)
        if not rows or not table.spare_rows:
            return {}
        return {row: key for key, row in enumerate(sorted(rows), table.term.free_student_key())}

    def _takes_typing(self, row: int, column: int) -> bool:
        table = self._table
        if row not in self._newcomers:
            return row < len(table.keys) and column < len(table.titles) and table.editable(row, column)
        if table.says_who(column):
            return table.field_editable(column)
        return column in self._parts

    def _take(self, row: int, column: int, text: str) -> None:
        table = self._table
        if not self._takes_typing(row, column):
            if text.strip():
                raise InputError(_("The block does not fit the cells that can be edited. Nothing was changed."))
            return
        student = self._newcomers.get(row) or table.keys[row]
        if table.says_who(column):
            so_far = self._students.get(student, table.term.student(student))
            self._students[student] = table.with_field(so_far, column, text)
        elif text != table.edit_text(row, column):
            self._take_mark(student, column, text)

    def _take_mark(self, student: int, column: int, text: str) -> None:
        part = self._parts[column]
        subject = self._subjects[part.key]
        try:
            self._marks.setdefault(part.key, {})[student] = parse_subject_mark(text, subject, part)
        except InputError as error:
            place = f"{self._label_of(student)}, {self._table.titles[column]}"
            raise InputError(_("{place}: {cause}. Nothing was changed.").format(place=place, cause=error)) from None

    def _label_of(self, student: int) -> str:
        if student in self._newcomers.values():
            newcomer = self._students[student]
            return newcomer.name or newcomer.seat or newcomer.id
        return student_label(self._table.term, student)
