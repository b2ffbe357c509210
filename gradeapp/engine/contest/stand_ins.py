"""Made-up contestants for a rehearsal.

Of the real contest they give away only how many contestants and guests each group has, and what the prizes are called.
"""

from decimal import Decimal
from itertools import pairwise
from random import Random
from typing import NamedTuple

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Decision, Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.i18n import _

_USUAL_COUNT = 40
_USUAL_HIGHEST = 100
_SCHOOLS = 12
_LARGEST_TIE_BREAK = 300


class _Seat(NamedTuple):
    group: int
    is_guest: bool


def _whole_range(contest: Contest) -> range:
    """Where no highest score is stated, it leaves room above any line that was set by hand, and for a mention."""
    lowest, highest = contest.show.score_range
    start = int(lowest.to_integral_value("ROUND_CEILING")) if lowest else 0
    if highest is not None:
        return range(start, max(start, int(highest.to_integral_value("ROUND_FLOOR"))) + 1)
    tiers = [tier for standings in contest.standings.values() for tier in standings.awards.tiers]
    above_the_lines = [int(tier.line) * 5 // 4 for tier in tiers if tier.line is not None]
    awards = contest.common_awards
    if awards.mention and awards.mention.score is not None:
        above_the_lines.append(int(awards.mention.score) * (len(awards.parts) + 3))
    return range(start, max(start + _USUAL_HIGHEST, *above_the_lines, 0) + 1)


def _split(score: int, count: int, chance: Random) -> list[int]:
    """Unevenly, because a mention goes to someone who did well on one part alone."""
    cuts = sorted((chance.randint(min(score, 0), max(score, 0)) for _cut in range(count - 1)), key=abs)
    return [end - start for start, end in pairwise([0, *cuts, score])]


def _figures(contest: Contest, score: int, chance: Random) -> tuple[Figure, ...]:
    awards = contest.common_awards
    values = {each.figure: chance.randrange(_LARGEST_TIE_BREAK) for each in awards.tie_breaks}
    if awards.parts:
        values.update(zip(awards.parts, _split(score, len(awards.parts), chance), strict=True))
    return tuple(Figure(name=name, value=Decimal(value)) for name, value in values.items())


def _seats(contest: Contest) -> list[_Seat]:
    present = [entrant for entrant in contest.entrants.values() if not entrant.withdrawn]
    if present:
        return sorted(_Seat(group=entrant.group, is_guest=not entrant.official) for entrant in present)
    count = min(contest.show.field_size or _USUAL_COUNT, _USUAL_COUNT)
    return [_Seat(group=contest.shown.group, is_guest=False)] * count


def _with_jury_honours(contest: Contest, made: dict[int, Entrant], chance: Random) -> dict[int, Entrant]:
    """Each special prize, and each award that only the jury gives, goes to one of them by lot."""
    decisions = [contest.entrants[key].decision for key in contest.decided]
    by_rules = {name for standings in contest.standings.values() for name in standings.awards.names}
    awards = sorted({decision.award for decision in decisions if decision.award} - by_rules)
    prizes = sorted({decision.prize for decision in decisions if decision.prize})
    honours = [Decision(award=award) for award in awards] + [Decision(prize=prize) for prize in prizes]
    winners = chance.sample(list(made), min(len(honours), len(made)))
    return made | {key: made[key]._replace(decision=honour) for key, honour in zip(winners, honours, strict=False)}


def stand_ins(contest: Contest, chance: Random) -> dict[int, Entrant]:
    scores = _whole_range(contest)
    best_fifth = scores.stop - 1 - (scores.stop - scores.start) // 5  # so that a guest's award is rehearsed too
    made = {}
    for number, seat in enumerate(_seats(contest), 1):
        score = chance.randrange(best_fifth if seat.is_guest else scores.start, scores.stop)
        key = contest.free_key + number - 1
        made[key] = Entrant(
            name=_("Stand-in {number}").format(number=number),
            school=_("Sample School {number}").format(number=chance.randint(1, _SCHOOLS)),
            listed=Decimal(score),
            official=not seat.is_guest,
            position=key,
            group=seat.group,
            figures=_figures(contest, score, chance),
        )
    return _with_jury_honours(contest, made, chance)
