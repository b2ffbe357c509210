"""The entry box and the queue's stepping, with a second look at anything doubtful."""

from collections.abc import Callable
from decimal import Decimal

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gradeapp.engine import contest_edits
from gradeapp.engine.contest import ContestEdit
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.students import tidy
from gradeapp.views.common.dialogs import shown_in
from gradeapp.views.common.theme import scaled_font
from gradeapp.views.common.widgets import Action, Banner, button, column, field, row
from gradeapp.wording.contests import range_warning, score_text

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
            self._session.set_show(holding=not self._session.contest.show.holding)
        return True

    def _forget_doubt(self) -> None:
        self._doubted = None
        self.banner.clear()

    def _air(self, edit: ContestEdit) -> bool:
        self._forget_doubt()
        return self._session.edit_contest(edit)

    def _doubts(self, what: object, name: str, score: Decimal, again: Callable[[], object]) -> bool:
        """Ask for a second look, unless this is it."""
        contest = self._session.contest
        earlier = [key for key in contest.named(name) if key in contest.aired]
        doubts = [range_warning(contest, score), _("The cutoffs are already final.") if contest.show.final else ""]
        if earlier:
            text = _("{name} has already been announced, with {score}.")
            doubts.append(text.format(name=name, score=score_text(contest.aired[earlier[-1]].score)))
        if not any(doubts) or self._doubted == what:
            return False
        self._doubted = what
        self.play(False)
        actions: list[Action] = [(_("Announce anyway"), again)]
        if len(earlier) == 1 and isinstance(what, str):
            actions.insert(
                0, (_("Correct it"), lambda: self._finish_typed(contest_edits.correct(contest, earlier[0], score)))
            )
        self.banner.say(" ".join(filter(None, [*doubts, _("Press the same key again to go on.")])), "warning", actions)
        return True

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
                if not self._doubts(self.box.text(), name, score, self.announce_typed):
                    self._finish_typed(contest_edits.announce(self._session.contest, score, name))

    def step(self) -> bool:
        contest = self._session.contest
        if not contest.waiting or self._session.busy:
            return False
        key = contest.waiting[-1]
        entrant = contest.entrants[key]
        assert entrant.listed is not None
        # A list that gives ids has told its namesakes apart already.
        name = entrant.name or entrant.id
        if entrant.id and not any(
            contest.entrants[other].id in ("", entrant.id) for other in contest.named(name) if other != key
        ):
            name = ""
        if self._doubts((key, entrant.listed), name, entrant.listed, self.step):
            return False
        return self._air(contest_edits.announce_queued(contest, [key]))

    def take_back(self) -> None:
        """Undo, but only an announcement: a clicker must not unload the list."""
        self.play(False)
        undo = self._session.document.contest_history.undo
        if undo and undo[-1].label == _("Announce"):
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
