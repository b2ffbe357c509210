"""A ranking server's contests and tasks, and the operator's choice of what counts."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gradeapp.broadcast.feeds.feed import FeedAnswer, FeedContest, FeedQuestion
from gradeapp.engine.numbers import shortened
from gradeapp.i18n import _
from gradeapp.reading.vocabulary import bare

# Keys of the feed's answers.
CONTESTS_QUESTION = "cms-contests"
LEAVE_OUT_ABSENT = "cms-leave-out-absent"

_MOST_DECIMALS = 20
_MOST_OFFERED_ALONE = 3


@dataclass(frozen=True, kw_only=True)
class CmsContest:
    key: str
    name: str
    begin: int
    end: int
    precision: int
    tasks: tuple[str, ...]  # in the order of the board's columns


def precision_of(entry: Any) -> int:
    return max(0, min(int(entry["score_precision"]), _MOST_DECIMALS))


def read_contests(contests: Any, tasks: Any) -> list[CmsContest]:
    """Earliest first. A contest that only its tasks mention rounds no further than they do."""
    columns = sorted(tasks, key=lambda key: (int(tasks[key].get("order", 0)), tasks[key].get("name", ""), key))
    own_tasks: dict[str, list[str]] = {key: [] for key in contests}
    for task in columns:
        own_tasks.setdefault(tasks[task].get("contest", ""), []).append(task)
    read = []
    for key, task_keys in own_tasks.items():
        entry = contests.get(key, {})
        if "score_precision" in entry:
            precision = precision_of(entry)
        else:
            precision = max((precision_of(tasks[task]) for task in task_keys), default=0)
        contest = CmsContest(
            key=key,
            name=str(entry.get("name") or key),
            begin=int(entry.get("begin", 0)),
            end=int(entry.get("end", 0)),
            precision=precision,
            tasks=tuple(task_keys),
        )
        read.append(contest)
    return sorted(read, key=lambda contest: (contest.begin, contest.end, contest.name))


def contests_by_name(contests: Sequence[CmsContest]) -> dict[str, CmsContest]:
    return {bare(name): contest for contest in contests for name in (contest.name, contest.key)}


def tasks_by_name(tasks: Any) -> dict[str, str]:
    by_name = {}
    for key, task in tasks.items():
        for name in (task.get("name"), task.get("short_name"), key):
            by_name[bare(name or key)] = key
    return by_name


def clock_end(contests: Sequence[CmsContest], now: int) -> int | None:
    """Of the contest that is running, or else of the next, or else of the last. They come earliest first."""
    for contest in contests:
        if contest.end > now:
            return contest.end
    return max((contest.end for contest in contests), default=0) or None


def choice_text(counts: Mapping[str, bool]) -> str:
    """Those that do not count are kept too, so that a contest that is added later is asked about."""
    return json.dumps(counts, sort_keys=True, ensure_ascii=False)


def read_choice(answers: Mapping[str, str]) -> dict[str, bool]:
    """Whether each contest counts, by its key."""
    return dict(json.loads(answers.get(CONTESTS_QUESTION, "{}")))


def _names(contests: Sequence[FeedContest]) -> str:
    return ", ".join(contest.name for contest in contests)


def contests_question(contests: Sequence[FeedContest]) -> FeedQuestion:
    def counting(counted: Sequence[FeedContest], text: str) -> FeedAnswer:
        counts = {contest.key: contest in counted for contest in contests}
        return FeedAnswer(key=choice_text(counts), text=text)

    answers = [counting(contests, _("All of them"))]
    if len(contests) > 2:  # a practice comes first
        answers.append(counting(contests[1:], _("All but {name}").format(name=shortened(contests[0].name, 24))))
    for contest in contests[-_MOST_OFFERED_ALONE:]:
        answers.append(counting([contest], _("Only {name}").format(name=shortened(contest.name, 24))))
    text = _("The ranking server has several contests: {names}. Which count? “Feed…” has every choice.")
    return FeedQuestion(key=CONTESTS_QUESTION, text=text.format(names=_names(contests)), answers=tuple(answers))


def unasked_note(contests: Sequence[FeedContest]) -> str:
    counted = [contest for contest in contests if contest.counts]
    text = _(
        "The ranking server has several contests, and these are added up: {names}. Choose in the window's “Feed…”."
    )
    return text.format(names=_names(counted))
