import pytest
from PySide6.QtWidgets import QApplication

from gradeapp.engine.grades.edits import change_subjects
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.term import TermEdit
from gradeapp.views.subject.grade_lists import ScaleDialog
from gradeapp.views.subject.setup_dialog import SubjectDialog
from tests.support.books import subject_edit
from tests.support.user import rows_of


@pytest.fixture
def view(app):
    app.type("255\n")
    return app.view


def test_one_student_with_five_subjects_by_keys_alone(app, view):
    app.type("30\t37\t50\t7\t35\n")
    assert rows_of(view.table)[0] == ["", "30 2", "37 3", "50 3", "7 1", "35 3", "2.40"]
    assert (view.table_view.currentIndex().row(), view.table_view.currentIndex().column()) == (1, 1)


def test_tab_wraps_and_typing_in_the_spare_row_adds_a_student(app, view):
    app.type("1\t1\t1\t1\t1\tKim\t255\t12\nLee\t13\n")
    assert [row[:3] for row in rows_of(view.table)[1:]] == [
        ["Kim", "255 9", "12 1"],
        ["Lee", "13 2", ""],
        ["Add a student…", "", ""],
    ]


def test_the_panel_explains_and_one_click_switches_to_neis(app, view):
    app.type("30\n")
    app.click_cell(view.table_view, 0, 1)
    assert (
        view.panel.words.text()
        == "30 × 100 ÷ 255 = 11.76, whole part 11; grade 2 covers 5 to 11.\nRank 12 would reach grade 1."
    )
    assert (view.table.look(0, 1).note, rows_of(view.panel.ranges)[1]) == ("NEIS 3", ["2", "13–30"])
    app.click("Copy")
    assert "Percent rule · 9 grades" in QApplication.clipboard().text()
    app.click(view.panel.switch)
    assert (view.table.look(0, 1).chip, view.table.look(0, 1).note, view.rules.rule.value()) == ("3", "", Rule.NEIS)


def test_an_impossible_rank_keeps_what_was_typed_until_it_is_possible(app, view):
    app.type("300\n")
    look = view.table.look(0, 1)
    assert (look.text, look.fault, look.tip) == ("300", True, "Rank 300 is past the head-count of 255.")
    app.fill(view.head_count, "400\n")
    assert rows_of(view.table)[0][1] == "300 6"
    app.fill(view.head_count, "4o\n")
    assert "“4o” is not a number" in view.banner.text()


def test_paste_copy_clear_undo_and_redo(app, view):
    app.click_cell(view.table_view, 0, 0)
    QApplication.clipboard().setText('"Kim\n""A"""\t30\t4(15)/532\r\n=1+1\t7\t\t\t\t\t9\r\n')
    app.press("Ctrl+V")
    pasted = rows_of(view.table)
    assert (pasted[0][:3], pasted[1][0], pasted[1][6], view.table.titles[6]) == (
        ['Kim\n"A"', "30 2", "4(15)/532 1"],
        "=1+1",
        "9 1",
        "Subject 6",
    )
    app.click_cell(view.table_view, 1, 0)
    app.press("Shift+Right", "Ctrl+C", "Del")
    assert (QApplication.clipboard().text(), rows_of(view.table)[1][:2]) == ("'=1+1\t7\n", ["=1+1", ""])
    app.press("Ctrl+V")
    app.click(app.preview().confirm)
    assert rows_of(view.table) == pasted
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert len(app.term.students) == 1
    app.choose("Redo")
    assert rows_of(view.table) == pasted


def test_an_unmatched_quote_is_pasted_as_typed(app, view):
    app.click_cell(view.table_view, 0, 0)
    QApplication.clipboard().setText('"Kim\t1\nLee\t2\n')
    app.press("Ctrl+V")
    assert [row[:2] for row in rows_of(view.table)[:2]] == [['"Kim', "1 1"], ["Lee", "2 1"]]


def test_the_sample_sorts_finds_and_loses_a_student(app):
    app.click("Try a sample")
    view, before = app.view, rows_of(app.view.table)
    app.click_cell(view.table_view, 0, 3)
    app.act(view.table_view, "Sort by this column")
    ranks = [int(row[3].split()[0]) for row in rows_of(view.table)[:-1]]
    assert ranks == sorted(ranks) and rows_of(view.table) != before
    app.press("Ctrl+F")
    app.type(before[4][2].upper())
    assert rows_of(view.table)[:-1] == [before[4]]
    app.click_cell(view.table_view, 0, 2)
    app.act(view.table_view, "Remove students")
    assert len(app.term.students) == len(before) - 2


def test_subjects_are_added_renamed_and_removed(app, view):
    app.type("1\n")
    app.click("Add subject")
    dialog = app.dialog(SubjectDialog)
    app.type("Maths\n")
    assert "already a subject" in dialog.banner.text()
    app.fill(dialog.name, "Art")
    app.fill(dialog.credits, "3\n")
    app.click_cell(view.table_view, 0, 6)
    app.type("255\n")
    assert (view.table.header_lines(6), rows_of(view.table)[0][-1]) == (
        ["Art", "255 students · 3 credits"],
        "7.00",
    )
    app.act(view.table_view, "Set up the subject…")
    app.type("Music\n")
    assert view.table.titles[6] == "Music"
    app.act(view.table_view, "Remove the subject")
    assert rows_of(view.table)[0][-1] == "1.00"


def test_the_users_own_scale(app, view):
    app.type("100\n")
    view.rules.scale.choose(None)
    dialog = app.dialog(ScaleDialog)
    dialog.rows.clear()
    dialog.add("A", "42.5")
    dialog.add("B", "90")
    app.click("OK")
    assert "end at 100" in dialog.banner.text()
    app.fill(dialog.rows.records[1].number, "100\n")
    assert (rows_of(view.table)[0][1::5], view.rules.scale.currentText()) == (["100 A", ""], "A 42.5%, B 100%")


@pytest.mark.parametrize("leave", ["Return", "Tab", "click", "menu"])
def test_a_syllable_still_being_composed_is_kept(app, view, leave):
    app.click_cell(view.table_view, 0, 0)
    app.compose(preedit="기")
    app.compose(commit="김")
    app.compose(preedit="철")
    if leave == "click":
        app.click_cell(view.table_view, 0, 2)
    elif leave == "menu":
        app.choose("Cohort")
    else:
        app.press(leave)
    assert app.term.student(1).name == "김철"


def test_a_first_syllable_left_at_once_is_kept(app, view):
    app.click_cell(view.table_view, 0, 0)
    app.compose(preedit="王")
    app.press("Return")
    assert app.term.student(1).name == "王"


def test_a_repaint_does_not_erase_the_typing(app, view):
    app.type("12")
    app.window.session.edit_gradebook(GradebookEdit(school=School(name="X")))
    app.type("3\n")
    assert rows_of(view.table)[0][1] == "123 5"


def test_f6_leaves_the_table(app, view):
    app.press("F6")
    assert app.window.focusWidget() is not view.table_view


def test_there_is_no_average_while_a_rank_is_impossible(app):
    app.type("255\n30\t")
    assert app.term.average(1) == 2
    app.type("300\t")
    assert app.term.average(1) is None


def paste(app, view, text, row=0, column=0):
    app.click_cell(view.table_view, row, column)
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")


def names(view):
    return [row[view.table.name_position] for row in rows_of(view.table)[:-1]]


def test_sorting_by_name_and_by_average_puts_blanks_last(app, view):
    paste(app, view, "Kim 10\t200\nKim 2\t\nAhn\t100\n\t1\n")
    view.table.sort(0)
    assert names(view) == ["Ahn", "Kim 2", "Kim 10", ""]
    view.table.sort(6)
    assert names(view) == ["", "Ahn", "Kim 10", "Kim 2"]


@pytest.mark.parametrize(
    ("query", "hidden", "found"),
    [("AHN", False, [2]), ("x77", False, [1]), ("3-1", False, [1]), ("9", False, [2]), ("ahn", True, [])],
)
def test_a_student_is_found_by_name_id_or_seat(app, view, query, hidden, found):
    students = {1: Student(id="AX77", name="Kim", class_name="3", number="14"), 2: Student(name="Ahn", number="9")}
    app.window.session.edit(TermEdit(students=students))
    app.window.session.edit_gradebook(GradebookEdit(school=School(names_hidden=hidden)))
    view.search.setText(query)
    assert view.table.keys == found


def test_hidden_names_can_be_neither_typed_over_nor_sorted_by(app, view):
    paste(app, view, "Kim\t1\nAhn\t2\n")
    app.press("Ctrl+Shift+H")
    view.table.set_cells({(0, 0): "Lee"})
    view.table.sort(0)
    assert (view.table.editable(0, 0), app.term.student(1).name, view.table.keys) == (False, "Kim", [1, 2])


def test_ranks_worked_out_from_scores_are_not_typed_over(app):
    app.window.session.edit(subject_edit([(90,), (90,), (70,)]))
    view = app.go("ranks")
    view.table.set_cells({(2, 1): "1"})
    assert "worked out from scores" in view.banner.text()
    assert [view.table.look(row, 1).text for row in range(3)] == ["1(2)", "1(2)", "3"]


def test_the_panel_explains_the_average(app, view):
    app.type("30\t37\n")
    app.click_cell(view.table_view, 0, 6)
    assert view.panel.grade.text() == "Average grade 2.50"


def test_a_ranks_own_head_count_sets_the_ranges(app, view):
    app.type("4(15)/532\n")
    app.click_cell(view.table_view, 0, 1)
    assert view.panel.ranges.titles[1] == "Ranks of 532"


def test_subjects_that_differ_show_as_mixed(app, view):
    app.window.session.edit(change_subjects(app.term, [1], "", head_count=30, rule=Rule.NEIS))
    assert (view.head_count.text(), view.head_count.placeholderText()) == ("", "Mixed")
    assert (view.rules.rule.currentText(), view.rules.scale.currentText()) == ("", "9 grades")
