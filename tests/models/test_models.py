"""Qt's model tester watches each model while the document changes under it."""

from decimal import Decimal

import pytest
from PySide6.QtCore import Qt

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.grades import edits
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import TermEdit
from gradeapp.models.contest.lists import AnnouncedList, QueueList
from gradeapp.models.grades.frequency_list import FrequencyList
from gradeapp.models.grades.rank_table import RankTable
from gradeapp.models.grades.score_list import ScoreList
from gradeapp.models.importing.preview_grid import PreviewGrid
from gradeapp.models.session import Session
from gradeapp.models.tables import CellLook, FixedTable
from gradeapp.reading.choices import Choices
from gradeapp.reading.plan import plan_import
from tests.support.books import SUBJECT, joined, read_data, subject_edit
from tests.support.user import rows_of


@pytest.fixture
def session(application, document):
    return Session(document)


@pytest.fixture
def watched(qtmodeltester):
    def watch(model):
        qtmodeltester.check(model)  # its C++ tester stays attached, and warns, which fails the test
        return model

    return watch


def undo_everything(session):
    while session.document.gradebook_history.undo:
        session.step_gradebook(back=True)


def test_rank_table(session, watched):
    table = watched(RankTable(session))
    table.set_cells({(0, 0): "B", (0, 1): "30/255", (1, 0): "A", (1, 1): "7/255", (2, 0): "C"})
    session.edit(TermEdit(students={2: Student("7", "A")}))
    table.sort(2, Qt.SortOrder.DescendingOrder)
    assert rows_of(table)[:3] == [["", "B", "30/255 2", "2.00"], ["7", "A", "7/255 1", "1.00"], ["", "C", "", ""]]
    table.search("b")
    assert table.keys == [1]
    table.search("")
    session.edit(edits.remove_students(session.term, [1, 3]))
    undo_everything(session)
    assert (table.keys, list(table.titles)) == ([], ["Name", "Average grade"])


def test_score_list(session, watched):
    session.edit(subject_edit([[70], [90], ["결시"], [80]]))
    table, ranks = watched(ScoreList(session, SUBJECT)), watched(RankTable(session))
    table.sort(2)
    assert [row[0] for row in rows_of(table)] == ["S2", "S4", "S1", "S3"]
    table.setData(table.index(3, 1), "95")
    session.edit(edits.drop_from_subject(session.term, SUBJECT, [4]))
    assert rows_of(table)[-1][:4] == ["S3", "95", "1", "1"]
    assert (rows_of(ranks)[2][1], ranks.editable(2, 1)) == ("1 1", False)
    undo_everything(session)


def test_frequency_list(session, watched):
    session.edit(plan_import(session.term, joined({"a": "Score,Count\n80,96\n90,4\n"}).table).edit)
    table = watched(FrequencyList(session, 1))
    assert not table.setData(table.index(0, 0), "80")
    table.setData(table.index(0, 1), "3")
    assert [row[:4] for row in rows_of(table)] == [["90", "3", "1", "1"], ["80", "96", "4", "1"]]


def test_contest_lists(session, watched):
    session.confirm = lambda _doubts: True
    announced, queue, contest = watched(AnnouncedList(session)), watched(QueueList(session)), session.contest
    session.edit_contest(contest_edits.enqueue(contest, [Entrant(name, "", Decimal(ord(name))) for name in "cabd"]))
    session.edit_contest(contest_edits.announce_queued(contest, [1, 2, 3]))
    assert ([row[0] for row in rows_of(announced)], rows_of(queue)) == (list("bac"), [["d", "100"]])
    announced.order_by_score(True)
    session.edit_contest(contest_edits.announce(contest, Decimal(1), "e"))
    session.edit_contest(contest_edits.withdraw(contest, [3]))
    announced.setData(announced.index(1, 1), "200")
    assert [row[:3] for row in rows_of(announced)] == [["a", "200", "1"], ["c", "99", "2"], ["e", "1", "3"]]
    while session.document.contest_history.undo:
        session.step_contest(back=True)
    assert rows_of(announced) == rows_of(queue) == []


def test_preview_grid_and_fixed_table(application, watched):
    grid, fixed = watched(PreviewGrid()), watched(FixedTable())
    for text in (b"Name,Score\nA,8O\nB,1\n", b"Name,Score\nA,80\nB,1\n", b"Title\nName,Score\nA,8O\n"):
        grid.show(read_data("a", text, Choices()).sheets[0], Choices())
    assert (grid.look(2, 1).fault, grid.look(0, 0).tip) == (True, "title")
    fixed.show(["a", "b"], [["1", CellLook("<b>x</b> is long")]])
    assert "&lt;b&gt;x" in fixed.data(fixed.index(0, 1), Qt.ItemDataRole.ToolTipRole)
