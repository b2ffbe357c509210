"""Students down, subjects across, the average last, and a spare row in which typing adds a student."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt

from gradeapp.engine.grades.edits import new_rank_subjects
from gradeapp.engine.grades.marks import Cell, TypedRank
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _, ngettext
from gradeapp.models.grades.students import StudentTable, grade_look
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import BLANK, DISPLAY, HORIZONTAL, LOOK, ROOT, TOOL_TIP, CellLook, as_tool_tip
from gradeapp.wording.entries import marked_name
from gradeapp.wording.explain import status_text
from gradeapp.wording.grade_table import student_count
from gradeapp.wording.people import cell_text, field_title, fields_in_use, student_label
from gradeapp.wording.rules import method_name


class RankTable(StudentTable):
    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.subjects: list[int] = []
        self.names_in_margin = False
        self._spare_rows = 1
        self._averages: dict[int, CellLook] = {}
        self._set_columns(fields_in_use(self.term), self._subjects_now())
        self.order, self.keys = sorted(self.term.students), sorted(self.term.students)
        session.term_changed.connect(self._follow)

    def _subjects_now(self) -> list[int]:
        return [key for key, subject in self.term.subjects.items() if subject.in_rank_table]

    def _set_columns(self, fields: list[str], subjects: list[int]) -> None:
        self.fields, self.subjects = fields, subjects
        names = [marked_name(self.term, key) for key in subjects]
        self.titles = [*map(field_title, fields), *names, _("Average grade")]

    def _follow(self, change: TermChange) -> None:
        edit = change.edit
        self._averages.clear()
        fields, subjects = fields_in_use(self.term) if edit.students else self.fields, self._subjects_now()
        if (fields, subjects) != (self.fields, self.subjects):
            self.beginResetModel()
            self._set_columns(fields, subjects)
            self.endResetModel()
        if edit.students:
            self.set_members(sorted(self.term.students))
        typed = all(key in subjects and self.term.subjects[key].source is Source.RANKS for key in change.subjects)
        students = {student for cells in edit.cells.values() for student in cells} if typed else set()
        if len(students) == 1 and students <= set(self.keys) and not edit.subjects:
            row = self.keys.index(students.pop())
            self.dataChanged.emit(self.index(row, 0), self.index(row, len(self.titles) - 1))
        else:
            self._set_columns(fields, subjects)
            self.headerDataChanged.emit(HORIZONTAL, 0, len(self.titles) - 1)
            self.repaint_all()

    def row_total(self) -> int:
        return len(self.keys) + self._spare_rows

    def append_rows(self, keys: list[int]) -> None:
        """The spare row becomes the first new student, so that the cursor stays on what was typed."""
        self.keys.append(keys[0])
        self._spare_rows = 0
        self.beginInsertRows(ROOT, len(self.keys), len(self.keys) + len(keys) - 1)
        self.keys += keys[1:]
        self._spare_rows = 1
        self.endInsertRows()
        self.headerDataChanged.emit(Qt.Orientation.Vertical, len(self.keys) - len(keys), len(self.keys))

    def student_at(self, row: int) -> int | None:
        return self.keys[row] if 0 <= row < len(self.keys) else None

    def subject_at(self, column: int) -> int | None:
        at = column - len(self.fields)
        return self.subjects[at] if 0 <= at < len(self.subjects) else None

    def column_of(self, subject: int) -> int:
        return len(self.fields) + self.subjects.index(subject)

    def look(self, row: int, column: int) -> CellLook:
        student, key = self.student_at(row), self.subject_at(column)
        if student is None:
            return CellLook(_("Add a student…"), muted=True) if column == len(self.fields) - 1 else BLANK
        if column < len(self.fields):
            return self.field_look(student, column)
        if key is None:
            if student not in self._averages:
                self._averages[student] = CellLook(str(self.term.average(student) or ""), right=True)
            return self._averages[student]
        subject = self.term.subjects.get(key)
        outcome = self.term.outcome(key, student) if subject else None
        if subject is None or (outcome is None and subject.source is Source.RANKS):
            return BLANK
        if outcome is None:
            status = status_text(self.term.results(key), student)
            return CellLook("–" if status else "", right=True, muted=True, tip=status)
        if subject.source is not Source.RANKS:
            return grade_look(subject, outcome, str(outcome.standing or "").partition("/")[0], muted=True)
        text = cell_text(self.term.cell(subject.parts[0].key, student))
        return (
            CellLook(text, right=True, fault=True, tip=outcome.problem)
            if outcome.problem
            else grade_look(subject, outcome, text)
        )

    def editable(self, row: int, column: int) -> bool:
        if column < len(self.fields):
            return self.field_editable(column)
        subject = self.term.subjects.get(self.subject_at(column) or 0)
        return subject is not None and subject.source is Source.RANKS

    def edit_text(self, row: int, column: int) -> str:
        return self.look(row, column).text if row < len(self.keys) else ""

    def right_aligned(self, column: int) -> bool:
        return column >= len(self.fields)

    def header_lines(self, column: int) -> list[str]:
        key = self.subject_at(column)
        if key not in self.term.subjects:
            return [self.titles[column]]
        subject = self.term.subjects[key]
        size = subject.head_count if subject.source is Source.RANKS else self.term.results(key).cohort.size
        credits = ngettext("{credits} credit", "{credits} credits", 1 if subject.credits == 1 else 2)
        facts = [
            _("No head-count") if size is None else student_count(size),
            credits.format(credits=number_text(subject.credits)),
        ]
        return [self.titles[column], " · ".join(facts), method_name(subject)]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == HORIZONTAL and role in (LOOK, TOOL_TIP) and 0 <= section < len(self.titles):
            lines = "\n".join(self.header_lines(section))
            return lines if role == LOOK else as_tool_tip(lines)
        if orientation != HORIZONTAL and role == DISPLAY:
            student = self.student_at(section)
            if student is None:
                return "+"
            return student_label(self.term, student) if self.names_in_margin else str(section + 1)
        return super().headerData(section, orientation, role)

    def sort_key(self, column: int) -> Callable[[int], Any]:
        key = self.subject_at(column)
        if column < len(self.fields):
            return self.field_sort_key(column)
        if key is None:
            return self.term.average
        return lambda student: (
            (outcome := self.term.outcome(key, student)) and outcome.standing and outcome.standing.rank
        )

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        """Rows below the last add students, and columns past the last add subjects."""
        term, first_spare = self.term, len(self.titles) - 1
        wanted = max((column for (_row, column), text in cells.items() if text.strip()), default=0) - first_spare + 1
        added = new_rank_subjects(term, [""] * wanted) if wanted > 0 else {}
        subjects = [*(term.subjects[key] for key in self.subjects), *added.values()]
        filled_rows = sorted({row for (row, _column), text in cells.items() if text.strip() and row >= len(self.keys)})
        new_keys = {row: key for key, row in enumerate(filled_rows, term.free_student_key() if filled_rows else 0)}
        students = dict.fromkeys(new_keys.values(), Student())
        ranks: dict[int, dict[int, Cell | None]] = {}
        for (row, column), text in cells.items():
            student, at = self.student_at(row) or new_keys.get(row), column - len(self.fields)
            if student is None or at >= len(subjects):
                continue
            if at < 0 and self.field_editable(column):
                students[student] = self.with_field(students.get(student) or term.student(student), column, text)
            elif at >= 0 and subjects[at].source is Source.RANKS:
                ranks.setdefault(subjects[at].parts[0].key, {})[student] = TypedRank(tidy(text)) if tidy(text) else None
            elif text.strip():
                self.rejected.emit(_("These ranks are worked out from scores. Edit the scores in the Cohort view."))
        label = _("Clear") if not any(map(str.strip, cells.values())) else _("Paste") if len(cells) > 1 else _("Typing")
        return self.session.edit(TermEdit(label, students, added, ranks))
