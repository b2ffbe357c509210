"""What must stay readable when room is short, and what a subject's figures are called."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent

from gradeapp.engine.grades.kinds import Kind, with_kind
from gradeapp.models.tables import CellLook, FixedTable
from gradeapp.views.cohort.summary import Summary
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.grade_table import grade_name
from tests.support.books import SUBJECT, term_with


def view_of(qtbot, rows):
    table = FixedTable()
    table.show(["Mark"], rows)
    view = TableView("Marks", table)
    qtbot.addWidget(view)
    view.resize(300, 300)
    view.show()
    return view


def test_a_number_is_drawn_whole_where_its_note_does_not_fit(qtbot):
    view = view_of(qtbot, [[CellLook("69.64", right=True)], [CellLook("69.64", right=True, note="credited")]])
    number_width = view.fontMetrics().horizontalAdvance("69.64")
    view.setColumnWidth(0, number_width + 30)
    cells = [view.visualRect(view.table.index(row, 0)) for row in (0, 1)]
    plain, noted = [view.viewport().grab(cell.adjusted(20, 3, -3, -3)).toImage() for cell in cells]
    assert noted == plain


def test_the_current_row_stays_in_sight_when_the_table_shrinks(qtbot):
    view = view_of(qtbot, [[str(row)] for row in range(30)])
    view.go_to(29, 0)
    view.resize(300, 200)
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()))


def test_the_mean_says_why_report_cards_show_another(qtbot):
    summary = Summary(term_with([[81, 80], [61, 60]], [(60, 100), (40, 100)]).results(SUBJECT))
    qtbot.addWidget(summary)
    mean = summary.figures["Mean"]
    summary.eventFilter(mean, QHelpEvent(QEvent.Type.ToolTip, QPoint(), QPoint()))
    assert mean.text() == "70.60"
    assert "raw scores: 71.0" in mean.toolTip()


def test_a_level_is_not_called_a_grade():
    subject = term_with([[81, 80]], [(60, 100), (40, 100)]).subjects[SUBJECT]
    assert grade_name(subject, "1") == "Grade 1"
    assert grade_name(with_kind(subject, Kind.ARTS), "A") == "Achievement level A"
