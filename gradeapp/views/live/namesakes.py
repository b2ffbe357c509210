"""Asks the operator which of several contestants a typed name means."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gradeapp.models.tables import as_tool_tip
from gradeapp.views.widgets.controls import Action, button, column


class NamesakeChoices(QWidget):
    """One under another, because a school's name is too long for a banner's buttons."""

    offered = Signal(bool)  # whether there is a choice to make

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.hide()

    def offer(self, choices: Sequence[Action]) -> None:
        if not choices and not self.buttons:
            return
        for old in self.buttons:
            self._column.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.buttons = [button(title, act) for title, act in choices]
        for made, (title, _act) in zip(self.buttons, choices, strict=True):
            made.setToolTip(as_tool_tip(title))
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._column.addWidget(made)
        self.offered.emit(bool(choices))
        self.setVisible(bool(choices))
