"""A student's averages: terms and years down, subject groups and their mixes across."""

from enum import Enum, auto

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.student_tables import ALL_SUBJECTS, LABEL, AverageRow, AverageTable, is_mix
from gradeapp.views.students.page_table import PageTable
from gradeapp.views.widgets.controls import Choice, ElidedLabel, column, label, row, set_shown


class Across(Enum):
    GROUPS = auto()
    MIXES = auto()


class AveragesBox(QWidget):
    """Where the groups and the mixes do not fit side by side, it offers one or the other."""

    opened = Signal(str, object)  # an average's title, and its Pooled

    def __init__(self) -> None:
        super().__init__()
        self._averages = AverageTable(columns=(), rows=())
        self._columns: list[Column[AverageRow]] = []  # those that are shown
        self.across = Choice(_("Average grade"), [(_("By subject group"), Across.GROUPS), (_("By mix"), Across.MIXES)])
        self.table = PageTable(_("Averages by subject group"))
        hint = ElidedLabel(kind="muted")
        hint.setText(_("Click an average to see its working."))
        title = row(label(_("Average grade"), size=1.1), self.across, (hint, 1), spacing=10)
        self.setLayout(column(title, self.table, spacing=6))
        self.across.chosen.connect(self._fill)
        self.table.opened.connect(self._open)

    def show_averages(self, averages: AverageTable) -> None:
        self._averages = averages
        set_shown(self, bool(averages.rows))
        self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fill()

    def _fill(self) -> None:
        everything = list(self._averages.columns)
        self._show_columns(everything)
        has_mixes = any(map(is_mix, everything))
        must_choose = has_mixes and self.table.needed_width > self.width()
        set_shown(self.across, must_choose)
        if must_choose:
            self._show_columns([each for each in everything if self._is_chosen(each)])

    def _is_chosen(self, candidate: Column[AverageRow]) -> bool:
        if candidate.key in (LABEL, ALL_SUBJECTS):
            return True
        return is_mix(candidate) == (self.across.value() is Across.MIXES)

    def _show_columns(self, columns: list[Column[AverageRow]]) -> None:
        self._columns = columns
        totals = [at for at, line in enumerate(self._averages.rows) if line.is_total]
        self.table.fill(columns, self._averages.rows, totals)

    def _open(self, index: QModelIndex) -> None:
        line = self._averages.rows[index.row()]
        chosen = self._columns[index.column()]
        title = chosen.title
        if any(each.key == LABEL for each in self._columns):
            title = f"{line.label} · {title}"
        self.opened.emit(title, line.pooled(chosen.key))
