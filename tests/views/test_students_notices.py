from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.engine.grades.term import TermDetails, TermEdit
from gradeapp.models.grades.link_list import LinkList
from gradeapp.reading.next_term import term_after
from gradeapp.views.subject.plan_dialog import PlanDialog
from gradeapp.views.subject.terms_dialog import TermsDialog
from tests.support.six_terms import gradebook_edit, gradebook_with
from tests.support.user import rows_of


@pytest.fixture
def view(app):
    app.window.session.edit_gradebook(gradebook_edit(terms=2))
    return app.go("students")


def test_the_page_names_a_subject_in_no_group(app, view):
    assert not view.page.ungrouped.isVisible()
    app.window.session.edit(TermEdit(subjects={1: replace(app.term.subjects[1], name="Law", group="")}))
    app.settle()
    assert view.page.ungrouped.isVisible()
    assert "Law" in view.page.ungrouped.text()


def test_single_credits_are_told_but_not_in_private(app, view):
    assert not view.credits.isVisible()
    subjects = {key: replace(subject, credits=Decimal(1)) for key, subject in app.term.subjects.items()}
    app.window.session.edit(TermEdit(subjects=subjects))
    app.click("Show only this student")
    assert not view.credits.isVisible()
    app.click("Back to everyone")
    assert app.term.details.name in view.credits.text()
    app.click("The term’s plan…")
    assert app.dialog(PlanDialog).isVisible()


def test_the_latest_term_is_listed_first(view):
    assert [column.key for column in view.table.columns if column.key.startswith("term:")] == ["term:2", "term:1"]


def test_links_name_the_scale_and_leave_out_a_mock_exams_average(app):
    table = LinkList(gradebook_with(terms=1, mock_exams=1))
    table.show([(1,)], "")
    cells = dict(zip(table.titles, rows_of(table)[0], strict=True))
    assert "(5 grades)" in cells["1학년 1학기"]
    assert "average" not in cells["3월 모의고사"]


def test_a_new_term_is_named_after_the_last(app, view):
    app.choose("Terms and mock exams…")
    app.dialog(TermsDialog)
    app.choose_from("Add", "A new term")
    assert (app.term.details.name, app.term.details.year) == ("2학년 1학기", "2학년")


def test_only_a_plain_name_has_a_next():
    assert term_after(TermDetails(name="2026학년도 1학기")).name == "2026학년도 2학기"
    assert term_after(TermDetails(name="2-1")).name == "2-2"
    assert term_after(TermDetails(name="3-2")) is None
    assert term_after(TermDetails(name="Autumn")) is None
