"""A plan is applied only to the document that it was made for, as that document then is."""

from PySide6.QtWidgets import QApplication

from gradeapp.document.document import Document
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import TermEdit
from gradeapp.progress import Cancelled


def names(app):
    return [student.name for student in app.term.students.values()]


def test_opening_another_document_closes_the_preview(app, tmp_path):
    other = tmp_path / "other.gradeapp"
    Document.create(other).close()
    app.drop(app.file("a.csv", "Name,Art\nKim,5\nLee,6\n"))
    app.window.open_paths([other])
    app.settle()
    assert QApplication.activeModalWidget() is None
    assert "The import was closed" in app.window.banner.text()
    assert app.term.is_empty


def test_an_edit_under_the_preview_has_the_plan_made_again(app):
    dialog = app.drop(app.file("a.csv", "Name,Art\nKim,5\nLee,6\n"))
    app.window.session.edit(TermEdit(students={1: Student(name="Park")}))
    assert not dialog.confirm.isEnabled()
    app.click(app.preview().confirm)
    assert names(app) == ["Park", "Kim", "Lee"]


def test_a_cancelled_import_into_a_new_document_is_planned_for_that_one(app, monkeypatch):
    def cancel(*_arguments):
        raise Cancelled

    app.import_files(app.file("a.csv", "Name,Art\nKim,5\nLee,6\n"))
    dialog = app.drop(app.file("b.csv", "Name,Law\nLee,7\nKim,8\n"))
    dialog.destination.document.choose(True)
    app.preview()
    with monkeypatch.context() as patch:
        patch.setattr(Document, "edit_gradebook", cancel)
        app.click(dialog.confirm)
    again = app.preview()
    assert not again.destination.document.isVisible()
    app.click(again.confirm)
    assert names(app) == ["Lee", "Kim"]
    assert [subject.name for subject in app.term.subjects.values()] == ["Law"]
