"""Why an announcement deserves a second look."""

from collections.abc import Mapping
from decimal import Decimal

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.edits import still_to_come
from gradeapp.engine.contest.matching import name_key
from gradeapp.engine.identity import code_key
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.wording.contests import score_text


def range_warning(contest: Contest, score: Decimal) -> str:
    if contest.show.is_in_range(score):
        return ""
    lowest, highest = contest.show.score_range
    text = _("{score} is outside the contest’s range, {low} to {high}.")
    return text.format(score=number_text(score), low=score_text(lowest), high=score_text(highest))


def _repeat_warning(name: str, earlier: Decimal | None) -> str:
    if earlier is None:
        return ""
    return _("{name} has already been announced, with {score}.").format(name=name, score=score_text(earlier))


def _last_score_of(contest: Contest, name: str) -> Decimal | None:
    for key in reversed(contest.named(name)):
        if contest.is_on_air(key):
            return contest.on_air(key).score
    return None


def _queue_warning(contest: Contest, name: str, score: Decimal) -> str:
    queued = still_to_come(contest, name)
    if not queued:
        return ""
    if len(queued) > 1:
        return _("Several in the queue are named {name}, so this would be someone new.").format(name=name)
    listed = contest.entrants[queued[0]].listed
    if listed in (None, score):
        return ""
    return _("{name} is in the queue with {score}.").format(name=name, score=score_text(listed))


def typed_doubts(contest: Contest, name: str, score: Decimal) -> list[str]:
    doubts = [
        range_warning(contest, score),
        _repeat_warning(name, _last_score_of(contest, name)),
        _queue_warning(contest, name, score),
    ]
    return [doubt for doubt in doubts if doubt]


class _Namesakes:
    """The scores announced under one name, by id."""

    def __init__(self, contest: Contest, name: str) -> None:
        self._scores: dict[str, Decimal | None] = {}
        for key in contest.names.with_name_or_id(name):
            if contest.is_on_air(key):
                self.add(contest.entrants[key].id, contest.on_air(key).score)

    def add(self, entrant_id: str, score: Decimal | None) -> None:
        self._scores[code_key(entrant_id)] = score

    def earlier_score(self, entrant_id: str) -> Decimal | None:
        if not entrant_id:
            return next(iter(self._scores.values()), None)
        # A list that gives ids has told its namesakes apart already.
        return self._scores.get(code_key(entrant_id), self._scores.get(""))


def queued_doubts(contest: Contest, scores: Mapping[int, Decimal]) -> list[str]:
    """For scores that are about to be announced, in their order."""
    doubts = []
    by_name: dict[str, _Namesakes] = {}
    for key, score in scores.items():
        doubts.append(range_warning(contest, score))
        entrant = contest.entrants[key]
        name = entrant.name or entrant.id
        if not name:
            continue
        levelled = name_key(name)
        if levelled not in by_name:
            by_name[levelled] = _Namesakes(contest, name)
        namesakes = by_name[levelled]
        doubts.append(_repeat_warning(name, namesakes.earlier_score(entrant.id)))
        namesakes.add(entrant.id, score)
    return [doubt for doubt in doubts if doubt]
