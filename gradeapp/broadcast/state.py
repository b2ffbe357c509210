"""Everything that may go on air. It is built from announced scores and display names alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from zlib import crc32

from gradeapp.engine.contest.certainty import Outlook
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.counts import tier_counts
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.show import Show
from gradeapp.i18n import _, language
from gradeapp.wording import contests as words

HISTORY_POINTS = 200
NEIGHBOURS = 3


@dataclass(frozen=True, kw_only=True)
class AiredPerson:
    name: str
    school: str
    score: Decimal | None
    rank: int | None  # an unofficial contestant has none
    tier: int | None  # the best that they reach, counted from 0
    official: bool


@dataclass(frozen=True, kw_only=True)
class LatestScore:
    person: AiredPerson
    kind: str  # announced, or corrected
    place: str
    award: str
    verdict: str


@dataclass(frozen=True, kw_only=True)
class TierState:
    name: str
    cutoff: Decimal | None
    planned: int
    awarded: int
    label: str
    moved: str
    counts: str
    final_range: str
    certainty: str
    last_in: tuple[AiredPerson, ...]  # both best first
    first_out: tuple[AiredPerson, ...]


@dataclass(frozen=True, kw_only=True)
class HistoryPoint:
    number: int  # of the event, counted from the first score
    cutoffs: Mapping[str, Decimal | None]  # by the tier's name


@dataclass(frozen=True, kw_only=True)
class Captions:
    holding: str
    waiting: str
    history: str


@dataclass(frozen=True, kw_only=True)
class OnAirState:
    announced: int
    tiers: tuple[TierState, ...]
    title: str
    group: str  # its name, in a contest that has several
    colour: str
    logo_address: str
    final: bool
    holding: bool
    rehearsal: bool
    status: str
    field_size: int | None
    progress: str
    latest: LatestScore | None
    history: tuple[HistoryPoint, ...]
    language: str
    captions: Captions

    @property
    def heading(self) -> str:
        return " · ".join(filter(None, (self.title, self.group)))


def _evenly_spaced(count: int) -> Iterable[int]:
    """Places below `count`, with the first and the last."""
    if count <= HISTORY_POINTS:
        return range(count)
    return [pick * (count - 1) // (HISTORY_POINTS - 1) for pick in range(HISTORY_POINTS)]


def cutoff_history(contest: Contest) -> tuple[HistoryPoint, ...]:
    """From when one of the present tiers first had a cutoff: earlier awards may have had other tiers."""
    steps = contest.steps
    names = [line.name for line in contest.lines]
    first = next((at for at, step in enumerate(steps) if step.announced), len(steps))
    history: list[HistoryPoint] = []
    for at in _evenly_spaced(len(steps) - first):
        cutoffs = {line.name: line.cutoff for line in steps[first + at].lines}
        if history or any(cutoffs.get(name) is not None for name in names):
            history.append(HistoryPoint(number=at + 1, cutoffs=cutoffs))
    return tuple(history)


def _person(contest: Contest, key: int) -> AiredPerson:
    aired = contest.on_air(key)
    return AiredPerson(
        name=words.display_name(contest, key),
        school=contest.entrants[key].school,
        score=aired.score,
        rank=contest.rank(key),
        tier=contest.tier(key),
        official=aired.official,
    )


def _place_text(person: AiredPerson) -> str:
    if not person.official:
        return _("Unofficial")
    if person.rank is None:
        return ""
    return _("Rank {rank:,}").format(rank=person.rank)


def _latest_score(contest: Contest, key: int, kind: str) -> LatestScore:
    person = _person(contest, key)
    return LatestScore(
        person=person,
        kind=kind,
        place=_place_text(person),
        award=words.award_text(contest, key),
        verdict=words.verdict(contest, key),
    )


def _latest(contest: Contest) -> LatestScore | None:
    """After a removal or a change of awards, it is the last one announced who is still on air."""
    if not contest.order:
        return None
    step = contest.steps[-1]
    if isinstance(step.event, Aired) and step.event.score is not None:
        return _latest_score(contest, step.event.entrant, words.event_kind(step))
    return _latest_score(contest, contest.order[-1], _("Announced"))


def _neighbours(contest: Contest, places: Iterable[int]) -> tuple[AiredPerson, ...]:
    """The first few in these places who can have an award."""
    found = []
    for place in places:
        key = contest.ranking.best(place)
        if contest.aired[key].may_be_awarded(contest.awards):
            found.append(_person(contest, key))
            if len(found) == NEIGHBOURS:
                break
    return tuple(found)


def _open_outlook(contest: Contest, tier: int) -> Outlook | None:
    """What may still happen to a cutoff, between the first score and Final."""
    if contest.show.final or not contest.announced:
        return None
    outlooks = contest.outlooks()
    return outlooks[tier] if outlooks else None


def _tier_heading(name: str) -> str:
    if name == "award":
        return _("Cutoff score")
    return words.tier_label(name)


def _tier(contest: Contest, tier: int) -> TierState:
    line = contest.lines[tier]
    own = tier_counts(contest)[tier]
    least = contest.shown.bars[tier].least
    reaching = 0 if least is None else contest.ranking.reaching(least)
    moved = ""
    if not contest.show.final:
        moved = words.movement(contest, tier)
    final_range = certainty = ""
    if outlook := _open_outlook(contest, tier):
        final_range = words.range_text(outlook)
        certainty = words.certainty_text(outlook)
    upwards_from_the_line = _neighbours(contest, reversed(range(reaching)))
    return TierState(
        name=line.name,
        cutoff=line.cutoff,
        planned=line.planned,
        awarded=line.awarded,
        label=_tier_heading(line.name),
        moved=moved,
        counts=words.counts_text(own.planned, own.awarded),
        final_range=final_range,
        certainty=certainty,
        last_in=upwards_from_the_line[::-1],
        first_out=_neighbours(contest, range(reaching, len(contest.aired))),
    )


@lru_cache(maxsize=1)
def _logo_address(logo: str) -> str:
    """It changes with the logo, so that a page loads the new one."""
    if not logo:
        return ""
    return f"logo.png?{crc32(logo.encode()):x}"


def _status(show: Show) -> str:
    if show.rehearsal_from is not None:
        return _("Rehearsal")
    if show.final:
        return _("Final")
    return _("Provisional")


def _group_name(contest: Contest) -> str:
    if len(contest.groups) == 1:
        return ""
    return words.group_label(contest, contest.shown.group)


def on_air_state(contest: Contest) -> OnAirState:
    show = contest.show
    return OnAirState(
        announced=contest.announced,
        tiers=tuple(_tier(contest, tier) for tier in range(len(contest.lines))),
        title=show.title,
        group=_group_name(contest),
        colour=show.colour,
        logo_address=_logo_address(show.logo),
        final=show.final,
        holding=show.holding,
        rehearsal=show.rehearsal_from is not None,
        status=_status(show),
        field_size=contest.field_size,
        progress=words.progress_text(contest),
        latest=_latest(contest),
        history=cutoff_history(contest),
        language=language().replace("_", "-"),
        captions=Captions(
            holding=_("Please stand by"),
            waiting=_("Waiting for the first score"),
            history=_("Cutoff over time"),
        ),
    )
