"""A contest's results over everyone who has a score, whatever has been aired."""

from collections.abc import Sequence

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired, around


def unannounced(contest: Contest) -> list[int]:
    """Those of every group whose score waits in the queue."""
    keys = []
    for key, entrant in contest.entrants.items():
        if entrant.listed is not None and not entrant.withdrawn and not contest.is_on_air(key):
            keys.append(key)
    return keys


def with_everyone(contest: Contest) -> Contest:
    """A private copy in which every score is announced."""
    scores: list[Aired] = []
    for standings in contest.standings.values():
        scores += standings.aired.values()
    for key in unannounced(contest):
        entrant = contest.entrants[key]
        scores.append(entrant.aired_as(key, entrant.listed))
    events = around(scores, groups=contest.groups, awards=contest.common_awards)
    copy = Contest()
    copy.show = contest.show
    copy.apply(ContestEdit(entrants=contest.entrants, events=events, show={"rehearsal_from": None}))
    return copy


def results_of_list(listed: Sequence[Entrant], awards: Awards) -> Contest:
    contest = Contest()
    contest.apply(ContestEdit(entrants=dict(enumerate(listed, 1)), events=(awards,), show={"final": True}))
    return with_everyone(contest)
