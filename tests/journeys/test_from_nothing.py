"""A teacher with no files, from an empty window to a graded class."""

from collections import Counter

import pytest
from PySide6.QtWidgets import QApplication

from gradeapp.views.subject.setup_dialog import SubjectDialog

NAMES = [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"]
MARKS = [50 + 2 * (place * 7 % 25) for place in range(25)]


def type_names(app):
    app.click("Type names")
    app.type("".join(f"{name}\n" for name in NAMES))


def paste_names_into_the_roster(app):
    app.click("Type names")
    QApplication.clipboard().setText("\n".join(NAMES) + "\n")
    app.press("Ctrl+V")


def paste_names_into_the_empty_view(app):
    QApplication.clipboard().setText("\n".join(NAMES) + "\n")
    app.press("Ctrl+V")
    app.click(app.preview().confirm)


def import_a_roster(app):
    lines = [f"1,{number},{name}\n" for number, name in enumerate(NAMES, 1)]
    app.import_files(app.file("roster.csv", "Class,No.,Name\n" + "".join(lines)))


@pytest.mark.parametrize(
    "bring_names", [type_names, paste_names_into_the_roster, paste_names_into_the_empty_view, import_a_roster]
)
def test_25_students_are_graded_with_no_dialog_for_any_of_them(app, bring_names):
    view = app.go("cohort")
    bring_names(app)
    app.click("Add subject", view.roster)
    app.dialog(SubjectDialog)
    app.type("Maths\n")
    for mark in MARKS:
        app.type(f"{mark}\n")
        assert (QApplication.activeModalWidget(), view.moves.isVisible()) == (None, False)

    results = app.term.results(view.page.key)
    assert results.subject.name == "Maths"
    assert [(student.name, results.score(key)) for key, student in app.term.students.items()] == list(
        zip(NAMES, MARKS, strict=True)
    )
    grades = Counter(results.outcome(key).label for key in app.term.students)
    assert [grades[label] for label in "123456789"] == [1, 2, 3, 4, 5, 5, 3, 1, 1]
