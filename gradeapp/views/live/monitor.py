"""A small picture of what is on air."""

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gradeapp.broadcast.airing import on_air_state
from gradeapp.broadcast.state import OnAirState
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.stage import paint_stage

_SHAPE = QSize(16, 9)


class Monitor(QWidget):
    """The state is worked out only when it is painted, so a monitor that is out of sight costs nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._state: OnAirState | None = None
        self._timer = QTimer(self, interval=1000)  # standings turn their pages, and a clock runs
        self._timer.timeout.connect(self.update)
        self.setAccessibleName(_("On air now"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        session.contest_changed.connect(self._follow)

    def _follow(self) -> None:
        self._state = None
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        contest = self._session.contest
        if self._state is None:
            self._state = on_air_state(contest)
        size = _SHAPE.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        if size.isEmpty():
            return
        area = QRect(0, 0, size.width(), size.height())
        with QPainter(self) as painter:
            painter.translate((self.width() - size.width()) // 2, (self.height() - size.height()) // 2)
            painter.setClipRect(area)
            paint_stage(painter, area, self._state, self._state, 1.0, contest.show.logo)
