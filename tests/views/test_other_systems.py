"""Ways in which macOS and Windows differ, imitated so that every system tests them."""

from unittest.mock import Mock

import appnope
import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent, QFontDatabase, QGuiApplication
from PySide6.QtNetwork import QHostAddress, QNetworkAddressEntry, QNetworkInterface
from PySide6.QtWidgets import QApplication

from gradeapp.document.document import Document
from gradeapp.i18n import LANGUAGES
from gradeapp.views.printing.certificate import _serif
from gradeapp.views.window import application as starting
from gradeapp.views.window.about import AboutDialog
from gradeapp.views.window.appearance import apply_preferences

Kind = QNetworkInterface.InterfaceType


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_installed_font_families_are_named(application, language):
    apply_preferences(language)
    named = {*QApplication.font().families(), *_serif(12).face.families()}
    apply_preferences("en")
    assert named
    assert [family for family in named if not QFontDatabase.hasFamily(family)] == []


class Hidings(QObject):
    """Notes whether a window was full screen each time that it was hidden."""

    def __init__(self, window):
        super().__init__(window)
        self.were_full_screen = []
        window.installEventFilter(self)

    def eventFilter(self, watched, event):  # noqa: N802
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.were_full_screen.append(watched.isFullScreen())
        return False


@pytest.mark.parametrize("way", ["closed", "unplugged", "moved"])
def test_the_audience_window_leaves_full_screen_before_it_hides(app, way):
    audience = app.go("live").audience
    screen = QGuiApplication.primaryScreen()
    audience.show_on(screen)
    app.settle()
    hidings = Hidings(audience)
    if way == "closed":
        audience.close()
    elif way == "unplugged":
        audience.lose_screen(screen)
    else:
        audience.show_on(screen)
    assert hidings.were_full_screen == [False]
    audience.removeEventFilter(hidings)


def test_a_document_from_finder_waits_until_the_dialog_has_closed(app):
    path = app.folder / "other.gradeapp"
    Document.create(path).close()
    finder = starting.FinderEvents(app.window)
    finder.window = app.window
    session = app.window.session
    app.choose("About GradeApp")
    dialog = app.dialog(AboutDialog)
    assert finder.eventFilter(QApplication.instance(), QFileOpenEvent(str(path)))
    with app.qtbot.waitSignal(finder._timer.timeout):
        pass
    assert app.window.session is session
    dialog.reject()
    app.until(lambda: app.window.windowTitle() == "other — GradeApp")


def test_a_document_from_finder_waits_for_the_window_at_the_start(app):
    path = app.folder / "other.gradeapp"
    Document.create(path).close()
    finder = starting.FinderEvents(app.window)
    assert finder.eventFilter(QApplication.instance(), QFileOpenEvent(str(path)))
    with app.qtbot.waitSignal(finder._timer.timeout):
        pass
    finder.window = app.window
    app.until(lambda: app.window.windowTitle() == "other — GradeApp")


def test_app_nap_is_turned_off_before_qt_starts(monkeypatch):
    calls = Mock()
    calls.qt.instance.side_effect = InterruptedError
    monkeypatch.setattr(appnope, "nope", calls.nope)
    monkeypatch.setattr(starting, "QApplication", calls.qt)
    with pytest.raises(InterruptedError):
        starting.make_application()
    assert [call[0] for call in calls.mock_calls] == ["nope", "qt.instance"]


def interface(name, kind, address, is_running=True):
    entry = QNetworkAddressEntry()
    entry.setIp(QHostAddress(address))
    flags = QNetworkInterface.InterfaceFlag
    return Mock(
        humanReadableName=lambda: name,
        type=lambda: kind,
        addressEntries=lambda: [entry],
        flags=lambda: flags.IsRunning if is_running else flags.IsUp,
    )


def test_sharing_tells_of_the_firewall_and_offers_each_address(app, monkeypatch):
    interfaces = [
        interface("Loopback", Kind.Loopback, "127.0.0.1"),
        interface("VPN", Kind.Virtual, "198.51.100.7"),
        interface("Unplugged", Kind.Ethernet, "203.0.113.9", is_running=False),
        interface("Wi-Fi", Kind.Wifi, "2001:db8::5"),
        interface("Wi-Fi", Kind.Wifi, "192.0.2.5"),
    ]
    monkeypatch.setattr(QNetworkInterface, "allInterfaces", lambda: interfaces)
    overlay = app.go("live").overlay
    app.click("Try a sample")
    app.window.session.set_show(port=0, serving=True)
    app.settle()
    app.choose_from("More", "Share with another computer")
    show = app.contest.show
    assert "firewall" in app.questions[-1]
    assert overlay.address.text() == f"http://192.0.2.5:{show.port}/{show.secret}/"
    offered = [title for title, _use in overlay._host_actions()]
    assert offered == ["Use the address 192.0.2.5 (Wi-Fi)", "Use the address 198.51.100.7 (VPN)"]
    app.choose_from("More", "Use the address 198.51.100.7")
    assert overlay.address.text() == f"http://198.51.100.7:{show.port}/{show.secret}/"
    app.choose_from("More", "Stop sharing")
    assert overlay.address.text() == f"http://127.0.0.1:{show.port}/"
    assert overlay._host_actions() == []
