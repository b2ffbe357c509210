"""A table of each group's limits: a row per group, and a column per tier, best first."""

from collections.abc import Iterable

from gradeapp.engine.contest.awards import Awards, Rounding, Tier, parse_tier
from gradeapp.engine.identity import folded, tidy
from gradeapp.engine.limits import check_tier_count
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading import contest_words
from gradeapp.reading.cells import is_mark
from gradeapp.reading.grid import LoadedFile, Row, cell_at, filled
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Problem, Scope
from gradeapp.reading.vocabulary import bare, exact_role

_NO_AWARD = ("", "-", "–", "—")
_ASIDES = (Role.REMARK, Role.NUMBER, Role.COUNT, Role.HEAD_COUNT)
_SERIALS = ("연번", "순번", "序号", "序號")


def read_group_tiers(loaded: LoadedFile, rounding: Rounding = Rounding.FLOOR) -> dict[str, tuple[Tier, ...]]:
    """By the group's name, in the table's order. A blank means that the group has no such award."""
    (header_row, header), *body = _table_rows(loaded)
    width = max(len(row) for _number, row in body)
    header = header + [""] * (width - len(header))
    group_at = _group_column(header, body)
    names = _award_names(header, header_row, group_at)
    tiers: dict[str, tuple[Tier, ...]] = {}
    rows_by_group: dict[str, int] = {}
    for number, row in body:
        group = tidy(cell_at(row, group_at))
        if not group:
            raise _error_at(number, group_at, _("the group is blank"))
        if folded(group) in rows_by_group:
            cause = _("{student} is in both row {first} and row {second}")
            raise InputError(cause.format(student=group, first=rows_by_group[folded(group)] + 1, second=number + 1))
        rows_by_group[folded(group)] = number
        tiers[group] = _tiers_in(row, number, names, rounding)
    return tiers


def groups_missing_from(tiers: Iterable[str], groups: Iterable[str]) -> list[str]:
    """Those of `groups` that `tiers` does not name, however they are written."""
    known = set(map(folded, tiers))
    return [group for group in dict.fromkeys(groups) if folded(group) not in known]


def _first_filled(row: Row) -> int:
    return next(at for at, text in enumerate(row) if text.strip())


def _table_rows(loaded: LoadedFile) -> list[tuple[int, Row]]:
    """With their numbers, from the header on. A title above it has one cell."""
    sheets = [sheet for sheet in loaded.sheets if not sheet.hidden and any(map(filled, sheet.rows))]
    rows = [(number, row) for number, row in enumerate(sheets[0].rows) if filled(row)] if sheets else []
    while rows and not filled(rows[0][1][1:]):
        del rows[0]
    if len(rows) < 2:
        raise _no_table()
    return rows


def _group_column(header: Row, body: list[tuple[int, Row]]) -> int:
    """The one that is headed so, or else the first that holds anything."""
    for at, heading in enumerate(header):
        if contest_words.GROUP.fullmatch(bare(heading)):
            return at
    return min(_first_filled(header), *(_first_filled(row) for _number, row in body))


def _award_names(header: Row, number: int, group_at: int) -> dict[int, str]:
    """By column, without those that only number the rows or remark on them."""
    names = {}
    for at, heading in enumerate(header):
        is_aside = exact_role(heading) in _ASIDES or bare(heading) in _SERIALS
        if at != group_at and not is_aside:
            names[at] = tidy(heading)
    given = list(filter(None, names.values()))
    is_headed = contest_words.GROUP.fullmatch(bare(cell_at(header, group_at)))
    if not given or (not is_headed and all(is_mark(name) or ":" in name for name in given)):
        raise _no_table()
    check_tier_count(len(given))
    if len(set(given)) < len(given):
        raise _error_in_row(number, _("Give each award a name of its own."))
    return names


def _no_table() -> InputError:
    return InputError(_("A table of limits needs a header with the awards’ names, and then a row for each group."))


def _tiers_in(row: Row, number: int, names: dict[int, str], rounding: Rounding) -> tuple[Tier, ...]:
    tiers = []
    for at, name in names.items():
        limit = cell_at(row, at)
        if limit in _NO_AWARD:
            continue
        if not name:
            raise _error_at(number, at, _("Give each award a name of its own."))
        try:
            tiers.append(parse_tier(name, limit, rounding))
        except InputError as error:
            raise _error_at(number, at, str(error), label=name) from None
    try:
        return Awards(tuple(tiers)).tiers
    except InputError as error:
        raise _error_in_row(number, str(error)) from None


def _error_at(row: int, column: int, cause: str, label: str = "") -> InputError:
    return InputError(Problem(Scope.CELL, cause=cause, row=row, column=column, label=label).describe())


def _error_in_row(row: int, cause: str) -> InputError:
    return InputError(Problem(Scope.ROW, cause=cause, row=row).describe())
