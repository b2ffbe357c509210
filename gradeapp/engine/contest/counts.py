"""How many have each award. The ticker's own counts are cumulative, which nobody means by “58 silvers”."""

from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.ticker import Line


class AwardCount(NamedTuple):
    name: str
    cutoff: Decimal | None
    planned: int | None  # a mention, or an award that only the jury gives, plans none
    awarded: int  # official contestants, with the jury's decisions
    guests: int = 0


def per_award(lines: tuple[Line, ...]) -> list[Line]:
    """The lines, each with its own counts."""
    own = []
    above = Line(name="", cutoff=None, planned=0, awarded=0)
    for line in lines:
        own.append(line._replace(planned=line.planned - above.planned, awarded=line.awarded - above.awarded))
        above = line
    return own


def tier_counts(contest: Contest) -> list[Line]:
    """Of the group that is shown, at a cost that does not grow with the field."""
    standings = contest.shown
    by_hand: Counter[str | None] = Counter()
    for key in contest.decided:
        if key in standings.aired and standings.aired[key].official:
            by_hand[standings.award(key)] -= 1
            by_hand[contest.award(key)] += 1
    return [line._replace(awarded=line.awarded + by_hand[line.name]) for line in per_award(contest.lines)]


def award_counts(contest: Contest, group: int) -> list[AwardCount]:
    """Among those on air, best first: the tiers, the mention, and any other award that the jury has named."""
    standings = contest.standings[group]
    official: Counter[str] = Counter()
    guests: Counter[str] = Counter()
    for key, aired in standings.aired.items():
        award = contest.award(key)
        if award is not None:
            tally = official if aired.official else guests
            tally[award] += 1
    lines = {line.name: line for line in per_award(standings.lines)}
    counts = []
    for name in dict.fromkeys([*standings.awards.names, *official, *guests]):
        count = AwardCount(name=name, cutoff=None, planned=None, awarded=official[name], guests=guests[name])
        if name in lines:
            count = count._replace(cutoff=lines[name].cutoff, planned=lines[name].planned)
        counts.append(count)
    return counts


def added_up(groups: list[list[AwardCount]]) -> list[AwardCount]:
    """Several groups have no cutoff or plan in common."""
    if len(groups) == 1:
        return groups[0]
    official: Counter[str] = Counter()
    guests: Counter[str] = Counter()
    for counts in sorted(groups, key=len, reverse=True):  # the fullest has the awards in their order
        for count in counts:
            official[count.name] += count.awarded
            guests[count.name] += count.guests
    return [
        AwardCount(name, cutoff=None, planned=None, awarded=official[name], guests=guests[name]) for name in official
    ]
