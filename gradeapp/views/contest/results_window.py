"""The organizer's private window on the whole list. Looking at it puts nothing on air."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QPushButton, QWidget

from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.i18n import _
from gradeapp.models.contest.result_list import ResultList
from gradeapp.models.session import Session
from gradeapp.models.tables import as_tool_tip
from gradeapp.views.contest.results_actions import Selection
from gradeapp.views.contest.results_counts import AwardCounts
from gradeapp.views.contest.results_dialogs import ContestantDialog, newcomer
from gradeapp.views.contest.results_jury import JuryPanel
from gradeapp.views.widgets.controls import (
    STRETCH,
    Action,
    Banner,
    Choice,
    ElidedLabel,
    button,
    column,
    menu_button,
    row,
    search_field,
    set_shown,
)
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.contests import group_label, rehearsal_notice

_Trigger = QAbstractItemView.EditTrigger
_Standard = QKeySequence.StandardKey
_AWARD_WIDTH = 170  # with room for the mark “by hand”, in whatever row it comes
_WORDY = ("name", "school", "prize")  # the columns that share the room that the others leave
_WORDY_WIDTHS = (110, 320)


class ResultsWindow(Dialog):
    awards_wanted = Signal()
    print_wanted = Signal()
    export_wanted = Signal()

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Results"))
        self._session = session
        self._contest = session.contest
        self._fitted: list[str] = []  # the titles of the columns when they were given their widths
        self.table = ResultList(session, self._commit, self)
        self.table_view = TableView(_("Results"), self.table)
        self.rehearsal = Banner()
        self.counts = AwardCounts()
        self.jury = JuryPanel(self._contest, self._commit)
        self.search = search_field(_("Find a contestant"), self.table.search)
        self.group: Choice[int | None] = Choice(_("Group"))
        self.privacy = ElidedLabel(kind="muted")
        self.reorder = self._button(_("Sort again"), self._sort_again)
        self.editing = menu_button(_("Contestant"), lambda: self._selection().records())
        self.deciding = menu_button(_("Jury’s decision"), lambda: self._selection().decisions())
        self.helping = self._button(_("Help for the jury"), lambda: self.table.set_brief(self.helping.isChecked()))
        self.helping.setCheckable(True)
        self.undo = self._button(_("Undo"), partial(session.step_contest, back=True))
        self.redo = self._button(_("Redo"), partial(session.step_contest, back=False))
        self._lay_out()
        self._connect()
        self._refresh()
        self._fit_columns()
        self.table_view.setFocus()

    def _button(self, text: str, act: Callable[[], object]) -> QPushButton:
        """It sees what is being typed into a cell as already entered."""

        def press() -> None:
            self.table_view.finish_editing()
            act()

        return button(text, press)

    def _lay_out(self) -> None:
        adding = self._button(_("Add a contestant…"), self._add)
        tools = row(self.search, self.group, self.reorder, STRETCH, adding, self.editing, self.deciding, self.helping)
        middle = row((self.table_view, 1), self.jury, spacing=12)
        self.set_body(
            column(self.rehearsal, self.counts, tools, (middle, 1), self.privacy, spacing=10),
            "",
            self._button(_("Awards…"), self.awards_wanted.emit),
            self._button(_("Print…"), self.print_wanted.emit),
            self._button(_("Export…"), self.export_wanted.emit),
            self.undo,
            self.redo,
        )
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.fit(1240, 720)

    def _connect(self) -> None:
        view = self.table_view
        view.allow_sorting()
        view.installEventFilter(self)
        view.actions_here = self._actions
        view.selectionModel().selectionChanged.connect(self._offer_actions)
        self.table.changed.connect(self._refresh)
        self.table.modelReset.connect(self._follow_reset)
        self.table.rejected.connect(self.banner.complain)
        self._session.failed.connect(self.banner.complain)
        self._session.over_limit.connect(self.banner.complain)
        self.group.chosen.connect(self._show_group)
        # The main window's menus do not reach here.
        QShortcut(_Standard.Undo, self, self.undo.click)
        QShortcut(_Standard.Redo, self, self.redo.click)
        QShortcut(_Standard.Find, self, self.search.setFocus)
        QShortcut(_Standard.Paste, view, view.paste, context=Qt.ShortcutContext.WidgetShortcut)

    def _commit(self, edit: ContestEdit) -> bool:
        self.banner.clear()
        selected = self._selected_keys()
        is_done = self._session.edit_contest(edit)
        if selected and not self._selected_keys() and selected[0] in self.table.keys:
            self.table_view.go_to(self.table.keys.index(selected[0]), 0)  # a new column cleared the selection
        return is_done

    def _refresh(self) -> None:
        contest = self._contest
        groups = [(group_label(contest, key), key) for key in contest.groups]
        self.group.set_options([(_("All groups"), None), *groups])
        self.group.set_value(self.table.group)
        set_shown(self.group, len(groups) > 1)
        set_shown(self.reorder, not self.table.is_in_order)
        self.counts.show_groups(self.table.shown_results)
        self.rehearsal.say(rehearsal_notice(contest.show), "warning")
        self._show_lines()
        self._show_privacy()
        self._guard_cells()
        self._offer_actions()
        history = self._session.document.contest_history
        for step, edits in ((self.undo, history.undo), (self.redo, history.redo)):
            step.setEnabled(bool(edits))
            step.setToolTip(as_tool_tip(edits[-1].label if edits else ""))

    def _show_lines(self) -> None:
        set_shown(self.jury, self.helping.isChecked())
        if self.helping.isChecked():
            self.jury.show_groups(self.table.shown_results)

    @property
    def _is_any_on_air(self) -> bool:
        return any(standings.aired for standings in self._contest.standings.values())

    def _guard_cells(self) -> None:
        """During a show a stray key, a clicker's least of all, must not overwrite or clear a score."""
        view = self.table_view
        triggers = _Trigger.DoubleClicked | _Trigger.EditKeyPressed
        if self._is_any_on_air:
            view.setEditTriggers(triggers)
            view.on_delete = lambda: None
        else:
            view.setEditTriggers(triggers | _Trigger.AnyKeyPressed)
            view.on_delete = view.clear_cells

    def _show_privacy(self) -> None:
        count = sum(len(results.placings) for results in self.table.shown_results)
        privacy = _("Seen only here. Nothing is on air.")
        if self._is_any_on_air:
            privacy = _("Seen only here. A change to someone who has been announced, or to a line, also goes on air.")
        self.privacy.setText(_("Contestants: {count:,}").format(count=count) + " · " + privacy)

    def _follow_reset(self) -> None:
        self._offer_actions()
        if list(self.table.titles) != self._fitted:
            self._fit_columns()

    def _fit_columns(self) -> None:
        self._fitted = list(self.table.titles)
        view = self.table_view
        view.fit_columns(least=68)
        view.setColumnWidth(self.table.column_of("award") or 0, _AWARD_WIDTH)
        self._share_room()
        header = view.horizontalHeader()
        sorted_at = self.table.column_of(self.table.sorted_by)
        header.blockSignals(True)  # the arrow only follows its column
        header.setSortIndicator(-1 if sorted_at is None else sorted_at, header.sortIndicatorOrder())
        header.blockSignals(False)

    def _share_room(self) -> None:
        """So that long names do not push the score and the award out of sight."""
        view = self.table_view
        wordy = [at for at, shown in enumerate(self.table.columns) if shown.key in _WORDY]
        taken = sum(view.columnWidth(at) for at in range(len(self.table.columns)) if at not in wordy)
        room = view.maximumViewportSize().width() - view.verticalScrollBar().sizeHint().width() - taken
        least, most = _WORDY_WIDTHS
        for at in wordy:
            view.setColumnWidth(at, max(least, min(room // len(wordy), most)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.table_view:
            self._share_room()
        return False

    def _show_group(self, group: int | None) -> None:
        self.table_view.finish_editing()
        self.table.show_group(group)

    def _sort_again(self) -> None:
        self.table.put_in_order()
        self._refresh()
        self.table_view.setFocus()

    def _selected_keys(self) -> list[int]:
        return [self.table.keys[at] for at in self.table_view.selected_rows()]

    def _selection(self) -> Selection:
        self.table_view.finish_editing()
        placings = [self.table.placings[key] for key in self._selected_keys()]
        return Selection(self, self._contest, self._commit, placings)

    def _actions(self) -> list[Action | None]:
        selection = self._selection()
        return [*selection.decisions(), None, *selection.records(), None, *self.table_view.cell_actions()]

    def _offer_actions(self) -> None:
        has_selection = self.table_view.selectionModel().hasSelection()
        self.editing.setEnabled(has_selection)
        self.deciding.setEnabled(has_selection)

    def _add(self) -> None:
        placing = newcomer(self.table.group or self._contest.shown.group)
        ContestantDialog(self, self._contest, self._commit, placing).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the console, where Space would announce a score."""
        super().keyPressEvent(event)
        event.accept()

    def done(self, result: int) -> None:
        self.table_view.finish_editing()
        super().done(result)
