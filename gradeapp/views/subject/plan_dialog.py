"""The term's plan in one grid: every subject's credits, group, kind, parts and tie-breaks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.kinds import Kind
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.plan_reading import fates_of_marks, plan_edit
from gradeapp.models.grades.plan_rows import KIND, NAME, PlanColumn, PlanField
from gradeapp.models.grades.plan_table import PlanTable
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, Action, Banner, button, column, label, menu_button, row
from gradeapp.views.widgets.dialogs import Dialog, ask
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.kinds import kind_name

_MOST_LISTED = 12
_WIDTHS = {PlanField.NAME: 116, PlanField.GROUP: 80, PlanField.KIND: 116, PlanField.TIE_BREAKS: 170, PlanField.PART: 76}
_NUMBER_WIDTH = 48
_TITLE_MARGINS = 18


def _some_of(texts: list[str], separator: str) -> str:
    if len(texts) > _MOST_LISTED:
        texts = [*texts[:_MOST_LISTED], "…"]
    return separator.join(texts)


class PlanDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, start_at: int | None = None) -> None:
        """`start_at` is the subject whose weights are wanted."""
        super().__init__(parent, _("The term’s plan"))
        self._session = session
        self.table = PlanTable(session.term)
        self.grid = TableView(self.windowTitle(), self.table)
        self.grid.actions_here = self._cell_actions
        self.usual_names = Banner()
        self.totals = Banner()
        advice = _(
            "Type or paste as in a spreadsheet. Weights are percentages; a part with a weight of 0 only breaks ties. "
            "List tie-breaks in order, by the parts’ names or numbers, with + for parts that are added: 1+2, 2, 3"
        )
        self.same_parts = menu_button(_("Give every subject the parts and tie-breaks of"), self._sources_of_parts)
        tools = row(
            self.same_parts,
            button(_("Fill down (Ctrl+D)"), self._fill_down),
            menu_button(_("Kind of subject"), self._kind_actions),
            STRETCH,
        )
        self.set_body(column(label(advice, "muted", wrap=True), tools, self.usual_names, (self.grid, 1), self.totals))
        self._add_shortcuts()
        self.table.dataChanged.connect(self._refresh)
        self.table.columnsInserted.connect(lambda _parent, first, _last: self._size_columns(first))
        self._size_columns(0)
        self._refresh()
        self.fit(1320, 600)
        self._start(start_at)

    def _add_shortcuts(self) -> None:
        """The window's menus are out of reach of a dialog."""
        acts: dict[QKeySequence.StandardKey | str, Callable[[], object]] = {
            QKeySequence.StandardKey.Paste: self.grid.paste,
            QKeySequence.StandardKey.Cut: self.grid.cut,
            QKeySequence.StandardKey.Undo: self.table.undo,
            "Ctrl+D": self._fill_down,
        }
        for keys, act in acts.items():
            QShortcut(QKeySequence(keys), self).activated.connect(act)

    def _size_columns(self, first: int) -> None:
        metrics = self.grid.fontMetrics()
        for index in range(first, len(self.table.titles)):
            place = PlanColumn.at(index)
            for_title = metrics.horizontalAdvance(place.title) + _TITLE_MARGINS
            self.grid.setColumnWidth(index, max(for_title, _WIDTHS.get(place.field, _NUMBER_WIDTH)))

    def _start(self, key: int | None) -> None:
        keys = [plan_row.key for plan_row in self.table.rows]
        if key is not None and key in keys:
            self.grid.go_to(keys.index(key), PlanColumn(PlanField.WEIGHT).index)
        else:
            self.grid.go_to(0, NAME.index)
        self.grid.setFocus()

    def _refresh(self) -> None:
        self.banner.clear()
        self.same_parts.setEnabled(any(plan_row.slots for plan_row in self.table.rows))
        strays = self.table.stray_totals()
        if strays:
            text = _("The weights do not add up to 100 in: {names}")
            self.totals.say(text.format(names=_some_of(strays, ", ")), "warning")
        else:
            self.totals.clear()
        names = self.table.lacking_usual_texts()
        if names:
            text = _("These are subjects of the Korean curriculum: {names}")
            remedy = (_("Fill in their groups and kinds"), self.table.fill_usual_texts)
            self.usual_names.say(text.format(names=_some_of(names, ", ")), "info", [remedy])
        else:
            self.usual_names.clear()

    def _kind_actions(self) -> list[Action]:
        return [(kind_name(kind), partial(self._set_kind, kind)) for kind in Kind]

    def _cell_actions(self) -> list[Action | None]:
        return [
            *self.grid.cell_actions(),
            (_("Fill down (Ctrl+D)"), self._fill_down),
            None,
            (_("Remove the subject"), lambda: self.table.remove_lines(self.grid.selected_rows())),
        ]

    def _set_kind(self, kind: Kind) -> None:
        self.grid.finish_editing()
        lines = [line for line in self.grid.selected_rows() if line in self.table.read]
        self.table.set_cells({(line, KIND.index): kind_name(kind) for line in lines})
        self.grid.setFocus()

    def _fill_down(self) -> None:
        self.grid.finish_editing()
        columns = sorted({index.column() for index in self.grid.selectedIndexes()})
        self.table.fill_down(self.grid.selected_rows(), columns)
        self.grid.setFocus()

    def _sources_of_parts(self) -> list[Action]:
        self.grid.finish_editing()
        sources: list[Action] = []
        for line, plan_row in enumerate(self.table.rows):
            if plan_row.slots:
                sources.append((plan_row.text(NAME), partial(self.table.copy_parts_to_all, line)))
        return sources

    def _check(self) -> None:
        for line, read in self.table.read.items():
            if read.faults:
                place = min(read.faults, key=lambda place: place.index)
                self.grid.go_to(line, place.index)
                self.grid.setFocus()
                subject = read.subject.name or _("Subject {number}").format(number=line + 1)
                raise InputError(f"{subject} · {place.full_title}: {read.faults[place]}")

    def apply(self) -> bool:
        self.grid.finish_editing()
        self._check()
        term = self._session.term
        changes = self.table.changes()
        if not changes:
            return True
        fates = fates_of_marks(term, changes)
        if fates and not ask(self, _some_of(fates, "\n"), _("Continue")):
            return False
        return self._session.edit(plan_edit(term, changes))

    def reject(self) -> None:
        """One Escape too many must not lose a whole plan."""
        self.grid.finish_editing()
        if not self.table.changes() or ask(self, _("Discard the changes to the plan?"), _("Discard")):
            super().reject()
