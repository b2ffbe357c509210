"""Pasting into the rank table and the Cohort list never gives a student another's marks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import TermEdit
from gradeapp.wording.people import cell_text

PEOPLE = [("10101", "Kim"), ("10102", "Lee"), ("10103", "Park")]
NAME = 1
FIRST_MARK = 2


def paste(app, sheet, text, row=0, column=0):
    app.click_cell(sheet, row, column)
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")


def people(app):
    return [(student.id, student.name) for student in app.term.students.values()]


def marks(app):
    """By part, in the order in which the students were entered."""
    parts = [part for subject in app.term.subjects.values() for part in subject.parts]
    return [[cell_text(app.term.cell(part.key, key)) for key in app.term.students] for part in parts]


@pytest.fixture(params=["ranks", "scores", "parts"])
def sheet(app, request):
    """Sorted from Park to Kim. The first column of marks holds 11, 12 and 13, and the second 21, 23 and 22."""
    header = "Essay (40%),Exam (60%)" if request.param == "parts" else "Art,Law"
    if request.param == "ranks":
        header += "\n,Head-count,30,30"
    path = app.file("Art.csv", f"ID,Name,{header}\n10101,Kim,11,21\n10102,Lee,12,23\n10103,Park,13,22\n")
    if request.param == "ranks":
        app.picked = [path]
        app.choose("Import…")
        app.click(app.preview().confirm)
        view = app.view.table_view
    else:
        app.import_files(path)
        view = app.view.page.table_view
    view.table.sort(NAME, Qt.SortOrder.DescendingOrder)
    return view


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("10101\tKim\t5\n10102\tLee\t6\n10103\tPark\t7\n", 0),
        ("10101\t5\n10102\t6\n10103\t7\n", 0),
        ("10101\t5\n10102\t6\n10103\t7\n", FIRST_MARK),
        ("Kim\t5\nLee\t6\nPark\t7\n", NAME),
        ("10101\tKim\t5\n10102\tLee\t6\n10103\tPark\t7\n", FIRST_MARK),
        ("Name\t{title}\nKim\t5\nLee\t6\nPark\t7\n", 0),
        ("{title}\n7\n6\n5\n", FIRST_MARK),
    ],
)
def test_a_block_with_people_or_a_header_goes_through_the_preview(app, sheet, text, column):
    paste(app, sheet, text.format(title=sheet.table.titles[FIRST_MARK]), column=column)
    app.click(app.preview().confirm)
    assert people(app) == PEOPLE
    assert marks(app) == [["5", "6", "7"], ["21", "23", "22"]]


def test_bare_marks_land_at_the_cursor_at_once(app, sheet):
    paste(app, sheet, "6\n5\n", row=1, column=FIRST_MARK)
    assert marks(app)[0] == ["5", "6", "13"]


def test_a_paste_into_a_filtered_list_invents_nobody(app, sheet):
    refusals = []
    sheet.table.rejected.connect(refusals.append)
    sheet.table.search("lee")
    paste(app, sheet, "5\n6\n7\n", column=FIRST_MARK)
    assert people(app) == PEOPLE
    assert marks(app)[0] == ["11", "12", "13"]
    assert "more rows than there are students" in refusals[0]


@pytest.mark.parametrize("keys", ["Del", "Ctrl+X"])
def test_clearing_marks_leaves_names_and_ids(app, sheet, keys):
    app.click_cell(sheet, 0, 0)
    app.press("Shift+Right", "Shift+Right", keys)
    assert people(app) == PEOPLE
    assert "13" not in marks(app)[0]


def test_an_id_cannot_be_given_twice(app, sheet):
    assert not sheet.table.set_cells({(0, 0): "010101"})
    assert not sheet.table.set_cells({(0, 0): "7", (1, 0): "07"})
    paste(app, sheet, "10101\tChoi\t5\n10102\tHan\t6\n")
    dialog = app.preview()
    app.click(dialog.confirm)
    assert "Two students cannot have the id 10101" in dialog.banner.text()
    assert people(app) == PEOPLE


def test_a_pair_that_shares_an_id_already_can_still_be_edited(app, sheet):
    app.window.session.edit(TermEdit(students={3: Student(id="10101", name="Park")}))
    assert sheet.table.set_cells({(0, NAME): "Pak"})
    assert sheet.table.set_cells({(0, 0): "10104"})
    assert people(app)[2] == ("10104", "Pak")


@pytest.mark.parametrize("sheet", ["ranks"], indirect=True)
def test_new_names_land_in_the_empty_rows_at_once(app, sheet):
    paste(app, sheet, "Choi\t4\nKim\t5\nHan\t6\n", row=3, column=NAME)
    assert people(app) == [*PEOPLE, ("", "Choi"), ("", "Kim"), ("", "Han")]
    assert marks(app)[0][3:] == ["4", "5", "6"]


def test_rows_copied_whole_go_back_to_their_students_after_a_sort(app, sheet):
    app.click_cell(sheet, 0, 0)
    app.press("Ctrl+A", "Ctrl+X")
    sheet.table.sort(NAME)
    paste(app, sheet, QApplication.clipboard().text())
    app.click(app.preview().confirm)
    assert people(app) == PEOPLE
    assert marks(app) == [["11", "12", "13"], ["21", "23", "22"]]


@pytest.mark.parametrize(
    "text",
    [
        "1\t1\t김가람\t5\n1\t2\t이나래\t6\n2\t1\t박다온\t7\n",
        "1\t1\t5\n1\t2\t6\n2\t1\t7\n",
        "1-1\t5\n1-2\t6\n2-1\t7\n",
        "반\t번호\t점수\n1\t1\t5\n1\t2\t6\n2\t1\t7\n",
    ],
)
def test_students_are_matched_by_seat(app, text):
    app.import_files(app.file("a.csv", "반,번호,이름,국어\n1,1,김가람,81\n1,2,이나래,72\n2,1,박다온,93\n"))
    sheet = app.view.page.table_view
    sheet.table.sort(2, Qt.SortOrder.DescendingOrder)
    paste(app, sheet, text)
    app.click(app.preview().confirm)
    assert marks(app) == [["5", "6", "7"]]


def test_a_heading_is_dropped_where_the_rows_have_no_names(app):
    app.import_files(app.file("a.txt", "90\n80\n70\n"))
    sheet = app.view.page.table_view
    paste(app, sheet, "Score\n5\n6\n7\n")
    assert [sheet.table.look(row, 0).text for row in range(3)] == ["5", "6", "7"]
