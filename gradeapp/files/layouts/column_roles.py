"""Gives each column its role: by the user's choice, else by its label, else by what it holds."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

from gradeapp.engine.absences import is_absence
from gradeapp.engine.typed_ranks import split_rank
from gradeapp.files.cells import is_near_number, is_number
from gradeapp.files.grid import Row
from gradeapp.files.layouts.headers import class_in, is_class_grid
from gradeapp.files.layouts.labels import Label
from gradeapp.files.layouts.sections import Section
from gradeapp.files.roles import IDENTITY, MARKS, Role
from gradeapp.files.table import Choices
from gradeapp.files.vocabulary import bare, exact_role, role_of, subject_in

_SAMPLE = 600
_SCORE_SHARE = 0.4
_ONE_OF_EACH = (Role.ID, Role.CLASS, Role.NUMBER, Role.SEAT, Role.SUBJECT, Role.COUNT, Role.OFFICIAL)
_SEAT = re.compile(r"\d{1,2}\s*[/-]\s*\d{1,3}")


def full_name(label: Label) -> str:
    """국어 over 점수 is 국어; 정기시험 over 1회 is 정기시험 1회."""
    generic = bare(label.name) in ("점수", "score", "분수", "分数", "成绩", "성적", "원점수", "mark", "marks")
    return label.group if label.group and generic else f"{label.group} {label.name}".strip()


def is_named(label: Label, wanted: str) -> bool:
    return bare(wanted) in (bare(label.text), bare(full_name(label)), bare(label.name)) and bool(bare(wanted))


def _sample(grid: list[Row], column: int) -> list[str]:
    """Filled cells from the whole length of the column."""
    step = max(1, len(grid) // _SAMPLE)

    def cells(rows: Iterable[Row]) -> list[str]:
        return list(islice((text for row in rows if column < len(row) and (text := row[column].strip())), 2 * _SAMPLE))

    return cells(grid[::step]) or cells(grid)


def _share(cells: list[str], test: Callable[[str], object]) -> float:
    return sum(map(bool, map(test, cells))) / len(cells) if cells else 0


def _holds_scores(cells: list[str]) -> bool:
    cells = [cell for cell in cells if not is_absence(cell)]
    return any(map(is_number, cells)) and _share(cells, lambda c: is_number(c) or is_near_number(c)) >= _SCORE_SHARE


def _holds_ids(cells: list[str], labelled: bool) -> bool:
    digits = [cell for cell in cells if cell.isdecimal()]
    if len(digits) * 2 <= len(cells) or len(set(map(len, digits))) > 1:
        return False
    width = len(digits[0])
    padded = width > 2 and any(cell.startswith("0") for cell in digits)
    return len(set(digits)) == len(digits) and (padded or width >= (8 if labelled else 5))


def _counts_up(grid: list[Row], column: int) -> bool:
    cells = [row[column].strip() for row in grid[:200] if column < len(row) and row[column].strip().isdecimal()]
    return (
        len(cells) > 2
        and len(cells[0]) < 9
        and cells == [str(n) for n in range(int(cells[0]), int(cells[0]) + len(cells))]
    )


def _by_content(label: Label, cells: list[str]) -> Role:
    if _holds_ids(cells, bool(label.text)):
        return Role.ID
    if _share(cells, lambda cell: "(" in cell and split_rank(cell)) > 0 and _share(cells, split_rank) >= _SCORE_SHARE:
        return Role.RANK
    if _holds_scores(cells) or (
        label.text and _share(cells, lambda cell: cell[0] in "#=" and is_near_number(cell)) == 1
    ):
        return Role.PART if label.weight else Role.SCORE
    return Role.IGNORE


def _by_label(label: Label, cells: list[str]) -> Role | None:
    role = role_of(label.name)
    if label.weight and role not in (Role.TOTAL, Role.RAW_SCORE):
        return Role.PART
    if label.credits is not None or (label.maximum and role is not Role.TOTAL):
        return None if _holds_scores(cells) else Role.SCORE
    if role in (Role.NUMBER, Role.SEAT):
        return Role.SEAT if role is Role.SEAT or _share(cells, _SEAT.fullmatch) > 0.5 else role
    if role is Role.SCORE:
        return Role.RANK if _by_content(label, cells) is Role.RANK else role
    if role in (Role.TOTAL, Role.COUNT) and not _holds_scores(cells) and not any(map(is_near_number, cells)):
        return Role.IGNORE
    return role


def assign_roles(section: Section, choices: Choices, *, chosen: bool) -> dict[int, Role]:
    """Columns with nothing in them get no role. `chosen` says whether the user's roles are for this section."""
    labels, grid = section.header.labels, section.grid
    labels += [Label("", "") for _extra in range(max(map(len, grid), default=0) - len(labels))]
    samples = {column: cells for column in range(len(labels)) if (cells := _sample(grid, column))}
    roles: dict[int, Role] = {}
    unknown = []
    if is_class_grid([label.text for label in labels]):
        roles = {column: Role.CLASS_SCORES if class_in(labels[column].text) else Role.IGNORE for column in samples}
        roles[next(column for column, label in enumerate(labels) if label.text)] = Role.NUMBER
    else:
        for column, cells in samples.items():
            role = _by_label(labels[column], cells)
            roles[column] = role or _by_content(labels[column], cells)
            unknown += [] if role else [column]
        _find_people(roles, unknown, labels, samples, grid)
        _settle(roles, labels, samples, choices)
    for name, role in choices.wanted.items():
        exact = [column for column in samples if labels[column].text == name]
        roles |= dict.fromkeys(exact or [column for column in samples if is_named(labels[column], name)], role)
    return roles | {column: role for column, role in choices.roles.items() if chosen and column < len(labels)}


def _find_people(
    roles: dict[int, Role], unknown: list[int], labels: list[Label], samples: dict[int, list[str]], grid: list[Row]
) -> None:
    """Where no label says so, the first text column names the students, and a first column of 1, 2, 3 numbers them."""
    first_score = min((column for column, role in roles.items() if role in MARKS), default=len(labels))
    scores = sum(role in MARKS for role in roles.values())
    if first_score in unknown and first_score == min(roles) and scores > 1 and _counts_up(grid, first_score):
        roles[first_score] = Role.NUMBER
    if Role.NAME not in roles.values():
        texts = [c for c in unknown if roles[c] is Role.IGNORE and _share(samples[c], is_absence) < 1]
        varied = [c for c in texts if len(set(samples[c])) * 3 > len(samples[c])]
        before_scores = [c for c in varied if c < max((c for c, r in roles.items() if r in MARKS), default=len(labels))]
        if before_scores or (varied and not IDENTITY & set(roles.values())):
            roles[(before_scores or varied)[0]] = Role.NAME


def _settle(roles: dict[int, Role], labels: list[Label], samples: dict[int, list[str]], choices: Choices) -> None:
    """Resolve what depends on the other columns."""

    def having(*wanted: Role) -> list[int]:
        return [column for column, role in roles.items() if role in wanted]

    # Of several ids, one that the label names and that everybody has is the one to join by.
    for role in _ONE_OF_EACH:
        ranked = sorted(having(role), key=lambda c: (exact_role(labels[c].name) is None, -len(samples[c])))
        roles.update(dict.fromkeys(ranked[1:], Role.IGNORE))
    _settle_names(roles, having(Role.NAME), labels)
    reals = {labels[column].name for column in roles if labels[column].text.endswith("(Real)")}
    for column in having(Role.SCORE, Role.TOTAL):
        if labels[column].text.removesuffix(" (Percentage)") in reals - {labels[column].text}:
            roles[column] = Role.IGNORE
    if having(Role.RULE):  # the app's own export, where standard scores are results
        roles.update(dict.fromkeys(having(Role.SCORE)[1:], Role.IGNORE))
    raw = [column for column in having(Role.RAW_SCORE) if _holds_scores(samples[column])]
    if raw and not having(Role.PART, Role.TOTAL) and not having(Role.RULE):
        roles.update(dict.fromkeys(raw, Role.SCORE))
    if not having(Role.SCORE, Role.PART):
        sums = having(Role.TOTAL)
        own = [column for column in sums if labels[column].group or subject_in(labels[column].name)]
        grades = [] if having(Role.RANK) else [c for c in having(Role.GRADE) if labels[c].name.isascii()]
        standing_in = own or sums[:1] or [column for column in grades if _holds_scores(samples[column])]
        roles.update(dict.fromkeys(standing_in, Role.SCORE))
    if having(Role.NAME, Role.ID, Role.SEAT) or len(having(Role.SCORE)) != 1:
        roles.update(dict.fromkeys(having(Role.COUNT), Role.IGNORE))
    if having(Role.SUBJECT) and len(having(Role.SCORE)) > 1 and len(set(samples[having(Role.SUBJECT)[0]])) == 1:
        roles[having(Role.SUBJECT)[0]] = Role.IGNORE
    if choices.as_ranks and not having(Role.COUNT):
        named_ranks = any(role_of(labels[column].name) is Role.RANK for column in having(Role.RANK))
        roles.update(dict.fromkeys(having(Role.SCORE), Role.IGNORE if named_ranks else Role.RANK))
        roles.update(dict.fromkeys(having(Role.TOTAL, Role.PART), Role.IGNORE))
    elif choices.as_ranks is False:
        roles.update({c: Role.SCORE for c in having(Role.RANK) if role_of(labels[c].name) is not Role.RANK})


_NAME_HALVES = frozenset("firstname lastname surname givenname familyname vorname nachname 姓 名".split())
_ACCOUNT_NAMES = frozenset("user username 用户 用户名 nickname".split())


def _settle_names(roles: dict[int, Role], columns: list[int], labels: list[Label]) -> None:
    """Keep one name, or its two halves."""
    halves = [column for column in columns if bare(labels[column].name) in _NAME_HALVES]
    wholes = [column for column in columns if column not in halves]
    wholes.sort(key=lambda c: (exact_role(labels[c].name) is None, bare(labels[c].name) in _ACCOUNT_NAMES))
    plain = wholes and exact_role(labels[wholes[0]].name) and bare(labels[wholes[0]].name) not in _ACCOUNT_NAMES
    kept = [*halves, *wholes[:1]] if plain and len(halves) == 1 else wholes[:1] if plain or not halves else halves
    roles.update({column: Role.IGNORE for column in columns if column not in kept})
