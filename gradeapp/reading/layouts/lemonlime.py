"""LemonLime's results: rank, name, and the tasks with their total before or after them. A task may have any name."""

from decimal import Decimal

from gradeapp.engine.scores import SIMPLE_SCORE
from gradeapp.reading.cells import is_mark
from gradeapp.reading.grid import Row, Sheet, cell_at
from gradeapp.reading.layouts.known import KnownTable, top_row
from gradeapp.reading.roles import Role

NAME = "LemonLime"

_OPENINGS = (["Rank", "Name"], ["排名", "名称"], ["排名", "名稱"])
_TOTALS = ("Total Score", "总分", "總分")
_SAMPLE_ROWS = 50


def describe_lemonlime(sheet: Sheet) -> KnownTable | None:
    header_row, headings = top_row(sheet)
    if headings[:2] not in _OPENINGS:
        return None
    scored = range(2, len(headings))
    totals = [column for column in scored if headings[column] in _TOTALS]
    if len(totals) != 1 or len(scored) < 2:
        return None
    tasks = [column for column in scored if column not in totals]
    sample = sheet.rows[header_row + 1 : header_row + _SAMPLE_ROWS]
    if not all(_adds_up(row, tasks, totals[0]) for row in sample):
        return None
    roles = {0: Role.RANK, 1: Role.NAME, totals[0]: Role.TOTAL} | dict.fromkeys(tasks, Role.SCORE)
    return KnownTable(name=NAME, header_row=header_row, roles=dict(sorted(roles.items())))


def _adds_up(row: Row, tasks: list[int], total: int) -> bool:
    cells = [cell_at(row, task) for task in tasks]
    if not all(is_mark(text) for text in cells if text):
        return False
    return sum(map(_points, cells)) == _points(cell_at(row, total))


def _points(text: str) -> Decimal:
    if SIMPLE_SCORE.fullmatch(text):
        return Decimal(text)
    return Decimal(0)
