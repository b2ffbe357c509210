"""Why an announcement deserves a second look."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from gradeapp.engine.contest import Contest
from gradeapp.engine.contest_edits import still_to_come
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
    if len(still_to_come(contest, name)) > 1:
        doubts.append(_("Several in the queue are named {name}, so this would be someone new.").format(name=name))
    return list(filter(None, doubts))


def queued_doubts(contest: Contest, scores: Mapping[int, Decimal]) -> list[str]:
    """For scores that are about to be announced, in their order."""
    doubts, before = list[str](), dict[int, Decimal]()
    for key, score in scores.items():
        entrant = contest.entrants[key]
        name = entrant.name or entrant.id
        # A list that gives ids has told its namesakes apart already.
        twins = (
            other for other in contest.named(name) if not entrant.id or contest.entrants[other].id in ("", entrant.id)
        )
        earlier = (before.get(other, contest.on_air(other).score) for other in twins)
        doubts += filter(None, (range_warning(contest, score), _repeat_warning(name, earlier)))
        before[key] = score
    return doubts
