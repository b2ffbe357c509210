"""How long Play waits between steps."""

from PySide6.QtGui import QShowEvent

from gradeapp.i18n import _
from gradeapp.views.live.announcer import Announcer
from gradeapp.views.widgets.controls import Choice

_PACES_MS = (50, 200, 500, 1000, 2000, 3000, 5000, 10000)


class PaceChoice(Choice[int]):
    def __init__(self, announcer: Announcer) -> None:
        paces = [(_("{seconds} s").format(seconds=f"{pace / 1000:g}"), pace) for pace in _PACES_MS]
        super().__init__(_("Pace"), paces)
        self._timer = announcer.timer
        self.set_value(self._timer.interval())
        self.chosen.connect(self._timer.setInterval)

    def showEvent(self, event: QShowEvent) -> None:
        self.set_value(self._timer.interval())  # the queue and the ceremony share one pace
        super().showEvent(event)
