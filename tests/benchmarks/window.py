"""Edits and announcements in the real window, and how long it ever goes without answering."""

import random
import time
from decimal import Decimal
from itertools import pairwise
from statistics import median

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from gradeapp.document.document import Document
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import DEFAULT_AWARDS
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.grades.edits import new_rank_subjects
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import TermEdit
from gradeapp.views.importing.dialog import ImportDialog
from gradeapp.views.window.application import make_application
from gradeapp.views.window.main_window import MainWindow
from gradeapp.views.window.view_kinds import COHORT, LIVE, RANKS
from tests.benchmarks import data
from tests.support import by_hand


def timed(act):
    start = time.perf_counter()
    act()
    QApplication.processEvents()
    return time.perf_counter() - start


def shown(document, page):
    window = MainWindow(document)
    window.resize(1360, 740)
    window.show()
    window.workspace.show_view(page)
    QTest.qWaitForWindowExposed(window)
    return window


def edit_a_cell(report):
    document, chance = Document.create(), random.Random(1)
    subjects = new_rank_subjects(document.term, [""] * 16, head_count=400)
    cells = {key: {student: TypedRank(str(chance.randint(1, 400))) for student in range(1, 401)} for key in subjects}
    document.edit(
        TermEdit("", {key: Student(name=row[1]) for key, row in enumerate(data.students(400), 1)}, subjects, cells)
    )
    window = shown(document, RANKS)
    sheet, model, plain = window.workspace.view.table_view, QStandardItemModel(), QTableView()
    for student in range(1, 401):
        model.appendRow([QStandardItem(column[student].text) for column in cells.values()])
    plain.setModel(model)
    plain.resize(sheet.size())
    plain.show()
    QTest.qWaitForWindowExposed(plain)
    peer = median(timed(plain.viewport().repaint) for _round in range(100))
    plain.close()
    sheet.go_to(3, 2)
    own = median(timed(lambda n=n: sheet.table.setData(sheet.currentIndex(), str(n))) for n in range(1, 101))
    assert sheet.table.look(3, 2).chip == str(by_hand.grade_index("percent", by_hand.NINE, 100, 1, 400) + 1)
    report("edit a cell and repaint", own, peer, 3.0)
    window.close()


def announce_after(count):
    document, scores = Document.create(), data.contest_scores(count + 200)
    document.edit_contest(contest_edits.enqueue(document.contest, [Entrant(listed=score) for score in scores]))
    document.edit_contest(contest_edits.announce_queued(document.contest, range(1, count + 1)))
    window = shown(document, LIVE)
    seconds = median(timed(window.workspace.view.announcer.step) for _round in range(100))
    assert document.contest.lines[0][1:] == by_hand.tier_line(DEFAULT_AWARDS.tiers[0], scores[: count + 100])
    window.close()
    return seconds


def longest_silence(act):
    """The longest gap between the ticks of a timer, while the work goes on."""
    ticks, timer = [time.perf_counter()], QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    timed(act)
    ticks.append(time.perf_counter())
    return max(later - earlier for earlier, later in pairwise(ticks))


def half_a_million(folder, report):
    window = shown(Document.create(), COHORT)
    path = folder / "in.csv" if (folder / "in.csv").exists() else data.write_csv(folder / "in.csv", 500_000)

    def preview():
        window.open_paths([path])
        while not window.findChild(ImportDialog).confirm.isEnabled():
            QApplication.processEvents()
            time.sleep(0.002)

    report("500,000: preview, longest pause", longest_silence(preview))
    report("500,000: import, longest pause", longest_silence(window.findChild(ImportDialog).accept))
    page = window.workspace.view.page
    header = page.table_view.horizontalHeader()
    for name, act in (
        ("scroll", lambda: page.table_view.verticalScrollBar().setValue(250_000)),
        ("sort by name", lambda: header.setSortIndicator(1, Qt.SortOrder.AscendingOrder)),
        ("sort by score", lambda: header.setSortIndicator(2, Qt.SortOrder.DescendingOrder)),
        ("edit a score", lambda: page.table.setData(page.table.index(0, 2), "1")),
        ("search", lambda: page.search.setText("김민서")),
    ):
        report(f"500,000: {name}, longest pause", longest_silence(act))
    scores = [window.session.term.results(page.key).score(key) for key in page.table.keys]
    assert 50 < len(scores) < 1000 and sorted(set(scores) - {Decimal(1)})[-1] in scores[:2]
    window.close()


def run(folder, report):
    make_application()
    edit_a_cell(report)
    report("one announcement after 100,000, and after 100", announce_after(100_000), announce_after(100), 1.5)
    half_a_million(folder, report)
