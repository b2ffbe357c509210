from decimal import Decimal

import pytest

from gradeapp.engine.grades.edits import start_rank_table
from gradeapp.engine.grades.marks import Policy, TypedRank
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.school import CreditRule, School
from gradeapp.engine.grades.term import TermEdit
from gradeapp.views.printing.dialog import PrintDialog
from gradeapp.views.subject.remembered_school import remembered_school
from gradeapp.views.subject.school_dialog import SchoolDialog
from gradeapp.views.widgets.preferences import set_preference
from gradeapp.wording.explain import explain_in_full
from tests.support.school_year import SUBJECTS, exam_file, make_marks

SCORES = "Name,Maths\nAnn,90\nBo,80\nCy,70\nDi,60\nEd,50\n"


def settings(app):
    app.choose("School settings")
    return app.dialog(SchoolDialog)


def methods(term):
    return {(subject.rule, subject.scale) for subject in term.subjects.values()}


def choose(app, rule, scale):
    dialog = settings(app)
    dialog.rule.choose(rule)
    dialog.scale.choose(scale)
    app.click(dialog.confirm)


def notes(table):
    return {table.look(0, column).note for column in range(len(table.titles))} - {""}


def test_one_click_on_the_empty_view_sets_up_imports_and_typed_ranks(app):
    app.go("cohort")
    app.click("5 grades")
    app.import_files(app.file("a.csv", SCORES))
    app.window.session.edit(start_rank_table(app.term, ["Art"], 100))
    assert len(app.term.subjects) == 2
    assert methods(app.term) == {(Rule.NEIS, FIVE)}
    assert not app.term.prints_deviation


def test_choosing_changes_the_terms_subjects_in_one_step(app):
    app.import_files(app.file("a.csv", SCORES))
    dialog = settings(app)
    app.click("5 grades")
    app.fill(dialog.name, "Hill")
    dialog.illness.policy.choose(Policy.BY_REFERENCE)
    app.fill(dialog.illness.rate, "70")
    app.click(dialog.confirm)
    illness = CreditRule(Policy.BY_REFERENCE, rate=Decimal(70))
    assert app.term.school == School(name="Hill", rule=Rule.NEIS, scale=FIVE, for_illness=illness)
    assert methods(app.term) == {(Rule.NEIS, FIVE)}
    app.choose("Undo")
    assert app.term.school == School()
    assert methods(app.term) == {(Rule.SUNEUNG, NINE)}
    assert app.term.prints_deviation


def test_subjects_can_be_left_alone_and_a_new_name_regrades_nothing(app):
    app.import_files(app.file("a.csv", SCORES))
    dialog = settings(app)
    app.click("5 grades")
    app.click(dialog.for_subjects)
    app.click(dialog.confirm)
    dialog = settings(app)
    app.fill(dialog.name, "Hill")
    app.click(dialog.confirm)
    assert (app.term.school.name, app.term.school.scale) == ("Hill", FIVE)
    assert methods(app.term) == {(Rule.SUNEUNG, NINE)}


def test_the_curriculum_outlasts_an_import(app):
    choose(app, Rule.NEIS, NINE)
    app.import_files(app.file("a.csv", SCORES))
    assert app.term.details.nine_grade_curriculum is True


def test_half_a_choice_and_an_impossible_rate_are_refused(app):
    dialog = settings(app)
    dialog.rule.choose(Rule.NEIS)
    app.click(dialog.confirm)
    assert dialog.banner.text() == "Choose both a rule and a scale, or neither."
    dialog.scale.choose(FIVE)
    app.fill(dialog.approved.rate, "120")
    app.click(dialog.confirm)
    assert dialog.banner.text() == "The rate must be from 0 to 100%"
    assert app.term.school == School()


def test_a_new_document_follows_and_is_still_empty(app):
    choose(app, Rule.NEIS, FIVE)
    app.choose("New")
    document = app.window.session.document
    assert app.term.school == School(rule=Rule.NEIS, scale=FIVE)
    assert document.is_empty
    assert not document.gradebook_history.undo


def test_an_import_into_a_new_document_follows(app):
    app.import_files(app.file("a.csv", SCORES))
    choose(app, Rule.NEIS, FIVE)
    app.drop(app.file("b.csv", SCORES.replace("Maths", "Art"))).destination.document.choose(True)
    app.click(app.preview().confirm)
    assert [subject.name for subject in app.term.subjects.values()] == ["Art"]
    assert methods(app.term) == {(Rule.NEIS, FIVE)}


@pytest.mark.parametrize("stored", ["", "[]", '{"rule": "other"}', '{"for_illness": {"rate": "x"}}'])
def test_an_unreadable_preference_is_no_choice(application, stored):
    set_preference("school", stored)
    assert remembered_school() == School()


def test_no_other_rule_is_urged_once_the_school_has_chosen(app):
    app.import_files(app.file("a.csv", SCORES))
    assert app.view.page.neis.isVisible()
    assert notes(app.view.page.table)
    choose(app, Rule.SUNEUNG, NINE)
    assert not app.view.page.neis.isVisible()
    assert not notes(app.view.page.table)
    explanation = explain_in_full(app.term, app.view.page.key, next(iter(app.term.students)))
    assert "9 grades" in explanation[0]
    assert "NEIS" not in " ".join(explanation)
    app.choose("Report cards")
    assert app.dialog(PrintDialog)


def test_typed_ranks_lose_their_neis_note_too(app):
    session = app.window.session
    session.edit(start_rank_table(app.term, ["Art"], 5))
    (key,) = app.term.subjects
    (student,) = app.term.students
    session.edit(TermEdit(cells={key: {student: TypedRank("3(2)")}}))
    assert app.term.outcome(key, student).neis_label
    choose(app, Rule.PERCENT, NINE)
    assert app.term.outcome(key, student).neis_label is None


def test_a_neis_file_is_not_asked_for_its_scale(app):
    choose(app, Rule.NEIS, FIVE)
    _names, marks = make_marks()
    dialog = app.drop(app.file("a.xlsx", exam_file(next(iter(SUBJECTS)), 0, marks)))
    assert dialog.job.neis
    assert not dialog.destination.scale.isVisible()
    app.click(dialog.confirm)
    assert methods(app.term) == {(Rule.NEIS, FIVE)}
