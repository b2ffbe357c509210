"""Keys and clicks that come through the X server, and so through the input method."""

import subprocess

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

_PATIENCE_MILLISECONDS = 15_000


def shown_text():
    """What the box or the cell in focus shows, with the part that is still being composed in brackets."""
    box = QApplication.focusWidget()
    if box is not None and not isinstance(box, QLineEdit):
        box = next((editor for editor in box.findChildren(QLineEdit) if editor.isVisible()), None)
    if box is None:
        return None
    composing = getattr(box, "composing", "")
    return f"{box.text()}[{composing}]" if composing else box.text()


class Typist:
    def __init__(self, app):
        self._app = app

    def _xdotool(self, *arguments):
        """The window goes on working meanwhile, as it does under a person's hands."""
        with subprocess.Popen(["xdotool", *map(str, arguments)]) as process:
            while process.poll() is None:
                QTest.qWait(2)
        assert process.returncode == 0

    def sees(self, read, expected):
        def check():
            found = read()
            assert found == expected, f"{found!r} is not {expected!r}"

        self._app.qtbot.waitUntil(check, timeout=_PATIENCE_MILLISECONDS)

    def type(self, keys, shows):
        self._xdotool("type", keys)
        self.sees(shown_text, shows)

    def press(self, *keys):
        self._xdotool("key", *keys)

    def click(self, widget, point=None):
        place = widget.mapToGlobal(point or widget.rect().center())
        self._xdotool("mousemove", place.x(), place.y(), "click", 1)

    def click_cell(self, view, row, column):
        index = view.model().index(row, column)
        self.click(view.viewport(), view.visualRect(index).center())
        self.sees(view.currentIndex, index)
