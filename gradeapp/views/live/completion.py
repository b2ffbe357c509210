"""The names that what is typed may be the start of, in a list beneath the entry box."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

_Key = Qt.Key


class Completions(QListWidget):
    """Not a pop-up, which would take the keys from the clicker and from an input method."""

    picked = Signal(int)

    def __init__(self, box: QWidget) -> None:
        super().__init__(box)
        self._box = box
        self._keys: list[int] = []
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._pick_item)
        box.destroyed.connect(self.deleteLater)
        self.hide()

    def offer(self, names: Mapping[int, str]) -> None:
        self._keys = list(names)
        self.clear()
        if not names:
            self.hide()
            return
        self.addItems(list(names.values()))
        window = self._box.window()
        if self.parentWidget() is not window:
            self.setParent(window)
        self.move(self._box.mapTo(window, QPoint(0, self._box.height())))
        self.resize(self._box.width(), self.sizeHintForRow(0) * len(names) + 2 * self.frameWidth() + 4)
        self.show()
        self.raise_()

    def _pick_item(self, item: QListWidgetItem) -> None:
        self.picked.emit(self._keys[self.row(item)])

    def take(self, key: int) -> bool:
        """Whether the key is used up. Enter picks only a name that the arrows have marked."""
        if not self._keys:
            return False
        marked = self.currentRow()
        if key == _Key.Key_Down:
            self.setCurrentRow(min(marked + 1, self.count() - 1))
        elif key == _Key.Key_Up:
            self.setCurrentRow(max(marked - 1, -1))
        elif key == _Key.Key_Tab or (key in (_Key.Key_Return, _Key.Key_Enter) and marked >= 0):
            self.picked.emit(self._keys[max(marked, 0)])
        else:
            return False
        return True
