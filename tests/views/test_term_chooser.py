from dataclasses import replace

import pytest

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.term import TermDetails
from tests.support.books import SUBJECT, subject_edit
from tests.support.user import rows_of


def marks_shown(app):
    return [row[1] for row in rows_of(app.view.page.table)]


@pytest.fixture
def chooser(app):
    session = app.window.session
    session.edit(subject_edit([[90], [80]]))
    app.go("cohort")
    assert not app.window.menus.terms.choice.isVisible()
    second = replace(subject_edit([[55]]), details=TermDetails(name="Autumn", position=1))
    session.edit_gradebook(GradebookEdit("Add", terms={2: second}))
    app.settle()
    return app.window.menus.terms.choice


def test_the_chooser_comes_with_a_second_term_and_shows_one_at_a_time(app, chooser):
    assert chooser.isVisible()
    assert ([chooser.itemText(at) for at in (0, 1)], marks_shown(app)) == (["Term 1", "Autumn"], ["55"])
    chooser.choose(1)
    assert marks_shown(app) == ["90", "80"]


def test_typing_goes_to_the_term_shown_and_undo_goes_back_to_it(app, chooser):
    chooser.choose(1)
    app.click_cell(app.view.page.table_view, 1, 1)
    app.type("70")
    chooser.choose(2)
    terms = app.window.session.document.gradebook.terms
    assert [term.results(SUBJECT).keys for term in terms.values()] == [{1: 90, 2: 70}, {1: 55}]
    app.choose("Undo")
    assert (chooser.value(), marks_shown(app)) == (1, ["90", "80"])


def test_undoing_the_term_that_is_shown_shows_the_other(app, chooser):
    app.choose("Undo")
    assert (chooser.isVisible(), marks_shown(app)) == (False, ["90", "80"])


def test_the_views_of_the_last_term_hear_nothing_more(app, chooser):
    left_behind = app.view.page.table
    chooser.choose(1)
    app.window.session.edit(subject_edit([[1], [2], [3]]))
    assert (left_behind.row_total(), marks_shown(app)) == (1, ["1", "2", "3"])
