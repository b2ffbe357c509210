"""The list of what is unsettled. A row stays once it is settled, so that nothing moves under the typing."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject

from gradeapp.engine.grades.decisions import typed_cell
from gradeapp.engine.grades.marks import Cell, TypedRank
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.grades.unsettled import ImpossibleRank, Matter, MissingMark, OpenMatters, unsettled
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import ROOT, CellLook, CellModel
from gradeapp.wording.unsettled import UnsettledLine, line_of


class _Column(NamedTuple):
    title: str
    look: Callable[[UnsettledLine], CellLook]


def _mark_look(line: UnsettledLine) -> CellLook:
    return CellLook(line.mark, right=True, muted=line.is_proposal)


def _state_look(line: UnsettledLine) -> CellLook:
    return CellLook(line.state, fault=line.needs_decision, muted=not line.is_proposal)


class UnsettledList(CellModel):
    tab_moves_on = True

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        mark = _Column(title=_("Mark"), look=_mark_look)
        self._columns = [
            _Column(title=_("Student"), look=lambda line: CellLook(line.student)),
            _Column(title=_("Subject"), look=lambda line: CellLook(line.subject)),
            _Column(title=_("Part"), look=lambda line: CellLook(line.part)),
            _Column(title=_("Reason"), look=lambda line: CellLook(line.reason)),
            _Column(title=_("How it is settled"), look=lambda line: CellLook(line.remedy)),
            mark,
            _Column(title=_("Status"), look=_state_look),
        ]
        self.mark_column = self._columns.index(mark)
        self.titles = [column.title for column in self._columns]
        self.matters = unsettled(session.term)
        self.lines = self._lines_of(self.matters)
        session.term_changed.connect(self._follow)

    def _lines_of(self, matters: list[Matter]) -> list[UnsettledLine]:
        survey = OpenMatters(self._session.term)
        return [line_of(self._session.term, survey, matter) for matter in matters]

    def _follow(self, change: TermChange) -> None:
        current = unsettled(self._session.term)
        if change.edit.subjects:  # the parts that the rows name may be gone
            self.beginResetModel()
            self.matters = current
            self.lines = self._lines_of(current)
            self.endResetModel()
            return
        self.lines = self._lines_of(self.matters)
        known = set(self.matters)
        added = [matter for matter in current if matter not in known]
        if added:
            self.beginInsertRows(ROOT, len(self.matters), len(self.matters) + len(added) - 1)
            self.matters += added
            self.lines += self._lines_of(added)
            self.endInsertRows()
        self.repaint_all()

    def row_total(self) -> int:
        return len(self.lines)

    def look(self, row: int, column: int) -> CellLook:
        return self._columns[column].look(self.lines[row])

    def right_aligned(self, column: int) -> bool:
        return column == self.mark_column

    def editable(self, row: int, column: int) -> bool:
        return column == self.mark_column and isinstance(self.matters[row], MissingMark | ImpossibleRank)

    def committer(self, row: int, column: int) -> Callable[[str], object]:
        """Opening a cell and leaving it does not turn a worked-out mark into a typed one."""
        shown = self.edit_text(row, column)
        return lambda text: text == shown or self.set_cells({(row, column): text})

    def place_of(self, row: int) -> str:
        line = self.lines[row]
        return " · ".join(filter(None, (line.student, line.subject, line.part)))

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        term = self._session.term
        by_part: dict[int, dict[int, Cell | None]] = {}
        for (row, column), text in cells.items():
            if row >= self.row_total() or not self.editable(row, column):
                self.refuse(_("Paste"), InputError(_("Only the marks in this list can be typed over")))
                return False
            matter = self.matters[row]
            if isinstance(matter, ImpossibleRank):
                ranks = by_part.setdefault(term.subjects[matter.subject].parts[0].key, {})
                ranks[matter.student] = TypedRank(tidy(text)) if tidy(text) else None
            elif isinstance(matter, MissingMark):
                try:
                    by_part.setdefault(matter.part.key, {})[matter.student] = typed_cell(term, matter, text)
                except InputError as error:
                    self.refuse(self.place_of(row), error)
                    return False
        return self._session.edit(TermEdit(_("Settle missing marks"), cells=by_part))
