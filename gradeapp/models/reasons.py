"""When a change to a reopened term needs its reason asked for, and when the last one still holds."""

from collections.abc import Callable
from typing import NamedTuple

from gradeapp.engine.grades.closing import Concern
from gradeapp.progress import Cancelled


class Reason(NamedTuple):
    text: str = ""
    is_kept: bool = False  # for every change that follows, whoever it concerns


class Reasons:
    """One correction is a run of changes to the same students, or to the same subjects' set-up."""

    def __init__(self) -> None:
        self.last = Reason()
        self.ask: Callable[[Reason], Reason | None] = lambda offered: offered  # None cancels the change
        self._correction: set[Concern] = set()

    def end_correction(self) -> None:
        """The next change is asked about, with the last reason on offer."""
        self.last = self.last._replace(is_kept=False)
        self._correction = set()

    def reason_for(self, concerns: set[Concern]) -> str:
        """May raise Cancelled."""
        if not concerns:
            return ""
        if not self.last.is_kept and concerns != self._correction:
            answer = self.ask(self.last)
            if answer is None:
                raise Cancelled
            self.last = answer
            self._correction = concerns
        return self.last.text
