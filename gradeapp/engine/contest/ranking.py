"""A group's table of places."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Mapping
from decimal import Decimal

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.merit import Merit, score_in


class Ranking:
    """Those on air in order of merit, and the merits of the field alone, both rising."""

    def __init__(self, aired: Mapping[int, Aired], awards: Awards) -> None:
        self._awards = awards
        # Keys are negated so that, of two who are level, the first entered has the better place.
        self.entries = sorted((entry.merit(awards), -entry.entrant) for entry in aired.values())
        field = [entry for entry in aired.values() if entry.is_in_field(awards)]
        self.field = sorted(entry.merit(awards) for entry in field)
        self._part_scores: dict[str, list[Decimal]] = {}
        for entry in field:
            for part in self._ranked_parts(entry):
                self._part_scores.setdefault(part.name, []).append(part.value)
        for scores in self._part_scores.values():
            scores.sort()

    def _ranked_parts(self, entry: Aired) -> list[Figure]:
        """Only a mention asks for places within a part."""
        return entry.parts(self._awards) if self._awards.mention else []

    def replace(self, old: Aired, new: Aired) -> None:
        if old.score is not None:
            self._remove(old)
        if new.score is not None:
            self._add(new)

    def _remove(self, entry: Aired) -> None:
        merit = entry.merit(self._awards)
        del self.entries[bisect_left(self.entries, (merit, -entry.entrant))]
        if entry.is_in_field(self._awards):
            del self.field[bisect_right(self.field, merit) - 1]
            for part in self._ranked_parts(entry):
                scores = self._part_scores[part.name]
                del scores[bisect_right(scores, part.value) - 1]

    def _add(self, entry: Aired) -> None:
        merit = entry.merit(self._awards)
        insort(self.entries, (merit, -entry.entrant))
        if entry.is_in_field(self._awards):
            insort(self.field, merit)
            for part in self._ranked_parts(entry):
                insort(self._part_scores.setdefault(part.name, []), part.value)

    def best(self, place: int) -> int:
        """The entrant in a place, counted from 0."""
        _merit, negated_key = self.entries[-1 - place]
        return -negated_key

    def worst_first(self) -> list[int]:
        return [-negated_key for _merit, negated_key in self.entries]

    def place_of(self, entry: Aired) -> int:
        return len(self.entries) - 1 - bisect_left(self.entries, (entry.merit(self._awards), -entry.entrant))

    def reaching(self, merit: Merit) -> int:
        """How many on air have at least this merit."""
        return len(self.entries) - bisect_left(self.entries, (merit,))

    def scoring(self) -> int:
        """How many of the field have more than 0."""
        return len(self.field) - bisect_right(self.field, Decimal(0), key=score_in)

    def rank(self, merit: Merit) -> int:
        return len(self.field) - bisect_right(self.field, merit) + 1

    def is_in_top_half(self, part: Figure) -> bool:
        """Fewer than half of the field scored higher on it."""
        scores = self._part_scores.get(part.name, [])
        higher = len(scores) - bisect_right(scores, part.value)
        return 2 * higher < len(self.field)
