"""One subject's students with their marks, rank and grade."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from gradeapp.engine.grades.cohort import Key, Place
from gradeapp.engine.grades.marks import Cell, CreditedMark, parse_mark
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Grading, Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.paste_targets import Target
from gradeapp.models.grades.students import grade_look
from gradeapp.models.grades.subject_table import SubjectTable
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import BLANK, CellLook
from gradeapp.reading.roles import Role
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import estimate_columns, grades_by_level, part_title, result_columns
from gradeapp.wording.entries import Entry, entry_or_blank
from gradeapp.wording.people import cell_text, field_title, fields_in_use, student_label

# A field of the student, a part to type marks in, or a figure that is worked out.
_Shown = str | Part | Column[Entry]

_MUTED = ("tied", "remarks")
_BEST_IS_LOWEST = ("rank", "grade", "achievement")


def _figures_of(subject: Subject) -> list[Column[Entry]]:
    keys = []
    if subject.weighted:
        keys.append("total")
    if subject.grading is Grading.RANK:
        keys += ["rank", "tied"]
    if not grades_by_level(subject):
        keys.append("grade")
    if subject.weighted or grades_by_level(subject):
        keys += ["raw_score", "achievement"]
    keys += ["standard_score", "percentile", "remarks"]
    columns = result_columns([subject])
    return [columns[key] for key in keys if columns[key].needed]


def _given_figures(results: Results) -> list[Column[Entry]]:
    """Those that the finished results state."""
    stated = results.kept.values()
    has_figure = {
        "total": any(given.total for given in stated),
        "raw_score": any(given.raw_score for given in stated),
        "achievement": any(given.achievement for given in stated),
        "standard_score": any(given.standard_score for given in stated),
        "percentile": any(given.percentile for given in stated),
        "standing": any(given.standing for given in stated),
        "grade": any(given.grade for given in stated),
        "remarks": True,
    }
    columns = result_columns([results.subject])
    return [columns[key] for key, is_stated in has_figure.items() if is_stated]


def _title_of(shown: _Shown) -> str:
    if isinstance(shown, str):
        return field_title(shown)
    if isinstance(shown, Part):
        return part_title(shown)
    return shown.title


def _identity_of(shown: _Shown) -> str | Part:
    """What stays equal when the same column is made again."""
    if isinstance(shown, Column):
        return shown.key
    return shown


def _order_of(figure: Column[Entry], place: Place) -> int:
    """Every figure but the number tied runs with the rank or against it, so sorting needs no entries."""
    if figure.key == "tied":
        return place.tied
    if figure.key in _BEST_IS_LOWEST:
        return place.rank
    return -place.rank


class ScoreList(SubjectTable):
    def __init__(self, session: Session, key: int, parent: QObject | None = None) -> None:
        super().__init__(session, key, parent)
        self._entries: dict[int, Entry] = {}
        self._set_columns(self._fields_to_show())
        self.order = self.results.members.copy()
        self.keys = self.results.members.copy()
        session.term_changed.connect(self._follow)

    def _fields_to_show(self) -> list[str]:
        subject = self.results.subject
        if subject.source is Source.LIST:
            return []
        fields = fields_in_use(self.term)
        if subject.weighted and "class_name" in fields and "number" in fields:  # leave room for the grade
            return [field for field in fields if field != "id"]
        return fields

    def _columns_with(self, fields: list[str]) -> list[_Shown]:
        subject = self.results.subject
        if self.results.is_given:
            marked = [part for part in subject.parts if self.term.cells.get(part.key)]
            return [*fields, *marked, *_given_figures(self.results)]
        if self.results.is_estimate:
            return [*fields, *subject.parts, *estimate_columns(self.results)]
        return [*fields, *subject.parts, *_figures_of(subject)]

    def _set_columns(self, fields: list[str]) -> None:
        self.fields = fields
        self.parts = self.results.subject.parts
        self._columns = self._columns_with(fields)
        self.titles = [_title_of(shown) for shown in self._columns]

    def _follow(self, change: TermChange) -> None:
        self._entries.clear()
        subject = self.term.subjects.get(self.key)
        if subject is None or subject.source is not self.results.subject.source:
            return
        before = self.results
        self.results = self.term.results(self.key)
        self._follow_columns(change)
        if before is not self.results and before.members != self.results.members:
            self.set_members(self.results.members)
        self.repaint_all()

    def _follow_columns(self, change: TermChange) -> None:
        fields = self.fields
        if change.edit.students or change.edit.subjects:  # finding them may walk every student
            fields = self._fields_to_show()
        wanted = self._columns_with(fields)
        if list(map(_identity_of, wanted)) != list(map(_identity_of, self._columns)):
            self.beginResetModel()
            self._set_columns(fields)
            self.endResetModel()

    def right_aligned(self, column: int) -> bool:
        shown = self._columns[column]
        if isinstance(shown, Column):
            return not shown.words
        return isinstance(shown, Part)

    def editable(self, row: int, column: int) -> bool:
        shown = self._columns[column]
        if isinstance(shown, str):
            return self.field_editable(column)
        is_finished = row < len(self.keys) and self.keys[row] in self.results.kept
        return isinstance(shown, Part) and not is_finished

    def look(self, row: int, column: int) -> CellLook:
        shown = self._columns[column]
        student = self.keys[row]
        if isinstance(shown, str):
            return self.field_look(student, column)
        if isinstance(shown, Part):
            return self._mark_look(shown, student)
        return self._figure_look(shown, student)

    def _mark_look(self, part: Part, student: int) -> CellLook:
        cell = self.term.cell(part.key, student)
        missing = part in self.results.pending.get(student, ())
        if isinstance(cell, CreditedMark):
            mark = self.results.credited.get((part.key, student))
            return CellLook(cell_text(mark), right=True, note=_("credited"), tip=cell_text(cell), fault=missing)
        look = CellLook(cell_text(cell), right=True, muted=not isinstance(cell, Decimal), fault=missing)
        if missing:
            look.tip = _("This mark is missing and is not settled.")
        return look

    def _figure_look(self, figure: Column[Entry], student: int) -> CellLook:
        if figure.key != "grade":
            return CellLook(figure.text(self._entry(student)), right=not figure.words, muted=figure.key in _MUTED)
        outcome = self.results.outcome(student)
        if outcome is None:
            return BLANK
        return grade_look(self.results.subject, self.term.as_shown(outcome))

    def _entry(self, student: int) -> Entry:
        if self.key not in self.term.subjects:
            return Entry(subject_key=self.key, subject=self.results.subject, student=student)
        if student not in self._entries:
            self._entries[student] = entry_or_blank(self.term, self.key, student)
        return self._entries[student]

    def sort_key(self, column: int) -> Callable[[int], Any]:
        shown = self._columns[column]
        if isinstance(shown, str):
            return self.field_sort_key(column)
        if isinstance(shown, Part):
            return self._mark_sort_key(shown)
        if shown.key == "remarks":
            return self._why_uncounted
        if self.results.is_given:
            return partial(self._given_order, shown)
        ranked_by = self.results.keys
        orders: dict[Key | None, int] = {
            key: _order_of(shown, place) for key, place in self.results.cohort.places.items()
        }
        return lambda student: orders.get(ranked_by.get(student))

    def _given_order(self, figure: Column[Entry], student: int) -> Any:
        entry = self._entry(student)
        if figure.key == "standing":
            return entry.standing.rank if entry.standing else None
        if figure.words or figure.key in _BEST_IS_LOWEST:
            return figure.text(entry) or None
        value = figure.value(entry)
        return value if isinstance(value, Decimal | int) else None

    def _mark_sort_key(self, part: Part) -> Callable[[int], Decimal | None]:
        cells = self.term.cells.get(part.key, {})
        credited = self.results.credited

        def mark_of(student: int) -> Decimal | None:
            cell = cells.get(student)
            if isinstance(cell, Decimal):
                return cell
            return credited.get((part.key, student))

        return mark_of

    def _why_uncounted(self, student: int) -> str | None:
        if student in self.results.keys:
            return None
        return self._entry(student).remarks or None

    def matching(self, keys: list[int], query: str) -> list[int]:
        if self.fields:
            return super().matching(keys, query)
        score_of = partial(self.term.cell, self.parts[0].key)
        return [key for key in keys if cell_text(score_of(key)).startswith(query)]

    def paste_targets(self) -> list[Target]:
        figures = super().paste_targets()[len(self.parts) :]
        return [*map(self._part_target, self.parts), *figures]

    def _part_target(self, part: Part) -> Target:
        subject = self.results.subject.name
        if part.name:
            return Target(part_title(part), Role.PART, heading=part.name, subject=subject)
        return Target(part_title(part), Role.SCORE, heading=subject)

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        """All or nothing: one bad mark in a pasted block leaves every mark as it was."""
        students: dict[int, Student] = {}
        marks: dict[int, dict[int, Cell]] = {}
        for (row, column), text in cells.items():
            if not self._takes_typing(row, column):
                if text.strip():
                    self.rejected.emit(_("The block does not fit the cells that can be edited. Nothing was changed."))
                    return False
                continue
            student = self.keys[row]
            shown = self._columns[column]
            if not isinstance(shown, Part):
                so_far = students.get(student, self.term.student(student))
                students[student] = self.with_field(so_far, column, text)
            elif text != self.edit_text(row, column):
                try:
                    marks.setdefault(shown.key, {})[student] = parse_mark(text, shown.maximum)
                except InputError as error:
                    self.refuse(f"{student_label(self.term, student)}, {self.titles[column]}", error)
                    return False
        label = _("Typing") if len(cells) == 1 else _("Paste")
        return self.enter(TermEdit(label, students=students, cells=marks))

    def _takes_typing(self, row: int, column: int) -> bool:
        return row < len(self.keys) and column < len(self._columns) and self.editable(row, column)
