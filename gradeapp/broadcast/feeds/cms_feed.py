"""A CMS ranking server: snapshots first, then its stream of events."""

import json
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import reduce
from typing import Any, NamedTuple

import httpx

from gradeapp.broadcast.feeds.feed import Feed, FeedUpdate
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.numbers import EXACT, round_half_up
from gradeapp.i18n import _

_SILENCE_SECONDS = 45  # the server sends a comment every 15


class ServerEvent(NamedTuple):
    id: str
    name: str
    data: str


def event_batches(chunks: Iterable[bytes]) -> Iterator[list[ServerEvent]]:
    """The events that each chunk completes. Unlike a standard parser, this keeps `reinit`, which has no data."""
    rest, fields = b"", dict[str, str]()
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        events = []
        for line in (raw.decode("utf-8", "replace").rstrip("\r") for raw in lines):
            if line:
                name, _colon, value = line.partition(":")
                fields[name] = value.removeprefix(" ")
            else:
                events += (
                    [ServerEvent(fields.get("id", ""), fields["event"], fields.get("data", ""))]
                    if "event" in fields
                    else []
                )
                fields = {}
        yield events


class CmsFeed(Feed):
    def __init__(self, address: str, tell: Callable[[FeedUpdate], None], retry_seconds: float = 1.5) -> None:
        super().__init__(tell)
        self._address = address.split("?")[0].removesuffix("Ranking.html").rstrip("/") + "/"
        self._retry_seconds = retry_seconds
        self._names: dict[str, str] = {}
        self._precisions: dict[str, int] = {}
        self._scores: dict[str, dict[str, Decimal]] = {}
        self._ever_listed: set[str] = set()
        self._last_id: int | None = None  # in microseconds
        self._scores_at = 0
        self._socket: socket.socket | None = None

    def stop(self) -> None:
        self._stopped.set()
        with suppress(OSError):
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)
        super().stop()

    def _run(self) -> None:
        with httpx.Client(timeout=httpx.Timeout(10, read=_SILENCE_SECONDS)) as client:
            while not self._stopped.is_set():
                pause = self._retry_seconds
                try:
                    self._follow(client)
                    pause /= 5  # the server ends each stream after ten minutes
                except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
                    self._last_id = None  # a restarted server has lost its buffer of events
                    cause = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else error
                    self._report(
                        FeedUpdate(
                            None, _("No connection to the ranking server ({cause}). Trying again…").format(cause=cause)
                        )
                    )
                except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
                    self._last_id = None
                    self._report(FeedUpdate(None, _("The answer is not that of a CMS ranking server. Trying again…")))
                self._stopped.wait(pause)

    def _get(self, client: httpx.Client, route: str) -> tuple[Any, int]:
        answer = client.get(self._address + route, headers={"Accept": "application/json"}).raise_for_status()
        return json.loads(answer.content, parse_float=str, parse_int=str), int(
            Decimal(answer.headers.get("Timestamp", 0)) * 10**6
        )

    def _fetch(self, client: httpx.Client) -> None:
        (tasks, first), (users, _second), (scores, self._scores_at) = (
            self._get(client, r) for r in ("tasks/", "users/", "scores")
        )
        self._precisions = {key: min(int(task["score_precision"]), 20) for key, task in tasks.items()}
        self._names = {key: f"{user['f_name']} {user['l_name']}".strip() for key, user in users.items()}
        self._ever_listed |= self._names.keys()
        self._scores = {}
        for user, by_task in scores.items():
            for task, score in by_task.items():
                self._set_score(user, task, score)
        self._last_id = first

    def _set_score(self, user: str, task: str, score: str) -> bool:
        known = user in self._names and task in self._precisions
        if known:
            number = Decimal(score)  # a float's residue, such as 1.4210854715202004e-14, is no score that anyone types
            if not number.is_finite() or number.adjusted() > 30:
                raise ValueError(score)
            rounded = round_half_up(number, self._precisions[task]) if number.adjusted() > -30 else Decimal(0)
            self._scores.setdefault(user, {})[task] = rounded
        return known

    def _report_all(self) -> None:
        totals = {user: reduce(EXACT.add, self._scores.get(user, {}).values(), Decimal(0)) for user in self._names}
        entrants = [Entrant(name, user, totals[user]) for user, name in self._names.items()]
        self._report(FeedUpdate(entrants, gone=frozenset(self._ever_listed - self._names.keys())))

    def _follow(self, client: httpx.Client) -> None:
        if self._last_id is None:
            self._fetch(client)
            self._report_all()
        headers = {"Accept": "text/event-stream", "Last-Event-ID": f"{self._last_id:x}"}
        with client.stream("GET", self._address + "events", headers=headers) as answer:
            answer.raise_for_status()
            self._socket = answer.extensions["network_stream"].get_extra_info("socket")
            for events in event_batches(answer.iter_bytes()):
                if self._stopped.is_set():
                    return
                if False in [self._apply(event) for event in events]:
                    self._fetch(client)
                if events:
                    self._report_all()

    def _apply(self, event: ServerEvent) -> bool:
        """False where only new snapshots can tell what changed."""
        moment = int(event.id, 16) if event.id else None
        self._last_id = moment or self._last_id
        if event.name != "score":
            return event.name not in ("reinit", "user", "task")
        # An event older than the snapshot would put an old score on air for a moment.
        return bool(moment and moment < self._scores_at) or self._set_score(*event.data.split(" ", 2))
