"""Reads what a list says of each contestant besides the score: their school, group and figures."""

from dataclasses import dataclass, replace
from decimal import Decimal

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.beside import (
    ListedColumn,
    column_named,
    find_column,
    listed_columns,
    school_column,
    sheet_name_column,
    words_of,
)
from gradeapp.reading.contest.figures import may_be_figure, missing_figure_text, numbers_in, read_figure, summed
from gradeapp.reading.contest.groups import (
    GroupColumn,
    allow_repeats_across_groups,
    group_question,
    likely_groups,
    read_groups,
)
from gradeapp.reading.contest.known_rules import KnownRules
from gradeapp.reading.layouts import dmoj
from gradeapp.reading.layouts.headed import unread_note
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table
from gradeapp.reading.vocabulary import total_strength

_MOST_ROWS_WITH_ALL_FIGURES = 20_000
_MAY_HOLD_WORDS = (Role.IGNORE, Role.CLASS, Role.REMARK, Role.GRADE)


@dataclass(frozen=True, kw_only=True)
class DetailColumns:
    """By name: the columns that are in use, and those that a preview can offer instead."""

    school: str = ""
    group: str = ""
    parts: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()  # all that the entrants carry
    word_options: tuple[str, ...] = ()  # for the school or the group
    part_options: tuple[str, ...] = ()


def _refuse_twice_used(columns: list[ListedColumn | None]) -> None:
    names = [column.name for column in columns if column]
    for name in names:
        if names.count(name) > 1:
            raise InputError(_("The column “{column}” is used twice.").format(column=name))


class DetailReader:
    """Made before the table is narrowed to its one column of scores."""

    def __init__(self, reading: SheetReading, table: Table, choices: Choices, *, sheet_count: int) -> None:
        self._reading = reading
        self._table = table
        self._choices = choices
        self._columns = listed_columns(table)
        if sheet_count > 1:
            self._columns.append(sheet_name_column())
        self._parts = [column_named(self._columns, name) for name in choices.part_columns]
        self._group = self._chosen(choices.group_column)
        _refuse_twice_used([*self._parts, self._group])
        self._school = self._chosen(choices.school_column)
        if choices.school_column is None:
            self._school = school_column([column for column in self._columns if column is not self._group])

    def _chosen(self, name: str | None) -> ListedColumn | None:
        return column_named(self._columns, name) if name else None

    def sum_the_parts(self) -> None:
        """Their sum becomes the table's column of scores."""
        parts = []
        for name, column in zip(self._choices.part_columns, self._parts, strict=True):
            parts.append(read_figure(self._reading, self._table, column, self._choices, is_part=True))
            self._table.figures[name] = numbers_in(parts[-1])
            self._show_as(column, Role.PART)
        scores = MarkColumn(
            name=" + ".join(column.name for column in self._parts),
            role=Role.SCORE,
            cells=summed(parts, len(self._table.rows)),
            nameless=not self._table.students,
        )
        for column in self._columns:
            if column.marks:  # only the list's own total says who is disqualified
                scores.cells |= dmoj.disqualified_cells(column.marks)
        self._table.columns = [scores]
        for cells in parts:
            self._leave_out_unreadable(cells)
        self._compare_with_own_total(numbers_in(scores.cells))

    def _compare_with_own_total(self, sums: dict[int, Decimal]) -> None:
        """A part may have been forgotten."""
        for column in self._columns:
            if column.marks is None or total_strength(column.name) < 2 or self._is_scored(column):
                continue
            stated = numbers_in(column.marks.cells)
            differing = [place for place, total in stated.items() if total != sums.get(place, 0)]
            if differing:
                text = _("The parts’ sum is used, and is not “{column}” in row {row}. Rows that differ: {count:,}")
                row = self._table.rows[differing[0] - 1] + 1
                self._reading.mismatches.append(text.format(column=column.name, count=len(differing), row=row))

    def read(self, rules: KnownRules) -> DetailColumns:
        if self._choices.group_column is None and rules.group_names:
            self._group = self._column_of_known_groups(rules.group_names)
        if self._school:
            self._table.schools = dict(enumerate(words_of(self._reading, self._table, self._school), 1))
        if self._group:
            self._table.groups = dict(enumerate(read_groups(self._reading, self._table, self._group, self._choices), 1))
            allow_repeats_across_groups(self._reading, self._table)
        named = self._read_named_figures(rules)
        if rules.keeps_other_figures and len(self._table.rows) <= _MOST_ROWS_WITH_ALL_FIGURES:
            self._read_other_figures(used=[*named, *self._parts])
        self._correct_the_note_on_unread([self._school, self._group, *named, *self._parts])
        return DetailColumns(
            school=self._school.name if self._school else "",
            group=self._group.name if self._group else "",
            parts=self._choices.part_columns,
            figures=tuple(self._table.figures),
            word_options=tuple(column.name for column in self._columns if self._may_hold_words(column)),
            part_options=tuple(column.name for column in self._columns if column.marks),
        )

    def ask_about_groups(self, *, is_one_of_several: bool) -> None:
        """A file of one division alone divides the field only beside another."""
        if self._choices.group_column is not None or self._group:
            return
        dividing = [each for each in self._likely_groups() if len(each.names) > 1 or is_one_of_several]
        if dividing:
            self._reading.ask(group_question(dividing), self._choices)

    def _likely_groups(self) -> list[GroupColumn]:
        others = [column for column in self._columns if column is not self._school and not self._is_scored(column)]
        return likely_groups(self._reading, self._table, others)

    def _column_of_known_groups(self, known: frozenset[str]) -> ListedColumn | None:
        """The organizer has said already that these are ranked apart."""
        fitting = [each.column for each in self._likely_groups() if known.issuperset(map(folded, each.names))]
        return fitting[0] if len(fitting) == 1 else None

    def _correct_the_note_on_unread(self, used: list[ListedColumn | None]) -> None:
        """It was written before the school, the group and the tie-breaks were read."""
        ignored = [column for column in self._columns if column.role is Role.IGNORE and column.at is not None]
        old = unread_note([column.heading for column in ignored])
        new = unread_note([column.heading for column in ignored if not any(column is each for each in used)])
        notes = [new if note == old else note for note in self._reading.notes]
        self._reading.notes = list(filter(None, notes))

    def _is_scored(self, column: ListedColumn) -> bool:
        return any(column is part for part in self._parts) or column.marks is self._table.columns[0]

    def _may_hold_words(self, column: ListedColumn) -> bool:
        if column is self._school or column is self._group:
            return True
        return column.role in _MAY_HOLD_WORDS and not may_be_figure(self._reading, self._table, column)

    def _show_as(self, column: ListedColumn, role: Role) -> None:
        if column.at is not None and self._table is self._reading.tables[0]:
            self._reading.roles[column.at] = role

    def _leave_out_unreadable(self, cells: dict[int, Cell]) -> None:
        """Whoever the user has chosen to go without."""
        for place, cell in cells.items():
            if isinstance(cell, Absence) and cell.unreadable:
                self._table.columns[0].cells[place] = cell
                for values in self._table.figures.values():
                    values.pop(place, None)

    def _read_named_figures(self, rules: KnownRules) -> list[ListedColumn]:
        """Under the rules' own names for them. Gives the columns that were found."""
        found = []
        read = []
        for name in rules.awards.figure_names:
            column = find_column(self._columns, name)
            if name in self._table.figures:
                continue
            if column is None:
                self._note_missing(name, rules)
                continue
            found.append(column)
            if column.marks is self._table.columns[0]:  # its faults have been reported
                cells = dict(self._table.columns[0].cells)
            else:
                is_part = name in rules.awards.parts
                cells = read_figure(self._reading, self._table, column, self._choices, is_part=is_part)
                self._show_as(column, Role.PART if is_part else Role.TIE_BREAK)
            self._table.figures[name] = numbers_in(cells)
            read.append(cells)
        for cells in read:
            self._leave_out_unreadable(cells)
        return found

    def _note_missing(self, name: str, rules: KnownRules) -> None:
        """A part is often missing: each day has a file of its own."""
        if name not in rules.awards.parts:
            self._reading.notes.append(missing_figure_text(name))

    def _read_other_figures(self, used: list[ListedColumn]) -> None:
        taken = {column.name for column in (*used, self._school, self._group) if column}
        for column in self._columns:
            if column.name in taken or self._is_scored(column):
                continue
            if may_be_figure(self._reading, self._table, column) and (values := self._whole_figure(column)):
                self._table.figures[column.name] = values

    def _whole_figure(self, column: ListedColumn) -> dict[int, Decimal]:
        """Nothing if a cell cannot be read: were it kept as a blank, a rule chosen later would pass over it unseen."""
        aside = SheetReading(self._reading.sheet)
        strictly = replace(self._choices, skip_unreadable=False, left_out=frozenset())
        cells = read_figure(aside, self._table, column, strictly)
        if not aside.problems:
            return numbers_in(cells)
        if len(aside.problems) * 10 <= len(self._table.rows) or len(aside.problems) == 1:
            text = _("“{column}” is not kept for parts or tie-breaks: {problem}")
            self._reading.notes.append(text.format(column=column.name, problem=aside.problems[0].describe()))
        return {}
