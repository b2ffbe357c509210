"""Rows of a list or a feed, merged with the entrants that they mean."""

from collections.abc import Mapping, Sequence
from itertools import count

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired, events_between
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.grouping import Grouping


class Merge:
    """`keys` says whom each row means, and None that it is someone new."""

    def __init__(
        self,
        contest: Contest,
        rows: Sequence[Entrant],
        keys: Sequence[int | None],
        parts: Sequence[str],
        feed: str | None = None,
    ) -> None:
        self._contest = contest
        self._parts = parts
        self._feed = feed
        self._grouping = Grouping(contest, has_ungrouped=_leaves_some_ungrouped(contest, rows, keys))
        self.told: dict[int, Entrant] = {}  # in the order of the rows
        free_keys = count(contest.free_key)
        for row, known_key in zip(rows, keys, strict=True):
            key = next(free_keys) if known_key is None else known_key
            self.told[key] = self._merged(key, row)

    @property
    def groups(self) -> dict[int, Group]:
        """Those that the rows have named for the first time."""
        return self._grouping.changed

    def _merged(self, key: int, row: Entrant) -> Entrant:
        old = self._contest.entrants.get(key) or Entrant(id=row.id, position=key, group=row.group)
        if not old.position:  # removing what was typed took back a slip, and not the contestant
            old = old._replace(withdrawn=False, position=key)
        if row.id and row.id != old.id:
            old = old._replace(id=row.id)
        return self._grouping.placed(old, old.told(row.as_fed(self._feed), self._parts))


def _leaves_some_ungrouped(contest: Contest, rows: Sequence[Entrant], keys: Sequence[int | None]) -> bool:
    if not all(row.listed_group for row in rows):
        return True
    unmentioned = contest.entrants.keys() - set(keys)
    return any(not contest.entrants[key].withdrawn for key in unmentioned)


def events_for(contest: Contest, entrants: Mapping[int, Entrant], *, airing_all: bool = False) -> list[Aired]:
    """What makes the air agree with changed records. Unless `airing_all`, nobody is announced by it."""
    events: list[Aired] = []
    for key, entrant in entrants.items():
        if not airing_all and not contest.is_on_air(key):
            continue
        now = contest.on_air(key)
        score = entrant.listed if now.score is None else now.score
        events += events_between(now, entrant.aired_as(key, score))
    return events


def changed_only(contest: Contest, entrants: Mapping[int, Entrant]) -> dict[int, Entrant]:
    return {key: entrant for key, entrant in entrants.items() if entrant != contest.entrants.get(key)}
