"""Made-up contestants for a rehearsal. Of the real ones they give away only how many each group has."""

from collections import Counter
from decimal import Decimal
from random import Random

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.numbers import EXACT
from gradeapp.i18n import _

_USUAL_COUNT = 40
_USUAL_HIGHEST = 100
_SCHOOLS = 12
_LARGEST_TIE_BREAK = 300


def _whole_range(contest: Contest) -> range:
    """Where no highest score is stated, it leaves room above any line that was set by hand."""
    lowest, highest = contest.show.score_range
    start = int(lowest.to_integral_value("ROUND_CEILING")) if lowest else 0
    if highest is not None:
        return range(start, max(start, int(highest.to_integral_value("ROUND_FLOOR"))) + 1)
    tiers = [tier for standings in contest.standings.values() for tier in standings.awards.tiers]
    above_the_lines = [int(tier.line) * 5 // 4 for tier in tiers if tier.line is not None]
    return range(start, max(start + _USUAL_HIGHEST, *above_the_lines, 0) + 1)


def _figures(contest: Contest, score: Decimal, chance: Random) -> tuple[Figure, ...]:
    awards = contest.common_awards
    values = {each.figure: Decimal(chance.randrange(_LARGEST_TIE_BREAK)) for each in awards.tie_breaks}
    left = score
    for at, part in enumerate(awards.parts):
        values[part] = EXACT.divide_int(left, len(awards.parts) - at)
        left = EXACT.subtract(left, values[part])
    return tuple(Figure(name=name, value=value) for name, value in values.items())


def stand_ins(contest: Contest, chance: Random) -> dict[int, Entrant]:
    counts = Counter(
        entrant.group for entrant in contest.entrants.values() if entrant.official and not entrant.withdrawn
    )
    if not counts:
        counts = Counter({contest.shown.group: min(contest.show.field_size or _USUAL_COUNT, _USUAL_COUNT)})
    scores = _whole_range(contest)
    made = {}
    for number, group in enumerate(counts.elements(), 1):
        score = Decimal(chance.randrange(scores.start, scores.stop))
        key = contest.free_key + number - 1
        made[key] = Entrant(
            name=_("Stand-in {number}").format(number=number),
            school=_("Sample School {number}").format(number=chance.randint(1, _SCHOOLS)),
            listed=score,
            position=key,
            group=group,
            figures=_figures(contest, score, chance),
        )
    return made
