"""Our copy of a CMS ranking server's board."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import reduce
from typing import Any, NamedTuple

from gradeapp.broadcast.feeds.cms_contests import (
    clock_end,
    contests_by_name,
    precision_of,
    read_choice,
    read_contests,
    tasks_by_name,
)
from gradeapp.broadcast.feeds.cms_rounding import contest_score, task_score
from gradeapp.broadcast.feeds.feed import FeedContest, FeedSource
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.numbers import EXACT
from gradeapp.reading.vocabulary import bare

_ZERO = Decimal(0)


class BoardCopy(NamedTuple):
    """One route's answer, with its numbers as text."""

    content: Any
    moment: int  # in microseconds, as an event's id is


class Snapshots(NamedTuple):
    contests: BoardCopy
    tasks: BoardCopy
    teams: BoardCopy
    users: BoardCopy
    scores: BoardCopy


class CmsBoard:
    def __init__(self, snapshots: Snapshots, source: FeedSource) -> None:
        self.complete_until = min(copy.moment for copy in snapshots)
        self.scores_until = snapshots.scores.moment
        users = snapshots.users.content
        tasks = snapshots.tasks.content
        self.names = {key: f"{user['f_name']} {user['l_name']}".strip() for key, user in users.items()}
        team_names = {key: str(team["name"]).strip() for key, team in snapshots.teams.content.items()}
        self._schools = {key: team_names.get(user.get("team"), "") for key, user in users.items()}
        self._precisions = {key: precision_of(task) for key, task in tasks.items()}
        self._contests = read_contests(snapshots.contests.content, tasks)
        self._contests_by_name = contests_by_name(self._contests)
        self._tasks_by_name = tasks_by_name(tasks)
        self._figure_names = [name for name in source.rules.figure_names if self.has_figure(name)]
        self._settle_what_counts(source)
        # The snapshot of scores leaves out whoever has none.
        self._scores: dict[str, dict[str, Decimal]] = {user: {} for user in self.names}
        self._known_rows: dict[str, Entrant] = {}
        for user, by_task in snapshots.scores.content.items():
            for task, score in by_task.items():
                self.set_score(user, task, score)

    def _settle_what_counts(self, source: FeedSource) -> None:
        """Rules that name the server's days or tasks as parts have said it already, and leave no choice."""
        parts = [name for name in source.rules.parts if self.has_figure(name)]
        choice = read_choice(source.answers)
        self.choices: tuple[FeedContest, ...] = ()
        if parts:
            self.counted_tasks = {task for name in parts for task in self._tasks_of(name)}
            self._counted = [contest for contest in self._contests if self.counted_tasks.intersection(contest.tasks)]
        else:
            self._counted = [contest for contest in self._contests if choice.get(contest.key, True)]
            self.counted_tasks = {task for contest in self._counted for task in contest.tasks}
            self.choices = tuple(
                FeedContest(key=contest.key, name=contest.name, counts=contest in self._counted)
                for contest in self._contests
            )
        self.needs_choice = len(self.choices) > 1 and any(contest.key not in choice for contest in self.choices)

    def _tasks_of(self, name: str) -> Sequence[str]:
        if contest := self._contests_by_name.get(bare(name)):
            return contest.tasks
        return [self._tasks_by_name[bare(name)]]

    def has_figure(self, name: str) -> bool:
        return bare(name) in self._contests_by_name or bare(name) in self._tasks_by_name

    def clock_end(self, now: int) -> int | None:
        return clock_end(self._counted, now)

    def set_score(self, user: str, task: str, score: str) -> bool:
        """False if the user or the task is not on the board."""
        if user not in self.names or task not in self._precisions:
            return False
        self._scores[user][task] = task_score(score, self._precisions[task])
        self._known_rows.pop(user, None)
        return True

    def has_scored(self, user: str) -> bool:
        return not self.counted_tasks.isdisjoint(self._scores[user])

    def _total(self, scores: Mapping[str, Decimal]) -> Decimal:
        """The board rounds this sum too, but to the finest of the contests' precisions, which changes nothing."""
        totals = []
        for contest in self._counted:
            counted = [scores.get(task, _ZERO) for task in contest.tasks if task in self.counted_tasks]
            totals.append(contest_score(counted, contest.precision))
        return reduce(EXACT.add, totals, _ZERO)

    def _figure(self, name: str, scores: Mapping[str, Decimal]) -> Figure:
        values = [scores.get(task, _ZERO) for task in self._tasks_of(name)]
        if contest := self._contests_by_name.get(bare(name)):
            return Figure(name=name, value=contest_score(values, contest.precision))
        return Figure(name=name, value=values[0])

    def _row(self, user: str, scores: Mapping[str, Decimal]) -> Entrant:
        return Entrant(
            name=self.names[user],
            id=user,
            listed=self._total(scores),
            school=self._schools[user],
            figures=tuple(self._figure(name, scores) for name in self._figure_names),
        )

    def entrant(self, user: str) -> Entrant:
        if user not in self._known_rows:
            self._known_rows[user] = self._row(user, self._scores[user])
        return self._known_rows[user]

    def replay(self, history: Iterable[Sequence[str]]) -> tuple[Entrant, ...]:
        """Everyone's row at the start, and then the row that each change in the server's history made."""
        scores: dict[str, dict[str, Decimal]] = {user: {} for user in self.names}
        rows = [self._row(user, {}) for user in self.names]
        for user, task, _time, score in history:
            if user in scores and task in self.counted_tasks:
                scores[user][task] = task_score(score, self._precisions[task])
                rows.append(self._row(user, scores[user]))
        return tuple(rows)
