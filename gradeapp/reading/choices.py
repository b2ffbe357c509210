"""What the user can choose about how a file is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from typing import Any

from gradeapp.reading.roles import Role

ALL_SHEETS = "*"
NO_HEADER = -1

Address = tuple[str, int, int]  # sheet, row and column


@dataclass(frozen=True)
class Choices:
    """Whatever is left at its default is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    roles: Mapping[int, Role] = field(default_factory=dict)
    decimal_mark: str | None = None
    as_ranks: bool | None = None  # whether columns of plain numbers are ranks
    expects_ranks: bool = False  # only a hint: the file was brought to the rank table
    wanted: Mapping[str, Role] = field(default_factory=dict)  # roles by column name
    maximums: Mapping[str, Decimal] = field(default_factory=dict)  # by column name
    above_maximum: bool = False  # accept extra credit
    subject: str = ""  # the name of a subject that the file does not name
    fixes: Mapping[Address, str] = field(default_factory=dict)
    left_out: frozenset[Address] = frozenset()
    skipped_rows: frozenset[tuple[str, int]] = frozenset()
    kept_rows: frozenset[tuple[str, int]] = frozenset()  # students, whatever they look like
    skip_unreadable: bool = False
    for_contest: bool = False  # read as a contest's list, and not as a gradebook
    score_column: str = ""  # the name of the column that a contest is ranked by
    part_columns: tuple[str, ...] = ()  # or of those whose sum it is ranked by
    school_column: str | None = None  # "" for none
    group_column: str | None = None  # "" ranks everyone together
    ignore_counts: bool = False  # go on, whatever numbers of students the file states
    ignore_ranks: bool = False  # go on, whatever ranks the file gives
    for_check: bool = False  # its own results are to be checked in full, so they raise no question and are not kept
    work_out_totals: bool = False  # from the parts, although the file has finished results
    settled: frozenset[str] = frozenset()  # the keys of the questions that have been answered

    def merged(self, other: "Choices") -> "Choices":
        """With all that the other has chosen. Mappings and sets are added to."""
        changes: dict[str, Any] = {}
        unchosen = Choices()
        for name in (each.name for each in fields(self)):
            value = getattr(other, name)
            if value == getattr(unchosen, name):
                continue
            if isinstance(value, Mapping):
                value = {**getattr(self, name), **value}
            elif isinstance(value, frozenset):
                value = getattr(self, name) | value
            changes[name] = value
        return replace(self, **changes)
