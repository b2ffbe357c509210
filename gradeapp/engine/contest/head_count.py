"""How many official contestants each group has, and whether that is all of them."""

from collections import Counter

from gradeapp.engine.contest.entrant import Entrant


class HeadCount:
    def __init__(self) -> None:
        self._from_lists: Counter[int] = Counter()  # by group
        self._from_elsewhere: Counter[int] = Counter()
        self.told = 0  # by a list or a feed
        self.loaded = 0  # by a list alone

    def change(self, entrant: Entrant, by: int) -> None:
        if not entrant.official or entrant.withdrawn:
            return
        if entrant.fed:
            self.told += by
        if entrant.fed and not entrant.is_fed:
            self.loaded += by
        if entrant.position and not entrant.is_fed:
            self._from_lists[entrant.group] += by
        else:
            self._from_elsewhere[entrant.group] += by

    @property
    def total(self) -> int:
        return self._from_lists.total() + self._from_elsewhere.total()

    def of(self, group: int) -> int:
        return self._from_lists[group] + self._from_elsewhere[group]

    def is_all_listed(self, group: int) -> bool:
        return not self._from_elsewhere[group]
