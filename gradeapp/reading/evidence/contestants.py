"""Who took part in a contest: a person or a team, and not the school or the division that stands beside them."""

import re

from gradeapp.engine.scores import is_date
from gradeapp.reading import contest_words
from gradeapp.reading.evidence.sample import Sample, SampledColumn, share
from gradeapp.reading.roles import IDENTITY, Role

_COACH = re.compile("coach|teacher|mentor|advis[eo]r|지도|코치|教练|教練|指导|指導")
_CODES = frozenset("code contestantcode 코드 代码".split())


def _is_origin(column: SampledColumn) -> bool:
    headings = (contest_words.SCHOOL, contest_words.COUNTRY, contest_words.GROUP)
    return any(heading.fullmatch(column.word) for heading in headings)


def _all_differ(column: SampledColumn) -> bool:
    return len(set(column.cells)) == len(column.texts)


def _is_team(column: SampledColumn) -> bool:
    return bool(contest_words.TEAM.fullmatch(column.word))


def _drop_guess_after_teams(sample: Sample, teams: list[SampledColumn]) -> None:
    """Words under an unknown heading, after a column of different teams, only describe the team."""
    for name in sample.having(Role.NAME):
        if not name.named and any(team.index < name.index and _all_differ(team) for team in teams):
            name.role = Role.IGNORE


def set_origins_aside(sample: Sample) -> None:
    """Before names are looked for, which would otherwise be the first column of words."""
    for column in sample.having(Role.NAME, Role.IGNORE):
        holds_times = share(column.cells, is_date) > 0.5
        if _is_origin(column) or _is_team(column) or _COACH.match(column.word) or holds_times:
            column.role = Role.IGNORE
            column.named = True


def name_by_what_is_left(sample: Sample) -> None:
    """With no person named, the teams took part; or the schools, where each has one row and nothing else names it."""
    unread = sample.having(Role.IGNORE)
    teams = list(filter(_is_team, unread))
    _drop_guess_after_teams(sample, teams)
    if not sample.having(*IDENTITY):
        codes = [column for column in unread if column.word in _CODES and _all_differ(column)]
        for column in codes[:1]:
            column.role = Role.ID
    if sample.having(Role.NAME):
        return
    is_anonymous = not sample.having(*IDENTITY)
    names = [column for column in teams if is_anonymous or _all_differ(column)]
    if is_anonymous:
        names += [column for column in unread if _is_origin(column) and _all_differ(column)]
    for column in names[:1]:
        column.role = Role.NAME
