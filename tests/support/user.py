"""Someone at the real window, with keys and clicks. Only file pickers and questions are answered for them."""

import os
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QMessageBox

from gradeapp.views.importing.dialog import ImportDialog
from gradeapp.views.window.application import open_window
from gradeapp.views.window.view_kinds import view_named

_KEYS = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}
LAPTOP = QSize(1366, 730)
_FRAME = QSize(16, 40)


def room_on(screen):
    """Windows and macOS keep a window within the screen, which is 1024×768 on GitHub's runners."""
    if QApplication.platformName() == "offscreen":
        return LAPTOP
    return screen.availableSize() - _FRAME


class User:
    def __init__(self, qtbot, monkeypatch, folder):
        self.qtbot = qtbot
        self.folder = folder
        self.picked = []  # what the next file picker gives
        self.questions = []
        self.agrees = True
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, self.picked)), ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(self.picked[0]), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.picked[0]))
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._answer(box))
        self.start()

    def _answer(self, box):
        self.questions.append(box.text())
        role = QMessageBox.ButtonRole.AcceptRole if self.agrees else QMessageBox.ButtonRole.RejectRole
        next(button for button in box.buttons() if box.buttonRole(button) == role).click()

    def start(self, *paths):
        self.window = open_window(paths)
        self.window.resize(LAPTOP.boundedTo(room_on(self.window.screen())))
        self.activate(self.window)

    def activate(self, widget):
        widget.activateWindow()
        # On Windows, `isActiveWindow` is true before Qt has had the news, and a shortcut would go astray.
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is widget.window())

    def quit(self):
        self.agrees = True
        while dialog := QApplication.activeModalWidget():
            dialog.reject()
        assert self.window.close()
        self.window.deleteLater()
        self.settle()

    def settle(self):
        for _round in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def until(self, done):
        self.qtbot.waitUntil(lambda: bool(done()), timeout=int(os.environ.get("GRADEAPP_TEST_PATIENCE", 60)) * 1000)

    @property
    def term(self):
        return self.window.session.term

    @property
    def contest(self):
        return self.window.session.contest

    @property
    def view(self):
        return self.window.workspace.view

    def go(self, page):
        menus = self.window.menus
        self.click(menus.toolbar.widgetForAction(menus.views[view_named(page)]))
        return self.view

    def _focus(self):
        top = QApplication.activeModalWidget() or getattr(self.view, "results", None) or self.window
        if not top.isActiveWindow():
            self.activate(top)
        return top.focusWidget() or top

    def type(self, text):
        for character in text:
            if character.isascii():
                QTest.keyClick(self._focus(), _KEYS.get(character, character))
            else:
                self.compose(commit=character)
            self.settle()

    def compose(self, preedit="", commit=""):
        event = QInputMethodEvent(preedit, [])
        event.setCommitString(commit)
        QApplication.sendEvent(self._focus(), event)

    def press(self, *sequences):
        for keys in sequences:
            combination = QKeySequence(keys)[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def fill(self, box, text):
        self._focus()
        box.setFocus()
        box.selectAll()
        if text:
            self.type(text)
        else:
            self.press("Backspace")

    def _button(self, text, within=None):
        buttons = (within or QApplication.activeModalWidget() or self.view).findChildren(QAbstractButton)
        return next(button for button in buttons if button.text() == text and button.isVisible())

    def click(self, target, within=None):
        if isinstance(target, str):
            target = self._button(target, within)
        assert target.isEnabled() and target.isVisible()
        near_left = target.rect().adjusted(0, 0, 16 - target.width(), 0).center()  # where a check box has its box
        QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=near_left)
        self.settle()

    def click_cell(self, sheet, row, column):
        index = sheet.model().index(row, column)
        sheet.scrollTo(index)
        self._focus()
        QTest.mouseClick(sheet.viewport(), Qt.MouseButton.LeftButton, pos=sheet.visualRect(index).center())
        self.settle()

    def choose(self, text, *menus):
        """An item of the menu bar, or of the given menus."""
        for menu in menus or [action.menu() for action in self.window.menuBar().actions()]:
            menu.aboutToShow.emit()
            for action in menu.actions():
                if action.menu() and self.choose(text, action.menu()):
                    return True
                if not action.menu() and action.text().startswith(text) and action.isEnabled():
                    action.trigger()
                    self.settle()
                    return True
        assert menus, f"no menu offers {text}"
        return False

    def choose_from(self, button_text, text):
        assert self.choose(text, self._button(button_text).menu())

    def act(self, sheet, text):
        """An item of a table's context menu."""
        dict(filter(None, sheet.actions_here()))[text]()
        self.settle()

    def dialog(self, kind):
        self.until(lambda: isinstance(QApplication.activeModalWidget(), kind))
        return QApplication.activeModalWidget()

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(300, 300).toPoint(), *rest))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(300, 300), *rest))
        if Path(paths[0]).suffix == ".gradeapp":
            return self.settle()
        return self.preview()

    def preview(self):
        dialog = self.dialog(ImportDialog)
        self.until(lambda: not dialog.worker.running)
        return dialog

    def import_files(self, *paths):
        self.click(self.drop(*paths).confirm)

    def save(self, item, name):
        self.picked = [self.folder / name]
        self.choose(item)
        return self.picked[0]


def rows_of(table):
    looks = ([table.look(row, column) for column in range(len(table.titles))] for row in range(table.row_total()))
    return [[" ".join(filter(None, (look.text, look.chip))) for look in row] for row in looks]
