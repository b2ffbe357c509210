"""The audience's window. It shows the stage and nothing else: no dialog, no error and no pointer."""

from PySide6.QtCore import QEasingCurve, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from gradeapp.broadcast.airing import on_air_state
from gradeapp.broadcast.state import OnAirState
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.stage import paint_stage
from gradeapp.views.live.stage_clock import StageClock


class AudienceWindow(QWidget):
    key_pressed = Signal(object)
    changed = Signal()

    def __init__(self, session: Session, console: QWidget) -> None:
        # It has no parent, so that it stays up when the console is minimised or shows a dialog.
        super().__init__()
        self._session = session
        self._console = console
        self.is_wanted = False  # it is open, or waits for its display
        self.display: str | None = None
        self.trouble = ""
        self._state: OnAirState | None = None  # until it is first shown
        self._before: OnAirState | None = None
        self.clock = StageClock(self)
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=550)
        self._animation.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._animation.valueChanged.connect(self._advance)
        self.setWindowTitle(_("Audience window"))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        session.contest_changed.connect(self._follow)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self.lose_screen)
        app.screenAdded.connect(self.gain_screen)

    def _prepare(self, display: str | None) -> None:
        self.is_wanted = True
        self.display = display
        self.trouble = ""
        self._state = self._before = on_air_state(self._session.contest)
        self.changed.emit()

    def _leave_full_screen(self) -> None:
        """Before it goes out of sight, or macOS is left showing a black Space."""
        if self.isFullScreen():
            self.setWindowState(Qt.WindowState.WindowNoState)

    def _put_away(self) -> None:
        self._leave_full_screen()
        self.hide()

    def show_on(self, screen: QScreen) -> None:
        self._put_away()
        self._prepare(screen.name())
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        if screen is self._console.screen():
            self.activateWindow()  # it covers the console, so it must take the keys

    def show_windowed(self) -> None:
        self._prepare(None)
        self.showNormal()
        self.resize(960, 540)

    def lose_screen(self, screen: QScreen) -> None:
        """Left alone, the system would move this window over the operator's console."""
        if screen.name() == self.display:
            self._put_away()
            self.trouble = _("The audience’s display is unplugged. The window comes back when it does.")
            self.changed.emit()

    def gain_screen(self, screen: QScreen) -> None:
        # A projector may come back under another name.
        if self.trouble:
            self.show_on(screen)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        state = on_air_state(self._session.contest)
        if state != self._state:
            self._before = self._state
            self._state = state
            self._animation.stop()
            self._animation.start()
            self.update()

    def _advance(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._state is None or self._before is None:
            return
        phase = 1.0
        if self._animation.state() == QVariantAnimation.State.Running:
            phase = float(self._animation.currentValue())
        logo = self._session.contest.show.logo
        seconds = self.clock.seconds_of(self._state)
        with QPainter(self) as painter:
            wait = paint_stage(painter, self.rect(), self._state, self._before, phase, logo, seconds)
        self.clock.repaint_in(wait)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A clicker sends Esc too, so it closes the window only where that is the way back to the console.
        if event.key() == Qt.Key.Key_Escape and self.screen() is self._console.screen():
            self.close()
        else:
            self.key_pressed.emit(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._leave_full_screen()
        self.is_wanted = False
        self.display = None
        self.trouble = ""
        self.changed.emit()
