"""The groups that a list, a feed or a table of lines names, made as they are needed."""

from dataclasses import replace

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.group import FIRST_GROUP, Group
from gradeapp.engine.identity import folded


def _keys_by_name(contest: Contest) -> dict[str, int]:
    keys: dict[str, int] = {}
    # A group that has been renamed still takes those whom a list puts under its old name.
    for entrant in contest.entrants.values():
        if entrant.listed_group:
            keys.setdefault(folded(entrant.listed_group), entrant.group)
    for key, group in contest.groups.items():
        if group.name:
            keys[folded(group.name)] = key
    return keys


def known_group_names(contest: Contest) -> frozenset[str]:
    """All that a list may call the contest's groups, levelled."""
    return frozenset(name for name, key in _keys_by_name(contest).items() if contest.groups[key].name)


class Grouping:
    def __init__(self, contest: Contest, *, has_ungrouped: bool = False) -> None:
        """`has_ungrouped` says that someone is coming who names no group, and so needs the first."""
        self.changed: dict[int, Group] = {}
        self._groups = dict(contest.groups)
        self._keys = _keys_by_name(contest)
        self._first_is_free = not has_ungrouped and not contest.groups[FIRST_GROUP].name

    def key_for(self, name: str) -> int:
        if folded(name) not in self._keys:
            self._keys[folded(name)] = self._add(name)
        return self._keys[folded(name)]

    def _add(self, name: str) -> int:
        if self._first_is_free:
            self._first_is_free = False
            self.put(FIRST_GROUP, replace(self._groups[FIRST_GROUP], name=name))
            return FIRST_GROUP
        key = max(self._groups) + 1
        self.put(key, Group(name))
        return key

    def group(self, key: int) -> Group:
        return self._groups[key]

    def put(self, key: int, group: Group) -> None:
        self._groups[key] = group
        self.changed[key] = group

    def placed(self, old: Entrant, new: Entrant) -> Entrant:
        """They move only if the list has changed its mind, so a move made by hand stays."""
        if new.listed_group == old.listed_group:
            return new
        return new._replace(group=self.key_for(new.listed_group))
