"""Which columns of its files the grade command grades, and as what."""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.roles import Role
from gradeapp.reading.selection import named
from gradeapp.reading.table import MarkColumn

_PART = re.compile(r"(?P<column>.+)=(?P<weight>[^=/]+?)%?/(?P<maximum>[^=/]+)", re.DOTALL)


@dataclass(frozen=True)
class WantedPart:
    column: str
    weight: Decimal
    maximum: Decimal


@dataclass(frozen=True)
class WantedColumns:
    """At most one of `subjects`, `parts` and `as_weighted` is given."""

    subjects: Sequence[str]
    parts: Sequence[WantedPart]
    as_weighted: bool  # by the weights that the file states
    tie_breaks: Sequence[str]

    @property
    def picked(self) -> list[str]:
        return [*(part.column for part in self.parts), *self.subjects]


def _parse_part(text: str) -> WantedPart | None:
    found = _PART.fullmatch(text)
    if found is None:
        return None
    with suppress(InputError):
        weight = parse_number(found["weight"])
        maximum = parse_number(found["maximum"])
        if weight > 0 and maximum > 0:
            return WantedPart(column=found["column"], weight=weight, maximum=maximum)
    return None


def wanted_columns(arguments: Namespace) -> WantedColumns:
    parts: list[WantedPart] = []
    for text in arguments.part:
        part = _parse_part(text)
        if part is None or any(earlier.column == part.column for earlier in parts):
            message = _("--part {text}: give each column once, as COLUMN=WEIGHT/MAXIMUM with numbers above 0.")
            raise InputError(message.format(text=text))
        parts.append(part)
    if sum(map(bool, (parts, arguments.column, arguments.weighted))) > 1:
        raise InputError(_("Use only one of --column, --part and --weighted."))
    return WantedColumns(
        subjects=arguments.column, parts=parts, as_weighted=arguments.weighted, tie_breaks=arguments.tie_break
    )


def _as_role(columns: Sequence[MarkColumn], name: str, role: Role) -> list[MarkColumn]:
    """In a table with a subject column, each subject has a column of this name."""
    found = named(columns, name)
    if len({column.subject for column in found}) < len(found):
        raise InputError(_("More than one column is named “{name}”.").format(name=name))
    if len(found) == 1:
        return [replace(found[0], role=role, subject="")]
    return [replace(column, role=role, name=column.label) for column in found]


def _as_parts(columns: Sequence[MarkColumn], parts: Sequence[WantedPart]) -> list[MarkColumn]:
    chosen = []
    for part in parts:
        for column in _as_role(columns, part.column, Role.PART):
            subject = column.subject or columns[0].subject
            chosen.append(replace(column, subject=subject, weight=part.weight, maximum=part.maximum))
    return chosen


def _as_weighted(columns: Sequence[MarkColumn]) -> list[MarkColumn]:
    chosen = [column for column in columns if column.role is not Role.TOTAL]
    if not any(column.weight for column in chosen):
        raise InputError(_("The file states no weights. Give them with --part."))
    return chosen


def _score_columns(columns: Sequence[MarkColumn], names: Sequence[str]) -> list[MarkColumn]:
    """Those that are named, each once; or else all of them."""
    if not names:
        return [column for column in columns if column.role in (Role.SCORE, Role.PART, Role.RANK)]
    picked: dict[int, MarkColumn] = {}
    for name in names:
        picked |= {id(column): column for column in named(columns, name)}
    return list(picked.values())


def _as_subjects(columns: Sequence[MarkColumn], names: Sequence[str]) -> list[MarkColumn]:
    scores = _score_columns(columns, names)
    uses = Counter(column.name for column in scores)
    chosen = []
    for column in scores:
        name = column.name
        if uses[name] > 1:
            name = f"{name} {column.exam or column.subject}"
        role = Role.RANK if column.role is Role.RANK else Role.SCORE
        chosen.append(replace(column, role=role, weight=None, name=name))
    return chosen + [column for column in columns if column.role is Role.TIE_BREAK]


def arranged(columns: Sequence[MarkColumn], wanted: WantedColumns) -> list[MarkColumn]:
    """The columns to grade: each a subject of its own, unless parts were asked for."""
    tie_breaks = []
    for name in wanted.tie_breaks:
        tie_breaks += _as_role(columns, name, Role.TIE_BREAK)
    if wanted.parts:
        chosen = _as_parts(columns, wanted.parts)
    elif wanted.as_weighted:
        chosen = _as_weighted(columns)
    else:
        chosen = _as_subjects(columns, wanted.subjects)
    if not chosen:
        raise InputError(_("No scores were found. A table needs a column of numbers."))
    has_frequencies = any(column.frequencies is not None for column in chosen)
    if has_frequencies and (wanted.parts or tie_breaks):
        raise InputError(_("A frequency table has no parts or tie-breaks."))
    return chosen + tie_breaks


def unused_column_notes(columns: Sequence[MarkColumn], wanted: WantedColumns) -> list[str]:
    """What the file holds that grading each column alone passes over."""
    if wanted.parts or wanted.as_weighted:
        return []
    notes = []
    if any(column.weight for column in _score_columns(columns, wanted.subjects)):
        notes.append(_("The file states weights. Add --weighted to grade the weighted total instead of each column."))
    sums = [column.name for column in columns if column.role is Role.TOTAL]
    if sums and not wanted.subjects:
        text = _("Sums and averages are graded only if named with --column: {names}")
        notes.append(text.format(names=", ".join(sums)))
    return notes
