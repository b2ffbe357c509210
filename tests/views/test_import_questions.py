"""The preview's side of questions, with a reader that doubts any 99 and any column headed Extra."""

from decimal import Decimal

import pytest

from gradeapp.reading import reader
from gradeapp.reading.choices import Choices
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role


def ask_about(reading, choices):
    for line, cells in enumerate(reading.sheet.rows):
        if "99" in cells:
            address = (reading.sheet.name, line, cells.index("99"))
            answers = (Answer("It is 9", Choices(fixes={address: "9"})), Answer("Keep 99"))
            reading.ask(Question(f"odd {line}", text="Is 99 meant?", answers=answers, address=address), choices)
    if "Extra" in reading.labels:
        ignored = Choices(roles={reading.labels.index("Extra"): Role.IGNORE})
        answers = (Answer("Leave it", ignored), Answer("Grade it"))
        reading.ask(Question("extra", text="Is Extra graded?", answers=answers), choices)
    reading.agreements.append("2 of 2 totals agree")


@pytest.fixture(autouse=True)
def doubting_reader(monkeypatch):
    read_layout = reader.read_layout

    def read_and_ask(reading, choices, progress):
        read_layout(reading, choices, progress)
        ask_about(reading, choices)

    monkeypatch.setattr(reader, "read_layout", read_and_ask)


def marks(app):
    return [sorted(cells.values()) for cells in app.term.cells.values()]


def test_a_file_with_no_question_takes_one_key_and_says_what_agreed(app):
    dialog = app.drop(app.file("a.csv", "Name,Art\nA,5\nB,6\n"))
    assert not dialog.questions.isVisible()
    assert dialog.agreed.text() == "✓ 2 of 2 totals agree"
    app.press("Return")
    assert marks(app) == [[5, 6]]


def test_import_waits_for_the_answer_and_enter_gives_the_likely_one(app):
    dialog = app.drop(app.file("a.csv", "Name,Art\nA,5\nB,99\n"))
    here = dialog.table_view.currentIndex()
    assert (here.row(), here.column()) == (2, 1)
    assert not dialog.confirm.isEnabled()
    assert dialog.focusWidget().text() == "It is 9"
    app.press("Return")
    assert app.preview().focusWidget() is dialog.confirm
    app.press("Return")
    assert marks(app) == [[5, 9]]


def test_taking_an_answer_back_keeps_what_was_typed_since(app):
    dialog = app.drop(app.file("a.csv", "Name,Art\nA,5\nB,99\n"))
    app.click("It is 9")
    app.preview().grid.set_cells({(1, 1): "7.5"})
    app.click(app.preview().questions.take_back)
    assert not app.preview().confirm.isEnabled()
    app.click("Keep 99")
    app.preview()
    app.click(dialog.confirm)
    assert marks(app) == [[Decimal("7.5"), 99]]


def test_one_answer_serves_files_that_ask_the_same_but_a_mark_is_asked_of_each(app):
    one = app.file("a.csv", "Name,Art,Extra\nA,5,3\nB,99,8\n")
    two = app.file("b.csv", "Name,Art,Extra\nC,6,4\nD,99,7\n")
    dialog = app.drop(one, two)
    assert dialog.questions.about.text() == "a.csv · 2 more questions"
    app.click("It is 9")
    assert app.preview().questions.about.text() == "The answer is for 2 files · 1 more question"
    app.click("Leave it")
    assert app.preview().item.name == "b.csv"
    app.click("Keep 99")
    app.click(app.preview().confirm)
    assert marks(app) == [[5, 6, 9, 99]]


def test_a_new_header_row_has_the_question_asked_again(app):
    dialog = app.drop(app.file("a.csv", "Name,Art,Extra\nA,5,3\nB,6,8\n"))
    app.click("Leave it")
    app.preview().options.choices["header_row"].choose(0)
    assert app.preview().questions.text.isVisible()
    assert not dialog.confirm.isEnabled()


def test_the_column_that_a_contest_is_ranked_by_can_be_taken_back(app):
    app.go("live")
    dialog = app.drop(app.file("a.csv", "Name,Alpha,Beta\nKim,5,1\nLee,2,7\nAhn,9,9\n"))
    app.click("Beta")
    app.click(app.preview().questions.take_back)
    assert not app.preview().confirm.isEnabled()
    app.click("Beta")
    app.preview().set_role(1, Role.SCORE)
    app.preview()
    app.click(dialog.confirm)
    assert [entrant.listed for entrant in app.contest.entrants.values()] == [5, 2, 9]
