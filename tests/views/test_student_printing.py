"""Printing from the Students view."""

import re
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.pages import student_page
from gradeapp.views.printing.dialog import PrintDialog
from tests.support.pdf import needs_pdftotext, page_texts
from tests.support.six_terms import gradebook_edit
from tests.views.test_students_view import everything_on_screen


@pytest.fixture
def view(app):
    session = app.window.session
    school = replace(session.document.gradebook.school, rule_confirmed=True)
    assert session.edit_gradebook(replace(gradebook_edit(terms=2), school=school))
    app.go("students")
    app.click_cell(app.view.list.table_view, 2, 0)
    return app.view


def pupils_in(text):
    return set(re.findall(r"Pupil\d\d", text))


@needs_pdftotext
def test_printing_starts_on_the_selected_student_and_offers_their_class(app, view):
    app.choose("Report cards and printing")
    dialog = app.dialog(PrintDialog)
    assert dialog.kind.value() is student_page.KIND
    assert dialog.scope.currentText() == "Pupil03 (1-3)"
    dialog.scope.setCurrentText("Class 2")
    dialog.scope.activated.emit(dialog.scope.currentIndex())
    app.picked = [app.folder / "class.pdf"]
    app.click("Save as PDF…")
    pages = page_texts(app.folder / "class.pdf")
    assert [pupils_in(page) for page in pages] == [{f"Pupil{key}"} for key in range(21, 41)]
    app.click("Close")


def test_while_someone_looks_on_only_that_student_is_offered(app, view):
    term = app.term
    subject = replace(term.subjects[1], parts=(*term.subjects[1].parts, Part(key=200, name="Essay")), common=True)
    assert app.window.session.edit_gradebook(GradebookEdit.of_term(term.key, TermEdit(subjects={1: subject})))
    app.click(view.printing)
    assert len(pupils_in(app.dialog(PrintDialog).cautions.text())) > 1
    app.click("Close")
    app.click(view.privacy)
    app.click(view.printing)
    dialog = app.dialog(PrintDialog)
    assert dialog.kind.count() == dialog.scope.count() == len(dialog.papers) == 1
    assert pupils_in(everything_on_screen(dialog)) == {"Pupil03"}
    app.click("Close")


@needs_pdftotext
def test_notes_even_those_being_typed_are_on_the_sheet_only_if_asked_for(app, view):
    view.findChild(QPlainTextEdit).setFocus()
    app.type("Keep going")
    app.press("Ctrl+P")
    dialog = app.dialog(PrintDialog)
    app.picked = [app.folder / "without.pdf"]
    app.click("Save as PDF…")
    assert "Keepgoing" not in page_texts(app.folder / "without.pdf")[0]
    dialog.settings.teachers_notes.click()
    app.picked = [app.folder / "one.pdf"]
    app.click("Save as PDF…")
    (page,) = page_texts(app.folder / "one.pdf")
    assert "Keepgoing" in page
    app.click("Close")
