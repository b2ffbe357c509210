"""Our copy of a CMS ranking server's board."""

from collections.abc import Sequence
from decimal import Decimal
from functools import reduce
from typing import Any, NamedTuple

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.numbers import EXACT, round_half_up
from gradeapp.reading.vocabulary import bare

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


def _tasks_by_name(contests: Any, tasks: Any) -> dict[str, list[str]]:
    """The tasks that each name adds up: a contest, which is a day, goes by its key or name, and so does a task."""
    by_name: dict[str, list[str]] = {}
    for key, task in tasks.items():
        for name in (task.get("name"), task.get("short_name"), key):
            by_name[bare(name or key)] = [key]
    for key, contest in contests.items():
        own_tasks = [task_key for task_key, task in tasks.items() if task.get("contest") == key]
        for name in (contest.get("name"), key):
            by_name[bare(name or key)] = own_tasks
    return by_name


class CmsBoard:
    def __init__(
        self, *, contests: BoardCopy, tasks: BoardCopy, teams: BoardCopy, users: BoardCopy, scores: BoardCopy
    ) -> None:
        self.complete_until = min(copy.moment for copy in (contests, tasks, teams, users, scores))
        self.scores_until = scores.moment
        self.names = {key: f"{user['f_name']} {user['l_name']}".strip() for key, user in users.content.items()}
        team_names = {key: str(team["name"]).strip() for key, team in teams.content.items()}
        self._schools = {key: team_names.get(user.get("team"), "") for key, user in users.content.items()}
        self._tasks_by_name = _tasks_by_name(contests.content, tasks.content)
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

    def has_figure(self, name: str) -> bool:
        return bare(name) in self._tasks_by_name

    def _figure(self, user: str, name: str, tasks: list[str]) -> Figure:
        scores = [self._scores[user].get(task, Decimal(0)) for task in tasks]
        return Figure(name=name, value=reduce(EXACT.add, scores, Decimal(0)))

    def entrants(self, figure_names: Sequence[str] = ()) -> list[Entrant]:
        wanted = {name: self._tasks_by_name[bare(name)] for name in figure_names if self.has_figure(name)}
        return [
            Entrant(
                name=name,
                id=user,
                listed=self._total(user),
                school=self._schools[user],
                figures=tuple(self._figure(user, figure, tasks) for figure, tasks in wanted.items()),
            )
            for user, name in self.names.items()
        ]
