"""A feed that is joined late: what its source remembers goes before the present scores."""

from collections.abc import Sequence
from dataclasses import replace

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.figures import with_values
from gradeapp.engine.numbers import EXACT

MOST_REPLAYED = 10_000


def with_history(
    contest: Contest, edit: ContestEdit, listed: Sequence[Entrant], history: Sequence[Entrant]
) -> ContestEdit:
    """The edit that first airs a feed's list, with the same end, but reached through each earlier row in turn."""
    present = [event for event in edit.events if isinstance(event, Aired)]
    if not history or not present or any(isinstance(event, Aired) for event in contest.events):
        return edit
    entrants = {**contest.entrants, **edit.entrants}
    present_by_id = {entrant.id: event for event in present if (entrant := entrants[event.entrant])}
    listed_by_id = {row.id: row for row in listed}
    past: list[Aired] = []
    reached: dict[int, Aired] = {}
    for row in _thinned(history):
        if row.id not in present_by_id or row.id not in listed_by_id:
            continue
        event = _as_it_was(present_by_id[row.id], row_now=listed_by_id[row.id], row_then=row)
        if event.score is not None and contest.show.is_in_range(event.score) and event != reached.get(event.entrant):
            past.append(event)
            reached[event.entrant] = event
    corrections = [event for event in present if event != reached.get(event.entrant)]
    first = edit.events.index(present[0])
    rest = [event for event in edit.events[first:] if not isinstance(event, Aired)]
    return replace(edit, events=(*edit.events[:first], *past, *corrections, *rest))


def _as_it_was(now: Aired, row_now: Entrant, row_then: Entrant) -> Aired:
    """The score on air may also hold a day that came from a file."""
    if now.score is None or row_now.listed is None or row_then.listed is None:
        return now
    gained_since = EXACT.subtract(row_now.listed, row_then.listed)
    score = EXACT.subtract(now.score, gained_since)
    return now._replace(score=score, figures=with_values(now.figures, row_then.figures))


def _thinned(history: Sequence[Entrant]) -> Sequence[Entrant]:
    """A long history is cut into stretches, and each keeps only everyone's last row."""
    rows = history
    stretch = 1
    while len(rows) > MOST_REPLAYED and stretch < len(history):
        stretch *= 2
        rows = []
        for start in range(0, len(history), stretch):
            last_rows = {row.id: row for row in history[start : start + stretch]}
            rows += last_rows.values()
    return rows
