"""NEIS's 학기말 성적 종합일람표: subjects across, and five rows for each student."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gradeapp.engine.grades.roster import Student
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row, cell_at, filled
from gradeapp.reading.layouts.labels import Titles, parse_label, parse_titles
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.layouts.wide import complete_ranks
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, SheetReading, Table
from gradeapp.reading.vocabulary import bare, exact_role, role_of, spaced

_LINES = (Role.SCORE, Role.ACHIEVEMENT, Role.GRADE, Role.RANK, Role.HEAD_COUNT)


def _is_term_summary(rows: Sequence[Row]) -> bool:
    if any("종합일람표" in bare("".join(row)) for row in rows[:8]):
        return True
    labels = [[exact_role(cell) for cell in row[:4]] for row in rows[:40]]
    return any(
        (upper, lower) == (Role.RANK, Role.HEAD_COUNT)
        for above, below in pairwise(labels)
        for upper, lower in zip(above, below, strict=False)
    )


def _subjects_in(row: Row) -> dict[int, str]:
    """The header's subjects by column; they have their credits in brackets."""
    named = {at: cell for at, cell in enumerate(row) if at > 1 and re.fullmatch(r"(?s)\D.*\(\d+(\.\d+)?\)\s*", cell)}
    named = {at: cell for at, cell in named.items() if not re.match(r"[A-E]\s*\(", cell)}
    if not named and any(exact_role(cell) is Role.NAME for cell in row[:3]):
        return {
            at: cell for at, cell in enumerate(row) if at > 2 and cell.strip() and role_of(cell) in (None, Role.SCORE)
        }
    return named


def _student(row: Row, first_subject: int, titles: Titles) -> Student | None:
    lead = [spaced(cell) for cell in filled(row[:first_subject]) if not role_of(cell)]
    if len(lead) < 2 or not lead[0].isdecimal() or "/" in lead:
        return None
    ids = [cell for cell in lead[1:] if cell.isdecimal()]
    names = [cell for cell in lead[1:] if not cell.isdecimal()]
    return Student(id="".join(ids[:1]), name="".join(names[:1]), class_name=titles.class_name, number=lead[0])


def read_term_summary(reading: SheetReading, choices: Choices) -> bool:
    rows, values = reading.sheet.rows, ColumnReader(reading, choices)
    if not _is_term_summary(rows):
        return False
    role = Role.SCORE if choices.as_ranks is False else Role.RANK
    table, titles, subjects = Table(reading.sheet.name), Titles(), dict[int, str]()
    places: dict[Student, int] = {}
    columns: dict[str, MarkColumn] = {}
    at = 0
    while at < len(rows):
        student = _student(rows[at], min(subjects), titles) if subjects else None
        if student is None:
            if found := _subjects_in(rows[at]):
                subjects = found
                reading.header_rows.append(at)
            elif filled(rows[at]):
                titles = parse_titles([rows[at]], titles)
                reading.skipped[at] = _("summary") if subjects else _("title")
            at += 1
            continue
        block = [*rows[at : at + len(_LINES)], *[[]] * len(_LINES)]
        if any(_student(row, min(subjects), titles) for row in block[1 : len(_LINES)]):
            return _give_up(reading)  # a row per student, under the same title
        place = places.setdefault(student, len(places) + 1)
        table.rows = [*table.rows, at] if place > len(table.rows) else table.rows
        for index, text in subjects.items():
            label = parse_label(text, neis=True)
            column = columns.setdefault(label.name, MarkColumn(label.name, role, label=label.text))
            column.settings |= {"credits": label.credits} if label.credits else {}
            lines = {line: cell_at(row, index) for line, row in zip(_LINES, block, strict=False)}
            cell, row = [lines[role]], [at + _LINES.index(role)]
            if role is Role.RANK:
                read = values.ranks(cell, row, index, label.text)
            else:  # 92.57(93): the total, then the raw score
                read = values.marks([lines[role].partition("(")[0]], row, index, label.text)[0] if lines[role] else {}
            column.cells |= {place: read[1]} if read else {}
            for line in _LINES[1:]:
                column.reported.setdefault(line, {}).update({place: lines[line]} if lines[line] else {})
            reading.roles[index] = role
        at += len(_LINES)
    if not places:
        return _give_up(reading)
    table.students, table.columns = list(places), [column for column in columns.values() if column.cells]
    for column in table.columns if role is Role.RANK else ():
        complete_ranks(column)
    if without := [column.name for column in columns.values() if not column.cells]:
        reading.notes.append(
            _("These subjects have no ranks and are left out: {names}").format(names=", ".join(without))
        )
    if role is Role.SCORE:
        reading.notes.append(_("This sheet holds one class. Its scores are ranked within the sheet alone."))
    reading.layout, reading.neis = "NEIS 학기말 성적 종합일람표", True
    reading.tables.append(table)
    return True


def _give_up(reading: SheetReading) -> bool:
    for found in (reading.header_rows, reading.skipped, reading.roles, reading.problems):
        found.clear()
    return False
