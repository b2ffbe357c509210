"""Several changes to contestants as one edit, so that one undo takes them all back."""

from collections.abc import Callable, Sequence

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Event
from gradeapp.engine.contest.results import copy_of

Change = Callable[[Contest], ContestEdit | None]  # None where there is nothing to change


def combined(contest: Contest, changes: Sequence[Change]) -> ContestEdit | None:
    """Each change sees those before it. The first to do anything names the edit."""
    if len(changes) == 1:
        return changes[0](contest)
    scratch = copy_of(contest)
    labels = []
    entrants: dict[int, Entrant | None] = {}
    events: list[Event] = []
    for change in changes:
        edit = change(scratch)
        if edit is None:
            continue
        scratch.apply(edit)
        labels.append(edit.label)
        entrants.update(edit.entrants)
        events += edit.events
    if not labels:
        return None
    return ContestEdit(labels[0], entrants=entrants, events=tuple(events))
