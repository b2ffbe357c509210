"""The teacher's notes in the real window: whatever is done next, what was typed is kept."""

from contextlib import closing

import pytest

from gradeapp.document.document import Document

TYPED = "간호학과 in May"


@pytest.fixture
def person(app, tmp_path):
    """The student whose notes have just been typed, with no pause since."""
    app.go("students")
    app.click("Try a sample")
    app.window.session.document.save_as(tmp_path / "year.gradeapp")
    app.fill(app.view.page.counselling.notes, TYPED)
    return app.view.list.person


def stored_notes(app, person):
    return app.window.session.document.gradebook.counselling_of(person).notes


def notes_in_file(tmp_path, person):
    with closing(Document(tmp_path / "year.gradeapp")) as document:
        return document.gradebook.counselling_of(person).notes


def test_changing_student(app, person):
    app.view.list.table_view.go_to(1, 0)
    assert app.view.list.person != person
    assert stored_notes(app, person) == TYPED
    assert app.view.page.counselling.notes.toPlainText() == ""


def test_changing_view(app, person):
    app.go("ranks")
    app.settle()
    assert stored_notes(app, person) == TYPED


def test_starting_a_new_document(app, person, tmp_path):
    app.press("Ctrl+N")
    assert app.window.session.document.is_empty
    assert notes_in_file(tmp_path, person) == TYPED


def test_quitting(app, person, tmp_path):
    app.quit()
    app.start()
    assert notes_in_file(tmp_path, person) == TYPED


def test_a_save_leaves_the_focus_and_the_cursor_alone(app, person):
    app.until(lambda: stored_notes(app, person) == TYPED)
    app.type("!")
    assert app.view.page.counselling.notes.toPlainText() == TYPED + "!"


def test_undo_takes_back_the_notes_and_nothing_else(app, person):
    app.view.list.table_view.setFocus()
    app.press("Ctrl+Z")
    assert stored_notes(app, person) == ""
    assert app.view.page.counselling.notes.toPlainText() == ""
    assert len(app.window.session.document.gradebook.terms) > 1


def test_undo_turns_to_the_student_whose_notes_it_changed(app, person):
    app.view.list.table_view.setFocus()
    app.view.list.table_view.go_to(1, 0)
    app.press("Ctrl+Z")
    assert app.view.list.person == person
