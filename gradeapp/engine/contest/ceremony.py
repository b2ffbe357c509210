"""The closing ceremony: the cues that have been given, and those to come.

The document keeps the cues themselves, not a position. So when the results change midway, nobody is shown before their
call, and whoever has gained an award is still called.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.results import GroupResults, Placing, Winners, final_results

PAGE = 12  # winners who are called together


class CueKind(StrEnum):
    TITLE = "title"
    AWARD = "award"
    WINNERS = "winners"
    CHAMPION = "champion"
    TOGETHER = "together"
    STANDINGS = "standings"


class Cue(NamedTuple):
    kind: CueKind
    group: int
    award: str = ""  # its name, or a special prize's
    is_prize: bool = False
    keys: tuple[int, ...] = ()  # those whom it reveals


class Call(NamedTuple):
    """One contestant, called up for one award."""

    key: int
    group: int
    award: str
    is_prize: bool


_known_results: WeakKeyDictionary[Contest, tuple[int, list[GroupResults]]] = WeakKeyDictionary()


def ceremony_results(contest: Contest) -> list[GroupResults]:
    """Worked out again only when they may have changed, as every output asks at every cue."""
    revision, results = _known_results.get(contest, (None, []))
    if revision != contest.revision:
        results = final_results(contest)
        _known_results[contest] = contest.revision, results
    return results


def _stored(cue: Cue) -> dict[str, Any]:
    return {**cue._asdict(), "keys": list(cue.keys)}


def given_cues(contest: Contest) -> list[Cue]:
    cues = [Cue(**stored) for stored in contest.show.ceremony]
    return [cue._replace(kind=CueKind(cue.kind), keys=tuple(cue.keys)) for cue in cues]


def calls_in(cues: Iterable[Cue]) -> list[Call]:
    calls = []
    for cue in cues:
        calls += [Call(key=key, group=cue.group, award=cue.award, is_prize=cue.is_prize) for key in cue.keys]
    return calls


def still_holds(call: Call, placing: Placing) -> bool:
    """Whether they still have what they were called for. The standings call those who have no award."""
    if placing.score is None or placing.is_disqualified or placing.entrant.group != call.group:
        return False
    if call.is_prize:
        return placing.prize == call.award
    return (placing.award or "") == call.award


def _in_pages(cue: Cue, keys: Sequence[int], size: int) -> Iterator[Cue]:
    for start in range(0, len(keys), size):
        yield cue._replace(keys=tuple(keys[start : start + size]))


def _award_cues(contest: Contest, results: GroupResults, winners: Winners, called: set[Call]) -> Iterator[Cue]:
    cue = Cue(CueKind.AWARD, group=results.key, award=winners.name, is_prize=winners.is_prize)
    yield cue
    everyone = cue._replace(keys=tuple(placing.key for placing in winners.placings))
    to_call = [call.key for call in calls_in([everyone]) if call not in called]
    champions = set() if winners.is_prize else {placing.key for placing in results.champions}
    size = PAGE if winners.name in contest.show.paged_awards else 1
    yield from _in_pages(cue._replace(kind=CueKind.WINNERS), [key for key in to_call if key not in champions], size)
    yield from _in_pages(cue._replace(kind=CueKind.CHAMPION), [key for key in to_call if key in champions], PAGE)
    if len(winners.placings) > size:
        yield cue._replace(kind=CueKind.TOGETHER)


def _group_cues(contest: Contest, results: GroupResults, called: set[Call]) -> Iterator[Cue]:
    yield Cue(CueKind.TITLE, group=results.key)
    for winners in results.in_ceremony_order():
        yield from _award_cues(contest, results, winners, called)
    others = []
    if contest.show.names_everyone:
        others = [each.key for each in results.placings if each.score is not None and not each.award]
    yield Cue(CueKind.STANDINGS, group=results.key, keys=tuple(others))


def group_on_stage(contest: Contest) -> int:
    """That of the last cue. A ceremony opens as the printed script does, whichever group the live show was on."""
    cues = contest.show.ceremony
    if cues and cues[-1]["group"] in contest.groups:
        return int(cues[-1]["group"])
    results = ceremony_results(contest)
    return results[0].key if results else contest.shown.group


def cues_to_come(contest: Contest) -> Iterator[Cue]:
    """The group on stage is finished first, and the others follow in the script's order."""
    given = given_cues(contest)
    called = set(calls_in(given))
    on_stage = group_on_stage(contest)
    first_group = given[0].group if given else on_stage
    done = {*given, Cue(CueKind.TITLE, group=first_group)}  # that title is on air before any cue
    for results in sorted(ceremony_results(contest), key=lambda group: group.key != on_stage):
        for cue in _group_cues(contest, results, called):
            if cue not in done:
                yield cue


def as_it_stands(contest: Contest, cue: Cue) -> Cue:
    """A cue that has been given, without those who have since lost what it called them for."""
    if cue.kind not in (CueKind.WINNERS, CueKind.CHAMPION):
        return cue
    placings = {placing.key: placing for results in ceremony_results(contest) for placing in results.placings}
    keys = [call.key for call in calls_in([cue]) if call.key in placings and still_holds(call, placings[call.key])]
    return cue._replace(kind=cue.kind if keys else CueKind.AWARD, keys=tuple(keys))


def forward(contest: Contest) -> ContestEdit | None:
    """None at the end. Neither this nor `back` is for the undo history."""
    cue = next(cues_to_come(contest), None)
    if cue is None:
        return None
    return _giving(contest, cue)


def turn_to(contest: Contest, group: int) -> ContestEdit:
    """Out of the script's order. It is a cue like any other, so `back` returns from it."""
    return _giving(contest, Cue(CueKind.TITLE, group=group))


def _giving(contest: Contest, cue: Cue) -> ContestEdit:
    return ContestEdit(show={"ceremony": [*contest.show.ceremony, _stored(cue)], "group": cue.group})


def back(contest: Contest) -> ContestEdit | None:
    """None at the start."""
    given = given_cues(contest)
    if not given:
        return None
    return ContestEdit(show={"ceremony": contest.show.ceremony[:-1], "group": given[-1].group})


def winners_to_call(contest: Contest) -> list[int]:
    """Each of them once, in the order of their calls."""
    return list(dict.fromkeys(call.key for call in calls_in(cues_to_come(contest)) if call.award))
