"""Our copy of a CMS ranking server's board."""

from decimal import Decimal
from functools import reduce
from typing import Any, NamedTuple

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.numbers import EXACT, round_half_up

_MOST_DECIMALS = 20
_LARGEST_EXPONENT = 30


class BoardCopy(NamedTuple):
    """One route's answer, with its numbers as text."""

    content: Any
    moment: int  # in microseconds, as an event's id is


def _rounded(score: str, precision: int) -> Decimal:
    """The server's scores are floats, with residues such as 69.71000000000001 and 1.4210854715202004e-14."""
    number = Decimal(score)
    if not number.is_finite() or number.adjusted() > _LARGEST_EXPONENT:
        raise ValueError(score)
    if number.adjusted() <= -_LARGEST_EXPONENT:
        return Decimal(0)
    return round_half_up(number, precision)


class CmsBoard:
    def __init__(self, *, tasks: BoardCopy, users: BoardCopy, scores: BoardCopy) -> None:
        self.complete_until = min(tasks.moment, users.moment, scores.moment)
        self.scores_until = scores.moment
        self.names = {key: f"{user['f_name']} {user['l_name']}".strip() for key, user in users.content.items()}
        self._precisions = {
            key: min(int(task["score_precision"]), _MOST_DECIMALS) for key, task in tasks.content.items()
        }
        # The snapshot of scores leaves out whoever has none.
        self._scores: dict[str, dict[str, Decimal]] = {user: {} for user in self.names}
        for user, by_task in scores.content.items():
            for task, score in by_task.items():
                self.set_score(user, task, score)

    def set_score(self, user: str, task: str, score: str) -> bool:
        """False if the user or the task is not on the board."""
        if user not in self.names or task not in self._precisions:
            return False
        self._scores[user][task] = _rounded(score, self._precisions[task])
        return True

    def _total(self, user: str) -> Decimal:
        return reduce(EXACT.add, self._scores[user].values(), Decimal(0))

    def entrants(self) -> list[Entrant]:
        return [Entrant(name=name, id=user, listed=self._total(user)) for user, name in self.names.items()]
