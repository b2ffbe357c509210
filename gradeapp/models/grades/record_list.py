"""Everyone's record, a row each: sorted, searched and narrowed to a class."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import Qt

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.record import Record
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.models.garbage import let_go_gradually
from gradeapp.models.session import Session
from gradeapp.models.tables import EFFORT_OF_A_GRADE, LOOK_UPS_PER_ROW, CellLook, KeyedTable, arranged, natural
from gradeapp.models.tasks import Work
from gradeapp.progress import Progress
from gradeapp.reading.usual_subjects import group_of
from gradeapp.reports.columns import Column
from gradeapp.reports.record_columns import ESTIMATE_SIGN, flags_text, record_columns, school_terms
from gradeapp.wording.people import FIELDS, student_name

T = TypeVar("T")
Groups = tuple[str, ...] | None  # None for all subjects

AT_RISK_SIGN = "!"
FALLEN_SIGN = "▼"
_SIGNS = "signs"
_FIRST_ON_SCREEN = (*FIELDS, _SIGNS, "overall", "on_nine", "in_class", "in_year")  # the terms may be many


def _seat_order(record: Record) -> tuple[str, str, int]:
    student = record.student
    return natural(student.class_name), natural(student.number), record.person


def _is_found(record: Record, query: str) -> bool:
    student = record.student
    name = student_name(record.home_term, record.person)
    return query in name.casefold() or query in student.id.casefold() or student.seat.startswith(query)


def _for_the_screen(columns: list[Column[Record]]) -> list[Column[Record]]:
    """The list shares the width with the page, so an id gives way to a class and a number. The latest term leads."""
    rest = {column.key: column for column in columns}
    if "class_name" in rest and "number" in rest:
        rest.pop("id", None)
    first = [rest.pop(key) for key in _FIRST_ON_SCREEN if key in rest]
    terms = [rest.pop(key) for key in list(rest) if key.startswith("term:")]
    return [*first, *reversed(terms), *rest.values()]


def _of_one_term(columns: list[Column[Record]], term: Term) -> list[Column[Record]]:
    """Whoever has one term never meets the word. That term's column stands for the whole, since it has estimates."""
    by_key = {column.key: column for column in columns}
    own = by_key.pop(f"term:{term.key}")
    by_key["overall"] = replace(own, key="overall", title=_("Average grade"))
    return list(by_key.values())


def _in_seat_order(year_group: YearGroup) -> list[int]:
    """Those who are only in other terms come last."""
    people = [record.person for record in sorted(year_group.by_person.values(), key=_seat_order)]
    return sorted(people, key=year_group.is_off_the_roster)


def _sort_key(year_group: YearGroup, column: Column[Record]) -> Callable[[int], Any]:
    def sort_key(person: int) -> Any:
        value = column.value(year_group.by_person[person])
        if isinstance(value, str):
            return natural(value) or None
        return value

    return sort_key


def _effort_of(year_group: YearGroup) -> int:
    """At most, of sorting one record: an average goes through all its grades."""
    most_grades = max((len(record.rows) for record in year_group.by_person.values()), default=0)
    return 1 + EFFORT_OF_A_GRADE * most_grades


def _signs(year_group: YearGroup, record: Record) -> str:
    signs = []
    if record.person in year_group.at_risk:
        signs.append(AT_RISK_SIGN)
    if record.person in year_group.fallen:
        fall = year_group.fallen[record.person]
        estimate = ESTIMATE_SIGN if fall.is_estimate else ""
        signs.append(f"{FALLEN_SIGN}{estimate}{abs(fall.after - fall.before)}")
    return " ".join(signs)


def _columns_of(
    year_group: YearGroup, gradebook: Gradebook, groups: Groups, progress: Progress
) -> list[Column[Record]]:
    signs = Column(_SIGNS, "", partial(_signs, year_group), words=True)
    columns = record_columns(year_group, gradebook, groups, progress)
    terms = school_terms(gradebook)
    if len(terms) == 1:
        columns = _of_one_term(columns, terms[0])
    return _for_the_screen([signs, *columns])


class Listing(NamedTuple):
    """All that takes a pass over everyone's grades."""

    year_group: YearGroup
    groups: Groups
    columns: list[Column[Record]]
    order: list[int]
    flagged: set[int]


class RecordList(KeyedTable):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.year_group = YearGroup(Gradebook(), group_of)
        self.columns: list[Column[Record]] = []
        self.flagged: set[int] = set()
        self.class_shown = ""  # empty for all
        self.flagged_only = False
        self._sorted_by = ""  # a column's key; empty for the order of the classes
        self._descending = False
        self.sort_cancelled.connect(self._forget_sorting)

    def _forget_sorting(self) -> None:
        self._sorted_by = ""

    def listing_of(self, year_group: YearGroup, groups: Groups, progress: Progress) -> Listing:
        """It changes nothing here, so a task may do it."""
        columns = _columns_of(year_group, self._session.document.gradebook, groups, progress)
        flagged = {*year_group.at_risk, *year_group.fallen}
        order = _in_seat_order(year_group)
        for column in columns:
            if column.key == self._sorted_by:
                sort_key = _sort_key(year_group, column)
                order = arranged(order, sort_key, _effort_of(year_group), self._descending, progress)
        return Listing(year_group=year_group, groups=groups, columns=columns, order=order, flagged=flagged)

    def show(self, listing: Listing) -> None:
        # Freeing them all at once would double the pause in "Students: mark a leaver".
        let_go_gradually(list(self.year_group.by_person.values()), self)
        self.beginResetModel()
        self.year_group = listing.year_group
        self.columns = listing.columns
        self.titles = [column.title for column in self.columns]
        self.flagged = listing.flagged
        self.order = listing.order
        self.keys = self._shown()
        self.endResetModel()

    def _class_now(self, person: int) -> str:
        if self.year_group.is_off_the_roster(person):
            return ""
        return self.year_group.by_person[person].student.class_name

    @property
    def sorted_column(self) -> int:
        """Negative if there is none."""
        keys = [column.key for column in self.columns]
        return keys.index(self._sorted_by) if self._sorted_by in keys else -1

    @property
    def leading_columns(self) -> int:
        """How many should be in sight without scrolling: those up to the latest term's."""
        for position, column in enumerate(self.columns):
            if column.key.startswith("term:"):
                return position + 1
        return len(self.columns)

    def records(self) -> list[Record]:
        """As they are listed."""
        return [self.year_group.by_person[person] for person in self.keys]

    def classes(self) -> list[str]:
        names = set(map(self._class_now, self.year_group.by_person))
        return sorted(names - {""}, key=natural)

    def right_aligned(self, column: int) -> bool:
        return not self.columns[column].words

    def says_who(self, column: int) -> bool:
        return self.columns[column].key in FIELDS

    def look(self, row: int, column: int) -> CellLook:
        record = self.year_group.by_person[self.keys[row]]
        shown = self.columns[column]
        text = shown.text(record)
        if shown.key == _SIGNS:
            return CellLook(text, tip=flags_text(self.year_group, record.person))
        return CellLook(text, right=not shown.words, muted=text.startswith(ESTIMATE_SIGN))

    def sort_key(self, column: int) -> Callable[[int], Any]:
        return _sort_key(self.year_group, self.columns[column])

    def sort_effort(self, column: int) -> int:
        return _effort_of(self.year_group)

    def compute(self, effort: int, work: Work[T]) -> T | None:
        return self._session.compute(effort // LOOK_UPS_PER_ROW, work)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """A negative column brings back the order of the classes."""
        self._descending = order == Qt.SortOrder.DescendingOrder
        if column < 0:
            self._sorted_by = ""
            self._set_order(_in_seat_order(self.year_group))
        else:
            self._sorted_by = self.columns[column].key
            super().sort(column, order)

    @property
    def is_filtered(self) -> bool:
        return bool(self.query or self.class_shown or self.flagged_only)

    def admitted(self, keys: list[int]) -> list[int]:
        if self.class_shown:
            keys = [key for key in keys if self._class_now(key) == self.class_shown]
        if self.flagged_only:
            keys = [key for key in keys if key in self.flagged]
        return keys.copy()

    def matching(self, keys: list[int], query: str) -> list[int]:
        query = tidy(query)
        return [key for key in keys if _is_found(self.year_group.by_person[key], query)]
