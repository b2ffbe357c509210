"""The page of the Awards dialog on divisions and provinces."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.set_up import check_groups
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.contest.group_draft import GroupDraft, limits_of
from gradeapp.models.contest.group_paste import LimitsByGroup
from gradeapp.models.contest.group_table import GroupTable
from gradeapp.progress import Progress
from gradeapp.views.contest.rules_page import RulesPage
from gradeapp.views.widgets.controls import STRETCH, Banner, button, column, holder, label, row, set_shown
from gradeapp.views.widgets.dialogs import ask, pick_files, run_long, shown_in
from gradeapp.views.widgets.table_view import TableView

_MOST_NAMED = 6


def _limits_in_file(path: Path, progress: Progress) -> LimitsByGroup:
    from gradeapp.reading.contest.group_tiers import read_group_tiers  # the window starts without the readers
    from gradeapp.reading.formats.loading import load_file
    from gradeapp.reading.limits import read_bytes

    try:
        tiers = read_group_tiers(load_file(path.name, read_bytes(path), progress=progress))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    # A row of blanks is a group without awards, and not one that goes by the contest's limits.
    blanks = {tier.name: "" for own in tiers.values() for tier in own}
    return {group: limits_of(own) or blanks for group, own in tiers.items()}


class GroupsPage(RulesPage):
    def __init__(self) -> None:
        super().__init__()
        self.table = GroupTable()
        self.grid = TableView(_("Groups"), self.table)
        self.grid.actions_here = self.grid.cell_actions
        self.notice = Banner()
        self._remove = button(_("Remove"), self._remove_selected)
        self._use_common = button(_("Use the contest’s limits"), self._use_common_limits)
        self._lay_out()
        self.table.edited.connect(self.tell_change)
        self.table.limits_pasted.connect(self._take_limits)
        self.table.rejected.connect(self.notice.complain)
        for signal in (self.table.modelReset, self.table.edited, self.table.rowsInserted):
            signal.connect(self._follow_table)
        # The window's menus are out of reach of a dialog.
        QShortcut(QKeySequence.StandardKey.Paste, self, self.grid.paste)

    def _lay_out(self) -> None:
        text = _(
            "Everyone is ranked together. If divisions or provinces are each ranked alone, "
            "load a list with a column for them, or add them here."
        )
        self._invitation = label(text, "muted", wrap=True)
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        advice = _(
            "Each group is ranked alone. Type or paste to give one its own limits: 10% or 1/12 is a share, "
            "top:33 a number of places, and 230 a score. They are cumulative. A blank means no such award there."
        )
        self._sheet = holder(column(label(advice, "muted", wrap=True), (self.grid, 1)))
        buttons = row(
            button(_("Add a group"), self._add),
            button(_("Load a table…"), self._pick_table),
            STRETCH,
            self._use_common,
            self._remove,
        )
        self.lay_out((self._invitation, 1), (self._sheet, 1), buttons, self.notice)

    def _follow_table(self) -> None:
        is_unused = self.table.is_unused
        set_shown(self._invitation, is_unused)
        for widget in (self._sheet, self._use_common, self._remove):
            set_shown(widget, not is_unused)
        self.grid.fit_columns(least=96, most=200)

    def _add(self) -> None:
        self.grid.finish_editing()
        was_unused = self.table.is_unused
        self.table.add_group()
        self.grid.go_to(0 if was_unused else self.table.row_total() - 1, 0)
        self.grid.setFocus()

    def _selected_rows(self) -> list[int]:
        self.grid.finish_editing()
        rows = self.grid.selected_rows()
        if rows:
            self.notice.clear()
        else:
            self.notice.say(_("Select a group first."))
        return rows

    def _use_common_limits(self) -> None:
        self.table.use_common_limits(self._selected_rows())

    def _remove_selected(self) -> None:
        rows = self._selected_rows()
        with shown_in(self.notice):
            self.table.check_removable(rows)
            if self._may_merge(rows):
                self.table.remove_groups(rows)

    def _may_merge(self, rows: Sequence[int]) -> bool:
        first = self.table.drafts[0]
        drafts = [self.table.drafts[row] for row in rows]
        moving = sum(draft.members for draft in drafts if draft is not first)
        question = _("Its contestants ({count:,}) will be ranked together with those of {group}.")
        return not moving or ask(self, question.format(count=moving, group=self.table.label_of(first)), _("Remove"))

    def _pick_table(self) -> None:
        paths = pick_files(self, _("Load a table of limits"))
        if paths:
            with shown_in(self.notice):
                self._take_limits(run_long(self, _("Opening…"), partial(_limits_in_file, paths[0])))

    def _take_limits(self, limits: LimitsByGroup) -> None:
        """A name that is written differently in the table and in the list must not pass unnoticed."""
        unnamed = [draft for draft in self.table.take_limits(limits) if draft.members]
        empty = [draft for draft in self.table.drafts if not draft.members]
        warnings = []
        if unnamed:
            warnings.append(_("Not in the table, and left as they were: {groups}.").format(groups=self._named(unnamed)))
        if empty and len(empty) < len(self.table.drafts):
            warnings.append(_("Nobody is in: {groups}.").format(groups=self._named(empty)))
        self.notice.say(" ".join(warnings), "warning", closable=True)

    def _named(self, drafts: Sequence[GroupDraft]) -> str:
        names = [self.table.label_of(draft) for draft in drafts[:_MOST_NAMED]]
        if len(drafts) > _MOST_NAMED:
            names.append("…")
        return ", ".join(names)

    def changes(self, contest: Contest, awards: Awards) -> dict[int, Group | None]:
        changes = self.table.changes(contest)
        check_groups(contest, awards, changes)
        return changes

    def go_to_problem(self) -> None:
        if place := self.table.first_fault():
            self.grid.go_to(*place)
            self.grid.setFocus()
