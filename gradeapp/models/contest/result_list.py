"""Everyone's final place and award, announced or not."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from gradeapp.engine.contest.combining import combined
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.results import GroupResults, Placing, final_results
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.contest.result_columns import ResultColumn, briefly, result_columns
from gradeapp.models.session import Session
from gradeapp.models.tables import BLANK, CellLook, KeyedTable
from gradeapp.wording.contests import console_name


class Typed(NamedTuple):
    key: int
    column: ResultColumn
    text: str

    def edit(self, contest: Contest) -> ContestEdit | None:
        if self.column.typing is None or self.key not in contest.entrants:
            return None
        try:
            return self.column.typing(contest, self.key, self.text)
        except InputError as error:
            place = f"{console_name(contest, self.key)}, {self.column.title}"
            raise InputError(_("{place}: {cause}. Nothing was changed.").format(place=place, cause=error)) from None


def _may_change_results(edit: ContestEdit) -> bool:
    """A switch of the show does not, nor does stepping through the queue."""
    if edit.entrants:
        return True
    return not edit.announces and bool(edit.events or edit.drop)


class ResultList(KeyedTable):
    """Typing never moves a row, or the next figure would go to someone else. Any other change puts them in order."""

    changed = Signal()
    tab_moves_on = True

    def __init__(self, session: Session, commit: Callable[[ContestEdit], bool], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._commit = commit
        self.group: int | None = None  # None lists them all
        self.results: list[GroupResults] = []
        self.placings: dict[int, Placing] = {}  # group by group, best first
        self.columns: list[ResultColumn] = []
        self.sorted_by = ""  # a column's key
        self._descending = False
        self._is_typing = False
        self._is_brief = False
        self.is_in_order = True
        self._work_out()
        session.contest_changed.connect(self._follow)

    @property
    def shown_results(self) -> list[GroupResults]:
        return [results for results in self.results if self.group in (None, results.key)]

    def _follow(self, edit: ContestEdit) -> None:
        if _may_change_results(edit):
            self._work_out()
        self.repaint_all()
        self.changed.emit()

    def _work_out(self) -> None:
        contest = self._session.contest
        self.results = final_results(contest)
        self.placings = {placing.key: placing for results in self.results for placing in results.placings}
        if self.group not in contest.groups:
            self.group = None
        columns = self._wanted_columns()
        if [column.key for column in columns] != [column.key for column in self.columns]:
            self._set_columns(columns)
        elif self._is_typing and self.placings.keys() == set(self.order):
            self.is_in_order = self.order == self._wanted_order()
        else:
            self.put_in_order()

    def _wanted_columns(self) -> list[ResultColumn]:
        contest = self._session.contest
        columns = [column for column in result_columns(contest, list(self.placings.values())) if column.needed]
        return briefly(contest, columns) if self._is_brief else columns

    def set_brief(self, is_brief: bool) -> None:
        self._is_brief = is_brief
        self._set_columns(self._wanted_columns())
        self.changed.emit()

    def _set_columns(self, columns: list[ResultColumn]) -> None:
        self.beginResetModel()
        self.columns = columns
        self.titles = [column.title for column in columns]
        if self.column_of(self.sorted_by) is None:
            self.sorted_by = ""
        self._line_up()
        self.endResetModel()

    def column_of(self, key: str) -> int | None:
        return next((at for at, column in enumerate(self.columns) if column.key == key), None)

    def _line_up(self) -> None:
        self.order = self._wanted_order()
        self.keys = self._shown()
        self.is_in_order = True

    def _wanted_order(self) -> list[int]:
        """Those who are level in the sorted column stay in the order of their places."""
        at = self.column_of(self.sorted_by)
        if at is None:
            return list(self.placings)
        value_of = self.sort_key(at)
        values = {key: value_of(key) for key in self.placings}
        filled = [key for key, value in values.items() if value is not None]
        empty = [key for key, value in values.items() if value is None]
        return sorted(filled, key=values.__getitem__, reverse=self._descending) + empty

    def put_in_order(self) -> None:
        """Without a reset if the same people are listed, so that the selection and an open editor stay."""
        listed = self.matching(self.admitted(list(self.placings)), self.query)
        if set(listed) == set(self.keys):
            self._set_order(self._wanted_order())
            self.is_in_order = True
        else:
            self.beginResetModel()
            self._line_up()
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """A negative column brings back the ranking."""
        self.sorted_by = self.columns[column].key if 0 <= column < len(self.columns) else ""
        self._descending = order == Qt.SortOrder.DescendingOrder
        self.put_in_order()
        self.changed.emit()

    def sort_key(self, column: int) -> Callable[[int], Any]:
        order = self.columns[column].order
        return lambda key: order(self.placings[key])

    def show_group(self, group: int | None) -> None:
        self.group = group
        self.put_in_order()
        self.changed.emit()

    @property
    def is_filtered(self) -> bool:
        return bool(self.query) or self.group is not None

    def admitted(self, keys: list[int]) -> list[int]:
        return [key for key in keys if self.group in (None, self.placings[key].entrant.group)]

    def matching(self, keys: list[int], query: str) -> list[int]:
        found = []
        for key in keys:
            entrant = self.placings[key].entrant
            if query in f"{entrant.name}\n{entrant.id}\n{entrant.school}".casefold():
                found.append(key)
        return found

    def look(self, row: int, column: int) -> CellLook:
        placing = self.placings.get(self.keys[row])
        if placing is None or placing.key not in self._session.contest.entrants:
            return BLANK  # the row is about to go
        return self.columns[column].look(placing)

    def right_aligned(self, column: int) -> bool:
        return self.columns[column].right

    def says_who(self, column: int) -> bool:
        return self.columns[column].says_who

    def editable(self, row: int, column: int) -> bool:
        return self.columns[column].typing is not None

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        typed = []
        for (row, column), text in cells.items():
            if row >= len(self.keys) or column >= len(self.columns):
                self.rejected.emit(_("The pasted cells do not fit in the list. Nothing was changed."))
                return False
            typed.append(Typed(key=self.keys[row], column=self.columns[column], text=text))
        return self._enter(typed)

    def committer(self, row: int, column: int) -> Callable[[str], object]:
        """By contestant and not by row, because a feed may move the rows while someone is typing."""
        typed = partial(Typed, self.keys[row], self.columns[column])
        return lambda text: self._enter([typed(text)])

    def _enter(self, cells: Sequence[Typed]) -> bool:
        try:
            edit = combined(self._session.contest, [cell.edit for cell in cells])
        except InputError as error:
            self.rejected.emit(str(error))
            return False
        self._is_typing = True
        try:
            return edit is None or self._commit(edit)
        finally:
            self._is_typing = False
