"""Tells the stage how long its picture has been up, and repaints it only when the picture asks."""

from math import ceil
from time import monotonic

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from gradeapp.broadcast.state import OnAirState


def is_same_picture(one: OnAirState, other: OnAirState) -> bool:
    """A new score leaves the picture the same, so that the standings go on turning their pages."""
    if one.holding != other.holding or one.content.picture != other.content.picture:
        return False
    return one.content.group == other.content.group and one.content.card == other.content.card


class StageClock(QTimer):
    def __init__(self, stage: QWidget) -> None:
        super().__init__(stage)
        self._shown: OnAirState | None = None
        self._since = 0.0
        self.setSingleShot(True)
        self.setTimerType(Qt.TimerType.PreciseTimer)
        self.timeout.connect(stage.update)

    def seconds_of(self, state: OnAirState) -> float:
        if self._shown is None or not is_same_picture(self._shown, state):
            self._since = monotonic()
        self._shown = state
        return monotonic() - self._since

    def repaint_in(self, seconds: float | None) -> None:
        if seconds is None:
            self.stop()
        else:
            self.start(ceil(seconds * 1000))
