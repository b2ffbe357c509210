"""F1, in the window and in every dialog, and the manual's window that it opens."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QScreen
from PySide6.QtWidgets import QApplication, QWidget

from gradeapp.i18n import _
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.window.desk import Desk

if TYPE_CHECKING:
    from gradeapp.views.manual.pages import Place
    from gradeapp.views.manual.window import ManualWindow

_SIZE = QSize(1140, 820)
_ROOM_FOR_THE_FRAME = QSize(40, 70)


def screen_for_manual(wished: Sequence[QScreen], audience: QWidget | None) -> QScreen | None:
    """The first that the audience is not watching. With no other, it shares one with a show that is in a window."""
    if audience is None:
        return wished[0]
    for screen in wished:
        if screen is not audience.screen():
            return screen
    if audience.isFullScreen():
        return None
    return wished[0]


def _move_to(window: QWidget, screen: QScreen) -> None:
    room = screen.availableGeometry()
    frame = QRect(room.topLeft(), _SIZE.boundedTo(room.size() - _ROOM_FOR_THE_FRAME))
    frame.moveCenter(room.center())
    window.hide()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setScreen(screen)
    window.setGeometry(frame)


class HelpKey(QObject):
    def __init__(self, frame: QWidget, desk: Desk) -> None:
        super().__init__(frame)
        self._desk = desk
        self.manual: ManualWindow | None = None
        self.action = QAction(self)
        self.action.setMenuRole(QAction.MenuRole.NoRole)
        keys = [QKeySequence("F1"), *QKeySequence.keyBindings(QKeySequence.StandardKey.HelpContents)]
        self.action.setShortcuts(list(dict.fromkeys(keys)))  # one that is listed twice would be ambiguous
        self.action.triggered.connect(self._explain_what_is_in_front)
        frame.addAction(self.action)  # so it works while the menus are switched off
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """A shortcut works only in the windows that have its action."""
        if new is not None and isinstance(new.window(), Dialog):
            new.window().addAction(self.action)

    def _explain_what_is_in_front(self) -> None:
        from gradeapp.views.manual.topics import topic_of

        front = QApplication.activeWindow()
        if not isinstance(front, Dialog):
            front = self._desk.workspace.view
        self.open_manual(topic_of(front))

    def open_start_page(self) -> None:
        from gradeapp.views.manual.pages import START, Place

        self.open_manual(Place(START))

    def open_manual(self, place: "Place") -> None:
        from gradeapp.views.manual.window import ManualWindow

        wished = [self._desk.screen(), *QApplication.screens()]
        if self.manual is not None:
            wished.insert(0, self.manual.screen())  # where the reader left it
        screen = screen_for_manual(wished, self._audience())
        if screen is None:
            self._desk.tell(_("Close the audience window first"))
            return
        if self.manual is None:
            self.manual = ManualWindow()
            _move_to(self.manual, screen)
        elif self.manual.screen() is not screen:
            _move_to(self.manual, screen)
        self.manual.setWindowState(self.manual.windowState() & ~Qt.WindowState.WindowMinimized)
        self.manual.show()
        self.manual.open_at(place)
        self.manual.raise_()
        self.manual.activateWindow()

    def _audience(self) -> QWidget | None:
        if not self._desk.workspace.has_audience:
            return None
        from gradeapp.views.live.audience import AudienceWindow

        shown = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
        return next(window for window in shown if isinstance(window, AudienceWindow))

    def close_manual(self) -> None:
        if self.manual is not None:
            self.manual.close()
            self.manual.deleteLater()
            self.manual = None
