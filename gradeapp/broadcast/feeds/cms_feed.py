"""A CMS ranking server: snapshots first, then its stream of events."""

import socket
import threading
import time
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Self

from gradeapp.broadcast.feeds.cms_board import CmsBoard
from gradeapp.broadcast.feeds.cms_contests import LEAVE_OUT_ABSENT, contests_question, unasked_note
from gradeapp.broadcast.feeds.feed import Feed, FeedSource, FeedUpdate, Listener, is_address
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.i18n import _
from gradeapp.reading.contest.figures import missing_figure_text

if TYPE_CHECKING:
    from httpx_sse import ServerSentEvent

    from gradeapp.broadcast.feeds.cms_server import CmsServer

_BURST_SECONDS = 0.05
_RETRIES_PER_ROLL_CALL = 40  # a minute


def _apply(board: CmsBoard, event: "ServerSentEvent", moment: int | None) -> bool:
    """False where only new snapshots can tell what changed."""
    if event.event == "reinit":
        return False
    if event.event != "score":
        return moment is not None and moment < board.complete_until
    # An event older than the snapshot would put an old score on air for a moment.
    if moment is not None and moment < board.scores_until:
        return True
    user, task, score = event.data.split(" ", 2)
    return board.set_score(user, task, score)


class CmsFeed(Feed):
    def __init__(self, source: FeedSource, tell: Listener, retry_seconds: float = 1.5) -> None:
        super().__init__(tell)
        self._source = source
        self._retry_seconds = retry_seconds
        self._leaves_out_absent = bool(source.answers.get(LEAVE_OUT_ABSENT))
        self._submitted: dict[str, set[str] | None] = {}  # the tasks, by user; None where the server does not tell
        self._ever_listed: set[str] = set()
        self._history: tuple[Entrant, ...] | None = None
        self._told_clock_end: int | None = None
        self._last_id = 0
        self._socket: socket.socket | None = None
        self._board: CmsBoard | None = None
        self._report_timer: threading.Timer | None = None
        self._lock = threading.Lock()  # the timer and the watch read the board on their own threads

    @classmethod
    def for_source(cls, source: FeedSource, tell: Listener) -> Self | None:
        if is_address(source.location):
            return cls(source, tell)
        return None

    def stop(self) -> None:
        self._stopped.set()
        with suppress(OSError):
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)  # which ends the wait for the next event
        super().stop()

    def _run(self) -> None:
        from gradeapp.broadcast.feeds.cms_server import FAILURES, CmsServer

        with closing(CmsServer(self._source.location)) as server:
            watch = threading.Thread(target=self._watch, args=(server,), daemon=True, name="feed watch")
            watch.start()
            while not self._stopped.is_set():
                try:
                    self._follow(server)
                except FAILURES as error:
                    self._report_trouble(server.trouble(error))
                    self._stopped.wait(self._retry_seconds)
                else:
                    self._stopped.wait(self._retry_seconds / 5)  # the server ends each stream after ten minutes
            watch.join()

    def _follow(self, server: "CmsServer") -> None:
        from gradeapp.broadcast.feeds.cms_sizes import events_of

        if self._board is None:
            server.locate()
            with self._lock:
                self._fetch_board(server)
                self._report_board()
        with server.events(self._last_id) as stream:
            stream.response.raise_for_status()
            self._socket = stream.response.extensions["network_stream"].get_extra_info("socket")
            if self._stopped.is_set():
                return
            for event in events_of(stream.response):
                if self._stopped.is_set():
                    return
                with self._lock:
                    self._take(server, event)

    def _fetch_board(self, server: "CmsServer") -> None:
        from gradeapp.broadcast.feeds.cms_server import WRONG_SHAPE

        # Before the scores, so that it holds nothing newer than they do.
        changes = server.history() if self._history is None else []
        board = CmsBoard(server.snapshots(), self._source)
        if self._history is None:
            self._history = ()
            with suppress(*WRONG_SHAPE):
                self._history = board.replay(changes) if changes else ()
        self._board = board
        self._ever_listed.update(board.names)
        self._last_id = board.complete_until

    def _take(self, server: "CmsServer", event: "ServerSentEvent") -> None:
        moment = None
        if event.id:
            moment = int(event.id, 16)
            # An event with no id of its own repeats the last one, which may be older than the snapshots.
            self._last_id = max(self._last_id, moment)
        if event.event not in ("score", "user", "team", "task", "contest", "reinit"):
            return
        if self._board is None or not _apply(self._board, event, moment):
            self._fetch_board(server)
        self._report_soon()

    def _watch(self, server: "CmsServer") -> None:
        """For what no event tells: that a day has ended, and that someone has submitted without scoring."""
        from gradeapp.broadcast.feeds.cms_server import FAILURES

        next_roll_call = time.monotonic()
        while not self._stopped.wait(self._retry_seconds / 5):
            with self._lock:
                board = self._board
                if board is None:
                    continue
                if board.clock_end(int(time.time())) != self._told_clock_end:
                    self._report_soon()
                unseen = [user for user in board.names if not self._counts(board, user)]
            if unseen and time.monotonic() >= next_roll_call:
                with suppress(*FAILURES):  # the stream reports a lost server
                    self._call_roll(server, unseen)
                next_roll_call = time.monotonic() + self._retry_seconds * _RETRIES_PER_ROLL_CALL

    def _call_roll(self, server: "CmsServer", users: list[str]) -> None:
        for user in users:
            if self._stopped.is_set():
                return
            tasks = server.submitted_tasks(user)
            with self._lock:
                if user not in self._submitted or self._submitted[user] != tasks:
                    self._submitted[user] = tasks
                    self._report_soon()

    def _counts(self, board: CmsBoard, user: str) -> bool:
        if not self._leaves_out_absent or board.has_scored(user):
            return True
        return not board.counted_tasks.isdisjoint(self._submitted.get(user) or ())

    def _report_soon(self) -> None:
        """A report holds the whole list, so a burst of events shares one."""
        if self._report_timer is None:
            self._report_timer = threading.Timer(_BURST_SECONDS, self._report_changes)
            self._report_timer.start()

    def _report_changes(self) -> None:
        with self._lock:
            if self._report_timer:
                self._report_timer.cancel()
                self._report_timer = None
                self._report_board()

    def _report_trouble(self, trouble: str) -> None:
        self._report_changes()
        with self._lock:
            self._board = None  # a restarted server has lost its buffer of events
            self._report(FeedUpdate(trouble=trouble))

    def _report_board(self) -> None:
        board = self._board
        if board is None:
            return
        self._told_clock_end = board.clock_end(int(time.time()))
        if board.needs_choice and self._source.can_ask:
            self._report(FeedUpdate(question=contests_question(board.choices), contests=board.choices))
            return
        present = [user for user in board.names if self._counts(board, user)]
        # Whoever has not been asked about yet is neither listed nor dropped.
        absent = self._submitted.keys() - set(present)
        deleted = self._ever_listed - board.names.keys()
        update = FeedUpdate(
            entrants=[board.entrant(user) for user in present],
            trouble=" ".join(self._notes(board)),
            gone=frozenset(absent | deleted),
            contests=board.choices,
            history=self._history or (),
            clock_end=self._told_clock_end,
        )
        self._report(update)

    def _notes(self, board: CmsBoard) -> list[str]:
        notes = [missing_figure_text(name) for name in self._source.needed_figures if not board.has_figure(name)]
        if board.needs_choice:
            notes.append(unasked_note(board.choices))
        elif board.choices and not any(contest.counts for contest in board.choices):
            notes.append(_("None of the ranking server's contests counts. Choose in “Feed…”."))
        if None in self._submitted.values():
            notes.append(_("The ranking server does not show submissions, so everyone without a score is left out."))
        return notes
