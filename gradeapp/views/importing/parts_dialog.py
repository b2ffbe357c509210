"""Asks which of a list's columns add up to the score."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import column, label
from gradeapp.views.widgets.dialogs import Dialog


class PartsDialog(Dialog):
    chosen = Signal(object)  # the names, as a tuple

    def __init__(self, parent: QWidget, options: Sequence[str], ticked: Sequence[str]) -> None:
        super().__init__(parent, _("Column of scores"))
        words = _("The score is the sum of these columns")
        self.columns = QListWidget()
        self.columns.setAccessibleName(words)
        for name in options:
            item = QListWidgetItem(name, self.columns)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
        self.set_body(column(label(words), self.columns))

    def apply(self) -> bool:
        items = map(self.columns.item, range(self.columns.count()))
        ticked = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        if len(ticked) < 2:
            raise InputError(_("Tick at least two columns."))
        self.chosen.emit(ticked)
        return True
