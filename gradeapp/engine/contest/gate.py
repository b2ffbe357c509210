"""The one gate that every change to a contest passes: what in an edit must wait for the operator."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.show import Scene


@dataclass(frozen=True)
class Doubts:
    out_of_range: dict[int, Decimal]  # by entrant
    strangers: dict[int, Entrant]  # newcomers to a list that is full
    is_after_final: bool
    is_in_ceremony: bool
    brings_back: bool  # an undo or a redo would put many on air at once

    def __bool__(self) -> bool:
        return any((self.out_of_range, self.strangers, self.is_after_final, self.is_in_ceremony, self.brings_back))


def doubts_about(contest: Contest, edit: ContestEdit, *, is_undo_or_redo: bool = False) -> Doubts:
    show = contest.show
    changes_results = bool(edit.entrants or edit.events or edit.drop)
    aired = _newly_aired(contest, edit)
    scores = {**_newly_listed(contest, edit), **aired}
    arrivals = sum(not contest.is_on_air(key) for key in aired)
    return Doubts(
        out_of_range={key: score for key, score in scores.items() if not show.is_in_range(score)},
        strangers=_strangers(contest, edit),
        is_after_final=changes_results and show.final,
        is_in_ceremony=changes_results and show.scene == Scene.CEREMONY and bool(show.ceremony),
        brings_back=is_undo_or_redo and (arrivals > 1 or bool(edit.show.get("ceremony"))),
    )


def _restored(contest: Contest, drop: int) -> Iterator[Aired]:
    """What each dropped score had replaced, latest first."""
    dropped = contest.events[len(contest.events) - drop :]
    counts = Counter(event.group for event in dropped if isinstance(event, Aired))
    for group, standings in contest.standings.items():
        replaced = (step.replaced for step in reversed(standings.steps) if isinstance(step.replaced, Aired))
        yield from islice(replaced, counts[group])


def _newly_aired(contest: Contest, edit: ContestEdit) -> dict[int, Decimal]:
    """The scores that would be on air after the edit, and are not now."""
    last: dict[tuple[int, int], Decimal | None] = {}
    for event in (*_restored(contest, edit.drop), *edit.events):
        if isinstance(event, Aired):
            last[event.group, event.entrant] = event.score
    scores = {}
    for (_group, key), score in last.items():
        if score is not None and score != contest.on_air(key).score:
            scores[key] = score
    return scores


def _newly_listed(contest: Contest, edit: ContestEdit) -> dict[int, Decimal]:
    scores = {}
    for key, new in edit.entrants.items():
        if new is None or new.listed is None or new.withdrawn:
            continue
        old = contest.entrants.get(key)
        if old is None or old.listed != new.listed:
            scores[key] = new.listed
    return scores


def has_a_loaded_list(contest: Contest) -> bool:
    """Even one whose contestants a feed has since taken over."""
    officials = contest.officials
    return bool(officials.loaded or (officials.told and contest.show.feed_follows_a_list))


def _strangers(contest: Contest, edit: ContestEdit) -> dict[int, Entrant]:
    """A stated size says when the list is full. Without one, any list is taken to be."""
    newcomers = {}
    for key, new in edit.entrants.items():
        if new and new.official and not new.withdrawn and key not in contest.entrants:
            newcomers[key] = new
    officials = contest.officials
    if contest.show.field_size:
        room = max(contest.show.field_size - officials.total, 0)
        return dict(list(newcomers.items())[room:])
    strangers = {}
    for key, new in newcomers.items():
        is_typed = not new.position
        if (is_typed and officials.told) or (new.is_fed and has_a_loaded_list(contest)):
            strangers[key] = new
    return strangers
