"""What is typed or pasted into the rank table, as one edit."""

from collections.abc import Mapping, Sequence

from gradeapp.engine.grades.edits import new_rank_subjects
from gradeapp.engine.grades.marks import Cell, TypedRank
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.models.grades.rank_columns import AverageColumn, FieldColumn, RankColumn, SubjectColumn
from gradeapp.models.grades.students import with_field


class RankTyping:
    """Text in rows below the last student adds students, and in columns past the last subject adds subjects."""

    def __init__(
        self, term: Term, shown: Sequence[int], columns: Sequence[RankColumn], texts: Mapping[tuple[int, int], str]
    ) -> None:
        """`shown` has the student of each row. `texts` go by row and column."""
        self.refused = False  # whether some text fell where nothing can be typed
        self._term = term
        self._shown = shown
        self._texts = texts
        self._filled = [place for place, text in texts.items() if text.strip()]
        self._columns = [column for column in columns if not isinstance(column, AverageColumn)]
        self._new_subjects = self._subjects_needed()
        self._columns += map(SubjectColumn, self._new_subjects)
        self._new_students = self._students_needed()
        self._students = dict.fromkeys(self._new_students.values(), Student())
        self._ranks: dict[int, dict[int, Cell | None]] = {}
        for (row, position), text in texts.items():
            student = self._student_at(row)
            if student is not None and position < len(self._columns):
                self._take(student, self._columns[position], text)

    def edit(self) -> TermEdit:
        return TermEdit(self._label(), students=self._students, subjects=self._new_subjects, cells=self._ranks)

    def _label(self) -> str:
        if not self._filled:
            return _("Clear")
        if len(self._texts) > 1:
            return _("Paste")
        return _("Typing")

    def _subjects_needed(self) -> dict[int, Subject]:
        width = max((position + 1 for _row, position in self._filled), default=0)
        lacking = width - len(self._columns)
        if lacking <= 0:
            return {}
        return new_rank_subjects(self._term, [""] * lacking)

    def _students_needed(self) -> dict[int, int]:
        """Their keys, by row."""
        rows = sorted({row for row, _position in self._filled if row >= len(self._shown)})
        if not rows:
            return {}
        return {row: key for key, row in enumerate(rows, self._term.free_student_key())}

    def _student_at(self, row: int) -> int | None:
        if row < len(self._shown):
            return self._shown[row]
        return self._new_students.get(row)

    def _take(self, student: int, column: RankColumn, text: str) -> None:
        if isinstance(column, FieldColumn) and column.editable(self._term):
            so_far = self._students.get(student) or self._term.student(student)
            self._students[student] = with_field(so_far, column.field, text)
            return
        text = tidy(text)
        part = self._part_for_ranks(column)
        if part is not None:
            self._ranks.setdefault(part, {})[student] = TypedRank(text) if text else None
        elif text:
            self.refused = True

    def _part_for_ranks(self, column: RankColumn) -> int | None:
        if not isinstance(column, SubjectColumn):
            return None
        subject = self._new_subjects.get(column.key) or self._term.subjects[column.key]
        if subject.source is not Source.RANKS:
            return None
        return subject.parts[0].key
