"""The order of a subject's tie-breaks."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QListWidget, QWidget

from gradeapp.engine.grades.parts import tie_breaks_among
from gradeapp.i18n import _
from gradeapp.views.subject.parts_editor import PartsEditor
from gradeapp.views.widgets.controls import STRETCH, Action, button, column, label, menu_button, row


class TieBreakEditor(QWidget):
    def __init__(self, parts: PartsEditor, groups: Sequence[tuple[int, ...]]) -> None:
        super().__init__()
        self._parts = parts
        self.groups = list(groups)
        self.order = QListWidget()
        self.order.setAccessibleName(_("Tie-breaks"))
        buttons = column(
            menu_button(_("Add a tie-break"), lambda: self._for_each_part(self.add)),
            menu_button(_("Add to the selected"), lambda: self._for_each_part(self.extend)),
            button(_("Move up"), self._move_up),
            button(_("Remove"), self._remove),
            STRETCH,
        )
        advice = _(
            "Among equal totals the higher mark wins, in this order. Parts on one line are added, by their weights."
        )
        self.setLayout(column(label(advice, "muted", wrap=True), (row((self.order, 1), buttons), 1)))
        parts.changed.connect(self._show)
        self._show()

    def _for_each_part(self, act: Callable[[int], None]) -> list[Action]:
        return [(name, partial(act, key)) for key, name in self._parts.names().items()]

    def _show(self, current: int = 0) -> None:
        names = self._parts.names()
        self.groups = tie_breaks_among(self.groups, names)
        self.order.clear()
        for number, group in enumerate(self.groups, 1):
            added = " + ".join(names[key] for key in group)
            self.order.addItem(f"{number}. {added}")
        self.order.setCurrentRow(min(current, len(self.groups) - 1))

    def add(self, key: int) -> None:
        self.groups.append((key,))
        self._show(len(self.groups))

    def extend(self, key: int) -> None:
        current = self.order.currentRow()
        if current >= 0 and key not in self.groups[current]:
            self.groups[current] += (key,)
            self._show(current)

    def _move_up(self) -> None:
        current = self.order.currentRow()
        if current > 0:
            self.groups.insert(current - 1, self.groups.pop(current))
            self._show(current - 1)

    def _remove(self) -> None:
        current = self.order.currentRow()
        if current >= 0:
            del self.groups[current]
            self._show(current)
