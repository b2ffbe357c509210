"""A subject part-way through its term, one exam alone, and the tie-break that decided."""

import pytest

from gradeapp.engine.grades.kinds import Kind, with_kind
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.term import TermEdit
from gradeapp.views.subject.review_dialog import ReviewDialog
from gradeapp.wording.averages import average_title
from tests.support.books import SUBJECT, cell, subject_edit
from tests.support.user import rows_of

PLAN = [(30, 100), (40, 40), (30, 100)]
SO_FAR = [[90, 36, None], [55, 12, None], [20, 10, None], [70, 30, None], [100, 20, None]]


def page_of(app, edit):
    app.window.session.edit(edit)
    app.go("cohort")
    return app.view.page


def row_named(table, name):
    return next(dict(zip(table.titles, row, strict=True)) for row in rows_of(table) if name in row)


@pytest.fixture
def page(app):
    return page_of(app, subject_edit(SO_FAR, PLAN, rule=Rule.PERCENT, scale=FIVE))


def test_the_page_calls_it_an_estimate(app, page):
    assert page.estimate.text().startswith("An estimate after 70% of the term")
    assert page.estimate.text().endswith("At risk: 1. Near: 1.")
    assert page.cautions.isHidden()
    titles = ["Earned", "Projected", "Est. rank", "Est. grade", "Est. level", "Outlook", "Remarks"]
    assert [row_named(page.table, "S1")[title] for title in titles] == ["63", "90", "1", "2", "A", "", ""]
    assert [row_named(page.table, "S3")[title] for title in titles] == ["16", "22.86", "5", "5", "E", "At risk", ""]
    assert average_title(app.term) == "Average grade (estimate)"


def test_the_last_marks_end_the_estimate(app, page):
    app.window.session.edit(TermEdit("Marks", cells={3: dict.fromkeys(range(1, 6), cell(50))}))
    assert page.estimate.isHidden()
    assert row_named(page.table, "S1")["Total"] == "78"
    assert average_title(app.term) == "Average grade"


def test_the_mark_needed_is_explained_and_listed(app, page):
    page.table_view.go_to(1, 0)
    words = page.panel.words.text().splitlines()
    assert {"B (80): out of reach", "The floor (40): 36.65"} <= set(words)
    assert any("exact for a rank grade" in line for line in words)
    page.table_view.go_to(0, 0)
    assert "D (60): already safe" in page.panel.words.text()
    app.click("Students at risk…")
    assert [row[:6] for row in rows_of(app.dialog(ReviewDialog).at_risk.table)] == [
        ["S3", "At risk", "16", "22.86", "78.32", "out of reach"],
        ["S2", "Near the floor", "28.5", "40.71", "36.65", "out of reach"],
    ]


def test_what_a_score_so_far_would_get(app, page):
    app.fill(page.summary.what_if, "56")
    assert page.summary.answer.text() == "Estimate: Grade 3, rank 2 of 5; projected 80 (B)"
    app.fill(page.summary.what_if, "80")
    assert page.summary.answer.text() == "At most 70 can have been earned so far."


def test_one_exam_alone(app, page):
    chooser = page.exam.chooser
    assert [chooser.itemText(at) for at in range(chooser.count())] == ["All parts", "P1 alone", "P2 alone"]
    chooser.choose(1)
    assert not page.table_view.isVisible()
    assert page.estimate.isHidden()
    assert rows_of(page.exam.ranks.table)[0][:4] == ["S5", "100", "1/5", "2"]
    assert rows_of(page.exam.classes.table)[0][:3] == ["–", "5", "67.00"]
    app.window.session.edit(TermEdit("Clear", cells={1: dict.fromkeys(range(1, 6))}))
    assert page.table_view.isVisible()
    assert page.exam.isHidden()


def test_one_column_of_scores_meets_none_of_it(app):
    page = page_of(app, subject_edit([[90], [80]]))
    assert page.exam.chooser.isHidden()
    assert page.estimate.isHidden()


def test_a_student_who_did_not_complete_has_dots(app):
    page = page_of(app, subject_edit([[90, 80], [30, 20]], [(50, 100), (50, 100)]))
    app.window.session.edit(TermEdit("Settle", notes={SUBJECT: {2: Note(status=Status.NOT_COMPLETED)}}))
    own = row_named(page.table, "S2")
    assert {own[title] for title in ("Rank", "Tied", "Grade", "Raw score", "Achievement")} == {"·"}


def test_an_arts_subject_lists_only_its_level(app):
    edit = subject_edit([[90, 80]], [(50, 100), (50, 100)])
    edit.subjects[SUBJECT] = with_kind(edit.subjects[SUBJECT], Kind.ARTS)
    table = page_of(app, edit).table
    assert table.titles[-3:] == ["Total", "Achievement", "Remarks"]
    assert table.look(0, len(table.titles) - 2).chip == "A"


def test_the_tie_break_that_decided(app):
    marks = [[80, 70, 16], [70, 70, 20], [10, 10, 1]]
    page = page_of(app, subject_edit(marks, [(40, 100), (40, 100), (20, 20)], tie_breaks=((2,), (3,))))
    page.table_view.go_to(0, 0)
    verdict = "The tie-break P3 decided: behind rank 1, with 16 against 20."
    assert verdict in page.panel.words.text()
    assert "S2" not in page.panel.words.text()
    app.click("Review…")
    remarks = {row[0]: row[4] for row in rows_of(app.dialog(ReviewDialog).boundaries.table)}
    assert verdict in remarks["S1"]
    assert "ahead of rank 2, with 20 against 16" in remarks["S2"]
