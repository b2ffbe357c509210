"""What every feed is: a thread that reports its source's whole list, or its trouble, and recovers by itself."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self

from gradeapp.engine import limits
from gradeapp.engine.contest.admission import names_of
from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.errors import LimitError, failure_text
from gradeapp.i18n import _


@dataclass(frozen=True, kw_only=True)
class FeedSource:
    """What the operator has connected."""

    location: str  # a path or an address
    column: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)  # the key of the answer, by that of the question
    rules: Awards = field(default_factory=lambda: Awards(tiers=()))  # they name the figures that are wanted
    can_ask: bool = True  # whether an operator is there
    group_names: frozenset[str] = frozenset()  # those that the contest had when the feed was started

    @property
    def needed_figures(self) -> list[str]:
        """A part is not among them: another list may give it."""
        return [name for name in self.rules.figure_names if name not in self.rules.parts]


@dataclass(frozen=True, kw_only=True)
class FeedAnswer:
    key: str  # the same in every language
    text: str
    column: str = ""  # the column of scores that it picks


@dataclass(frozen=True, kw_only=True)
class FeedQuestion:
    """What the operator must say before the source's list is used."""

    key: str
    text: str
    answers: tuple[FeedAnswer, ...]  # the likely one first


@dataclass(frozen=True, kw_only=True)
class FeedContest:
    """One of the contests that a source holds, such as a practice or a day."""

    key: str
    name: str
    counts: bool


@dataclass(frozen=True, kw_only=True)
class FeedUpdate:
    entrants: list[Entrant] | None = None  # None where there is only trouble to tell
    trouble: str = ""
    question: FeedQuestion | None = None
    contests: tuple[FeedContest, ...] = ()  # those to choose from
    history: tuple[Entrant, ...] = ()  # each row as it was after each change before we joined
    clock_end: int | None = None  # in Unix seconds
    gone: frozenset[str] = frozenset()  # ids that the source has dropped for certain
    unsure: frozenset[int] = frozenset()  # places in `entrants` of those whose rows may be half written
    is_partial: bool = False  # more is about to come, so nobody counts as missing


Listener = Callable[[FeedUpdate], None]


def is_address(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def _within_limits(update: FeedUpdate) -> FeedUpdate:
    entrants = update.entrants or ()
    try:
        limits.check_contestant_count(len(entrants))
        for name in names_of(entrants):
            limits.check_name(name)
    except LimitError as error:
        return FeedUpdate(trouble=str(error))
    return update


class Feed(ABC):
    def __init__(self, tell: Listener) -> None:
        """`tell` is called on a thread of the feed's."""
        self._tell = tell
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run_and_tell_failure, daemon=True, name="feed")

    @classmethod
    @abstractmethod
    def for_source(cls, source: FeedSource, tell: Listener) -> Self | None:
        """A feed that is not yet started, or None if the source is not of this kind."""

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(0.5)

    def _report(self, update: FeedUpdate) -> None:
        if not self._stopped.is_set():
            self._tell(_within_limits(update))

    def _run_and_tell_failure(self) -> None:
        try:
            self._run()
        except Exception as error:
            self._report(FeedUpdate(trouble=failure_text(error) + " " + _("The feed has stopped. Connect it again.")))
            raise  # for the log

    @abstractmethod
    def _run(self) -> None:
        """Report until `_stopped` is set."""
