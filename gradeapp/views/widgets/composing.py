"""Text that an input method is still composing. It shows in a box, but is not yet part of the box's text."""

import re

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtWidgets import QLineEdit, QWidget

_WHOLE_SYLLABLES = re.compile("[가-힣]*")


def finish_composing() -> None:
    """Has the input method hand over what it holds, to whichever control has the focus."""
    input_method = QGuiApplication.inputMethod()
    input_method.commit()
    input_method.reset()  # on Windows it is this call that hands the text over


class ComposingBox(QLineEdit):
    """A box that knows what is being composed in it."""

    so_far_changed = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.composing = ""
        self._told = ""
        self.textChanged.connect(self._tell_change)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.composing = event.preeditString()
        super().inputMethodEvent(event)
        self._tell_change()

    def _tell_change(self) -> None:
        if self.text_so_far() != self._told:
            self._told = self.text_so_far()
            self.so_far_changed.emit(self._told)

    def text_so_far(self) -> str:
        """A Korean word's last syllable is composing until the next key, so it counts. Pinyin and lone letters do not."""
        if not _WHOLE_SYLLABLES.fullmatch(self.composing):
            return self.text()
        cursor = self.cursorPosition()
        return self.text()[:cursor] + self.composing + self.text()[cursor:]

    def finished_text(self) -> str:
        if self.composing:
            finish_composing()
        if self.composing:  # the input method did not answer
            event = QInputMethodEvent()
            event.setCommitString(self.composing)
            self.inputMethodEvent(event)
        return self.text()
