"""Why an announcement deserves a second look."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.edits import still_to_come
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.wording.contests import score_text


def range_warning(contest: Contest, score: Decimal) -> str:
    lowest, highest = contest.show.score_range
    if (lowest is None or score >= lowest) and (highest is None or score <= highest):
        return ""
    text = _("{score} is outside the contest’s range, {low} to {high}.")
    return text.format(score=number_text(score), low=score_text(lowest), high=score_text(highest))


def _repeat_warning(name: str, earlier: Iterable[Decimal | None]) -> str:
    scores = [score for score in earlier if score is not None]
    text = _("{name} has already been announced, with {score}.")
    return text.format(name=name, score=score_text(scores[-1])) if scores else ""


def typed_doubts(contest: Contest, name: str, score: Decimal) -> list[str]:
    doubts = [
        range_warning(contest, score),
        _repeat_warning(name, (contest.on_air(key).score for key in contest.named(name))),
    ]
    listed = [contest.entrants[key].listed for key in still_to_come(contest, name)]
    if len(listed) > 1:
        doubts.append(_("Several in the queue are named {name}, so this would be someone new.").format(name=name))
    elif listed and listed[0] not in (None, score):
        doubts.append(_("{name} is in the queue with {score}.").format(name=name, score=score_text(listed[0])))
    return list(filter(None, doubts))


def queued_doubts(contest: Contest, scores: Mapping[int, Decimal]) -> list[str]:
    """For scores that are about to be announced, in their order."""
    doubts: list[str] = []
    announced: dict[str, dict[str, Decimal | None]] = {}  # by name, then by id
    for key, score in scores.items():
        entrant = contest.entrants[key]
        name = entrant.name or entrant.id
        if name.casefold() not in announced:
            aired = (other for other in contest.named(name) if other in contest.aired)
            announced[name.casefold()] = {contest.entrants[other].id: contest.aired[other].score for other in aired}
        by_id = announced[name.casefold()]
        # A list that gives ids has told its namesakes apart already.
        earlier = map(by_id.get, ("", entrant.id)) if entrant.id else islice(by_id.values(), 1)
        doubts += filter(None, (range_warning(contest, score), _repeat_warning(name, earlier if name else ())))
        by_id[entrant.id] = score
    return doubts
