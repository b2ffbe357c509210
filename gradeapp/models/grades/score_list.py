"""One subject's students with their marks, rank and grade."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from gradeapp.engine.grades.cohort import Key, Place
from gradeapp.engine.grades.kinds import PASSED, stands_for_passed
from gradeapp.engine.grades.marks import CreditedMark
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Grading, Part, Source
from gradeapp.engine.grades.unsettled import MissingMark, awaited_exam
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.first_entry import FirstEntry
from gradeapp.models.grades.paste_targets import Target
from gradeapp.models.grades.student_typing import StudentTyping
from gradeapp.models.grades.students import grade_look
from gradeapp.models.grades.subject_table import SubjectTable
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import BLANK, ROOT, CellLook
from gradeapp.reading.roles import Role
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import estimate_columns, grades_by_level, part_title, result_columns
from gradeapp.wording.entries import Entry, entry_or_blank
from gradeapp.wording.people import cell_text, field_title, fields_in_use

# A field of the student, a part to type marks in, or a figure that is worked out.
_Shown = str | Part | Column[Entry]

_MUTED = ("tied", "remarks")
_BEST_IS_LOWEST = ("rank", "grade", "achievement")


def _figures_of(results: Results) -> list[Column[Entry]]:
    subject = results.subject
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
    columns = result_columns([subject], results.examiners_figures.values())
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


def _typed_columns(columns: list[_Shown]) -> list[_Shown]:
    return [shown for shown in columns if not isinstance(shown, Column)]


def _order_of(figure: Column[Entry], place: Place) -> int:
    """Every figure but the number tied runs with the rank or against it, so sorting needs no entries."""
    if figure.key == "tied":
        return place.tied
    if figure.key in _BEST_IS_LOWEST:
        return place.rank
    return -place.rank


def _in_order_of(order: list[int], students: list[int]) -> list[int]:
    """Those whom the order lacks come last."""
    wanted = set(students)
    known = set(order)
    return [key for key in order if key in wanted] + [key for key in students if key not in known]


class ScoreList(SubjectTable):
    def __init__(self, session: Session, key: int, parent: QObject | None = None) -> None:
        super().__init__(session, key, parent)
        self._entries: dict[int, Entry] = {}
        self._set_columns(self._fields_to_show())
        self._first_entry = FirstEntry(key)
        self._is_first_entry = False
        self.spare_rows = int(self._awaits_marks)
        self.order = self._students_to_list().copy()
        self.keys = self.order.copy()
        session.term_changed.connect(self._follow)

    @property
    def lists_everyone(self) -> bool:
        """Only the whole roster has a spare row, or someone out of sight would be typed in a second time."""
        return bool(self.spare_rows)

    @property
    def is_taking_first_marks(self) -> bool:
        """While an edit is being made that fills a column in for the first time."""
        return self.is_entering and self._is_first_entry

    @property
    def _awaits_marks(self) -> bool:
        return self.results.subject.source is Source.SCORES and not self.results.members

    def takes_it(self, student: int) -> bool:
        members = self.results.members
        place = bisect_left(members, student)
        return place < len(members) and members[place] == student

    def list_everyone(self, wanted: bool) -> None:
        if wanted == self.lists_everyone:
            return
        self.beginResetModel()
        self.spare_rows = int(wanted)
        listed = sorted(self.term.students) if wanted else self.results.members
        was_sorted = self.order != sorted(self.order)
        self.order = _in_order_of(self.order, listed) if was_sorted else listed.copy()
        self.keys = self._shown()
        self.endResetModel()

    def _students_to_list(self) -> list[int]:
        """A row stays when its last mark is cleared, so that the next Enter does not land on someone else."""
        if self.lists_everyone:
            return sorted(self.term.students)
        cleared = self.results.not_taking.intersection(self.order) if self.results.not_taking else None
        if cleared:
            return sorted([*self.results.members, *cleared])
        return self.results.members

    def _follow_students(self, change: TermChange, before: Results) -> None:
        members = self.results.members
        have_changed = before is not self.results and before.members != members
        if have_changed or change.edit.students or len(self.order) != len(members):
            self.set_members(self._students_to_list())
        if self.is_entering:
            return
        if self._awaits_marks:
            self.list_everyone(True)
        elif not before.members and len(members) > 1:  # an import has said who takes it
            self.list_everyone(False)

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
        return [*fields, *subject.parts, *_figures_of(self.results)]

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
        self._follow_students(change, before)
        self.repaint_all()

    def _follow_columns(self, change: TermChange) -> None:
        fields = self.fields
        if change.edit.students or change.edit.subjects:  # finding them may walk every student
            fields = self._fields_to_show()
        wanted = self._columns_with(fields)
        if list(map(_identity_of, wanted)) == list(map(_identity_of, self._columns)):
            return
        typed = _typed_columns(wanted)
        if typed == _typed_columns(self._columns):
            self._replace_figures(first=len(typed), last=len(wanted) - 1)
        else:
            self.beginResetModel()
            self._set_columns(fields)
            self.endResetModel()

    def _replace_figures(self, first: int, last: int) -> None:
        """A part's first mark starts or ends an estimate. A reset would lose the cursor that is typing down it."""
        self.beginRemoveColumns(ROOT, first, len(self._columns) - 1)
        self._columns = self._columns[:first]
        self.titles = self.titles[:first]
        self.endRemoveColumns()
        self.beginInsertColumns(ROOT, first, last)
        self._set_columns(self.fields)
        self.endInsertColumns()

    def right_aligned(self, column: int) -> bool:
        shown = self._columns[column]
        if isinstance(shown, Column):
            return not shown.words
        return isinstance(shown, Part)

    def editable(self, row: int, column: int) -> bool:
        shown = self._columns[column]
        if isinstance(shown, str):
            return self.field_editable(column)
        student = self.student_at(row)
        return isinstance(shown, Part) and student is not None and student not in self.results.kept

    def look(self, row: int, column: int) -> CellLook:
        shown = self._columns[column]
        student = self.student_at(row)
        if student is None:
            return self.spare_look(column)
        if not self.takes_it(student):
            return self._not_taking_look(student, column)
        if isinstance(shown, str):
            return self.field_look(student, column)
        if isinstance(shown, Part):
            return self._mark_look(shown, student)
        return self._figure_look(shown, student)

    def _not_taking_look(self, student: int, column: int) -> CellLook:
        """Before the first mark, nothing says who takes the subject."""
        shown = self._columns[column]
        is_known = bool(self.results.members)
        if isinstance(shown, str):
            look = self.field_look(student, column)
            look.muted |= is_known
            return look
        if is_known and isinstance(shown, Column) and shown.key == "remarks":
            return CellLook(_("Does not take it"), muted=True)
        return BLANK

    def _awaited_exam(self, part: Part, student: int) -> Part | None:
        if self.key not in self.term.subjects:
            return None
        return awaited_exam(self.term, MissingMark(subject=self.key, part=part, student=student))

    def _mark_look(self, part: Part, student: int) -> CellLook:
        cell = self.term.cell(part.key, student)
        missing = part in self.results.pending.get(student, ())
        if missing and (awaited := self._awaited_exam(part, student)):
            tip = _("Waits for {part}").format(part=awaited.name)
            return CellLook(cell_text(cell), right=True, muted=True, tip=tip)
        if isinstance(cell, CreditedMark):
            mark = self.results.credited.get((part.key, student))
            return CellLook(cell_text(mark), right=True, note=_("credited"), tip=cell_text(cell), fault=missing)
        if stands_for_passed(cell, self.results.subject, part):
            return CellLook(PASSED, right=True)
        look = CellLook(cell_text(cell), right=True, muted=not isinstance(cell, Decimal), fault=missing)
        if missing:
            look.tip = _("This mark is missing and is not settled.")
        return look

    def _figure_look(self, figure: Column[Entry], student: int) -> CellLook:
        is_whole_result = figure.key == "achievement" and grades_by_level(self.results.subject)
        if figure.key != "grade" and not is_whole_result:
            return CellLook(figure.text(self._entry(student)), right=not figure.words, muted=figure.key in _MUTED)
        outcome = self.results.outcome(student)
        if outcome is None:
            return BLANK
        if is_whole_result:
            outcome = outcome._replace(label=self._entry(student).achievement)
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
        parts = {column: shown for column, shown in enumerate(self._columns) if isinstance(shown, Part)}
        try:
            typing = StudentTyping(self, cells, parts)
        except InputError as error:
            self.rejected.emit(str(error))
            return False
        self._is_first_entry = typing.only_fills_blanks() and self._follow_first_entry(cells, parts)
        return self.enter(typing.edit())

    def _follow_first_entry(self, cells: Iterable[tuple[int, int]], parts: Mapping[int, Part]) -> bool:
        rows_by_part: dict[Part, list[int]] = {}
        for row, column in cells:
            if column in parts:
                rows_by_part.setdefault(parts[column], []).append(row)
        answers = [self._first_entry.follow(self.term, part, rows, self.keys) for part, rows in rows_by_part.items()]
        return any(answers)
