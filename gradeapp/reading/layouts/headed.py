"""Any table that column roles can describe. It reads what no other recogniser claims."""

from dataclasses import replace

from gradeapp.engine.identity import folded
from gradeapp.engine.numbers import shortened
from gradeapp.i18n import _
from gradeapp.progress import Progress
from gradeapp.reading.by_column import column_of
from gradeapp.reading.choices import NO_HEADER, Choices
from gradeapp.reading.evidence.own_figures import compare_own_figures
from gradeapp.reading.grid import filled
from gradeapp.reading.layouts.class_grid import read_class_grid
from gradeapp.reading.layouts.column_roles import assign_roles
from gradeapp.reading.layouts.headers import find_header_row
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.long import read_frequencies, read_long
from gradeapp.reading.layouts.people import check_repeats, read_students
from gradeapp.reading.layouts.row_kinds import RowSorter
from gradeapp.reading.layouts.sections import Section, split_sections
from gradeapp.reading.layouts.slots import has_row_per_subject, read_with_slots
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.layouts.weights import settle_maximums
from gradeapp.reading.roles import IDENTITY, MARKS, Role
from gradeapp.reading.table import Problem, Scope, SheetReading, Table

_YES = frozenset("1 1.0 yes y true o ○ official 예 네 공식 정식 是 正式 はい".split())
_NO = frozenset("0 0.0 no n false x × unofficial guest 아니오 아니요 비공식 否 非正式 いいえ".split())


def _take_in(known: KnownTable, section: Section, reading: SheetReading, choices: Choices) -> None:
    for column, label in known.labels.items():
        section.header.labels[column] = label
    skipped = {row: why for row, why in known.skipped.items() if (reading.sheet.name, row) not in choices.kept_rows}
    if skipped:
        reading.skipped |= skipped
        section.drop({place for place, row in enumerate(section.rows) if row in skipped})


def read_headed(reading: SheetReading, choices: Choices, known: KnownTable, progress: Progress) -> None:
    reading.layout = known.name
    reading.neis = known.neis
    choices = replace(choices, roles={**known.roles, **choices.roles})
    rows = reading.sheet.rows
    header_row = known.header_row if choices.header_row is None else choices.header_row
    if header_row is None:
        header_row = find_header_row(rows)
    if header_row == NO_HEADER or (header_row or 0) >= len(rows):
        header_row = None
    for index, section in enumerate(split_sections(reading, header_row)):
        progress(0, 0)
        stated_width = len(section.header.labels)
        if not index:
            _take_in(known, section, reading, choices)
        roles = assign_roles(section, choices, chosen=not index)
        sorter = RowSorter(section, roles, reading, choices)
        count = len(section.rows)
        sorter.sort_out()
        if len(section.rows) < count:  # judge the columns again, by the students' rows alone
            roles = assign_roles(section, choices, chosen=not index)
        progress(0, 0)
        present = set(roles.values())
        if (
            index
            and not (present & IDENTITY or {Role.SUBJECT, Role.COUNT} <= present)
            and IDENTITY & set(reading.roles.values())
        ):
            reading.skipped |= dict.fromkeys(
                [*section.header.rows, *section.rows], _("summary")
            )  # a table of cutoffs, say
            continue
        if not index:
            reading.labels = [label.text for label in section.header.labels]
        reading.roles = roles | reading.roles
        reading.neis |= section.titles.neis
        _check_shape(section, roles, reading, choices, stated_width)
        if section.rows:
            table = _read_section(section, roles, reading, choices, sorter)
            for column in table.columns:
                column.exam = section.titles.exam
            table.title = section.titles.text
            table.headings = [label.text for label in section.header.labels]
            table.roles = roles
            for question in section.questions:
                reading.ask(question, choices)
            compare_own_figures(table, section.summands, reading, choices, from_examiners=known.from_examiners)
            reading.tables.append(table)
            reading.layout = reading.layout or _layout_name(roles)
            _note_doubtful_columns(section, roles, reading)


def _read_section(
    section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices, sorter: RowSorter
) -> Table:
    present = set(roles.values())
    if {Role.COUNT, Role.SCORE} <= present:
        return read_frequencies(section, roles, reading, choices)
    if Role.CLASS_SCORES in present:
        return read_class_grid(section, roles, reading, choices, sorter.sat)
    if has_row_per_subject(section, roles):
        return read_long(section, roles, reading, choices)
    values = ColumnReader(reading, choices)
    table = Table(reading.sheet.name, rows=section.rows, columns=read_with_slots(section, roles, values, choices))
    table.students = read_students(section, roles, reading)
    if present & IDENTITY:
        check_repeats(table.students, table.rows, reading, for_contest=choices.for_contest)
    elif sum(column.role is not Role.TOTAL for column in table.columns) == 1 and not any(
        c.reported for c in table.columns
    ):
        table.students = []
        for column in table.columns:
            column.nameless = True
    reading.notes += settle_maximums(table.columns, section.titles.weighted_marks)
    for at in (at for at, role in roles.items() if role is Role.OFFICIAL):
        for place, text in enumerate(column_of(section.grid, at), 1):
            if folded(text) in _NO:
                table.unofficial.add(place)
            elif folded(text) not in _YES:
                cause = _("“{text}” is not 1 or 0, yes or no").format(text=shortened(text))
                values.refuse(section.rows[place - 1], at, section.header.labels[at].text, text, cause)
    return table


def _check_shape(
    section: Section, roles: dict[int, Role], reading: SheetReading, choices: Choices, stated_width: int
) -> None:
    """In a text file, a separator inside a cell pushes the cells after it out of their columns."""
    sheet = reading.sheet
    if not sheet.separator:
        return
    if not section.header.rows:
        numbers_only = set(roles.values()) == {Role.SCORE} and len(roles) == 2
        if numbers_only and sheet.separator == "," and not choices.separator and not choices.roles:
            cause = _("“{text}” could be one score or two columns. Add a header row, or choose the separator.")
            reading.problems.append(Problem(Scope.FILE, cause.format(text=",".join(section.grid[0]))))
        return
    extra = [column for column in roles if column >= stated_width and column not in choices.roles]
    for row, cells in zip(section.rows, section.grid, strict=True) if extra else ():
        if filled(cells[stated_width:]):
            cause = _("the row has more cells than the header. A decimal comma or a name may have been split")
            reading.problems.append(Problem(Scope.ROW, cause, sheet.name, row, stated_width))
    roles.update(dict.fromkeys(extra, Role.IGNORE))


def _note_doubtful_columns(section: Section, roles: dict[int, Role], reading: SheetReading) -> None:
    if not MARKS & set(roles.values()):
        return
    labels = section.header.labels
    note = unread_note([labels[at].text for at, role in roles.items() if role is Role.IGNORE])
    if note and note not in reading.notes:
        reading.notes.append(note)


def unread_note(headings: list[str]) -> str:
    names = [shortened(heading) for heading in headings if heading]
    if not names:
        return ""
    return _("Not read as scores: {names}").format(names=", ".join(names[:12]))


def _layout_name(roles: dict[int, Role]) -> str:
    present = set(roles.values())
    if Role.COUNT in present:
        return _("A frequency table")
    return _("A row per student and subject") if Role.SUBJECT in present else _("A row per student")
