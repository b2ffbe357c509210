"""The console's input, put together: the entry box, the clicker, stepping, and the questions that they raise."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.clicker import Clicker
from gradeapp.views.live.entry_box import EntryBox
from gradeapp.views.live.second_look import SecondLook
from gradeapp.views.live.stepping import Stepper
from gradeapp.views.live.typed_entry import TypedEntry
from gradeapp.views.widgets.controls import button, column, row


class Announcer(QWidget):
    playing_changed = Signal(bool)
    list_pasted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._look = SecondLook(session, self)
        self.box = EntryBox(session)
        self.banner = self._look.banner
        self.namesakes = self._look.choices
        self.stepper = Stepper(session, self._look, self)
        self.timer = self.stepper.timer
        self._typed = TypedEntry(session, self.box, self._look)
        self._clicker = Clicker(self.box)
        self._clicker.forward.connect(self.step)
        self._clicker.back.connect(self.take_back)
        self._clicker.blank.connect(session.toggle_holding)
        self.box.returnPressed.connect(self.announce_typed)
        self.box.textEdited.connect(self._look.clear)
        self.box.escaped.connect(self._escape)
        self.box.list_pasted.connect(self.list_pasted)
        self.stepper.playing_changed.connect(self.playing_changed)
        self._look.answered.connect(self.box.setFocus)
        QShortcut(QKeySequence("Ctrl+Shift+Return"), self, self._look.go_on, autoRepeat=False)
        announce = button(_("Announce"), self.announce_typed, "primary")
        announce.setFixedHeight(self.box.sizeHint().height())
        self.banner_place = column(self.banner)
        self.setLayout(column(row((self.box, 1), announce), self.banner_place, self.namesakes))

    def _escape(self) -> None:
        self._look.clear()
        self.play(False)

    def take_key(self, event: QKeyEvent) -> bool:
        return self._clicker.take(event)

    def announce_typed(self) -> None:
        self.box.finish_word()
        self._typed.announce()
        self.box.setFocus()

    def announce_queued(self, keys: Sequence[int]) -> bool:
        return self.stepper.announce_queued(keys)

    def step(self) -> bool:
        return self.stepper.step()

    def take_back(self) -> None:
        self.stepper.take_back()

    def play(self, playing: bool) -> None:
        self.stepper.play(playing)
