"""CMS's ranking.txt, whose columns have fixed widths. It is split into the same cells as its ranking.csv."""

import re

from gradeapp.reading.grid import Row

_HEADER = re.compile(r"\s*Username +User +(?P<team>Team +)?(?P<tasks>(?:\S+ +)*?)Global *(?=[\r\n]|$)")
_SCORE = re.compile(r"(?P<number>-?\d+(?:\.\d+)?)(?P<pending>\*?)")
_USERNAME = re.compile(r" *(?P<username>\S+) ?(?P<rest>.*)")
_NAME_WIDTH = 30  # of a user's name, and of a team's
_SCORE_WIDTH = 14  # of a task's score, with the space before it


def split_cms_ranking(text: str) -> list[Row] | None:
    """None for any other text."""
    found = _HEADER.match(text)
    if not found:
        return None
    scored = [*found["tasks"].split(), "Global"]
    header = ["Username", "User"]
    if found["team"]:
        header.append("Team")
    for name in scored:
        header += [name, "P"]
    rows: list[Row] = []
    for line in text.splitlines():
        if not line.strip():
            rows.append([])
        elif _HEADER.match(line):
            rows.append(header)
        else:
            rows.append(_cells(line, len(scored), has_team=bool(found["team"])))
    return rows


def _cells(line: str, score_count: int, *, has_team: bool) -> Row:
    person, *scores = line.rsplit(maxsplit=score_count)
    scores = [""] * (score_count - len(scores)) + scores
    # The spaces after the person's last word tell an empty team from an empty name.
    padding = len(line) - len(person) - len(line[len(person) :].lstrip())
    spare = padding + len(scores[0].removesuffix("*")) - _SCORE_WIDTH
    cells = _person(person + " " * max(spare, 0), has_team=has_team)
    for text in scores:
        if score := _SCORE.fullmatch(text):
            cells += [score["number"], score["pending"]]
        else:
            cells += [text, ""]
    return cells


def _person(text: str, *, has_team: bool) -> Row:
    """Nothing stands between a name and a team, and either may overflow its width."""
    found = _USERNAME.match(text)
    assert found
    rest = found["rest"]
    if not has_team:
        return [found["username"], rest.strip()]
    name_end = _NAME_WIDTH
    if not rest.startswith(" "):
        name_end = max(len(rest) - _NAME_WIDTH, _NAME_WIDTH)
    return [found["username"], rest[:name_end].strip(), rest[name_end:].strip()]
