import pytest
from PySide6.QtWidgets import QApplication

from gradeapp.engine.grades.roster import Student
from gradeapp.views.subject.setup_dialog import SubjectDialog
from gradeapp.views.widgets.cells import PADDING
from gradeapp.views.widgets.class_chooser import ClassChooser
from tests.support.books import subject_edit
from tests.support.user import rows_of

ELECTIVE = "Class,Name,Art,Law\n1,Ann,90,60\n2,Bo,80,70\n1,Cy,,80\n2,Di,60,90\n10,Ed,50,95\n"
NAME = 1
MARK = 2


@pytest.fixture
def page(app):
    app.import_files(app.file("term.csv", ELECTIVE))
    return app.view.page


def marks(app):
    return [(row[NAME], row[MARK]) for row in rows_of(app.view.page.table)]


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")


def add_subject(app, name):
    app.click("Add subject")
    app.dialog(SubjectDialog)
    app.type(f"{name}\n")


def test_the_rest_of_the_roster_is_listed_on_request_and_is_no_fault(app, page):
    assert marks(app) == [("Ann", "90"), ("Bo", "80"), ("Di", "60"), ("Ed", "50")]
    app.click("Add student")
    assert list(filter(None, rows_of(page.table)[2])) == ["1", "Cy", "Does not take it"]
    assert not any(page.table.look(2, column).fault for column in range(len(page.table.titles)))
    assert (page.summary.figures["Students"].text(), page.cautions.isVisible()) == ("4", False)
    app.click("Hide the rest")
    assert len(marks(app)) == 4
    app.click("Add student")
    app.type("70\n")
    assert (marks(app)[2], len(app.term.students)) == (("Cy", "70"), 5)


def test_the_rank_table_leaves_a_subject_that_is_not_taken_empty(app, page):
    table = app.go("ranks").table
    look = table.look(2, table.column_of(page.key))
    assert (look.text, look.tip, look.fault) == ("", "", False)


def test_a_row_stays_when_its_mark_is_cleared_and_goes_when_it_is_removed(app, page):
    app.click_cell(page.table_view, 1, MARK)
    app.press("Delete")
    assert marks(app) == [("Ann", "90"), ("Bo", ""), ("Di", "60"), ("Ed", "50")]
    app.act(page.table_view, "Remove from this subject")
    assert marks(app) == [("Ann", "90"), ("Di", "60"), ("Ed", "50")]


def test_a_subject_that_is_half_typed_still_lists_everyone_after_a_look_at_another(app, page):
    add_subject(app, "Music")
    app.type("1\n2\n")
    app.view.subjects.setCurrentRow(0)
    app.view.subjects.setCurrentRow(2)
    assert [mark for _name, mark in marks(app)] == ["1", "2", "", "", "", ""]


def test_an_import_says_who_takes_a_subject_that_had_no_marks(app, page):
    add_subject(app, "Music")
    app.import_files(app.file("more.csv", "Class,Name,Music\n1,Ann,5\n2,Di,7\n"))
    assert marks(app) == [("Ann", "5"), ("Di", "7")]


def test_names_and_marks_are_typed_or_pasted_together_into_the_spare_row(app):
    app.go("cohort")
    app.click("Type names")
    add_subject(app, "Music")
    app.type("Ann\t90\n")
    paste(app, "Bo\t80\nCy\t7O\n")
    assert ("Cy, Score" in app.view.page.banner.text(), len(app.term.students)) == (True, 1)
    paste(app, "Bo\t80\nCy\t70\n")
    assert [row[:2] for row in rows_of(app.view.page.table)[:-1]] == [["Ann", "90"], ["Bo", "80"], ["Cy", "70"]]


def test_a_part_that_is_to_come_looks_empty(app):
    app.window.session.edit(subject_edit([(70, None), (50, None)], parts=[(40, 100), (60, 100)]))
    table = app.go("cohort").page.table
    look = table.look(0, len(table.fields) + 1)
    assert (look.text, look.tip, look.fault) == ("", "", False)


def test_the_cursor_goes_on_down_when_a_first_mark_starts_or_ends_an_estimate(app):
    app.window.session.edit(subject_edit([(None, None)] * 3, parts=[(40, 100), (60, 100)]))
    page = app.go("cohort").page
    for column, typed in ((1, "10\n20\n30\n"), (2, "40\n50\n60\n")):
        app.click_cell(page.table_view, 0, column)
        app.type(typed)
        assert not app.view.moves.isVisible()
    assert [row[1:4] for row in rows_of(page.table)[:3]] == [["10", "40", "28"], ["20", "50", "38"], ["30", "60", "48"]]


def test_typing_and_pasting_in_one_class(app, page):
    chooser = page.findChild(ClassChooser)
    assert [chooser.itemText(at) for at in range(4)] == ["All classes", "Class 1", "Class 2", "Class 10"]
    chooser.choose("2")
    app.click_cell(page.table_view, 0, MARK)
    paste(app, "1\n2\n3\n")
    assert "more rows than there are students" in page.banner.text()
    paste(app, "2\n1\n")
    page.table.sort(MARK)
    assert marks(app) == [("Di", "1"), ("Bo", "2")]
    app.click("Add student")
    app.type("Flo\t3\n")
    assert app.term.student(6) == Student(name="Flo", class_name="2")
    chooser.choose("")
    assert dict(marks(app)[:-1]) == {"Ann": "90", "Bo": "2", "Cy": "", "Di": "1", "Ed": "50", "Flo": "3"}


def test_classes_are_offered_only_while_there_are_several(app):
    app.import_files(app.file("one.csv", "Class,Name,Art\n1,Ann,90\n1,Bo,80\n"))
    page = app.view.page
    chooser = page.findChild(ClassChooser)
    assert not chooser.isVisible()
    page.table.set_cells({(1, 0): "2"})
    assert chooser.isVisible()
    chooser.choose("2")
    app.window.session.step_gradebook(back=True)
    assert (chooser.isVisible(), len(marks(app))) == (False, 2)


def test_the_roster_is_reached_from_the_subjects_and_takes_more_columns(app, page):
    app.click("Roster")
    app.click_cell(app.view.roster.table_view, 0, 2)
    app.type("7\n")
    app.view.subjects.setCurrentRow(0)
    assert rows_of(app.view.page.table)[0][:4] == ["1", "7", "Ann", "90"]


def test_moved_grades_are_told_only_under_their_subject(app, page):
    app.click_cell(page.table_view, 0, MARK)
    app.type("10\n")
    assert app.view.moves.text().startswith("Grades that moved in Art")
    app.view.subjects.setCurrentRow(1)
    assert not app.view.moves.isVisible()


def moves_told_while_typing(app, row, column, typed):
    app.click_cell(app.view.page.table_view, row, column)
    told = []
    for mark in typed:
        app.type(f"{mark}\n")
        told.append(app.view.moves.isVisible())
    return told


def test_late_marks_tell_whose_grades_they_move(app):
    rows = [(50 + at, 50 + at) for at in range(8)] + [(99, None), (100, None)]
    app.window.session.edit(subject_edit(rows, parts=[(40, 100), (60, 100)]))
    app.go("cohort")
    assert moves_told_while_typing(app, 8, 2, [99, 100]) == [True, True]
    assert app.view.moves.text().count("→") > 1


def test_first_entry_is_quiet_to_the_end_and_a_newcomer_after_it_is_told(app):
    app.window.session.edit(subject_edit([(None,)] * 5))
    app.go("cohort")
    assert moves_told_while_typing(app, 0, 1, [10, 20, 30, 40, 50]) == [False] * 5
    assert moves_told_while_typing(app, 5, 0, ["Flo\t60"]) == [True]


def test_names_typed_along_with_their_first_marks_are_quiet(app):
    app.go("cohort")
    app.click("Type names")
    add_subject(app, "Music")
    assert moves_told_while_typing(app, 0, 0, ["Ann\t1", "Bo\t2", "Cy\t3", "Di\t4"]) == [False] * 4


def test_first_entry_that_is_taken_up_again_is_quiet_after_one_mark(app):
    app.window.session.edit(subject_edit([(50, 50)] * 2 + [(50, None)] * 6, parts=[(40, 100), (60, 100)]))
    app.go("cohort")
    assert moves_told_while_typing(app, 2, 2, range(60, 66)) == [True] + [False] * 5


def test_a_newcomers_row_and_name_are_wholly_in_sight(app):
    app.window.session.edit(subject_edit([(at,) for at in range(60)]))
    page = app.go("cohort").page
    view = page.table_view
    app.click(page.list_only)
    app.click("Add student")
    assert view.currentIndex().row() == 60
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()))
    name = "Maximiliana Fox"
    app.type(f"{name}\t70\n")
    assert view.columnWidth(0) > view.fontMetrics().horizontalAdvance(name) + 2 * PADDING
    page.table.search("")
    assert view.columnWidth(0) > view.fontMetrics().horizontalAdvance(name) + 2 * PADDING
