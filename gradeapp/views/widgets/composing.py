"""Text that an input method is still composing. It shows in a box, but is not yet part of the box's text."""

import re
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

_WHOLE_SYLLABLES = re.compile("[가-힣]*")
_MILLISECONDS_TO_PASS_A_KEY_ON = 300


def finish_composing() -> None:
    """Has the input method hand over what it holds, to whichever control has the focus."""
    input_method = QGuiApplication.inputMethod()
    input_method.commit()
    input_method.reset()  # on Windows it is this call that hands the text over


@runtime_checkable
class _HoldsTyping(Protocol):
    def finish_editing(self) -> None: ...


def finish_typing() -> None:
    """Does what a loss of the focus would: ends the composition, and enters the cell that is being typed into."""
    finish_composing()
    focused = QApplication.focusWidget()
    if isinstance(focused, _HoldsTyping):
        focused.finish_editing()


class ComposingBox(QLineEdit):
    """A box that knows what is being composed in it."""

    so_far_changed = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.composing = ""
        self._told = ""
        self._just_composed = QTimer(self, singleShot=True, interval=_MILLISECONDS_TO_PASS_A_KEY_ON)
        self.textChanged.connect(self._tell_change)

    @property
    def is_mid_word(self) -> bool:
        """A Korean input method ends its syllable before it passes a key on, so that key's press counts too."""
        return bool(self.composing) or self._just_composed.isActive()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._just_composed.stop()
        super().keyReleaseEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if self.composing:
            self._just_composed.start()
        self.composing = event.preeditString()
        super().inputMethodEvent(event)
        self._tell_change()

    def _tell_change(self) -> None:
        if self.text_so_far() != self._told:
            self._told = self.text_so_far()
            self.so_far_changed.emit(self._told)

    def text_so_far(self) -> str:
        """With a Korean word's last syllable, which is composing until the next key. Not with pinyin."""
        if not _WHOLE_SYLLABLES.fullmatch(self.composing):
            return self.text()
        cursor = self.cursorPosition()
        return self.text()[:cursor] + self.composing + self.text()[cursor:]

    def finish_word(self) -> None:
        if self.composing:
            finish_composing()
        if self.composing:  # the input method did not answer
            event = QInputMethodEvent()
            event.setCommitString(self.composing)
            self.inputMethodEvent(event)
