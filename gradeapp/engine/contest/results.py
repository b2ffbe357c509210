"""A contest's results over everyone who has a score, whatever has been aired."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.admission import check_contest_limits
from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.counts import AwardCount, award_counts
from gradeapp.engine.contest.edits import enqueue
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired, around
from gradeapp.engine.contest.figures import sum_of
from gradeapp.engine.contest.merit import Merit
from gradeapp.engine.contest.set_up import TiersByGroup, groups_with_tiers, set_rules
from gradeapp.engine.contest.ticker import Bar


class Placing(NamedTuple):
    key: int
    entrant: Entrant
    score: Decimal | None
    place: int | None = None  # only those in the field have one
    award: str | None = None  # its name
    by_rules: str | None = None  # what they would have without the jury
    other_sum: Decimal | None = None  # of their parts, where the score is not that

    @property
    def is_by_hand(self) -> bool:
        return self.entrant.decision.award is not None

    @property
    def is_overruled(self) -> bool:
        """The jury has decided otherwise than the rules."""
        return self.is_by_hand and self.award != self.by_rules

    @property
    def is_disqualified(self) -> bool:
        return self.entrant.decision.disqualified

    @property
    def prize(self) -> str:
        return "" if self.is_disqualified else self.entrant.decision.prize


class Winners(NamedTuple):
    """Of one award, or of one special prize."""

    name: str
    cutoff: Decimal | None
    placings: list[Placing]  # lowest first
    is_prize: bool = False


@dataclass(frozen=True)
class GroupResults:
    key: int
    awards: Awards
    merits: list[Merit]  # of the field, rising
    bars: list[Bar]
    counts: list[AwardCount]
    placings: list[Placing]  # best first, then those without a score, then the disqualified

    @property
    def field(self) -> int:
        return len(self.merits)

    @property
    def champions(self) -> list[Placing]:
        """Those in first place, if they have the best award that anybody has."""
        given = [count.name for count in self.counts if count.awarded or count.guests]
        return [placing for placing in self.placings if placing.place == 1 and placing.award in given[:1]]

    def in_ceremony_order(self) -> list[Winners]:
        """Special prizes, mentions, then the tiers upwards. An award that nobody has is left out."""
        rising = self.placings[::-1]
        order = []
        for prize in dict.fromkeys(placing.prize for placing in rising if placing.prize):
            winners = [placing for placing in rising if placing.prize == prize]
            order.append(Winners(name=prize, cutoff=None, placings=winners, is_prize=True))
        for award in reversed(self.counts):
            winners = [placing for placing in rising if placing.award == award.name]
            if winners:
                order.append(Winners(name=award.name, cutoff=award.cutoff, placings=winners))
        return order


def unannounced(contest: Contest) -> list[int]:
    """Those of every group whose score waits in the queue."""
    keys = []
    for key, entrant in contest.entrants.items():
        if entrant.listed is not None and not entrant.withdrawn and not contest.is_on_air(key):
            keys.append(key)
    return keys


def copy_of(contest: Contest) -> Contest:
    """A private copy of how things stand, without the history."""
    scores: list[Aired] = []
    for standings in contest.standings.values():
        scores += standings.aired.values()
    events = around(scores, groups=contest.groups, awards=contest.common_awards)
    copy = Contest()
    copy.show = contest.show
    copy.apply(ContestEdit(entrants=contest.entrants, events=events))
    copy.free_key = contest.free_key
    return copy


def with_everyone(contest: Contest) -> Contest:
    """A private copy in which every score is announced."""
    copy = copy_of(contest)
    scores = []
    for key in unannounced(contest):
        entrant = contest.entrants[key]
        scores.append(entrant.aired_as(key, entrant.listed))
    copy.apply(ContestEdit(events=tuple(scores)))
    return copy


def _apply_within_limits(contest: Contest, edit: ContestEdit) -> None:
    check_contest_limits(contest, edit)
    contest.apply(edit)


def results_of_list(listed: Sequence[Entrant], awards: Awards, group_tiers: TiersByGroup | None = None) -> Contest:
    contest = Contest()
    _apply_within_limits(contest, set_rules(contest, awards))
    _apply_within_limits(contest, replace(enqueue(contest, listed), show={"final": True}))
    if group_tiers:
        _apply_within_limits(contest, set_rules(contest, awards, groups_with_tiers(contest, group_tiers)))
    return with_everyone(contest)


def final_results(contest: Contest) -> list[GroupResults]:
    """Of each group that has anybody in it."""
    complete = with_everyone(contest) if unannounced(contest) else contest
    unplaced: dict[int, list[Placing]] = {key: [] for key in complete.groups}
    for key, entrant in sorted(complete.entrants.items()):
        is_removed = entrant.withdrawn and not entrant.decision.disqualified
        if not is_removed and not complete.is_on_air(key):
            unplaced[entrant.group].append(Placing(key=key, entrant=entrant, score=entrant.listed))
    groups = [_group_results(complete, key, unplaced[key]) for key in complete.groups]
    return [group for group in groups if group.placings]


def _group_results(complete: Contest, group: int, unplaced: list[Placing]) -> GroupResults:
    standings = complete.standings[group]
    placed = [placing_of(complete, key) for key in reversed(standings.ranking.worst_first())]
    return GroupResults(
        key=group,
        awards=standings.awards,
        merits=list(standings.ranking.field),
        bars=standings.bars,
        counts=award_counts(complete, group),
        placings=placed + sorted(unplaced, key=lambda placing: placing.is_disqualified),
    )


def placing_of(contest: Contest, key: int) -> Placing:
    """Among those on air."""
    entrant = contest.entrants[key]
    parts = contest.common_awards.parts
    return Placing(
        key=key,
        entrant=entrant,
        score=contest.on_air(key).score,
        place=contest.rank(key),
        award=contest.award(key),
        by_rules=contest.standings_of(key).award(key),
        other_sum=sum_of(entrant.figures, parts) if entrant.differs_from(parts) else None,
    )
