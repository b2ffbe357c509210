"""What a contest's papers and files are made from."""

from dataclasses import dataclass
from typing import NamedTuple

from gradeapp.engine.contest.awards import DEFAULT_AWARDS, Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.results import GroupResults, Placing, final_results
from gradeapp.engine.contest.show import Show
from gradeapp.i18n import _
from gradeapp.wording.contests import group_label
from gradeapp.wording.dates import today_text


class NamedGroup(NamedTuple):
    name: str  # empty for a contest's only group, unless it was given one
    results: GroupResults


@dataclass(frozen=True)
class Outcome:
    """It stands still while a feed goes on, so another thread can write it out."""

    show: Show
    groups: list[NamedGroup]

    @property
    def date(self) -> str:
        return self.show.date or today_text()

    @property
    def awards(self) -> Awards:
        """For what every group has in common, such as the parts."""
        return self.groups[0].results.awards if self.groups else DEFAULT_AWARDS

    @property
    def has_awarded_guests(self) -> bool:
        return any(count.guests for group in self.groups for count in group.results.counts)

    @property
    def placings(self) -> list[Placing]:
        return [placing for group in self.groups for placing in group.results.placings]

    @property
    def rehearsal_warning(self) -> str:
        if not self.show.rehearsal:
            return ""
        return _("A rehearsal is running in this document, and its scores are counted.")


def outcome_of(contest: Contest) -> Outcome:
    groups = []
    for results in final_results(contest):
        name = contest.groups[results.key].name
        if len(contest.groups) > 1:
            name = group_label(contest, results.key)
        groups.append(NamedGroup(name=name, results=results))
    return Outcome(show=contest.show, groups=groups)


def took_part(placing: Placing) -> bool:
    return placing.score is not None and not placing.is_disqualified


def printed_name(placing: Placing) -> str:
    return placing.entrant.name or placing.entrant.id or _("Contestant {number}").format(number=placing.key)


def dotted(*texts: str) -> str:
    return " · ".join(filter(None, texts))
