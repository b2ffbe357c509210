"""Room to work on a 1366×768 screen."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gradeapp.engine.grades.edits import change_subjects
from gradeapp.engine.grades.rules import Rule
from gradeapp.i18n import LANGUAGES, _
from gradeapp.models.tables import FixedTable
from gradeapp.views.subject.setup_dialog import SubjectDialog
from gradeapp.views.widgets.headings import ARROW_HEIGHT
from gradeapp.views.widgets.table_view import TableView
from tests.support.commands import INPUTS
from tests.support.user import LAPTOP, rows_of

LEFT_BUTTON = Qt.MouseButton.LeftButton


@pytest.fixture
def year(app):
    app.import_files(INPUTS.parent / "school-year" / "1-중간고사.xlsx")


def rows_in_sight(sheet):
    return sheet.viewport().height() // sheet.rowHeight(0)


def test_the_list_takes_the_window_in_every_subject_and_after_a_restart(app, year):
    view = app.go("cohort")
    before = rows_in_sight(view.page.table_view)
    app.click("List only")
    view.subjects.setCurrentRow(1)
    app.settle()
    assert rows_in_sight(view.page.table_view) >= before + 8
    assert not view.page.panel.isVisible()
    app.quit()
    app.start()
    page = app.go("cohort").page
    assert not page.summary.isVisible()
    app.click("List only")
    assert page.summary.isVisible() and page.panel.isVisible()


@pytest.mark.parametrize("name", ["ranks", "cohort"])
def test_names_stay_in_sight_and_never_cover_the_current_cell(app, year, name):
    view = app.go(name)
    page = view.page if name == "cohort" else view
    sheet = page.table_view
    names_at = page.table.fields.index("name")
    last = page.table.columnCount() - 1
    for position in range(names_at + 1, last + 1):
        sheet.setColumnWidth(position, 400)
    app.settle()
    assert not page.names.isVisible()
    app.click_cell(sheet, 2, last)
    assert page.names.isVisible() and page.names.column == names_at
    for _step in range(last - names_at - 1):
        app.press("Left")
        assert sheet.visualRect(sheet.currentIndex()).left() >= page.names.width()
    app.click_cell(sheet, 2, last)
    on_fifth_name = QPoint(10, sheet.horizontalHeader().height() + sheet.rowViewportPosition(4) + 5)
    QTest.mouseClick(page.names, LEFT_BUTTON, pos=on_fifth_name)
    assert sheet.currentIndex() == page.table.index(4, names_at)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("start", ["255\n", "\n", "sample"])
def test_the_average_is_in_sight_with_the_default_subjects(app, language, start):
    if app.window.width() < LAPTOP.width():
        pytest.skip("the screen is narrower than a laptop's")
    app.choose(language)
    if start == "sample":
        app.click(_("Try a sample"))
    else:
        app.fill(app.view.start.head_count, start)
    app.settle()
    sheet = app.view.table_view
    assert sheet.horizontalHeader().length() <= sheet.viewport().width()


def test_the_rank_table_is_narrowed_to_a_class(app, year):
    view = app.go("ranks")
    view.classes.choose("2")
    second_class = [key for key, student in app.term.students.items() if student.class_name == "2"]
    assert view.classes.isVisible() and view.table.keys == second_class


def test_headings_state_the_rule_only_where_subjects_differ(app):
    app.type("255\n")
    header = app.view.table_view.horizontalHeader()
    low = header.height()
    assert app.view.table.header_lines(1) == ["Korean", "255 students · 1 credit"]
    app.window.session.edit(change_subjects(app.term, [1], "", rule=Rule.NEIS))
    app.settle()
    assert app.view.table.header_lines(2)[-1] == "Percent rule · 9 grades"
    assert header.height() > low


def first_ink(sheet, image, row):
    cell = sheet.visualRect(sheet.table.index(row, 0)).adjusted(3, 3, -3, -3)
    for x in range(cell.left(), cell.right()):
        if len({image.pixel(x, y) for y in range(cell.top(), cell.bottom())}) > 1:
            return x
    return None


@pytest.mark.parametrize("unmeasured", [0, 50])
def test_decimal_points_line_up(app, qtbot, unmeasured):
    table = FixedTable()
    table.show(["Total"], [["7"]] * unmeasured + [["88"], ["88.5"], ["88.25"]], right=[0])
    sheet = TableView("Totals", table)
    qtbot.addWidget(sheet)
    sheet.fit_columns(least=90)
    sheet.show()
    sheet.scrollToBottom()
    app.settle()
    image = sheet.viewport().grab().toImage()
    starts = [first_ink(sheet, image, unmeasured + row) for row in range(3)]
    assert max(starts) - min(starts) <= 1


def middle_of(header, section):
    return QPoint(header.sectionViewportPosition(section) + header.sectionSize(section) // 2, 15)


def test_a_click_on_a_subject_sorts_and_a_double_click_only_sets_it_up(app):
    app.click("Try a sample")
    table = app.view.table
    header = app.view.table_view.horizontalHeader()
    section = table.column_of(table.subjects[0])
    entered = table.keys.copy()
    QTest.mouseClick(header.viewport(), LEFT_BUTTON, pos=middle_of(header, section))
    QTest.mouseDClick(header.viewport(), LEFT_BUTTON, pos=middle_of(header, section))
    app.dialog(SubjectDialog).reject()
    QTest.qWait(QApplication.doubleClickInterval() + 100)
    assert table.keys == entered
    QTest.mouseClick(header.viewport(), LEFT_BUTTON, pos=middle_of(header, section))
    app.until(lambda: table.keys != entered)
    assert header.sortIndicatorSection() == section


def test_the_sort_arrow_leaves_the_words_of_a_heading_alone(app, year):
    header = app.go("cohort").page.table_view.horizontalHeader()
    words = header.rect().adjusted(0, ARROW_HEIGHT, 0, 0)
    whole_before = header.grab().toImage()
    header.setSortIndicator(1, Qt.SortOrder.DescendingOrder)
    whole = header.grab().toImage()
    assert whole != whole_before
    assert whole.copy(words) == whole_before.copy(words)


def test_ranks_without_a_head_count_ask_for_it_once(app):
    app.type("\n")
    view = app.view
    assert {subject.head_count for subject in app.term.subjects.values()} == {None}
    assert not view.question.isVisible()
    app.type("30\t37(2)\t4/100\tx\t")
    assert view.question.text.text().startswith("Korean, Maths, History: ranks need a head-count")
    assert [view.table.look(0, column).fault for column in range(1, 5)] == [False, False, False, True]
    app.fill(view.question.head_count, "37\n")
    assert view.question.fault.text() == "These ranks need at least 38."
    app.fill(view.question.head_count, "255\n")
    assert rows_of(view.table)[0][1:4] == ["30 2", "37(2) 3", "4/100 1"]
    assert not view.question.isVisible() and view.table_view.hasFocus()
    app.press("Ctrl+Z")
    assert view.question.isVisible()


def test_pasted_ranks_ask_for_the_head_count(app):
    app.type("\n")
    QApplication.clipboard().setText("30\t37\n12\t5\n")
    app.press("Ctrl+V")
    assert app.view.question.isVisible()
