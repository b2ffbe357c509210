"""The entry box and the queue's stepping, with a second look at anything doubtful."""

from decimal import Decimal
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gradeapp.engine.contest import ceremony
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entry_line import EntryLine, parse_entry_line
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.show import Scene
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.namesakes import NamesakeChoices
from gradeapp.views.widgets.controls import Action, Banner, button, column, field, row
from gradeapp.views.widgets.dialogs import shown_in
from gradeapp.views.widgets.theme import scaled_font
from gradeapp.wording.contests import full_name, score_text
from gradeapp.wording.doubts import listed_doubts, queued_doubts, range_warning, typed_doubts

_Key = Qt.Key
_Standard = QKeySequence.StandardKey
_FORWARD = (_Key.Key_Space, _Key.Key_PageDown, _Key.Key_Right)
_BACK = (_Key.Key_PageUp, _Key.Key_Left)
_NEVER_TYPING = (_Key.Key_PageDown, _Key.Key_PageUp)
_DOUBTS_SHOWN = 3
_NAMESAKES_SHOWN = 5


class Announcer(QWidget):
    playing_changed = Signal(bool)
    list_pasted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._doubted: object = None  # what the operator has been asked about; doing it again confirms it
        self.box = field(_("Score to announce"), hint=_("415, or Kim Minji 415"))
        self.banner = Banner()
        self.namesakes = NamesakeChoices()
        self.box.setFont(scaled_font(self.box.font(), 1.4))
        self.box.returnPressed.connect(self.announce_typed)
        self.box.textEdited.connect(self._forget_doubt)
        self.box.installEventFilter(self)
        self._after_point = QTimer(self, singleShot=True, interval=1500)
        self.timer = QTimer(self, interval=2000)
        self.timer.timeout.connect(self._play_next)
        announce = button(_("Announce"), self.announce_typed, "primary")
        announce.setFixedHeight(self.box.sizeHint().height())
        self.setLayout(column(row((self.box, 1), announce), self.banner, self.namesakes))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            return self._is_for_window(event)
        if event.type() == QEvent.Type.KeyPress:
            return self._press_in_box(event)
        return False

    def _is_for_window(self, event: QKeyEvent) -> bool:
        """An empty box has no typing to undo, so the keys go to the window, which undoes an announcement."""
        if self.box.text():
            return False
        return event.matches(_Standard.Undo) or event.matches(_Standard.Redo)

    def _press_in_box(self, event: QKeyEvent) -> bool:
        """Whether the key is used up here, and so is not typed."""
        if event.matches(_Standard.Paste) and "\n" in QGuiApplication.clipboard().text().strip():
            self.list_pasted.emit()
            return True
        if self._after_point.isActive():
            self._settle_point(event)
        if event.key() == _Key.Key_Escape:
            self.box.setText("")
            self._forget_doubt()
            self.play(False)
            return False
        if self.box.text() and event.key() not in _NEVER_TYPING:
            return False
        return self.take_key(event)

    def _settle_point(self, event: QKeyEvent) -> None:
        """A digit soon after a point shows that it was the start of .5, and not a clicker's blank."""
        self._after_point.stop()
        if event.text().isdecimal() and not self.box.text():
            self._session.toggle_holding()
            self.box.setText(".")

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
        self.namesakes.offer([])

    def _air(self, edit: ContestEdit) -> bool:
        self._forget_doubt()
        return self._session.edit_contest(edit, confirmed=True)

    def _confirms(self, what: object, doubts: list[str], actions: list[Action]) -> bool:
        """Ask for a second look, unless nothing is in doubt or this is the second look."""
        if self._session.contest.show.final:
            doubts = [*doubts, _("The cutoffs are already final.")]
        if not doubts or self._doubted == what:
            return True
        self._doubted = what
        self.play(False)
        sentences = doubts[:_DOUBTS_SHOWN]
        if len(doubts) > _DOUBTS_SHOWN:
            sentences.append(_("…and {count:,} more.").format(count=len(doubts) - _DOUBTS_SHOWN))
        sentences.append(_("Do the same again to go on."))
        self.banner.say(" ".join(sentences), "warning", actions)
        return False

    def _finish_typed(self, edit: ContestEdit) -> None:
        if self._air(edit):
            self.box.setText("")
        self.box.setFocus()

    def announce_typed(self) -> None:
        with shown_in(self.banner):
            entry = parse_entry_line(self.box.text())
            if entry is None:
                return
            bearers = self._bearers_of(entry.name)
            if len(bearers) > 1:
                self._ask_which(entry, bearers)
            else:
                self._announce_new(entry.name, entry.score)

    def _bearers_of(self, name: str) -> list[int]:
        """Those still to come are first, being the likeliest."""
        contest = self._session.contest
        announced = [key for key in contest.named(name) if contest.is_on_air(key)]
        return contest_edits.still_to_come(contest, name) + announced

    def _ask_which(self, entry: EntryLine, bearers: list[int]) -> None:
        """Enter again does not answer this."""
        self.play(False)
        question = _("Several contestants are named {name}. Which one is this?").format(name=entry.name)
        if len(bearers) > _NAMESAKES_SHOWN:
            question += " " + _("For one who is not offered here, type the ID, or use the queue.")
        choices: list[Action] = []
        for key in bearers[:_NAMESAKES_SHOWN]:
            choices.append((self._choice_text(key), partial(self._announce_chosen, entry, key)))
        choices.append((_("Someone new"), partial(self._announce_chosen, entry, None)))
        self.banner.say(question, "warning")
        self.namesakes.offer(choices)

    def _choice_text(self, key: int) -> str:
        contest = self._session.contest
        text = _("{who}: correct the announced {score}") if contest.is_on_air(key) else _("{who}: to come, {score}")
        return text.format(who=full_name(contest, key), score=score_text(contest.score(key)))

    def _announce_chosen(self, entry: EntryLine, key: int | None) -> None:
        """None is someone new."""
        contest = self._session.contest
        doubts = [range_warning(contest, entry.score)]
        if key is None:
            edit = contest_edits.announce_newcomer(contest, entry.score, entry.name)
        elif key not in self._bearers_of(entry.name):  # they have gone since the question was asked
            self._forget_doubt()
            return
        elif contest.is_on_air(key):
            edit = contest_edits.correct(contest, key, entry.score)
        else:
            edit = contest_edits.announce_listed(contest, key, entry.score)
            doubts += listed_doubts(contest, key, entry.score)
        again: Action = _("Announce anyway"), partial(self._announce_chosen, entry, key)
        if self._confirms((entry, key), [doubt for doubt in doubts if doubt], [again]):
            self._finish_typed(edit)

    def _correct(self, key: int, score: Decimal) -> None:
        self._finish_typed(contest_edits.correct(self._session.contest, key, score))

    def _announce_new(self, name: str, score: Decimal) -> None:
        contest = self._session.contest
        earlier = [key for key in contest.named(name) if contest.is_on_air(key)]
        actions: list[Action] = [(_("Announce anyway"), self.announce_typed)]
        if len(earlier) == 1:
            actions.insert(0, (_("Correct it"), partial(self._correct, earlier[0], score)))
        if self._confirms(self.box.text(), typed_doubts(contest, name, score), actions):
            self._finish_typed(contest_edits.announce(contest, score, name))

    @property
    def _is_ceremony(self) -> bool:
        return self._session.contest.show.scene == Scene.CEREMONY

    def _step_ceremony(self, edit: ContestEdit | None) -> bool:
        self._forget_doubt()
        if self._session.contest.show.holding:
            self.banner.say(_("The ceremony waits while the holding screen is up. Press B to lift it."), "warning")
            return False
        return edit is not None and self._session.edit_contest(edit, undoable=False)

    def step(self) -> bool:
        if self._is_ceremony:
            return self._step_ceremony(ceremony.forward(self._session.contest))
        return self.announce_queued(self._session.contest.waiting[-1:])

    def _still_queued(self, keys: list[int]) -> dict[int, Decimal]:
        """Their scores. A menu or a banner may have been open while a feed or a key announced some of them."""
        contest = self._session.contest
        scores = {}
        for key in keys:
            entrant = contest.entrants.get(key)
            if entrant is None or entrant.withdrawn or contest.is_on_air(key):
                continue
            if entrant.listed is not None:
                scores[key] = entrant.listed
        return scores

    def announce_queued(self, keys: list[int]) -> bool:
        contest = self._session.contest
        scores = self._still_queued(keys)
        if not scores or self._session.busy:
            return False
        again: Action = _("Announce anyway"), partial(self.announce_queued, keys)
        confirmed = self._confirms(scores, queued_doubts(contest, scores), [again])
        return confirmed and self._air(contest_edits.announce_queued(contest, scores))

    def take_back(self) -> None:
        """Undo, but only an announcement: a clicker must not unload the list, or move final cutoffs."""
        self.play(False)
        if self._is_ceremony:
            self._step_ceremony(ceremony.back(self._session.contest))
            return
        undo = self._session.document.contest_history.undo
        if self._session.contest.show.final:
            self.banner.say(_("The cutoffs are already final."), "warning")
        elif undo and undo[-1].exact.announces and self._was_in_sight(undo[-1].exact):
            self._forget_doubt()
            self._session.step_contest(back=True)

    def _was_in_sight(self, undoing: ContestEdit) -> bool:
        """Nobody would see a score go from a group that is not shown."""
        contest = self._session.contest
        dropped = contest.events[len(contest.events) - undoing.drop :]
        return all(event.group == contest.shown.group for event in dropped if isinstance(event, Aired))

    def play(self, playing: bool) -> None:
        if playing == self.timer.isActive():
            return
        if playing:
            self.timer.start()
        else:
            self.timer.stop()
        self.playing_changed.emit(playing)

    def _play_next(self) -> None:
        self._doubted = None  # a timer cannot take a second look
        if self._session.contest.show.holding or self._session.busy:
            return
        if not self.step() or not (self._is_ceremony or self._session.contest.waiting):
            self.play(False)
