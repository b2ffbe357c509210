"""The entry box and the queue's stepping, with a second look at anything doubtful."""

from decimal import Decimal
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import Action, Banner, button, column, field, row
from gradeapp.views.widgets.dialogs import shown_in
from gradeapp.views.widgets.theme import scaled_font
from gradeapp.wording.doubts import queued_doubts, typed_doubts

_Key, _Standard = Qt.Key, QKeySequence.StandardKey
_FORWARD, _BACK = (_Key.Key_Space, _Key.Key_PageDown, _Key.Key_Right), (_Key.Key_PageUp, _Key.Key_Left)


class Announcer(QWidget):
    playing_changed = Signal(bool)
    list_pasted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._doubted: object = None  # what the operator has been asked about; doing it again confirms it
        self.box, self.banner = field(_("Score to announce"), hint=_("415, or Kim Minji 415")), Banner()
        self.box.setFont(scaled_font(self.box.font(), 1.4))
        self.box.returnPressed.connect(self.announce_typed)
        self.box.textEdited.connect(self._forget_doubt)
        self.box.installEventFilter(self)
        self._after_point = QTimer(self, singleShot=True, interval=1500)
        self.timer = QTimer(self, interval=2000)
        self.timer.timeout.connect(self._play_next)
        announce = button(_("Announce"), self.announce_typed, "primary")
        announce.setFixedHeight(self.box.sizeHint().height())
        self.setLayout(column(row((self.box, 1), announce), self.banner))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # An empty box has no typing to undo, so the keys go to the window, which undoes an announcement.
            return not self.box.text() and any(map(event.matches, (_Standard.Undo, _Standard.Redo)))
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.matches(_Standard.Paste) and "\n" in QGuiApplication.clipboard().text().strip():
                self.list_pasted.emit()
                return True
            if self._after_point.isActive():
                self._after_point.stop()
                if event.text().isdecimal() and not self.box.text():  # it was the start of .5, not a clicker's blank
                    self._session.toggle_holding()
                    self.box.setText(".")
            if event.key() == _Key.Key_Escape:
                self.box.setText("")
                self._forget_doubt()
                self.play(False)
            elif not self.box.text() or event.key() in (_Key.Key_PageDown, _Key.Key_PageUp):
                return self.take_key(event)
        return False

    def take_key(self, event: QKeyEvent) -> bool:
        """The keys of a presenter's clicker. One that is held down announces only once."""
        if event.key() not in (*_FORWARD, *_BACK, _Key.Key_Period):
            return False
        if event.isAutoRepeat():
            return True
        if event.key() in _FORWARD:
            self.step()
        elif event.key() in _BACK:
            self.take_back()
        else:
            self._session.toggle_holding()
            self._after_point.start()
        return True

    def _forget_doubt(self) -> None:
        self._doubted = None
        self.banner.clear()

    def _air(self, edit: ContestEdit) -> bool:
        self._forget_doubt()
        return self._session.edit_contest(edit)

    def _confirms(self, what: object, doubts: list[str], actions: list[Action]) -> bool:
        """Ask for a second look, unless nothing is in doubt or this is the second look."""
        if self._session.contest.show.final:
            doubts = [*doubts, _("The cutoffs are already final.")]
        if not doubts or self._doubted == what:
            return True
        self._doubted = what
        self.play(False)
        more = [_("…and {count:,} more.").format(count=len(doubts) - 3)] * (len(doubts) > 3)
        self.banner.say(" ".join([*doubts[:3], *more, _("Do the same again to go on.")]), "warning", actions)
        return False

    def _finish_typed(self, edit: ContestEdit) -> None:
        if self._air(edit):
            self.box.setText("")
        self.box.setFocus()

    def announce_typed(self) -> None:
        *words, last = tidy(self.box.text()).split() or [""]
        with shown_in(self.banner):
            if last:
                try:
                    name, score = " ".join(words), parse_number(last)
                except InputError as error:
                    raise InputError(_("{cause}. The score comes last.").format(cause=error)) from None
                self._announce_new(name, score)

    def _announce_new(self, name: str, score: Decimal) -> None:
        contest = self._session.contest
        earlier = [key for key in contest.named(name) if key in contest.aired]
        actions: list[Action] = [(_("Announce anyway"), self.announce_typed)]
        if len(earlier) == 1:
            actions.insert(
                0, (_("Correct it"), lambda: self._finish_typed(contest_edits.correct(contest, earlier[0], score)))
            )
        if self._confirms(self.box.text(), typed_doubts(contest, name, score), actions):
            self._finish_typed(contest_edits.announce(contest, score, name))

    def step(self) -> bool:
        return self.announce_queued(self._session.contest.waiting[-1:])

    def announce_queued(self, keys: list[int]) -> bool:
        contest = self._session.contest
        # A menu or a banner may have been open while a feed or a key announced some of them.
        held = ((key, contest.entrants.get(key)) for key in keys if key not in contest.aired)
        scores = {key: own.listed for key, own in held if own and own.listed is not None and not own.withdrawn}
        if not scores or self._session.busy:
            return False
        again: Action = _("Announce anyway"), partial(self.announce_queued, keys)
        confirmed = self._confirms(scores, queued_doubts(contest, scores), [again])
        return confirmed and self._air(contest_edits.announce_queued(contest, scores))

    def take_back(self) -> None:
        """Undo, but only an announcement: a clicker must not unload the list, or move final cutoffs."""
        self.play(False)
        undo = self._session.document.contest_history.undo
        if self._session.contest.show.final:
            self.banner.say(_("The cutoffs are already final."), "warning")
        elif undo and undo[-1].exact.announces:
            self._forget_doubt()
            self._session.step_contest(back=True)

    def play(self, playing: bool) -> None:
        if playing != self.timer.isActive():
            self.timer.start() if playing else self.timer.stop()
            self.playing_changed.emit(playing)

    def _play_next(self) -> None:
        self._doubted = None  # a timer cannot take a second look
        if self._session.contest.show.holding or self._session.busy:
            return
        if not self.step() or not self._session.contest.waiting:
            self.play(False)
