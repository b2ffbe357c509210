"""Whether a list is in order of score, and whether a changed score has broken that order."""

from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.i18n import _

# With fewer steps in one direction for each stray, a list may look sorted by chance.
_TELLING_STEPS = 6
_GLANCED_AT = 400


class ListOrder(NamedTuple):
    rises: bool = False
    strays: tuple[int, ...] = ()  # those whose scores alone are out of place


def _listed_scores(contest: Contest) -> dict[int, Decimal]:
    """Of the group that is shown, announced or not, as listed."""
    rows = []
    for key, entrant in contest.entrants.items():
        is_listed = entrant.position and not entrant.withdrawn and entrant.group == contest.shown.group
        if is_listed and entrant.listed is not None:
            rows.append((entrant.position, key, entrant.listed))
    return {key: score for _position, key, score in sorted(rows)}


def _strays(rising: list[Decimal]) -> list[int] | None:
    """Their places. None if the order has a break that no single score explains."""
    strays = []
    for at in range(1, len(rising)):
        if rising[at - 1] <= rising[at]:
            continue
        if at == 1 or rising[at - 2] <= rising[at]:
            strays.append(at - 1)
        elif at == len(rising) - 1 or rising[at - 1] <= rising[at + 1]:
            strays.append(at)
        else:
            return None
    return strays


def _ups_and_downs(scores: list[Decimal]) -> tuple[int, int]:
    ups = sum(earlier < later for earlier, later in pairwise(scores))
    downs = sum(earlier > later for earlier, later in pairwise(scores))
    return ups, downs


def _is_plainly_unsorted(contest: Contest) -> bool:
    """A glance at the head of a long queue saves reading it all."""
    scores = [contest.entrants[key].listed or Decimal(0) for key in contest.waiting[-_GLANCED_AT:]]
    return min(_ups_and_downs(scores)) > _GLANCED_AT // 4


def list_order(contest: Contest) -> ListOrder:
    if contest.show.queue_seed is not None or not contest.waiting or _is_plainly_unsorted(contest):
        return ListOrder()
    listed = _listed_scores(contest)
    scores = list(listed.values())
    ups, downs = _ups_and_downs(scores)
    if max(ups, downs) < _TELLING_STEPS * max(min(ups, downs), 1):
        return ListOrder()
    rises = ups > downs
    if not rises:
        scores = [score.copy_negate() for score in scores]
    keys = list(listed)
    return ListOrder(rises=rises, strays=tuple(keys[at] for at in _strays(scores) or ()))


def _in_turn(contest: Contest, order: ListOrder) -> list[int]:
    """The queue by score, next first."""
    next_first = contest.waiting[::-1]
    return sorted(next_first, key=lambda key: contest.entrants[key].listed or 0, reverse=not order.rises)


def out_of_turn(contest: Contest, order: ListOrder) -> int | None:
    """The stray who would air too early or too late, if the next in the queue were announced."""
    if not order.strays or not contest.waiting:
        return None
    coming = contest.waiting[-1]
    for key in order.strays:
        if contest.is_on_air(key):
            continue
        rivals = contest.waiting[-2:-1] if key == coming else [key]
        if any(_belongs_before(contest, rival, coming, order) for rival in rivals):
            return key
    return None


def _belongs_before(contest: Contest, key: int, other: int, order: ListOrder) -> bool:
    score = contest.entrants[key].listed or 0
    other_score = contest.entrants[other].listed or 0
    return score < other_score if order.rises else score > other_score


def put_in_order(contest: Contest, order: ListOrder) -> ContestEdit:
    """Those in the queue trade places, so that it is in order of score again."""
    positions = [contest.entrants[key].position for key in reversed(contest.waiting)]
    moved = {}
    for key, position in zip(_in_turn(contest, order), positions, strict=True):
        if contest.entrants[key].position != position:
            moved[key] = contest.entrants[key]._replace(position=position)
    return ContestEdit(_("Put the queue in order of score"), entrants=moved)
