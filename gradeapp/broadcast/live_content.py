"""The live show's pictures. They are built from announced scores alone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gradeapp.broadcast.colours import award_colour
from gradeapp.broadcast.people import aired_person
from gradeapp.broadcast.standings_table import MOST_ROWS, standings_table
from gradeapp.broadcast.state import AiredPerson, Content, HistoryPoint, LatestScore, Picture, StandingsTable, TierState
from gradeapp.engine.contest.certainty import Outlook
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.counts import tier_counts
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.results import placing_of
from gradeapp.engine.contest.show import Detail, Scene
from gradeapp.engine.contest.ticker import Line
from gradeapp.i18n import _
from gradeapp.wording import contests as words

HISTORY_POINTS = 200
NEIGHBOURS = 3
_RECENT = 5
_RECENT_STEPS = 50  # how far back those are looked for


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
        by_name = {line.name: line.cutoff for line in steps[first + at].lines if not contest.is_unearned(line.cutoff)}
        cutoffs = tuple(map(by_name.get, names))
        if history or any(cutoff is not None for cutoff in cutoffs):
            history.append(HistoryPoint(number=at + 1, cutoffs=cutoffs))
    return tuple(history)


def _person(contest: Contest, key: int) -> AiredPerson:
    return aired_person(contest, placing_of(contest, key), so_far=not contest.show.final)


def _may_be_named(contest: Contest, key: int) -> bool:
    """A final screen is no place for those who missed."""
    show = contest.show
    return not show.final or show.names_everyone or contest.award(key) is not None


def _latest_score(contest: Contest, key: int, kind: str) -> LatestScore:
    verdict = ""
    if Detail.OUTLOOK not in contest.show.hidden:
        verdict = words.safe_verdict(contest, key)
    if contest.show.has_running_feed:
        kind = _("New score")
    return LatestScore(person=_person(contest, key), kind=kind, verdict=verdict)


def _recent_kinds(contest: Contest) -> dict[int, str]:
    """By entrant, newest first: what last happened to those who are still on air."""
    kinds: dict[int, str] = {}
    for step in reversed(contest.steps[-_RECENT_STEPS:]):
        event = step.event
        if not isinstance(event, Aired) or event.entrant not in contest.aired or len(kinds) == _RECENT:
            continue
        if not contest.is_unearned(contest.aired[event.entrant].score):
            kinds.setdefault(event.entrant, words.event_kind(step))
    return kinds


def _latest(contest: Contest) -> LatestScore | None:
    """After a removal or a change of awards, it is the last one announced who is still on air.

    Once the cutoffs are final, whoever came last has no more claim to the screen than the others.
    """
    if not contest.order or contest.show.final:
        return None
    key = contest.order[-1]
    kind = _("Announced")
    step = contest.steps[-1]
    if isinstance(step.event, Aired) and step.event.score is not None:
        key = step.event.entrant
        kind = words.event_kind(step)
    if contest.is_unearned(contest.aired[key].score):
        return None
    return _latest_score(contest, key, kind)


def _neighbours(contest: Contest, places: Iterable[int]) -> tuple[AiredPerson, ...]:
    """The first few in these places whose award the line decides. The jury's may lie on its wrong side."""
    found = []
    for place in places:
        key = contest.ranking.best(place)
        aired = contest.aired[key]
        if contest.is_unearned(aired.score):
            break
        if key in contest.decided and placing_of(contest, key).is_overruled:
            continue
        if aired.may_be_awarded(contest.awards) and _may_be_named(contest, key):
            found.append(_person(contest, key))
            if len(found) == NEIGHBOURS:
                break
    return tuple(found)


def _open_outlook(contest: Contest, tier: int) -> Outlook | None:
    """What may still happen to a cutoff, between the first score and Final."""
    if contest.show.final or not contest.announced or Detail.OUTLOOK in contest.show.hidden:
        return None
    outlooks = contest.outlooks()
    return outlooks[tier] if outlooks else None


def unrevealed_tier(contest: Contest, group: int, name: str) -> TierState:
    label = _("Cutoff score") if name == "award" else words.tier_label(name)
    colour = award_colour(name, contest.standings[group].awards, contest.show.colour)
    return TierState(name=name, label=label, colour=colour)


def _with_neighbours(contest: Contest, at: int, tier: TierState) -> TierState:
    least = contest.shown.bars[at].least
    if least is None:  # nobody is below a line that is not there
        return tier
    reaching = contest.ranking.reaching(least)
    tier = replace(tier, last_in=_neighbours(contest, reversed(range(reaching)))[::-1])
    if contest.show.final:
        return tier
    return replace(tier, first_out=_neighbours(contest, range(reaching, len(contest.aired))))


def _tier(contest: Contest, at: int, counts: Sequence[Line]) -> TierState:
    show = contest.show
    line = contest.lines[at]
    tier = unrevealed_tier(contest, contest.shown.group, line.name)
    awarded = sum(count.awarded for count in counts[: at + 1])
    tier = replace(tier, cutoff=line.cutoff, planned=line.planned, awarded=awarded)
    if not show.final:
        tier = replace(tier, moved=words.movement(contest, at))
    if Detail.COUNTS not in show.hidden:
        own = counts[at]
        tier = replace(tier, counts=words.counts_text(own.planned, own.awarded))
    if outlook := _open_outlook(contest, at):
        tier = replace(tier, final_range=words.range_text(outlook), certainty=words.certainty_text(contest, outlook))
    if Detail.NEIGHBOURS not in show.hidden:
        tier = _with_neighbours(contest, at, tier)
    return tier


def _tiers(contest: Contest) -> tuple[TierState, ...]:
    counts = tier_counts(contest)
    return tuple(_tier(contest, at, counts) for at in range(len(contest.lines)))


def _standings(contest: Contest, tiers: tuple[TierState, ...]) -> StandingsTable:
    final = contest.show.final
    count = len(contest.aired)
    # One more than are shown tells whether a tier ends with the last of them.
    best = [contest.ranking.best(place) for place in range(min(count, MOST_ROWS + 1))]
    named = [placing_of(contest, key) for key in best if _may_be_named(contest, key)]
    kinds = {} if final else _recent_kinds(contest)
    table = standings_table(contest, named, tiers, of=count, so_far=not final, recent=kinds)
    return replace(table, recent=tuple(_latest_score(contest, key, kind) for key, kind in kinds.items()))


def live_content(contest: Contest) -> Content:
    show = contest.show
    content = Content(
        group=words.group_on_air(contest, contest.shown.group),
        final=show.final,
        announced=contest.announced,
        field_size=contest.field_size,
        progress=words.progress_text(contest),
        tiers=_tiers(contest),
        latest=_latest(contest),
        history=() if Detail.CHART in show.hidden else cutoff_history(contest),
        clock_end=show.clock_end if show.has_running_feed else None,
    )
    if show.scene == Scene.STANDINGS:
        return replace(content, picture=Picture.STANDINGS, standings=_standings(contest, content.tiers))
    return content
