"""What a feed's score is, where the contest's is a sum: the operator's answer, and the feed's list read by it."""

from collections.abc import Sequence
from dataclasses import replace

from gradeapp.broadcast.feeds.feed import FeedAnswer, FeedQuestion, FeedUpdate
from gradeapp.engine.contest import feed_parts
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure, value_of
from gradeapp.engine.numbers import shortened
from gradeapp.i18n import _
from gradeapp.reading.contest.figures import missing_figure_text

PART_QUESTION = "score-part"
TOTAL = "total"
# The feed was connected to a sum. If that sum is undone, its score does not become the total unasked.
UNSAID = "unsaid"

_PART = "part:"
_MOST_PARTS_OFFERED = 4


def part_answers(contest: Contest) -> list[FeedAnswer]:
    """Every part, and then the total."""
    answers = [FeedAnswer(key=_PART + part, text=shortened(part, 24)) for part in feed_parts.possible_parts(contest)]
    return [*answers, FeedAnswer(key=TOTAL, text=_("The total"))]


def _question(contest: Contest) -> FeedQuestion:
    answers = part_answers(contest)
    offered = answers[-_MOST_PARTS_OFFERED - 1 :]
    parts = shortened(", ".join(contest.common_awards.parts), 80)
    sentences = [_("The score is the sum of {parts}.").format(parts=parts), _("What is the feed’s score?")]
    if not parts:
        sentences = [_("The score is no longer a sum of parts. If the feed’s score is not the total, disconnect it.")]
    if offered != answers:
        sentences.append(_("“Feed…” has every choice."))
    return FeedQuestion(key=PART_QUESTION, text=" ".join(sentences), answers=tuple(offered))


def _past_as_part(history: Sequence[Entrant], part: str) -> tuple[Entrant, ...]:
    scored = [(row, row.listed) for row in history if row.listed is not None]
    return tuple(row._replace(figures=(Figure(name=part, value=score),)) for row, score in scored)


def _as_part(contest: Contest, update: FeedUpdate, part: str) -> FeedUpdate:
    rows = feed_parts.as_part(contest, update.entrants or (), part)
    return replace(update, entrants=rows, history=_past_as_part(update.history, part))


def _with_days_columns(contest: Contest, update: FeedUpdate) -> FeedUpdate:
    """A penalty beside “Day 2” is that day's, and not the sum of both."""
    rows = update.entrants or []
    day = feed_parts.own_day(contest, rows)
    if not day:
        return update
    rows = [row._replace(listed=value_of(row.figures, day)) for row in rows]
    return _as_part(contest, replace(update, entrants=rows), day)


def understood(contest: Contest, update: FeedUpdate) -> FeedUpdate:
    """The list with its scores in their parts, or else only a question. Its trouble is that about parts alone."""
    update = replace(update, trouble="")
    rows = update.entrants or []
    answer = contest.show.feed_answers.get(PART_QUESTION)
    if answer is None and not contest.common_awards.parts:
        return update
    if feed_parts.names_its_parts(contest, rows):
        missing = feed_parts.parts_from_nowhere(contest, rows)
        update = replace(update, trouble=" ".join(map(missing_figure_text, missing)))
        return _with_days_columns(contest, update)
    if answer == TOTAL or all(row.listed is None for row in rows):
        return update
    for part in feed_parts.possible_parts(contest):
        if answer == _PART + part:
            return _as_part(contest, update, part)
    return FeedUpdate(question=_question(contest))
