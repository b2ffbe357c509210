"""One subject's students with their marks, rank and grade; or the rows of its frequency table."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from PySide6.QtCore import QObject

from gradeapp.engine.grades.cohort import Key
from gradeapp.engine.grades.marks import Cell, CreditedMark, parse_mark
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.roster import FIRST_NAMELESS, Student
from gradeapp.engine.grades.subject import Grading, Part, Source
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.numbers import number_text, parse_whole
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.students import StudentTable, grade_look
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import BLANK, CellLook
from gradeapp.wording.entries import Entry, entry
from gradeapp.wording.people import cell_text, field_title, fields_in_use, student_label


def _figure_titles() -> dict[str, str]:
    return {
        "score": _("Total"),
        "raw_score": _("Raw score"),
        "achievement": _("Achievement"),
        "standard_score": _("Standard score"),
        "percentile": _("Percentile"),
        "rank": _("Rank"),
        "tied": _("Tied"),
        "grade": _("Grade"),
        "remarks": _("Remarks"),
    }


class _SubjectTable(StudentTable):
    """It keeps the results that it shows, so it can still be painted while its subject is being removed."""

    def __init__(self, session: Session, key: int, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.key = key
        self.results: Results = self.term.results(key)


class ScoreList(_SubjectTable):
    def __init__(self, session: Session, key: int, parent: QObject | None = None) -> None:
        super().__init__(session, key, parent)
        self._entries: dict[int, Entry] = {}
        self.fields, self.parts, self.figures = self._columns(with_fields=True)
        self._set_titles()
        self.order, self.keys = self.results.members.copy(), self.results.members.copy()
        session.term_changed.connect(self._follow)

    def _columns(self, *, with_fields: bool) -> tuple[list[str], tuple[Part, ...], list[str]]:
        subject = self.results.subject
        figures = ["score"] if subject.weighted else []
        figures += ["rank", "tied", "grade"] if subject.grading is Grading.RANK else ["grade"]
        figures += ["raw_score", "achievement"] if subject.weighted else []
        figures += ["standard_score", "percentile"] if subject.standard_centre else []
        fields = [] if subject.source is Source.LIST else fields_in_use(self.term) if with_fields else self.fields
        if subject.weighted and {"class_name", "number"} <= set(fields):  # leave room for the grade
            fields = [field for field in fields if field != "id"]
        return fields, subject.parts, [*figures, "remarks"]

    def _set_titles(self) -> None:
        names = [part.name or _("Score") for part in self.parts]
        self.titles = [*map(field_title, self.fields), *names, *map(_figure_titles().__getitem__, self.figures)]

    def _follow(self, change: TermChange) -> None:
        self._entries.clear()
        subject = self.term.subjects.get(self.key)
        if subject is None or subject.source is not self.results.subject.source:
            return
        before, self.results = self.results, self.term.results(self.key)
        columns = self._columns(with_fields=bool(change.edit.students or change.edit.subjects))
        if columns != (self.fields, self.parts, self.figures):
            self.beginResetModel()
            self.fields, self.parts, self.figures = columns
            self._set_titles()
            self.endResetModel()
        if before is not self.results and before.members != self.results.members:
            self.set_members(self.results.members)
        self.repaint_all()

    def part_at(self, column: int) -> Part | None:
        at = column - len(self.fields)
        return self.parts[at] if 0 <= at < len(self.parts) else None

    def figure_at(self, column: int) -> str:
        at = column - len(self.fields) - len(self.parts)
        return self.figures[at] if at >= 0 else ""

    def right_aligned(self, column: int) -> bool:
        return len(self.fields) <= column < len(self.titles) - 1

    def _entry(self, student: int) -> Entry:
        if student not in self._entries and self.key in self.term.subjects:
            self._entries[student] = entry(self.term, self.key, student) or Entry()
        return self._entries.get(student, Entry())

    def _mark_look(self, part: Part, student: int) -> CellLook:
        cell, missing = self.term.cell(part.key, student), part in self.results.pending.get(student, ())
        if isinstance(cell, CreditedMark):
            mark = self.results.credited.get((part.key, student))
            return CellLook(cell_text(mark), right=True, note=_("credited"), tip=cell_text(cell), fault=missing)
        tip = _("This mark is missing and is not settled.") if missing else ""
        return CellLook(cell_text(cell), right=True, muted=not isinstance(cell, Decimal), fault=missing, tip=tip)

    def look(self, row: int, column: int) -> CellLook:
        student = self.keys[row]
        if column < len(self.fields):
            return self.field_look(student, column)
        if part := self.part_at(column):
            return self._mark_look(part, student)
        figure, found = self.figure_at(column), self._entry(student)
        if figure == "grade":
            outcome = self.results.outcome(student)
            return grade_look(self.results.subject, outcome) if outcome else BLANK
        if figure in ("rank", "tied"):
            return (
                CellLook(str(getattr(found.standing, figure)), right=True, muted=figure == "tied")
                if found.standing
                else BLANK
            )
        return CellLook(getattr(found, figure), right=figure != "remarks", muted=figure == "remarks")

    def editable(self, row: int, column: int) -> bool:
        return self.field_editable(column) if column < len(self.fields) else self.part_at(column) is not None

    def sort_key(self, column: int) -> Callable[[int], Any]:
        results, figure = self.results, self.figure_at(column)
        if column < len(self.fields):
            return self.field_sort_key(column)
        if part := self.part_at(column):
            cells = self.term.cells.get(part.key, {})
            return lambda s: cell if isinstance(cell := cells.get(s), Decimal) else results.credited.get((part.key, s))
        if figure == "remarks":
            return lambda student: self._entry(student).remarks or None if student not in results.keys else None
        sign = 1 if figure in ("rank", "grade", "achievement") else -1
        places: dict[Key | None, int] = {
            key: place.tied if figure == "tied" else sign * place.rank for key, place in results.cohort.places.items()
        }
        return lambda student: places.get(results.keys.get(student))

    def matching(self, keys: list[int], query: str) -> list[int]:
        if self.fields:
            return super().matching(keys, query)
        return [key for key in keys if cell_text(self.term.cell(self.parts[0].key, key)).startswith(query)]

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        """All or nothing: one bad mark in a pasted block leaves every mark as it was."""
        students: dict[int, Student] = {}
        marks: dict[int, dict[int, Cell]] = {}
        for (row, column), text in cells.items():
            if row >= len(self.keys) or column >= len(self.titles) or not self.editable(row, column):
                if text.strip():
                    self.rejected.emit(_("The block does not fit the cells that can be edited. Nothing was changed."))
                    return False
                continue
            student, part = self.keys[row], self.part_at(column)
            if part is None:
                students[student] = self.with_field(students.get(student) or self.term.student(student), column, text)
            elif text != self.edit_text(row, column):
                try:
                    marks.setdefault(part.key, {})[student] = parse_mark(text, part.maximum)
                except InputError as error:
                    self.refuse(f"{student_label(self.term, student)}, {self.titles[column]}", error)
                    return False
        return self.session.edit(TermEdit(_("Typing") if len(cells) == 1 else _("Paste"), students, cells=marks))

    def free_nameless_key(self) -> int:
        return max(self.order, default=FIRST_NAMELESS) + 1


class FrequencyList(_SubjectTable):
    """Its keys are places in the subject's table."""

    def __init__(self, session: Session, key: int, parent: QObject | None = None) -> None:
        super().__init__(session, key, parent)
        self.titles = [_("Score"), _("Students"), _("Rank"), _("Grade"), ""]
        self.order = sorted(range(len(self._table)), key=self._table.__getitem__, reverse=True)
        self.keys = self.order.copy()
        session.term_changed.connect(self._follow)

    @property
    def _table(self) -> tuple[tuple[Decimal, int], ...]:
        return self.results.subject.frequencies

    def _follow(self, _change: TermChange) -> None:
        subject = self.term.subjects.get(self.key)
        if subject and len(subject.frequencies) == len(self._table):
            self.results = self.term.results(self.key)
            self.repaint_all()

    def right_aligned(self, column: int) -> bool:
        return True

    def editable(self, row: int, column: int) -> bool:
        return column < 2

    def look(self, row: int, column: int) -> CellLook:
        score, count = self._table[self.keys[row]]
        if column < 2:
            return CellLook(f"{count:,}" if column else number_text(score), right=True)
        if not count or column > 3:
            return BLANK
        outcome = self.results.outcome_of_key(self.results.ranked_score(score))
        if column == 3:
            return grade_look(self.results.subject, outcome)
        return CellLook(f"{outcome.standing.rank:,}" if outcome.standing else "", right=True)

    def sort_key(self, column: int) -> Callable[[int], Any]:
        return lambda at: self._table[at][column] if column < 2 else self._table[at][0].copy_negate()

    def matching(self, keys: list[int], query: str) -> list[int]:
        return [at for at in keys if number_text(self._table[at][0]).startswith(query)]

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        table = list(self._table)
        try:
            for (row, column), text in cells.items():
                if row < len(self.keys) and column < 2:
                    score, count = table[self.keys[row]]
                    typed = score if column else parse_mark(text)
                    if not isinstance(typed, Decimal):
                        raise InputError(_("“{text}” is not a number").format(text=text))
                    table[self.keys[row]] = typed, parse_whole(text.replace(",", "")) if column else count
            if len(dict(table)) < len(table):
                raise InputError(_("that score already has a row"))
        except InputError as error:
            self.refuse(self.results.subject.name, error)
            return False
        subject = replace(self.results.subject, frequencies=tuple(table))
        return self.session.edit(TermEdit(_("Typing"), subjects={self.key: subject}))
