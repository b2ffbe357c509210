"""What the organizer and the jury can do to the contestants who are selected in the results."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest import record_edits
from gradeapp.engine.contest.awards import MENTION
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.results import Placing
from gradeapp.i18n import _
from gradeapp.views.contest.results_dialogs import Commit, ContestantDialog, PrizeDialog
from gradeapp.views.widgets.controls import Action
from gradeapp.wording.contests import tier_label


class Selection:
    """By key, since rows may move while a menu is open. Each edit is made only when its item is chosen."""

    def __init__(self, window: QWidget, contest: Contest, commit: Commit, placings: list[Placing]) -> None:
        self._window = window
        self._contest = contest
        self._commit = commit
        self._placings = placings
        self._keys = [placing.key for placing in placings]

    def _action(self, title: str, make: Callable[[Contest, list[int]], ContestEdit]) -> Action:
        return title, lambda: self._commit(make(self._contest, self._keys))

    def _award_names(self) -> list[str]:
        """Their own groups' awards, or the contest's where those give none."""
        names = []
        for group in dict.fromkeys(placing.entrant.group for placing in self._placings):
            names += self._contest.standings[group].awards.names or self._contest.common_awards.names
        return list(dict.fromkeys([*names, MENTION]))

    def _awarding(self) -> list[Action | None]:
        """An award needs a score to stand beside."""
        actions: list[Action | None] = []
        if all(placing.score is not None and not placing.is_disqualified for placing in self._placings):
            for name in self._award_names():
                title = _("Give: {award}").format(award=tier_label(name))
                actions.append(self._action(title, partial(record_edits.give_award, award=name)))
        if any(placing.award for placing in self._placings):
            actions.append(self._action(_("Take the award away"), partial(record_edits.give_award, award="")))
        if any(placing.is_by_hand for placing in self._placings):
            actions.append(self._action(_("Back to the rule"), partial(record_edits.give_award, award=None)))
        return actions

    def decisions(self) -> list[Action | None]:
        if not self._placings:
            return []
        actions = [*self._awarding(), None]
        if not all(placing.is_disqualified for placing in self._placings):
            actions.append((_("Special prize…"), self._give_prize))
            actions.append(self._action(_("Disqualify"), record_edits.disqualify))
        if any(placing.is_disqualified for placing in self._placings):
            actions.append(self._action(_("Reinstate"), partial(record_edits.disqualify, disqualified=False)))
        return actions

    def records(self) -> list[Action | None]:
        if not self._placings:
            return []
        official = self._placings[0].entrant.official
        marking = _("Mark as unofficial") if official else _("Mark as official")
        actions: list[Action | None] = [
            self._action(marking, partial(contest_edits.set_official, official=not official)),
            self._action(_("Remove"), contest_edits.withdraw),
        ]
        if len(self._placings) == 1:
            actions.insert(0, (_("Edit…"), self._edit))
        return actions

    def _give_prize(self) -> None:
        PrizeDialog(self._window, self._contest, self._commit, self._keys).open()

    def _edit(self) -> None:
        ContestantDialog(self._window, self._contest, self._commit, self._placings[0]).open()
