"""Makes one label for each column out of a header's rows, in which a label above groups those below it."""

from dataclasses import dataclass

from gradeapp.reading.grid import Sheet, cell_at
from gradeapp.reading.labels import Label, parse_label
from gradeapp.reading.roles import IDENTITY
from gradeapp.reading.vocabulary import exact_role

_WHOLE = 100


@dataclass
class _Group:
    label: Label
    first: int
    last: int


def stacked_labels(sheet: Sheet, rows: range, *, neis: bool) -> list[Label]:
    width = max(len(sheet.rows[at]) for at in rows)
    lowest = sheet.rows[rows[-1]]
    labels = [parse_label(cell_at(lowest, column), neis=neis) for column in range(width)]
    for at in reversed(rows[:-1]):
        for group in _groups_in(sheet, range(rows.start, at + 1), width, neis):
            _put_under(group, labels)
    return labels


def _groups_in(sheet: Sheet, rows: range, width: int, neis: bool) -> list[_Group]:
    """Those of the last row. Each runs to the end of its merged cell, or else to the next label in or above its row."""
    row = sheet.rows[rows[-1]]
    merged_to = {span.left: span.right for span in sheet.merged if span.top == rows[-1]}
    groups: list[_Group] = []
    reach = -1
    for column in range(width):
        text = cell_at(row, column)
        if any(_starts_label(sheet.rows[at], column) for at in rows):
            reach = -1
        if text and column > reach:
            groups.append(_Group(label=parse_label(text, neis=neis), first=column, last=column))
            reach = merged_to.get(column, width)
        elif column <= reach:
            groups[-1].last = column
    return groups


def _starts_label(row: list[str], column: int) -> bool:
    text = cell_at(row, column)
    return bool(text) and (column == 0 or text != cell_at(row, column - 1))


def _put_under(group: _Group, labels: list[Label]) -> None:
    members = []
    for label in labels[group.first : group.last + 1]:
        if label.text not in ("", group.label.text) and exact_role(label.text) not in IDENTITY:
            members.append(label)
    if not labels[group.first].text:
        labels[group.first] = group.label
    shares = sum(member.weight or 0 for member in members)
    for member in members:
        _inherit(member, group.label, alone=len(members) == 1)
        if member.weight and group.label.weight and shares == _WHOLE != group.label.weight:
            member.weight = member.weight * group.label.weight / _WHOLE  # shares of the group, not of the subject


def _has_own_words(label: Label) -> bool:
    """More than (30%) or the like."""
    return parse_label(f"x {label.text}").name != "x"


def _inherit(member: Label, group: Label, *, alone: bool) -> None:
    has_own_words = _has_own_words(member)
    if has_own_words:
        member.group = f"{group.name} {member.group}".strip()
    else:
        member.name = group.name
        member.text = f"{group.text} {member.text}"
    member.credits = member.credits or group.credits
    if alone or not has_own_words:
        member.weight = member.weight or group.weight
        member.maximum = member.maximum or group.maximum
