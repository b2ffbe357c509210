"""Those of one group who have yet to be announced, in their order."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.standings import Standings


class Queue(NamedTuple):
    """Both lists have the next entrant last, so that announcing is a pop."""

    scored: list[int]
    unscored: list[int]


def _turn(key: int, entrant: Entrant, seed: int | None) -> int:
    """A shuffled turn depends on nobody else, so the order outlasts any change to the queue."""
    if seed is None:
        return entrant.position
    return Random(f"{seed} {key}").getrandbits(48)


def lined_up(entrants: Mapping[int, Entrant], standings: Standings, seed: int | None) -> Queue:
    places = []
    for key, entrant in entrants.items():
        if key not in standings.aired and entrant.group == standings.group and not entrant.withdrawn:
            places.append((_turn(key, entrant, seed), key))
    queue = Queue(scored=[], unscored=[])
    for _place, key in sorted(places, reverse=True):
        if entrants[key].listed is not None:
            queue.scored.append(key)
        elif entrants[key].position:
            queue.unscored.append(key)
    return queue
