from dataclasses import replace
from decimal import Decimal

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from gradeapp.engine.grades.edits import change_subjects
from gradeapp.engine.grades.kinds import Kind
from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.participation import Given, Note, Status
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.views.cohort.student_dialog import StudentDialog
from gradeapp.views.cohort.unsettled_dialog import UnsettledDialog
from gradeapp.views.importing.check_dialog import CheckDialog
from gradeapp.views.subject.grade_lists import CutsDialog
from gradeapp.views.subject.review_dialog import MovesDialog, ReviewDialog
from gradeapp.views.subject.setup_dialog import SubjectDialog
from tests.support.books import subject_edit
from tests.support.published import assert_published
from tests.support.user import rows_of

CREDIT = CreditedMark(Policy.BY_REFERENCE, reason="병결", reference=2, rate=Decimal(50))
TIED = "Class,Name,Art,Law\n" + "".join(
    f"{at % 2 + 1},S{at},{100 if at < 11 else 110 - at},{at * 37 % 100}\n" for at in range(100)
)


@pytest.fixture
def page(app):
    app.import_files(app.file("tied.csv", TIED))
    return app.view.page


def test_the_suneung_dropped_on_the_window(app, real_data):
    app.import_files(real_data / "suneung" / "2026-frequencies.csv")
    subjects = []
    for at in range(app.view.subjects.count()):
        app.view.subjects.setCurrentRow(at)
        rows = rows_of(app.view.page.summary.grades)
        subjects.append(
            {
                "name": app.view.page.title.text(),
                "grades": [{"cutoff": r[1], "count": int(r[2].replace(",", ""))} for r in rows],
            }
        )
    assert_published(subjects, real_data)


def test_figures_blank_grades_and_the_neis_difference(app, page):
    summary = page.summary
    assert [figure.text() for figure in summary.figures.values()] == ["100", "59.95", "28.03", "60.5"]
    assert rows_of(summary.grades)[:2] == [
        ["1", "100", "11", "11.00%", "11.00%"],
        ["2", "blank", "0", "0.00%", "11.00%"],
    ]
    assert "the 11 students tied on 100" in summary.blanks.text()
    assert (rows_of(page.table)[0], page.table.look(0, 5).note) == (["1", "S0", "100", "1", "11", "1", ""], "NEIS 2")
    app.fill(summary.what_if, "98.5")
    assert summary.answer.text() == "Grade 3, rank 13 of 100"
    app.click("Use NEIS")
    assert ({subject.rule for subject in app.term.subjects.values()}, page.neis.isVisible()) == ({Rule.NEIS}, False)


def test_hovering_over_a_bar(app, page):
    chart = page.summary.histogram
    chart.grab()
    x = next(x for x in range(chart.width(), 0, -1) if chart.chart.bar_at(x))
    # Given a widget, QTest would move the real pointer, which not every system allows.
    QTest.mouseMove(app.window.windowHandle(), chart.mapTo(app.window, QPoint(x - 2, 80)))
    app.until(lambda: "Grade 1: 11 students" in QToolTip.text())
    QToolTip.hideText()


def test_editing_a_score_says_whose_grades_moved(app, page):
    app.click_cell(page.table_view, 99, 2)
    app.type("8O\n")
    assert ("S99 (class 2), Score: “8O” is not a number" in page.banner.text(), rows_of(page.table)[99][2]) == (
        True,
        "11",
    )
    app.type("99.5\n")
    assert app.view.moves.text().startswith("Grades that moved in Art: 7.")
    app.click("Show all")
    assert rows_of(app.dialog(MovesDialog).findings.table)[-1][:6] == [
        "Art",
        "S99 (class 2)",
        "99.5",
        "12/100",
        "9",
        "3",
    ]
    app.click("Close")
    app.click("Review…")
    review = app.dialog(ReviewDialog)
    assert rows_of(review.boundaries.table)[0][4] == "This tie lies across a boundary; Last in this grade"
    for at in range(review.tabs.count()):
        review.tabs.setCurrentIndex(at)
    assert (review.compared.table.row_total(), [row[:2] for row in rows_of(review.classes.table)]) == (
        11,
        [["1", "50"], ["2", "50"]],
    )
    assert rows_of(review.log.table)[0][1:6] == ["S99 2", "Art", "Mark", "11", "99.5"]
    app.picked = [app.folder / "log.csv"]
    app.click("Save…")
    assert "11,99.5" in app.picked[0].read_text(encoding="utf-8")


def test_a_pasted_list_stays_out_of_the_rank_table(app):
    app.go("cohort")
    QApplication.clipboard().setText("90\n80\n80\n")
    app.press("Ctrl+V")
    app.click(app.preview().confirm)
    app.click("Add student")
    app.type("85\n")
    assert [row[:3] for row in rows_of(app.view.page.table)] == [
        ["90", "1", "1"],
        ["80", "3", "2"],
        ["80", "3", "2"],
        ["85", "2", "1"],
    ]
    assert app.go("ranks").start.isVisible()


def test_exports_and_hidden_names(app, page):
    app.press("Ctrl+Shift+H")
    app.click_cell(page.table_view, 3, 2)
    assert (rows_of(page.table)[3][1], "S3" in page.panel.who.text()) == ("Student 4", False)
    assert "Art,2,Student 4,100,1,11,100,1,suneung,9," in app.save("Export…", "out.csv").read_text(encoding="utf-8")
    assert QImage(str(app.save("Export the chart…", "chart.png"))).width() == 2000


def test_columns_become_the_weighted_parts_of_one_subject(app):
    app.import_files(app.file("term.csv", "Name,Mid,Final\nA,70,80\nB,80,70\nC,90,질병결\n"))
    app.click("Set up…")
    dialog = app.dialog(SubjectDialog)
    app.fill(dialog.name, "Maths")
    dialog.tabs.setCurrentIndex(1)
    app.choose_from("Add a part", "Take the marks of Final")
    app.type("60\n")
    assert "needs a weight" in dialog.banner.text()
    app.click("Share the rest equally")
    assert (dialog.parts.rows.records[0].weight.text(), dialog.parts.total.text()) == (
        "40",
        "The weights add up to 100.",
    )
    app.click("OK")
    page = app.view.page
    assert (app.view.subjects.item(0).text(), app.view.subjects.count()) == ("Maths (provisional)", 1)
    assert "graded without C" in page.cautions.text()
    app.click("Settle…", page.cautions)
    app.click(app.dialog(UnsettledDialog).remedy)
    row = app.dialog(StudentDialog).parts[1]
    row.policy.choose("by-reference")
    assert (row.rate.text(), row.outcome.text()) == ("80", "= 72")
    app.click("OK")
    app.click("Close")
    assert (rows_of(page.table)[2][:7], page.cautions.isVisible()) == (["C", "90", "72", "79.2", "1", "1", "1"], False)
    app.click(app.drop(app.file("Maths.csv", "Name,Final\nA,85\nB,70\nC,질병결\n")).confirm)
    assert [row[3] for row in rows_of(app.view.page.table)] == ["79", "74", "79.2"]


def test_a_transfer_is_typed_in_and_does_not_count(app, page):
    app.click("Add student")
    app.type("New\t")
    app.click("Settle…", page.panel)
    dialog = app.dialog(StudentDialog)
    dialog.status.choose(Status.TRANSFERRED)
    app.fill(dialog.given.grade, "2\n")
    assert (rows_of(page.table)[-2][-2:], page.summary.figures["Students"].text()) == (
        ["2", "Result from another school"],
        "100",
    )


def test_own_cuts_are_copied_to_other_subjects_and_to_next_term(app, page):
    app.click("Set up…")
    dialog = app.dialog(SubjectDialog)
    dialog.kind.choose(Kind.PASS_FAIL)
    dialog.cuts.choose(None)
    app.fill(app.dialog(CutsDialog).rows.records[0].number, "90\n")
    dialog.standard.choose(50)
    dialog.targets.item(0).setCheckState(Qt.CheckState.Checked)
    app.click("OK")
    assert [[band.students for band in app.term.results(key).cohort.bands] for key in app.term.subjects] == [
        [21, 79],
        [10, 90],
    ]
    assert rows_of(page.table)[0][3:6] == ["P", "64", "95"]
    subjects = app.term.subjects
    app.choose("New with the same subjects")
    assert (app.term.subjects, app.term.students, app.view.page.summary.figures["Students"].text()) == (
        subjects,
        {},
        "0",
    )
    assert not app.window.grab().isNull()


def test_checking_a_finished_sheet_changes_nothing(app):
    app.picked = [app.file("done.csv", "Name,Score,Rank\nA,90,1\nB,80,3\nC,70,3\n")]
    app.choose("Check a finished sheet…")
    app.click(app.preview().confirm)
    assert [row[:5] for row in rows_of(app.dialog(CheckDialog).findings.table)] == [
        ["B", "Score", "Rank", "3/3", "2/3"]
    ]
    assert app.term.is_empty


@pytest.mark.parametrize("typed", ["98.5점", "98,5", "９８.５"])
def test_the_what_if_box_takes_a_score_as_a_cell_does(app, page, typed):
    page.summary.what_if.setText(typed)
    assert page.summary.answer.text() == "Grade 3, rank 13 of 100"


def settle_dialog(app, page, line):
    app.click_cell(page.table_view, line, 2)
    app.click("Settle…", page.panel)
    return app.dialog(StudentDialog)


def test_a_credited_mark_is_typed_as_a_cell_is_and_shown_again(app, page):
    (line,) = settle_dialog(app, page, 99).parts
    line.policy.choose(Policy.TYPED)
    app.fill(line.mark, "8O")
    assert line.outcome.text() == "= ?"
    app.fill(line.mark, "85,5\n")
    assert rows_of(page.table)[99][2] == "85.5"
    (line,) = settle_dialog(app, page, 99).parts
    assert (line.policy.value(), line.mark.text(), line.outcome.text()) == (Policy.TYPED, "85.5", "= 85.5")


def test_a_credit_keeps_its_own_rate_and_reference(app):
    edit = subject_edit([(70, 60, CREDIT), (50, 50, 50)], parts=[(30, 100), (30, 100), (40, 100)])
    app.window.session.edit(edit)
    dialog = settle_dialog(app, app.go("cohort").page, 0)
    line = dialog.parts[2]
    assert (line.reference.currentText(), line.rate.text(), line.outcome.text()) == ("P2", "50", "= 30")
    line.policy.choose(Policy.TYPED)
    app.fill(line.mark, "101\n")
    assert "P3: 101 is above the maximum of 100" in dialog.banner.text()
    line.policy.choose(Policy.BY_REFERENCE)
    dialog.left.setChecked(True)
    app.click("OK")
    assert (app.term.cell(3, 1), app.term.student(1).left) == (CREDIT, True)


def test_each_figure_from_another_school_keeps_its_place(app, page):
    given = Given(raw_score="88", mean="70", deviation="9", achievement="B", standing="4/90", grade="2")
    note = Note(Status.TRANSFERRED, remark="March", given=given)
    app.window.session.edit(TermEdit(notes={page.key: {1: note}}))
    dialog = settle_dialog(app, page, 0)
    app.fill(dialog.given.mean, "71\n")
    assert app.term.note(page.key, 1) == replace(note, given=given._replace(mean="71"))


def test_the_rule_can_change_for_one_subject_only(app, page):
    page.for_all.setChecked(False)
    page.rules.rule.choose(Rule.PERCENT)
    assert [subject.rule for subject in app.term.subjects.values()] == [Rule.PERCENT, Rule.SUNEUNG]


def test_the_chosen_subject_stays_chosen_when_another_is_renamed(app, page):
    first = page.key
    app.view.subjects.setCurrentRow(1)
    app.window.session.edit(change_subjects(app.term, [first], "", name="Music"))
    assert (app.view.subjects.item(0).text(), app.view.page.title.text()) == ("Music", "Law")


def test_a_frequency_table_is_compared_by_score(app):
    frequencies = ((Decimal(100), 11), (Decimal(50), 89))
    app.window.session.edit(TermEdit(subjects={1: Subject("Art", source=Source.FREQUENCIES, frequencies=frequencies)}))
    app.go("cohort")
    app.click("Review…")
    compared = app.dialog(ReviewDialog).compared
    assert rows_of(compared.table)[0][:5] == ["11", "100", "1", "1", "2"]
    assert compared.words.text() == "Students whose grade differs: 100"


def test_the_set_up_keeps_what_is_ticked(app, page):
    app.click("Set up…")
    dialog = app.dialog(SubjectDialog)
    dialog.standard.choose(100)
    dialog.kind.choose(Kind.COMMON)
    for box in (dialog.small_class, dialog.ranks_standard):
        box.setChecked(True)
    app.click("OK")
    subject = app.term.subjects[page.key]
    assert (subject.common, subject.small_class_dot, subject.ranks_standard_scores) == (True, True, True)
