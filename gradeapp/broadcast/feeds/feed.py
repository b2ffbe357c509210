"""What every feed is: a thread that reports its source's whole list, or its trouble, and recovers by itself."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from gradeapp.engine.contest.entrant import Entrant


class FeedUpdate(NamedTuple):
    entrants: list[Entrant] | None  # None where there is only trouble to tell
    trouble: str = ""
    gone: frozenset[str] = frozenset()  # ids that the source has dropped for certain


class Feed(ABC):
    def __init__(self, tell: Callable[[FeedUpdate], None]) -> None:
        """`tell` is called on the feed's thread."""
        self._tell = tell
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True, name="feed")

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(0.5)

    def _report(self, report: FeedUpdate) -> None:
        if not self._stopped.is_set():
            self._tell(report)

    @abstractmethod
    def _run(self) -> None: ...
