"""Hydro's scoreboard: #, the user, perhaps private details, the total, and tasks headed "#1 Title"."""

import re

from gradeapp.engine.grades.roster import Student
from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.known import KnownTable, top_row
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Table
from gradeapp.reading.vocabulary import bare

NAME = "Hydro"
GUEST_RANK = "0"

_USER = frozenset("user 用户 用戶 사용자 유저".split())
_DISPLAY_NAME = frozenset("name displayname 名称 名稱 姓名 显示名 顯示名 이름".split())
_TOTAL = frozenset("totalscore score 总分数 總分數 总分 總分 分数 分數 총점 총점수 점수".split())
_TASK = re.compile(r"#(?P<number>\d+)\s")


def describe_hydro(sheet: Sheet) -> KnownTable | None:
    header_row, headings = top_row(sheet)
    user = int(headings[:1] == ["#"])
    tasks = _task_columns(headings)
    if not tasks or bare(headings[user]) not in _USER or tasks[0] < user + 2:
        return None
    details = range(user + 1, tasks[0])
    totals = [column for column in details if bare(headings[column]) in _TOTAL]
    names = [column for column in details if bare(headings[column]) in _DISPLAY_NAME]
    # Whatever is not named here stays unread: e-mail addresses and student ids must never go on air.
    roles = dict.fromkeys(range(len(headings)), Role.IGNORE)
    roles |= dict.fromkeys(tasks, Role.SCORE)
    roles |= dict.fromkeys(names[:1], Role.NAME)
    roles[next(iter(totals), details[-1])] = Role.TOTAL
    roles[user] = Role.ID
    return KnownTable(name=NAME, header_row=header_row, roles=roles)


def _task_columns(headings: list[str]) -> list[int]:
    """A task's further columns, such as its penalty, repeat its number."""
    first_columns: dict[str, int] = {}
    for column, heading in enumerate(headings):
        if task := _TASK.match(heading):
            first_columns.setdefault(task["number"], column)
    return list(first_columns.values())


def name_by_user(table: Table) -> None:
    table.students = [_named(student) for student in table.students]


def _named(student: Student) -> Student:
    if student.name:
        return student
    user_name, _at, _host = student.id.partition("@")  # some sign up under their e-mail address
    return student._replace(name=user_name)
