from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.marks import CreditedMark, Policy, TypedRank
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.models.grades.score_list import ScoreList
from gradeapp.views.cohort.student_dialog import StudentDialog
from gradeapp.views.cohort.unsettled_dialog import UnsettledDialog
from gradeapp.views.printing.dialog import PrintDialog
from gradeapp.views.subject.plan_dialog import PlanDialog
from gradeapp.wording.explain import explain_student
from tests.support.books import SUBJECT, subject_edit
from tests.support.user import rows_of

HALVES = [(50, 100), (50, 100)]
ROWS = [(80, "질병결"), (80, "미인정결"), (None, 60), (None, 60), (80, "전출"), (80, 60)]


def open_list(app, rows=ROWS, parts=HALVES):
    app.window.session.edit(subject_edit(rows, parts=parts))
    app.choose("What is unsettled")
    return app.dialog(UnsettledDialog)


def outcomes(dialog):
    return [tuple(row[-2:]) for row in rows_of(dialog.table)]


def test_the_proposals_are_one_click_and_one_step_of_undo(app, qtmodeltester):
    dialog = open_list(app)
    qtmodeltester.check(dialog.table)
    proposed = [("48", "Proposed"), ("59", "Proposed"), ("", "To decide"), ("", "To decide"), ("", "Proposed")]
    assert outcomes(dialog) == proposed
    app.click("Apply 3 proposals")
    assert (list(app.term.results(SUBJECT).pending), app.term.student(5).left) == ([3, 4], True)
    app.press("Ctrl+Z")
    assert (outcomes(dialog), dialog.undo.isEnabled()) == (proposed, False)


def test_marks_are_typed_down_the_list(app):
    dialog = open_list(app)
    app.click(dialog.apply_all)
    app.type("737\n")
    assert "Nothing was changed" in dialog.banner.text()
    app.click_cell(dialog.table_view, 2, dialog.table.mark_column)
    app.type("73.7\n50\n")
    assert [app.term.cell(1, student) for student in (3, 4)] == [Decimal("73.7"), 50]
    assert {state for _mark, state in outcomes(dialog)} == {"Settled"}


@pytest.mark.parametrize(
    ("choice", "scores"),
    [
        ("Zero", [40, 40]),
        ("Reference mark × rate 80%", [72, 72]),
        ("Left out", [None, None]),
        ("Left the school", [None, None]),
    ],
)
def test_several_rows_take_one_decision(app, choice, scores):
    dialog = open_list(app, [(80, "질병결"), (80, None), (80, 60)])
    dialog.table_view.selectAll()
    app.choose_from("Settle the selected rows", choice)
    results = app.term.results(SUBJECT)
    assert ([results.score(1), results.score(2)], results.pending) == (scores, {})


def test_waiting_is_said_and_is_no_caution(app):
    dialog = open_list(app, [("질병결", None, 9), (70, None, 8)], parts=[(40, 100), (40, 100), (20, 20)])
    assert (outcomes(dialog), dialog.apply_all.isEnabled()) == ([("", "Waits for P2")], False)
    app.click("Close")
    assert "graded without" not in app.go("cohort").page.cautions.text()


def test_weights_and_ranks_lead_to_their_remedies(app):
    ranks = Subject("Art", source=Source.RANKS, parts=(Part(200),), head_count=10)
    dialog = open_list(app, [(80, 60)], parts=[(50, 100), (60, 100)])
    app.window.session.edit(TermEdit(subjects={200: ranks}, cells={200: {1: TypedRank("11")}}))
    app.click("Set the weights…")
    app.dialog(PlanDialog).reject()
    app.click_cell(dialog.table_view, 1, dialog.table.mark_column)
    app.type("1\n")
    assert outcomes(dialog) == [("", "To decide"), ("1", "Settled")]


def test_one_students_dialog_proposes_the_same_unless_they_have_left(app):
    dialog = open_list(app, [(80, "질병결"), (80, 60)])
    app.click(dialog.remedy)
    details = app.dialog(StudentDialog)
    assert (details.parts[1].policy.value(), details.parts[1].outcome.text()) == (Policy.BY_MEANS, "= 48")
    app.click(details.left)
    app.click("OK")
    assert app.term.cell(2, 1) == Absence("질병결")


def test_the_print_dialogs_warning_leads_to_the_list(app):
    app.window.session.edit(subject_edit([(80, "질병결"), (80, 60)], parts=HALVES))
    app.window.session.edit_gradebook(GradebookEdit(school=replace(app.term.school, rule_confirmed=True)))
    app.choose("Report cards")
    printing = app.dialog(PrintDialog)
    app.click("Settle…", printing.cautions)
    app.click(app.dialog(UnsettledDialog).apply_all)
    app.click("Close")
    assert not printing.cautions.isVisible()


@pytest.mark.parametrize(
    ("cell", "waits"),
    [("질병결", True), (CreditedMark(Policy.BY_MEANS, reference=2), True), ("미인정결", False), ("결시", False)],
)
def test_a_mark_that_waits_for_its_reference_exam_is_no_fault(app, cell, waits):
    session = app.window.session
    session.edit(subject_edit([(cell, None, 9), (70, None, 8)], parts=[(40, 100), (40, 100), (20, 20)]))
    table = ScoreList(session, SUBJECT, app.window)
    look = table.look(0, len(table.fields))
    assert (look.fault, look.tip == "Waits for P2") == (not waits, waits)
    own = explain_student(app.term, SUBJECT, 1)
    assert ("The credited mark for P1 is worked out once P2 has been held." in own) == waits
    for student in (1, 2):
        assert any("provisional" in line for line in explain_student(app.term, SUBJECT, student)) == (not waits)


def test_a_result_under_the_floor_can_stand_and_be_taken_back(app):
    app.window.session.edit(subject_edit([(80, 80), (30, 30)], parts=HALVES, common=True))
    app.choose("What is unsettled")
    dialog = app.dialog(UnsettledDialog)
    before = app.term.outcome(SUBJECT, 2)
    app.choose_from("Settle the selected rows", "The result stands")
    assert (outcomes(dialog), app.term.outcome(SUBJECT, 2)) == ([("30", "Settled")], before)
    app.click(dialog.remedy)
    app.click(app.dialog(StudentDialog).stands)
    app.click("OK")
    assert outcomes(dialog) == [("30", "To decide")]


@pytest.mark.parametrize(("takers", "expected"), [(9, [("", "Worth a look")]), (8, [])])
def test_one_without_marks_is_listed_where_nine_in_ten_take_the_subject(app, takers, expected):
    dialog = open_list(app, [(80, 60)] * takers + [(None, None)])
    assert outcomes(dialog) == expected
    assert not app.term.results(SUBJECT).provisional
