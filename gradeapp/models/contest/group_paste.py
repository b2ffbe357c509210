"""Groups and their limits as a spreadsheet's clipboard has them. A slip in a limit stays, to be mended in its cell."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from gradeapp.engine.identity import folded, tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.contest.group_draft import described, is_no_award

# By the group's name, and then the award's. A group with no entries is only named, and keeps the limits that it has.
LimitsByGroup = Mapping[str, Mapping[str, str]]


def does_not_fit() -> InputError:
    return InputError(_("That does not fit here. Copy it with the groups’ and the awards’ names."))


def pasted_limits(rows: list[list[str]], awards: Sequence[str]) -> LimitsByGroup:
    """Each row starts with a group. Without a header, the limits are those of `awards`."""
    if len(rows) > 1 and _is_header(rows[0]):
        awards = [tidy(text) for text in rows[0][1:]]
        rows = rows[1:]
    if not _are_distinct([award for award in awards if award]):
        raise InputError(_("Give each award a name of its own."))
    groups = [tidy(cells[0]) for cells in rows]
    if not all(groups) or not _are_distinct(groups):
        raise InputError(_("Give each group a name of its own."))
    if all(len(cells) == 1 for cells in rows):
        return {group: {} for group in groups}
    return {group: _by_award(awards, cells[1:]) for group, cells in zip(groups, rows, strict=True)}


def _is_header(cells: Sequence[str]) -> bool:
    texts = [text for text in cells[1:] if not is_no_award(text)]
    return bool(texts) and not any(map(described, texts))


def _are_distinct(names: Sequence[str]) -> bool:
    return len(set(map(folded, names))) == len(names)


def _by_award(awards: Sequence[str], limits: Sequence[str]) -> dict[str, str]:
    pairs = list(zip_longest(awards, map(tidy, limits), fillvalue=""))
    if any(limit and not award for award, limit in pairs):
        raise does_not_fit()
    return {award: limit for award, limit in pairs if award}
