"""A small picture of what is on air."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gradeapp.broadcast.airing import on_air_state
from gradeapp.broadcast.state import OnAirState
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.stage import paint_stage
from gradeapp.views.live.stage_clock import StageClock

_SHAPE = QSize(16, 9)
_LEAST_WAIT_SECONDS = 0.2  # smooth motion is for the audience


class Monitor(QWidget):
    """The state is worked out only when it is painted, so a monitor that is out of sight costs nothing."""

    def __init__(self, session: Session, audience_clock: StageClock) -> None:
        super().__init__()
        self._session = session
        self._state: OnAirState | None = None
        self._audience_clock = audience_clock  # so that both are on the same page of the standings
        self._repainter = StageClock(self)
        self.setAccessibleName(_("On air now"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        session.contest_changed.connect(self._follow)

    def _follow(self) -> None:
        self._state = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        contest = self._session.contest
        if self._state is None:
            self._state = on_air_state(contest)
        size = _SHAPE.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        if size.isEmpty():
            return
        area = QRect(0, 0, size.width(), size.height())
        seconds = self._audience_clock.seconds_of(self._state)
        with QPainter(self) as painter:
            painter.translate((self.width() - size.width()) // 2, (self.height() - size.height()) // 2)
            painter.setClipRect(area)
            wait = paint_stage(painter, area, self._state, self._state, 1.0, contest.show.logo, seconds)
        if wait is not None:
            self._repainter.repaint_in(max(wait, _LEAST_WAIT_SECONDS))
