"""A feed for a contest whose score is a sum: which of the days or parts it gives."""

from collections.abc import Sequence

from gradeapp.engine.contest import days
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import sum_of
from gradeapp.engine.contest.matching import keys_for


def _carried(contest: Contest, rows: Sequence[Entrant]) -> set[str]:
    return days.figure_names(rows) & set(contest.common_awards.parts)


def _are_tasks_of_each_day(contest: Contest) -> bool:
    """Whether the parts are columns that every day's list has, each added up over the days."""
    return not days.summed_columns(contest).isdisjoint(contest.common_awards.parts)


def possible_parts(contest: Contest) -> list[str]:
    """What a feed's score can be, other than the total."""
    if _are_tasks_of_each_day(contest):
        return days.day_names(contest)
    return list(contest.common_awards.parts)


def names_its_parts(contest: Contest, rows: Sequence[Entrant]) -> bool:
    """Whether the feed's own columns say what its scores are."""
    parts = contest.common_awards.parts
    carried = _carried(contest, rows)
    if not carried or _are_tasks_of_each_day(contest):
        return False
    if carried == set(parts) or rows[0].as_fed(contest.show.feed).is_from_server:
        return True
    # Beside “Day 1”, a column “Score” may be the total or the second day.
    return all(row.listed in (None, sum_of(row.figures, parts) or 0) for row in rows)


def own_day(contest: Contest, rows: Sequence[Entrant]) -> str:
    """The one day that a feed names, if its other columns must be added to those of the other days."""
    carried = _carried(contest, rows)
    if len(carried) != 1 or days.summed_columns(contest).isdisjoint(days.figure_names(rows)):
        return ""
    return carried.pop()


def as_part(contest: Contest, rows: Sequence[Entrant], part: str) -> list[Entrant]:
    """Just as a list of that day is loaded."""
    keys = keys_for(contest.entrants, rows)
    converted = days.as_day(contest, rows, part)
    return [days.with_sums(row, contest.entrants.get(key or 0)) for row, key in zip(converted, keys, strict=True)]


def parts_from_nowhere(contest: Contest, rows: Sequence[Entrant]) -> list[str]:
    """Those that neither the feed nor any list has given."""
    given = days.figure_names(rows) | days.figure_names(contest.entrants.values())
    return [part for part in contest.common_awards.parts if part not in given]
