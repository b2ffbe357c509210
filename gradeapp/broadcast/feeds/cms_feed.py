"""A CMS ranking server: snapshots first, then its stream of events."""

import json
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import TYPE_CHECKING, Self

from gradeapp.broadcast.feeds.cms_board import BoardCopy, CmsBoard
from gradeapp.broadcast.feeds.feed import Feed, FeedSource, FeedUpdate, Listener, is_address
from gradeapp.i18n import _
from gradeapp.reading.contest.figures import missing_figure_text

if TYPE_CHECKING:
    from httpx import Client
    from httpx_sse import ServerSentEvent

_SILENCE_SECONDS = 45  # the server sends a comment every 15
_BURST_SECONDS = 0.05
_NO_NAMES = BoardCopy(content={}, moment=sys.maxsize)
_WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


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


def _no_connection(cause: object) -> str:
    return _("No connection to the ranking server ({cause}). Trying again…").format(cause=cause)


class CmsFeed(Feed):
    def __init__(
        self, address: str, tell: Listener, retry_seconds: float = 1.5, figure_names: Sequence[str] = ()
    ) -> None:
        super().__init__(tell)
        self._figure_names = figure_names
        page, _mark, _query = address.partition("?")
        self._address = page.removesuffix("Ranking.html").rstrip("/") + "/"
        self._retry_seconds = retry_seconds
        self._ever_listed: set[str] = set()
        self._last_id = 0
        self._socket: socket.socket | None = None
        self._board: CmsBoard | None = None
        self._report_timer: threading.Timer | None = None
        self._lock = threading.Lock()  # the timer reads the board on its own thread

    @classmethod
    def for_source(cls, source: FeedSource, tell: Listener) -> Self | None:
        if is_address(source.location):
            return cls(source.location, tell, figure_names=source.rules.figure_names)
        return None

    def stop(self) -> None:
        self._stopped.set()
        with suppress(OSError):
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)  # which ends the wait for the next event
        super().stop()

    def _run(self) -> None:
        import httpx

        with httpx.Client(timeout=httpx.Timeout(10, read=_SILENCE_SECONDS)) as client:
            while not self._stopped.is_set():
                trouble = self._follow_until_trouble(client)
                self._report_changes()
                if trouble:
                    self._board = None  # a restarted server has lost its buffer of events
                    self._report(FeedUpdate(trouble=trouble))
                    self._stopped.wait(self._retry_seconds)
                else:
                    self._stopped.wait(self._retry_seconds / 5)  # the server ends each stream after ten minutes

    def _follow_until_trouble(self, client: "Client") -> str:
        """Returns the trouble, or nothing if the stream simply ended."""
        import httpx
        from httpx_sse import SSEError

        try:
            self._follow(client)
        except (SSEError, *_WRONG_SHAPE):
            return _("The answer is not that of a CMS ranking server. Trying again…")
        except httpx.HTTPStatusError as error:
            return _no_connection(error.response.status_code)
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            return _no_connection(error)
        return ""

    def _follow(self, client: "Client") -> None:
        from httpx_sse import connect_sse

        if self._board is None:
            self._fetch_board(client)
            self._report_board()
        headers = {"Last-Event-ID": f"{self._last_id:x}"}
        with connect_sse(client, "GET", self._address + "events", headers=headers) as stream:
            stream.response.raise_for_status()
            self._socket = stream.response.extensions["network_stream"].get_extra_info("socket")
            for event in stream.iter_sse():
                if self._stopped.is_set():
                    return
                with self._lock:
                    self._take(client, event)

    def _snapshot(self, client: "Client", route: str) -> BoardCopy:
        answer = client.get(self._address + route, headers={"Accept": "application/json"})
        answer.raise_for_status()
        content = json.loads(answer.content, parse_float=str, parse_int=str)
        seconds = Decimal(answer.headers.get("Timestamp", 0))
        return BoardCopy(content=content, moment=int(seconds * 10**6))

    def _names(self, client: "Client", route: str) -> BoardCopy:
        """A proxy in front of the server may not pass these on, and the scores can go without them."""
        import httpx

        try:
            return self._snapshot(client, route)
        except httpx.HTTPStatusError as error:
            if not error.response.is_client_error:
                raise
            return _NO_NAMES
        except json.JSONDecodeError:
            return _NO_NAMES

    def _fetch_board(self, client: "Client") -> None:
        self._board = CmsBoard(
            contests=self._names(client, "contests/"),
            tasks=self._snapshot(client, "tasks/"),
            teams=self._names(client, "teams/"),
            users=self._snapshot(client, "users/"),
            scores=self._snapshot(client, "scores"),
        )
        self._ever_listed.update(self._board.names)
        self._last_id = self._board.complete_until

    def _take(self, client: "Client", event: "ServerSentEvent") -> None:
        moment = None
        if event.id:
            moment = int(event.id, 16)
            # An event with no id of its own repeats the last one, which may be older than the snapshots.
            self._last_id = max(self._last_id, moment)
        if event.event not in ("score", "user", "team", "task", "contest", "reinit"):
            return
        if self._board is None or not _apply(self._board, event, moment):
            self._fetch_board(client)
        self._report_soon()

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

    def _report_board(self) -> None:
        if self._board:
            gone = frozenset(self._ever_listed - self._board.names.keys())
            missing = [name for name in self._figure_names if not self._board.has_figure(name)]
            trouble = " ".join(map(missing_figure_text, missing))
            self._report(FeedUpdate(entrants=self._board.entrants(self._figure_names), trouble=trouble, gone=gone))
