"""A contest that comes as a list for each day.

A list's score is kept under the day's name. Each further column is kept as “Day 2 · Penalty”, and its sum over the
days as “Penalty”, so neither the order of loading nor a rejudge decides which day's figure counts.
"""

from collections.abc import Iterable, Sequence

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure, Figures, sum_of, with_values
from gradeapp.engine.contest.results import copy_of

_BETWEEN = " · "


def _column_of(name: str) -> str:
    """The heading that a day's figure had in its list. Any other figure has none."""
    return name.partition(_BETWEEN)[2]


def figure_names(entrants: Iterable[Entrant]) -> set[str]:
    return {figure.name for entrant in entrants for figure in entrant.figures}


def summed_columns(contest: Contest) -> set[str]:
    """The figures that are sums over the days."""
    return set(map(_column_of, figure_names(contest.entrants.values()))) - {""}


def day_names(contest: Contest) -> list[str]:
    """Of the days that have further columns."""
    names = figure_names(contest.entrants.values())
    return sorted({name.partition(_BETWEEN)[0] for name in names if _column_of(name)})


def _of_day(day: str, figures: Iterable[Figure]) -> list[Figure]:
    return [Figure(name=f"{day}{_BETWEEN}{figure.name}", value=figure.value) for figure in figures]


def _loose(figures: Figures, parts: Sequence[str]) -> list[Figure]:
    """Those from before there were days."""
    settled = set(parts)
    for figure in figures:
        day, _between, column = figure.name.partition(_BETWEEN)
        if column:
            settled.update((figure.name, day, column))
    return [figure for figure in figures if figure.name not in settled]


def split_into_days(contest: Contest, first_day: str) -> Contest:
    """A private copy that can take another day. `first_day` names scores that are not in parts yet."""
    parts = contest.common_awards.parts
    day = first_day or " + ".join(parts)
    entrants = {}
    for key, entrant in contest.entrants.items():
        own = _of_day(day, _loose(entrant.figures, parts))
        score = contest.score(key)
        if first_day and score is not None:
            own.append(Figure(name=first_day, value=score))
        fed = entrant.fed
        if fed:
            listed = _of_day(day, _loose(fed.figures, parts))
            if first_day and fed.listed is not None:
                listed.append(Figure(name=first_day, value=fed.listed))
            fed = fed._replace(figures=with_values(fed.figures, listed))
        entrants[key] = entrant._replace(figures=with_values(entrant.figures, own), fed=fed)
    split = copy_of(contest)
    split.apply(ContestEdit(entrants=entrants))
    return split


def as_day(contest: Contest, rows: Iterable[Entrant], day: str) -> list[Entrant]:
    """A column that has the name of another list's part is left behind: its sum would replace that part."""
    held = figure_names(contest.entrants.values())
    taken = (held & set(contest.common_awards.parts)) - set(map(_column_of, held))
    converted = []
    for row in rows:
        figures = _of_day(day, [figure for figure in row.figures if figure.name not in (*taken, day)])
        if row.listed is not None:
            figures.append(Figure(name=day, value=row.listed))
        converted.append(row._replace(listed=None, figures=tuple(figures)))
    return converted


def with_sums(row: Entrant, held: Entrant | None) -> Entrant:
    """One day's row, with the sum over all the days of each column that it has."""
    every = with_values(held.figures if held else (), row.figures)
    sums = []
    for column in filter(None, (_column_of(figure.name) for figure in row.figures)):
        total = sum_of(every, [figure.name for figure in every if _column_of(figure.name) == column])
        assert total is not None
        sums.append(Figure(name=column, value=total))
    return row._replace(figures=with_values(row.figures, sums))
