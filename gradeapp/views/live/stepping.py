"""Forwards and back through the queue or the ceremony, by hand or on a timer."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from gradeapp.engine.contest import ceremony
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.gate import doubts_about
from gradeapp.engine.contest.list_order import ListOrder, list_order, out_of_turn, put_in_order
from gradeapp.engine.contest.show import Scene
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.second_look import Proposal, SecondLook
from gradeapp.wording.contests import console_name, score_text
from gradeapp.wording.doubts import doubt_sentences, first_few, outdated_doubts, queued_doubts


class Stepper(QObject):
    playing_changed = Signal(bool)

    def __init__(self, session: Session, look: SecondLook, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._look = look
        self._order = ListOrder()
        self._order_is_of: list[int] | None = None
        self._excused: set[tuple[int, Decimal | None]] = set()  # strays whom the operator has left where they are
        self.timer = QTimer(self, interval=2000)
        self.timer.timeout.connect(self._play_next)
        look.asked.connect(self._stop)

    @property
    def _is_ceremony(self) -> bool:
        return self._session.contest.show.scene == Scene.CEREMONY

    @property
    def order(self) -> ListOrder:
        """Worked out only when the queue has been lined up anew, which an announcement does not cause."""
        contest = self._session.contest
        if self._order_is_of is not contest.waiting:
            self._order_is_of = contest.waiting
            self._order = list_order(contest)
        return self._order

    def step(self) -> bool:
        if self._is_ceremony:
            return not self._asks_about_next_call() and self._call_next()
        return self._look.submit(self._next_in_queue)

    def _asks_about_next_call(self) -> bool:
        contest = self._session.contest
        cue = next(ceremony.cues_to_come(contest), None)
        doubts = outdated_doubts(contest, cue.keys) if cue else []
        if doubts:
            self._look.ask(" ".join(first_few(doubts)), [], go_on=(_("Go ahead anyway"), self._call_next))
        return bool(doubts)

    def _call_next(self) -> bool:
        return self._step_ceremony(ceremony.forward(self._session.contest))

    def _step_ceremony(self, edit: ContestEdit | None) -> bool:
        if self._session.contest.show.holding:
            self._look.tell(_("The ceremony waits while the holding screen is up. Ctrl+B lifts it."))
            return False
        self._look.clear()
        return edit is not None and self._session.edit_contest(edit, undoable=False)

    def _next_in_queue(self) -> Proposal | None:
        contest = self._session.contest
        proposal = self._queued(contest.waiting[-1:])
        if proposal is None:
            return None
        strays = tuple(key for key in self.order.strays if (key, contest.score(key)) not in self._excused)
        stray = out_of_turn(contest, self.order._replace(strays=strays))
        if stray is None:
            return proposal
        score = contest.score(stray)
        doubt = _("The list is in order of score, but {name}, with {score}, would air out of turn.")
        return replace(
            proposal,
            doubts=[*proposal.doubts, doubt.format(name=console_name(contest, stray), score=score_text(score))],
            alternatives=[(_("Put the queue in order of score"), self._put_in_order)],
            when_done=partial(self._excused.add, (stray, score)),
        )

    def _put_in_order(self) -> None:
        self._look.submit(lambda: Proposal(put_in_order(self._session.contest, self.order)))

    def _queued(self, keys: Sequence[int]) -> Proposal | None:
        """A menu or a banner may have been open while a feed or a key announced some of them."""
        contest = self._session.contest
        scores = {}
        for key in keys:
            entrant = contest.entrants.get(key)
            if entrant is None or entrant.withdrawn or contest.is_on_air(key):
                continue
            if entrant.listed is not None:
                scores[key] = entrant.listed
        if not scores:
            return None
        return Proposal(contest_edits.announce_queued(contest, scores), doubts=queued_doubts(contest, scores))

    def announce_queued(self, keys: Sequence[int]) -> bool:
        return self._look.submit(partial(self._queued, keys))

    def take_back(self) -> None:
        self._stop()
        if self._is_ceremony:
            self._step_ceremony(ceremony.back(self._session.contest))
            return
        self._look.clear()
        key = self._session.contest.shown.last_announced()
        if key is not None:
            self._take_off(key)

    def _take_off(self, key: int) -> None:
        contest = self._session.contest
        is_listed = contest.entrants[key].can_queue
        taking_off = contest_edits.return_to_queue if is_listed else contest_edits.withdraw
        edit = taking_off(contest, [key])
        if doubts := doubts_about(contest, edit):
            self._look.tell(" ".join(doubt_sentences(contest, doubts)))
        elif self._undo_takes_back(key):
            self._session.step_contest(back=True)
        elif contest.show.has_running_feed and contest.show.feed_on_air:
            self._look.tell(_("The feed puts scores straight on air, so there is no step to go back to."))
        else:
            removal = _("{name} was typed in, and has been removed. Undo brings them back.")
            removal = removal.format(name=console_name(contest, key))
            if self._session.edit_contest(edit) and not is_listed:
                self._look.tell(removal, "info")

    def _undo_takes_back(self, key: int) -> bool:
        """Undo is best, as it leaves no trace in the cutoff's history. But it must touch nothing else."""
        undo = self._session.document.contest_history.next(back=True)
        if undo is None or not undo.exact.announces:
            return False
        return [event.entrant for event in undo.compensating.events if isinstance(event, Aired)] == [key]

    def play(self, playing: bool) -> None:
        if playing == self.timer.isActive():
            return
        if playing:
            self.timer.start()
        else:
            self.timer.stop()
        self.playing_changed.emit(playing)

    def _stop(self) -> None:
        self.play(False)

    def _play_next(self) -> None:
        contest = self._session.contest
        if contest.show.holding or self._session.busy:
            return
        has_stepped = self.step()
        has_more = self._is_ceremony or bool(contest.waiting)
        if not has_stepped or not has_more:
            self._stop()
