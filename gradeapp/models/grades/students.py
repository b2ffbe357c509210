"""The columns that say who a student is, shared by the rank table and the cohort's list."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt

from gradeapp.engine.grades.outcome import Outcome, fixed_cuts
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.grades.unique_ids import check_new_ids
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.paste_targets import Target
from gradeapp.models.session import Session
from gradeapp.models.tables import BLANK, LOOK_UPS_PER_ROW, ROOT, CellLook, KeyedTable, natural, shade_of
from gradeapp.models.tasks import Work
from gradeapp.wording.people import names_hidden, student_field

T = TypeVar("T")


def grade_look(subject: Subject, outcome: Outcome, text: str = "", *, muted: bool = False) -> CellLook:
    labels = (fixed_cuts(subject) or subject.scale).labels
    look = CellLook(text, right=True, muted=muted, chip=outcome.label, shade=shade_of(outcome.grade, len(labels)))
    if outcome.neis_label:
        look.note = f"NEIS {outcome.neis_label}"
        look.tip = _("The NEIS rule gives grade {grade}.").format(grade=outcome.neis_label)
    return look


def is_hidden(term: Term, field: str) -> bool:
    return field == "name" and names_hidden(term)


def field_look(term: Term, key: int, field: str) -> CellLook:
    is_real_name = field == "name" and not names_hidden(term)
    return CellLook(student_field(term, key, field), muted=not is_real_name)


def field_sort_key(term: Term, field: str) -> Callable[[int], Any]:
    if is_hidden(term, field):
        return lambda key: key
    text_of = attrgetter(field)
    students = term.students
    nameless = Student()
    known: dict[str, str] = {}

    def sort_key(key: int) -> str | None:
        text = text_of(students.get(key, nameless))
        return known.get(text) or known.setdefault(text, natural(text)) or None

    return sort_key


def with_field(student: Student, field: str, text: str) -> Student:
    changes: dict[str, Any] = {field: tidy(text)}
    return student._replace(**changes)


def _names_found(term: Term, query: str) -> set[str]:
    if names_hidden(term):
        return set()
    names = set(map(attrgetter("name"), term.students.values()))
    return {name for name in names if query in name.casefold()}


def _students_found(term: Term, query: str) -> set[int]:
    """By name, id or seat. It walks the term's own order, which is several times quicker than a sorted one."""
    names = _names_found(term, query)
    seat_starts = (query, f"-{query}")  # the second is for a number with no class
    return {
        key
        for key, student in term.students.items()
        if student.name in names
        or query in student.id.casefold()
        or (student.number and f"{student.class_name}-{student.number}".startswith(seat_starts))
    }


class StudentTable(KeyedTable):
    tab_moves_on = True

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.fields: list[str] = []
        self.class_shown = ""  # empty for all
        self.spare_rows = 0  # 1 where typing below the last student adds one
        self.is_entering = False  # while an edit that was typed or pasted here is being made

    @property
    def term(self) -> Term:
        return self.session.term

    def row_total(self) -> int:
        return len(self.keys) + self.spare_rows

    def student_at(self, row: int) -> int | None:
        if 0 <= row < len(self.keys):
            return self.keys[row]
        return None

    def students_at(self, rows: Iterable[int]) -> list[int]:
        return [self.keys[row] for row in rows if row < len(self.keys)]

    def append_rows(self, keys: list[int]) -> None:
        """The spare row becomes the first new student, so that the cursor stays on what was typed."""
        if not self.spare_rows:
            super().append_rows(keys)
            return
        self.keys.append(keys[0])
        self.spare_rows = 0
        self.beginInsertRows(ROOT, len(self.keys), len(self.keys) + len(keys) - 1)
        self.keys += keys[1:]
        self.spare_rows = 1
        self.endInsertRows()
        self.headerDataChanged.emit(Qt.Orientation.Vertical, len(self.keys) - len(keys), len(self.keys))

    def spare_look(self, column: int) -> CellLook:
        if self.says_who(column) and self.fields[column] == "name":
            return CellLook(_("Add a student…"), muted=True)
        return BLANK

    def edit_text(self, row: int, column: int) -> str:
        if row >= len(self.keys):
            return ""
        return self.look(row, column).text

    def classes(self) -> list[str]:
        """Those of the term, in the order that a school lists them."""
        names = set(map(attrgetter("class_name"), self.term.students.values()))
        return sorted(names - {""}, key=natural)

    def show_class(self, name: str) -> None:
        self.class_shown = name
        self.search(self.query)

    @property
    def is_filtered(self) -> bool:
        return bool(self.query or self.class_shown)

    def admitted(self, keys: list[int]) -> list[int]:
        if not self.class_shown or self.is_entering:  # a typed row stays under the cursor, whatever its class
            return keys.copy()
        student = self.term.student
        return [key for key in keys if student(key).class_name == self.class_shown]

    def says_who(self, column: int) -> bool:
        return column < len(self.fields)

    def paste_targets(self) -> list[Target]:
        """One for each column after the fields."""
        return [Target(title) for title in self.titles[len(self.fields) :]]

    def paste(self, block: list[list[str]], top: int, left: int) -> None:
        from gradeapp.models.grades.pasting import Paste  # with it comes the reader, which the start can do without

        paste = Paste(
            term=self.term,
            block=block,
            below=self.keys[top:],
            fields=self.fields[left:],
            targets=self.paste_targets(),
            first_target=max(0, left - len(self.fields)),
            filtered=self.is_filtered,
        )
        try:
            table = paste.table_to_read()
        except InputError as error:
            self.rejected.emit(str(error))
            return
        if table:
            self.session.table_pasted.emit(table)
        else:
            self.lay_block(paste.rows, top, left)

    def allows_typing(self) -> bool:
        return self.session.allows_typing()

    def enter(self, edit: TermEdit) -> bool:
        """What was typed or pasted."""
        edit = self._with_newcomers_in_class(edit)
        try:
            check_new_ids(self.term.students, edit.students)
        except InputError as error:
            self.rejected.emit(str(error))
            return False
        self.is_entering = True
        try:
            return self.session.edit(edit)
        finally:
            self.is_entering = False

    def _with_newcomers_in_class(self, edit: TermEdit) -> TermEdit:
        """Whoever is added to the list of one class is in that class."""
        if not self.class_shown:
            return edit
        students = dict(edit.students)
        for key, student in edit.students.items():
            if student is not None and key not in self.term.students and not student.class_name:
                students[key] = student._replace(class_name=self.class_shown)
        return replace(edit, students=students)

    def field_look(self, key: int, column: int) -> CellLook:
        return field_look(self.term, key, self.fields[column])

    def field_editable(self, column: int) -> bool:
        return not is_hidden(self.term, self.fields[column])

    def field_sort_key(self, column: int) -> Callable[[int], Any]:
        return field_sort_key(self.term, self.fields[column])

    def compute(self, effort: int, work: Work[T]) -> T | None:
        return self.session.compute(effort // LOOK_UPS_PER_ROW, work)

    def matching(self, keys: list[int], query: str) -> list[int]:
        found = _students_found(self.term, tidy(query))
        return list(filter(found.__contains__, keys))

    def with_field(self, student: Student, column: int, text: str) -> Student:
        return with_field(student, self.fields[column], text)
