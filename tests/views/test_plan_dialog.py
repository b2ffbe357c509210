from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.kinds import Kind, kind_of
from gradeapp.engine.grades.part_cuts import term_cuts
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.models.grades.plan_rows import CREDITS, KIND, NAME, TIE_BREAKS, PlanColumn, PlanField
from gradeapp.views.subject.plan_dialog import PlanDialog
from gradeapp.views.subject.school_cuts_dialog import SchoolCutsDialog
from gradeapp.views.subject.setup_dialog import SubjectDialog
from tests.support.books import subject_edit

YEAR = Path(__file__).parents[1] / "data" / "school-year"
TO_ALL = "Give every subject the parts and tie-breaks of"
FOUR_PARTS = "1+2, 2, 3\t중간고사\t30\t\t기말고사\t30\t100\t논술\t20\t20\t발표\t20%\t20"


def open_plan(app):
    app.choose("The term’s plan…")
    return app.dialog(PlanDialog)


def paste(app, dialog, line, place, text):
    app.click_cell(dialog.grid, line, place.index)
    QGuiApplication.clipboard().setText(text)
    app.press("Ctrl+V")


def type_into(app, dialog, line, place, text):
    app.click_cell(dialog.grid, line, place.index)
    app.type(text + "\n")


def choose_neis(app):
    school = replace(app.term.school, rule=Rule.NEIS, scale=FIVE)
    app.window.session.edit_gradebook(GradebookEdit("", school=school))


@pytest.fixture
def marked(app):
    """One subject, whose parts P1 and P2 have marks."""
    app.window.session.edit(subject_edit([(70, 60), (50, 40)], parts=[(50, 100), (50, 100)]))
    return next(iter(app.term.subjects))


def test_a_plan_from_nothing_is_one_edit(app):
    choose_neis(app)
    dialog = open_plan(app)
    paste(app, dialog, 0, PlanColumn(PlanField.NAME), "문학\t4\n대수\n영어Ⅰ\n음악\t2\n")
    paste(app, dialog, 0, TIE_BREAKS, FOUR_PARTS)
    app.choose_from(TO_ALL, "문학")
    app.click_cell(dialog.grid, 0, CREDITS.index)
    app.press("Shift+Down", "Shift+Down", "Ctrl+D")
    app.click("OK")
    subjects = list(app.term.subjects.values())
    assert [subject.credits for subject in subjects] == [4, 4, 4, 2]
    assert [subject.group for subject in subjects] == ["국어", "수학", "영어", "예술"]
    assert kind_of(subjects[-1]) is Kind.ARTS
    for subject in subjects:
        midterm, final, essay, _talk = (part.key for part in subject.parts)
        assert [(part.weight, part.maximum) for part in subject.parts] == [(30, 100), (30, 100), (20, 20), (20, 20)]
        assert subject.tie_breaks == ((midterm, final), (final,), (essay,))
        assert (subject.rule, subject.scale) == (Rule.NEIS, FIVE)
    assert not app.questions
    app.choose("Undo")
    assert not app.term.subjects


def test_marks_follow_their_parts_name_when_another_subjects_parts_are_copied(app, marked):
    before = {part.name: part.key for part in app.term.subjects[marked].parts}
    dialog = open_plan(app)
    paste(app, dialog, 1, PlanColumn(PlanField.NAME), "Law\t\t\t\tP1\tQuiz\t20\t10\tP2\t40\t100\tP1\t40\t100")
    app.choose_from(TO_ALL, "Law")
    app.click("OK")
    subject = app.term.subjects[marked]
    assert [part.key for part in subject.parts[1:]] == [before["P2"], before["P1"]]
    assert app.term.results(marked).score(1) == 52
    assert not app.questions


def test_a_renamed_part_keeps_its_marks_and_a_removed_one_asks(app, marked):
    dialog = open_plan(app)
    paste(app, dialog, 0, PlanColumn(PlanField.PART), "Exam\t100\t100\t \t \t ")
    app.click_cell(dialog.grid, 0, PlanColumn(PlanField.PART, slot=1).index)
    app.press("Shift+Right", "Shift+Right", "Delete")
    app.agrees = False
    app.click("OK")
    assert "P1 (2) become those of Exam" in app.questions[0]
    assert "P2 is removed with its marks (2)" in app.questions[0]
    assert len(app.term.subjects[marked].parts) == 2
    app.agrees = True
    app.click("OK")
    assert app.term.results(marked).score(1) == 70


@pytest.mark.parametrize(
    ("place", "text", "said"),
    [
        (PlanColumn(PlanField.MAXIMUM, slot=1), "50", "Part 2 · Maximum: P2 has a mark of 60"),
        (PlanColumn(PlanField.WEIGHT), "x", "Part 1 · Weight: "),
        (PlanColumn(PlanField.PART, slot=1), "P1", "Part 2: Give each part a name"),
        (TIE_BREAKS, "P1+P9", "Tie-breaks: This subject has no part named “P9”"),
        (CREDITS, "-1", "Credits: Credits must be"),
        (KIND, "zzz", "Kind of subject: Choose one of these"),
    ],
)
def test_an_error_names_its_cell_and_typing_can_be_undone(app, marked, place, text, said):
    dialog = open_plan(app)
    type_into(app, dialog, 0, place, text)
    app.click("OK")
    assert said in dialog.banner.text()
    assert dialog.grid.currentIndex().column() == place.index
    app.press("Ctrl+Z")
    assert not dialog.table.changes()


def test_an_untouched_plan_changes_nothing(app):
    parts = (Part(2), Part(3, name="a, b", weight=Decimal(0)))
    scores = Subject("음악", source=Source.SCORES, parts=parts, tie_breaks=((3,),))
    ranks = Subject("Law", source=Source.RANKS, parts=(Part(4),))
    app.window.session.edit(TermEdit(subjects={1: scores, 4: ranks}))
    dialog = open_plan(app)
    assert not dialog.table.changes()
    app.click("Fill in their groups and kinds")
    app.click("OK")
    assert kind_of(app.term.subjects[1]) is Kind.ARTS


def test_the_weights_banner_opens_the_plan_and_escape_asks(app):
    app.window.session.edit(subject_edit([(70, 60)], parts=[(50, 100), (40, 100)]))
    app.go("cohort")
    app.click("Set the weights…")
    dialog = app.dialog(PlanDialog)
    assert "(90)" in dialog.totals.text()
    app.type("60\n")
    assert not dialog.totals.text()
    app.agrees = False
    app.press("Escape")
    assert dialog.isVisible()


@pytest.mark.parametrize(("has_chosen", "kind"), [(True, Kind.ARTS), (False, Kind.ELECTIVE)])
def test_an_import_takes_the_usual_kinds_only_under_the_schools_neis_rule(app, has_chosen, kind):
    if has_chosen:
        choose_neis(app)
    app.import_files(app.file("marks.csv", "이름,문학,미술\n가온,90,80\n나래,70,60\n"))
    assert [kind_of(subject) for subject in app.term.subjects.values()] == [Kind.ELECTIVE, kind]


def test_cuts_by_part_propose_the_terms_which_follow_the_weights_until_typed_over(app, marked):
    app.go("cohort")

    def open_cuts():
        app.choose("Set up the subject…")
        app.dialog(SubjectDialog)
        app.click("The school’s cuts…")
        return app.dialog(SchoolCutsDialog)

    def set_weights(first, second):
        dialog = open_plan(app)
        type_into(app, dialog, 0, PlanColumn(PlanField.WEIGHT), first)
        type_into(app, dialog, 0, PlanColumn(PlanField.WEIGHT, slot=1), second)
        app.click("OK")

    first, second = open_cuts().part_boxes.values()
    app.fill(first[0], "85\t75\t65\t55\t50")
    app.fill(second[0], "80.5\t70\t60\t50\t45\n")
    app.click("OK")
    assert term_cuts(app.term.subjects[marked]) == tuple(map(Decimal, ["82.75", "72.5", "62.5", "52.5", "47.5"]))
    assert [app.term.results(marked).achievement(student) for student in (1, 2)] == ["C", "미도달"]
    set_weights("60", "40")
    assert app.term.subjects[marked].floor == 48
    cuts = open_cuts()
    app.fill(cuts.term_boxes[0], "")
    app.click("OK")
    assert "Whole term A/B: " in cuts.banner.text()
    app.fill(cuts.term_boxes[0], "83")
    app.fill(cuts.term_boxes[-1], "60\n")
    assert "must be below" in cuts.banner.text()
    app.fill(cuts.term_boxes[-1], "33.3\n")
    app.click("OK")
    set_weights("50", "50")
    assert app.term.subjects[marked].floor == Decimal("33.3")


def test_p_says_who_takes_a_liberal_subject(app):
    choose_neis(app)
    app.import_files(app.file("marks.csv", "이름,문학\n가온,90\n나래,70\n"))
    dialog = open_plan(app)
    paste(app, dialog, 1, PlanColumn(PlanField.NAME), "보건")
    paste(app, dialog, 0, TIE_BREAKS, "\tExam\t100")
    app.choose_from(TO_ALL, "문학")
    app.click("OK")
    app.view.subjects.setCurrentRow(1)
    app.settle()
    page = app.view.page
    app.click_cell(page.table_view, 0, 1)
    app.type("p\n")
    assert page.table.look(0, 1).text == "P"
    assert not app.term.subjects[page.key].weighted
    assert (app.term.outcome(page.key, 1).label, app.term.outcome(page.key, 2)) == ("P", None)


@pytest.mark.parametrize("plan_first", [True, False])
def test_six_subjects_are_planned_before_or_after_their_marks(app, plan_first):
    def import_exams():
        app.import_files(YEAR / "1-중간고사.xlsx", YEAR / "2-기말고사.xlsx")

    choose_neis(app)
    if not plan_first:
        import_exams()
    dialog = open_plan(app)
    if plan_first:
        paste(app, dialog, 0, PlanColumn(PlanField.NAME), "문학\n대수\n영어Ⅰ\n물리학\n사회와 문화\n일본어")
    app.click_cell(dialog.grid, 0, TIE_BREAKS.index)
    app.type("1+2, 2, 3\tMid\t30\t100\tFinal\t30\t100\tEssay\t20\t20\tTalk\t20\t20\n")
    paste(app, dialog, 0, PlanColumn(PlanField.PART), "중간고사\t30\t100\t기말고사")
    app.choose_from(TO_ALL, "문학")
    app.click("OK")
    if plan_first:
        import_exams()
    assert len(app.term.subjects) == 6
    for subject in app.term.subjects.values():
        assert [bool(app.term.cells.get(part.key)) for part in subject.parts] == [True, True, False, False]
        assert (subject.weight_total, len(subject.tie_breaks)) == (100, 3)
    assert not app.questions


def test_text_composed_outside_the_cell_keeps_its_first_word(app):
    dialog = open_plan(app)
    app.compose(commit="语文")
    app.type("1\n")
    assert dialog.table.edit_text(0, 0) == "语文1"


@pytest.mark.parametrize("word", ["체육", "음악", "미술"])
def test_sports_and_arts_are_known_as_a_name_and_as_a_kind(app, word):
    dialog = open_plan(app)
    paste(app, dialog, 0, NAME, f"{word}\nBand")
    paste(app, dialog, 1, KIND, word)
    app.click(dialog.confirm)
    kinds = {subject.name: kind_of(subject) for subject in app.term.subjects.values()}
    assert (kinds[word], kinds["Band"]) == (Kind.ARTS, Kind.ARTS)
