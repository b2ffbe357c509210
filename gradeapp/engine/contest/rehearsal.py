"""A rehearsal: the contest is set aside, and a scratch copy takes its place. The set-up is never part of the copy."""

from dataclasses import replace
from random import Random

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.events import around
from gradeapp.engine.contest.set_up import set_rules
from gradeapp.engine.contest.show import Rehearsal, Show
from gradeapp.engine.contest.stand_ins import stand_ins

# How far the show has come. These are set aside too.
_PROGRESS = ("final", "ceremony", "feed_dismissed")


def start_rehearsal(contest: Contest, kind: Rehearsal = Rehearsal.MADE_UP, chance: Random | None = None) -> ContestEdit:
    progress = {name: getattr(contest.show, name) for name in (*_PROGRESS, "scene")}
    edit = ContestEdit(
        before_rehearsal=dict(contest.entrants),
        events_before_rehearsal=tuple(contest.events),
        show={"rehearsal": kind, "before_rehearsal": progress, "held": "", **_at_the_start()},
    )
    if kind is Rehearsal.REAL:
        return edit
    return replace(
        edit,
        entrants={**dict.fromkeys(contest.entrants), **stand_ins(contest, chance or Random())},
        drop=len(contest.events),
        events=around((), groups=contest.groups, awards=contest.common_awards),
    )


def _at_the_start() -> dict[str, object]:
    fresh = Show()
    return {name: getattr(fresh, name) for name in _PROGRESS}


def _as_set_aside(contest: Contest) -> Contest:
    real = Contest()
    real.show = replace(contest.show, rehearsal="", **contest.show.before_rehearsal)
    real.apply(ContestEdit(entrants=contest.before_rehearsal, events=contest.events_before_rehearsal))
    return real


def real_contest(contest: Contest) -> Contest:
    """The contest itself or, during a rehearsal, a private copy of what was set aside, with today's set-up."""
    if not contest.show.rehearsal:
        return contest
    real = _as_set_aside(contest)
    if (real.common_awards, real.groups) != (contest.common_awards, contest.groups):
        groups = {**dict.fromkeys(real.groups), **contest.groups}
        real.apply(set_rules(real, contest.common_awards, groups))
    return real


def end_rehearsal(contest: Contest) -> ContestEdit:
    real = real_contest(contest)
    return ContestEdit(
        entrants={**dict.fromkeys(contest.entrants), **real.entrants},
        drop=len(contest.events),
        events=tuple(real.events),
        # What stood still behind the holding screen was the rehearsal's too.
        show={**_at_the_start(), **contest.show.before_rehearsal, "rehearsal": "", "before_rehearsal": {}, "held": ""},
        before_rehearsal=dict.fromkeys(contest.before_rehearsal),
        events_before_rehearsal=(),
    )


def loaded_in_rehearsal(contest: Contest) -> bool:
    """Whether a list has said anything new since it began. A feed says it all again, so it does not count."""
    for key, entrant in contest.entrants.items():
        if entrant.fed is None or entrant.is_fed:
            continue
        before = contest.before_rehearsal.get(key)
        if before is None or before.fed != entrant.fed:
            return True
    return False
