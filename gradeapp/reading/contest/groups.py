"""Columns that may divide the field. Whether they do is for the organizer to say."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gradeapp.engine.identity import folded
from gradeapp.engine.numbers import shortened
from gradeapp.i18n import _
from gradeapp.reading import contest_words
from gradeapp.reading.choices import ALL_SHEETS, Choices
from gradeapp.reading.contest.beside import ListedColumn, words_of
from gradeapp.reading.contest.guests import is_standing_word
from gradeapp.reading.layouts.people import check_repeats
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role
from gradeapp.reading.table import SheetReading, Table
from gradeapp.reading.vocabulary import bare

GROUP_QUESTION = "contest-groups"

_DIVISION = re.compile(
    r"(junior|senior|open|novice|beginner|intermediate|advanced|primary|elementary|middle|high)(school|division)?"
    r"|div(ision)?\w{1,3}|u\d\d|\w{2,6}부|\w{1,6}[组組]"
)
_SAMPLE_ROWS = 200
_NAMES_SHOWN = 4


class GroupColumn(NamedTuple):
    column: ListedColumn
    names: list[str]


def _distinct(words: Iterable[str]) -> dict[str, str]:
    """How each is first written, by its levelled form."""
    first: dict[str, str] = {}
    for word in dict.fromkeys(words):
        if word:
            first.setdefault(folded(word), word)
    return first


def _names_divisions(reading: SheetReading, table: Table, column: ListedColumn) -> bool:
    """Under any heading: Junior and Senior, 초등부 and 중등부."""
    if column.role not in (Role.IGNORE, Role.CLASS, Role.REMARK, Role.GRADE):
        return False
    top = Table(table.sheet, rows=table.rows[:_SAMPLE_ROWS])
    return all(_DIVISION.fullmatch(bare(word)) for word in set(words_of(reading, top, column)))


def likely_groups(reading: SheetReading, table: Table, columns: Sequence[ListedColumn]) -> list[GroupColumn]:
    likely = []
    for column in columns:
        is_headed_so = column.is_sheet_name or contest_words.GROUP.fullmatch(bare(column.heading))
        if not is_headed_so and not _names_divisions(reading, table, column):
            continue
        words = _distinct(words_of(reading, table, column)).values()
        names = [word for word in words if not is_standing_word(word)]
        if names:
            likely.append(GroupColumn(column=column, names=names))
    return likely


def group_question(likely: Sequence[GroupColumn]) -> Question:
    first = likely[0]
    names = ", ".join(map(shortened, first.names[:_NAMES_SHOWN]))
    if len(first.names) > _NAMES_SHOWN:
        names += "…"
    answers = []
    for each in likely:
        text = _("Rank each “{column}” alone").format(column=each.column.name)
        chosen = each.column.name
        if each.column.is_sheet_name:
            text = _("Rank each sheet alone")
            chosen = ALL_SHEETS
        answers.append(Answer(text, choices=Choices(group_column=chosen)))
    answers.append(Answer(_("Rank everyone together"), choices=Choices(group_column="")))
    text = _("The column “{column}” looks like groups: {names}. Does each have its own awards?")
    note = _("Everyone is ranked together. To rank each group of “{column}” alone, add --group-column.")
    if first.column.is_sheet_name:
        text = _("Does each sheet have its own awards?")
        note = _('Everyone is ranked together. To rank each sheet alone, add --group-column "*".')
    return Question(
        key=GROUP_QUESTION,
        text=text.format(column=first.column.name, names=names),
        answers=tuple(answers),
        note=note.format(column=first.column.name),
        stops_commands=False,
    )


def read_groups(reading: SheetReading, table: Table, column: ListedColumn, choices: Choices) -> list[str]:
    """Someone with a score and no group would win a group of their own, so a blank is a fault."""
    words = words_of(reading, table, column)
    spelling = _distinct(words)
    names = {word: spelling.get(folded(word), "") for word in set(words)}
    if "" in names:
        _refuse_blanks(reading, table, column, words, choices)
    return [names[word] for word in words]


def allow_repeats_across_groups(reading: SheetReading, table: Table) -> None:
    """Each division may be numbered from 1."""
    rows = set(table.rows) if reading.problems else set()
    others = [problem for problem in reading.problems if not (problem.repeats and problem.row in rows)]
    if len(others) == len(reading.problems):
        return
    members: defaultdict[str, list[int]] = defaultdict(list)
    for place, group in table.groups.items():
        members[group].append(place - 1)
    within = SheetReading(reading.sheet)
    for places in members.values():
        students = [table.students[at] for at in places]
        check_repeats(students, [table.rows[at] for at in places], within, for_contest=True)
    reading.problems = others + within.problems


def _refuse_blanks(
    reading: SheetReading, table: Table, column: ListedColumn, words: list[str], choices: Choices
) -> None:
    values = ColumnReader(reading, choices)
    (scores,) = table.columns
    for place, word in enumerate(words, 1):
        if word or not scores.has_score(place):
            continue
        cause = _("the group is blank")
        if absence := values.refuse(table.rows[place - 1], column.at or 0, column.heading, "", cause):
            scores.cells[place] = absence
