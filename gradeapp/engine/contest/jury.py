"""What a jury looks at before it fixes a line: the scores either side, and any tie across it."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from gradeapp.engine.contest.awards import Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.group_edits import change_group
from gradeapp.engine.contest.merit import Merit, score_in
from gradeapp.engine.contest.results import GroupResults
from gradeapp.i18n import _

SCORES_EACH_SIDE = 3


class PossibleLine(NamedTuple):
    """What a line at one score would give."""

    score: Decimal
    on_score: int  # how many have exactly that score
    awarded: int  # this award alone
    reaching: int  # with the higher awards
    share: Fraction  # of the field, for those reaching it
    is_inside: bool  # whether everyone on that score is within the line as it stands


class TieAcross(NamedTuple):
    """Those who are level, tie-breaks and all, on both sides of the planned count."""

    score: Decimal
    first_place: int
    last_place: int
    planned: int  # with the higher awards
    is_awarded: bool


class LineHelp(NamedTuple):
    tier: Tier
    cutoff: Decimal | None
    lines: list[PossibleLine]  # the highest first
    tie: TieAcross | None
    split_score: Decimal | None  # a score that the tie-breaks put on both sides of the line


def line_help(group: GroupResults) -> list[LineHelp]:
    """By the rules alone: the jury's decisions move no line."""
    return [_help_for(group, at) for at in range(len(group.awards.tiers))]


def _help_for(group: GroupResults, at: int) -> LineHelp:
    bar = group.bars[at]
    higher_awards = group.bars[at - 1].awarded if at else 0
    scores = [score_in(merit) for merit in group.merits]
    outside = scores[: group.field - bar.awarded]
    inside = scores[group.field - bar.awarded :]
    near = {*sorted(set(inside))[:SCORES_EACH_SIDE], *sorted(set(outside))[-SCORES_EACH_SIDE:]}
    lines = []
    for score in sorted(near, reverse=True):
        reaching = group.field - bisect_left(scores, score)
        line = PossibleLine(
            score=score,
            on_score=bisect_right(scores, score) - bisect_left(scores, score),
            awarded=max(reaching - higher_awards, 0),
            reaching=reaching,
            share=Fraction(reaching, group.field),
            is_inside=reaching <= bar.awarded,
        )
        lines.append(line)
    is_split = bool(inside) and inside[:1] == outside[-1:]
    return LineHelp(
        tier=group.awards.tiers[at],
        cutoff=None if bar.least is None else score_in(bar.least),
        lines=lines,
        tie=_tie_across(group.merits, group.awards.tiers[at].planned(group.field), bar.awarded),
        split_score=inside[0] if is_split else None,
    )


def _tie_across(merits: list[Merit], planned: int, awarded: int) -> TieAcross | None:
    if not 0 < planned < len(merits):
        return None
    last_in = merits[-planned]
    if merits[-planned - 1] != last_in:
        return None
    last_place = len(merits) - bisect_left(merits, last_in)
    return TieAcross(
        score=score_in(last_in),
        first_place=len(merits) - bisect_right(merits, last_in) + 1,
        last_place=last_place,
        planned=planned,
        is_awarded=awarded >= last_place,
    )


def fix_line(contest: Contest, group: int, award: str, score: Decimal) -> ContestEdit:
    """From now on the award goes to those with at least this score. Other groups keep their tiers."""
    tiers = []
    for tier in contest.standings[group].awards.tiers:
        tiers.append(Tier(award, line=score) if tier.name == award else tier)
    awards = replace(contest.common_awards, tiers=tuple(tiers))  # refuses lines that are out of order
    if len(contest.groups) == 1 and contest.groups[group].tiers is None:
        return ContestEdit(_("Set a line"), events=(awards,))
    own = replace(contest.groups[group], tiers=awards.tiers)
    return replace(change_group(contest, group, own), label=_("Set a line"))
