"""Those of one group who have yet to be announced, in their order."""

from collections.abc import Mapping
from typing import NamedTuple

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.standings import Standings


class Queue(NamedTuple):
    """Both lists have the next entrant last, so that announcing is a pop."""

    scored: list[int]
    unscored: list[int]


def lined_up(entrants: Mapping[int, Entrant], standings: Standings) -> Queue:
    places = []
    for key, entrant in entrants.items():
        if key not in standings.aired and entrant.group == standings.group and not entrant.withdrawn:
            places.append((entrant.position, key))
    queue = Queue(scored=[], unscored=[])
    for position, key in sorted(places, reverse=True):
        if entrants[key].listed is not None:
            queue.scored.append(key)
        elif position:
            queue.unscored.append(key)
    return queue
