"""Gives each column its role: by the user's choice, else by its label, else by what it holds."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from gradeapp.engine.grades.typed_ranks import split_rank
from gradeapp.reading.by_column import width_of
from gradeapp.reading.cells import is_near_number
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row
from gradeapp.reading.layouts.headers import is_class_grid
from gradeapp.reading.layouts.labels import Label
from gradeapp.reading.layouts.role_context import SCORE_SHARE, RoleContext, holds_scores, share
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import bare, role_of

_SAMPLE = 600
_SEAT = re.compile(r"\d{1,2}\s*[/-]\s*\d{1,3}")


def full_name(label: Label) -> str:
    """국어 over 점수 is 국어; 정기시험 over 1회 is 정기시험 1회."""
    generic = bare(label.name) in ("점수", "score", "분수", "分数", "成绩", "성적", "원점수", "mark", "marks")
    return label.group if label.group and generic else f"{label.group} {label.name}".strip()


def is_named(label: Label, wanted: str) -> bool:
    return bare(wanted) in (bare(label.text), bare(full_name(label)), bare(label.name)) and bool(bare(wanted))


def _sample(grid: Sequence[Row], column: int) -> list[str]:
    """Filled cells from the whole length of the column."""
    step = max(1, len(grid) // _SAMPLE)

    def cells(rows: Iterable[Row]) -> list[str]:
        return list(islice((text for row in rows if column < len(row) and (text := row[column].strip())), 2 * _SAMPLE))

    return cells(grid[::step]) or cells(grid)


def _holds_ids(cells: list[str], labelled: bool) -> bool:
    digits = [cell for cell in cells if cell.isdecimal()]
    if len(digits) * 2 <= len(cells) or len(set(map(len, digits))) > 1:
        return False
    width = len(digits[0])
    padded = width > 2 and any(cell.startswith("0") for cell in digits)
    return len(set(digits)) == len(digits) and (padded or width >= (8 if labelled else 5))


def _by_content(label: Label, cells: list[str]) -> Role:
    if _holds_ids(cells, bool(label.text)):
        return Role.ID
    if share(cells, lambda cell: "(" in cell and split_rank(cell)) > 0 and share(cells, split_rank) >= SCORE_SHARE:
        return Role.RANK
    if holds_scores(cells) or (label.text and share(cells, lambda cell: cell[0] in "#=" and is_near_number(cell)) == 1):
        return Role.PART if label.weight else Role.SCORE
    return Role.IGNORE


def _by_label(label: Label, cells: list[str], all_labels: set[str]) -> Role | None:
    role = role_of(label.name)
    is_assignment = label.text.endswith("(Real)") or f"{label.text} - Max Points" in all_labels
    if is_assignment and not label.name.casefold().endswith("total"):  # Moodle and Gradescope, whatever its title
        return Role.SCORE
    if role is Role.REMARK and label.name.casefold() == "note" and holds_scores(cells):  # a mark, in French or German
        return Role.SCORE
    if role is Role.NUMBER and any(re.fullmatch(r"\d+[.,]\d*[1-9]", cell) for cell in cells):  # a test on Number
        return Role.SCORE
    if label.weight and role not in (Role.TOTAL, Role.RAW_SCORE):
        return Role.PART
    if label.credits is not None or (label.maximum and role is not Role.TOTAL):
        return None if holds_scores(cells) else Role.SCORE
    if role in (Role.NUMBER, Role.SEAT):
        return Role.SEAT if role is Role.SEAT or share(cells, _SEAT.fullmatch) > 0.5 else role
    if role is Role.SCORE:
        return Role.RANK if _by_content(label, cells) is Role.RANK else role
    if role in (Role.TOTAL, Role.COUNT) and not holds_scores(cells) and not any(map(is_near_number, cells)):
        return Role.IGNORE
    return role


def assign_roles(section: Section, choices: Choices, *, chosen: bool) -> dict[int, Role]:
    """Columns with nothing in them get no role. `chosen` says whether the user's roles are for this section."""
    labels, grid = section.header.labels, section.grid
    labels += [Label("", "") for _extra in range(width_of(grid) - len(labels))]
    samples = {column: cells for column in range(len(labels)) if (cells := _sample(grid, column))}
    roles: dict[int, Role] = {}
    unknown = []
    if is_class_grid([label.text for label in labels]):
        roles = {
            c: Role.IGNORE if role_of(labels[c].text) or not labels[c].text else Role.CLASS_SCORES for c in samples
        }
        roles[next(column for column, label in enumerate(labels) if label.text)] = Role.NUMBER
    else:
        all_labels = {label.text for label in labels}
        for column, cells in samples.items():
            role = _by_label(labels[column], cells, all_labels)
            roles[column] = role or _by_content(labels[column], cells)
            unknown += [] if role else [column]
        RoleContext(roles, unknown, labels, samples, grid).settle(choices)
    for name, role in choices.wanted.items():
        exact = [column for column in samples if labels[column].text == name]
        roles |= dict.fromkeys(exact or [column for column in samples if is_named(labels[column], name)], role)
    return roles | {column: role for column, role in choices.roles.items() if chosen and column < len(labels)}
