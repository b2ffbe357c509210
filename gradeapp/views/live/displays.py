"""Where the audience window goes, and how it finds its way back after a crash."""

import platform
from functools import partial
from zlib import crc32

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.audience import AudienceWindow
from gradeapp.views.widgets.controls import Action


class Displays(QObject):
    def __init__(self, session: Session, audience: AudienceWindow, console: QWidget) -> None:
        super().__init__(console)
        self._session = session
        self._audience = audience
        self._console = console
        audience.changed.connect(self._note_place)
        session.contest_changed.connect(self._check_place)
        if session.contest.show.audience:
            QTimer.singleShot(0, self, self._bring_back)  # by then the console is on its own display

    def actions(self) -> list[Action | None]:
        actions: list[Action | None] = []
        for screen in QGuiApplication.screens():
            display = f"{screen.name()} ({screen.size().width()}×{screen.size().height()})"
            title = _("Full screen on {display}").format(display=display)
            actions.append((title, partial(self._audience.show_on, screen)))
        actions.append((_("In a window"), self._audience.show_windowed))
        if self._audience.is_wanted:
            actions += [None, (_("Close"), self._audience.close)]
        return actions

    def _other_screens(self) -> list[QScreen]:
        return [screen for screen in QGuiApplication.screens() if screen is not self._console.screen()]

    def _show_on_first(self, screens: list[QScreen]) -> None:
        if screens:
            self._audience.show_on(screens[0])
        else:
            self._audience.show_windowed()

    def show_audience(self) -> None:
        if not self._audience.isVisible():
            self._show_on_first(self._other_screens())

    def _place(self, display: str) -> str:
        """Displays have the same names on every computer, so it also tells this file from a copy."""
        here = f"{platform.node()} {self._session.document.path}"
        return f"{crc32(here.encode(errors='replace')):08x} {display}"

    def _note_place(self) -> None:
        place = ""
        if self._audience.is_wanted:
            place = self._place(self._audience.display or "")
        if place != self._session.contest.show.audience:
            self._session.set_show(audience=place)

    def _check_place(self) -> None:
        """The document may have been saved elsewhere, or have been too busy to take note."""
        if self._audience.is_wanted or self._session.contest.show.audience:
            QTimer.singleShot(0, self, self._note_place)  # not in the middle of another edit

    def _bring_back(self) -> None:
        place = self._session.contest.show.audience
        if place and not self._session.closed:
            self._show_on_first([screen for screen in self._other_screens() if self._place(screen.name()) == place])

    def shut_down(self) -> None:
        self._audience.close()
        self._note_place()
        self._audience.deleteLater()
