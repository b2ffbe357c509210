"""pauses_at_the_window.py DOCUMENT VIEW: works in the window of this version or the released one, and prints JSON."""

import json
import sys
import time
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from gradeapp.document.document import Document
from gradeapp.views.cohort.student_dialog import StudentDialog

IS_RELEASED = find_spec("gradeapp.views.window") is None
if IS_RELEASED:
    from gradeapp.engine.edits import change_subjects
    from gradeapp.engine.rules import Rule
    from gradeapp.views.application import make_application
    from gradeapp.views.main_window import MainWindow
    from gradeapp.views.workspace import Page
else:
    from gradeapp.engine.grades.edits import change_subjects
    from gradeapp.engine.grades.rules import Rule
    from gradeapp.views.window.application import make_application
    from gradeapp.views.window.main_window import MainWindow
    from gradeapp.views.window.view_kinds import view_named

TICK_MILLISECONDS = 5
AFTERMATH_MILLISECONDS = 2200  # in either version, the garbage collector's next pass belongs to the action
STUDENTS_COMPARED = 20


def measure(act):
    """The longest gap between the ticks of a timer, and the time until the result is painted."""
    loop = QEventLoop()
    ticks = [time.perf_counter()]
    shown = []

    def act_and_paint():
        act()
        loop.processEvents()
        shown.append(time.perf_counter())
        QTimer.singleShot(AFTERMATH_MILLISECONDS, loop.quit)

    timer = QTimer(interval=TICK_MILLISECONDS)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    QTimer.singleShot(0, act_and_paint)
    loop.exec()
    timer.stop()
    return {"pause": max(later - earlier for earlier, later in pairwise(ticks)), "total": shown[0] - ticks[0]}


class Teacher:
    def __init__(self, view):
        self.view_name = view
        self.window = MainWindow(Document.create())
        self.window.resize(1360, 740)
        self.window.show()
        if IS_RELEASED:
            self.window.workspace.show_page(Page[view.upper()])
        else:
            self.window.workspace.show_view(view_named(view))
        QTest.qWaitForWindowExposed(self.window)

    @property
    def term(self):
        return self.window.session.book if IS_RELEASED else self.window.session.term

    @property
    def view(self):
        return self.window.workspace.view

    def mark_a_leaver(self):
        dialog = StudentDialog(self.window, self.window.session, min(self.term.subjects), min(self.term.students))
        dialog.open()
        dialog.left.setChecked(True)
        dialog.accept()
        assert self.term.students[min(self.term.students)].left

    def change_the_rule(self):
        """Of every subject."""
        rule = Rule.PERCENT
        assert all(subject.rule is not rule for subject in self.term.subjects.values())
        self.window.session.edit(change_subjects(self.term, list(self.term.subjects), "Rule", rule=rule))
        assert all(subject.rule is rule for subject in self.term.subjects.values())

    def sort_by_average(self):
        table = self.view.table
        if IS_RELEASED:
            table_view = self.view.sheet
        elif self.view_name == "Students":
            table_view = self.view.list.table_view
        else:
            table_view = self.view.table_view
        column = table.titles.index("Average grade")
        table_view.horizontalHeader().setSortIndicator(column, Qt.SortOrder.AscendingOrder)

    def averages(self, students):
        return [str(self.term.average(student)) for student in students[:STUDENTS_COMPARED]]


def main(path, view):
    make_application()
    teacher = Teacher(view)
    actions = {
        "open": lambda: teacher.window.open_paths([Path(path)]),
        "mark a leaver": teacher.mark_a_leaver,
        "change the rule": teacher.change_the_rule,
    }
    figures = {}
    for name, act in actions.items():
        figures[name] = measure(act)
        figures[name]["grades"] = teacher.averages(sorted(teacher.term.students))
    if view != "Cohort":  # which shows no average
        sorting = measure(teacher.sort_by_average)
        figures["sort by average"] = {**sorting, "grades": teacher.averages(teacher.view.table.keys)}
    teacher.window.close()
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
