from pathlib import Path

import pytest

from gradeapp.views.window.appearance import apply_preferences
from tests.support.user import rows_of

YEAR = Path(__file__).parents[1] / "data" / "school-year"
FIRST_TERM_FILES = sorted(YEAR.glob("[123]-*"))
SUBJECTS = ["문학", "대수", "영어Ⅰ", "물리학", "사회와 문화", "일본어"]
PARTS = [("중간고사", 100), ("기말고사", 100), ("논술", 20), ("발표", 20)]


@pytest.fixture
def korean(app):
    apply_preferences("ko")
    app.quit()
    app.start()
    return app


def plan_of(term):
    return {subject.name: [(part.name, part.maximum) for part in subject.parts] for subject in term.subjects.values()}


def marks_of(term):
    found = {}
    for subject in term.subjects.values():
        for part in subject.parts:
            cells = term.cells.get(part.key, {})
            found[subject.name, part.name] = {term.students[key]: cell for key, cell in cells.items()}
    return found


def shown_above(dialog):
    return [shown.text().split("\n") for _position, shown in sorted(dialog.places.buttons.items())]


def type_into(app, box, text):
    box.setFocus()
    app.press("Ctrl+A")
    app.type(text)


def import_unasked(app, *paths):
    dialog = app.drop(*paths)
    assert (dialog.job.conflicts, dialog.questions.asked, dialog.job.plan.changes) == ([], None, [])
    app.click(dialog.confirm)


def test_a_terms_files_give_six_subjects_of_four_parts_together_or_one_at_a_time(korean):
    import_unasked(korean, *FIRST_TERM_FILES)
    assert list(plan_of(korean.term).items()) == [(subject, PARTS) for subject in SUBJECTS]
    assert (korean.term.details.name, len(korean.term.students)) == ("2026학년도 1학기", 201)
    together = marks_of(korean.term)
    korean.press("Ctrl+Z")
    assert korean.term.is_empty and not korean.term.details.name
    for path in FIRST_TERM_FILES:
        import_unasked(korean, path)
    assert list(plan_of(korean.term).items()) == [(subject, PARTS) for subject in SUBJECTS]
    assert marks_of(korean.term) == together


def test_a_file_of_old_and_new_marks_corrects_one_exam(korean):
    import_unasked(korean, *FIRST_TERM_FILES)
    before = marks_of(korean.term)
    dialog = korean.drop(YEAR / "4-대수-재채점.xlsx")
    assert shown_above(dialog)[-1] == ["대수", "기말고사 /100", "점수 40개 바뀜"]
    assert rows_of(dialog.report.changes)[0][1:4] == ["대수 기말고사", "50.6", "54.8"]
    korean.click(dialog.confirm)
    after = marks_of(korean.term)
    assert [place for place in after if after[place] != before[place]] == [("대수", "기말고사")]
    assert len(after["대수", "기말고사"].items() - before["대수", "기말고사"].items()) == 40


def test_the_next_semesters_file_goes_to_a_new_term_which_is_then_shown(korean):
    import_unasked(korean, YEAR / "1-중간고사.xlsx")
    first = korean.term
    dialog = korean.drop(YEAR / "5-2학기-중간고사.xlsx")
    assert dialog.places.heading.text().startswith("2026학년도 2학기 (새 학기)")
    korean.click(dialog.confirm)
    assert (korean.term.details.name, list(plan_of(first))) == ("2026학년도 2학기", SUBJECTS)
    assert [student.id for key, student in korean.term.students.items() if key not in first.students] == ["20326"]


def test_marks_are_replaced_only_by_a_choice_of_its_own(app):
    app.import_files(app.file("a.csv", "ID,Art\n1,5\n2,6\n3,7\n"))
    dialog = app.drop(app.file("b.csv", "ID,Art\n1,5\n2,9\n3,8\n"))
    assert shown_above(dialog) == [["Art", "b", "New part"]]
    app.click(dialog.places.buttons[1])
    type_into(app, dialog.places.editor.part, "(no name)\t")
    assert shown_above(app.preview()) == [["Art", "Replace or keep?"]]
    assert not dialog.confirm.isEnabled()
    app.click("Keep the old marks")
    assert shown_above(app.preview()) == [["Art", "Keeps 2 old marks"]]
    assert dialog.confirm.isEnabled()
    app.click("Replace 2 marks")
    assert shown_above(app.preview()) == [["Art", "Replaces 2 marks"]]
    app.click(dialog.confirm)
    assert [list(cells.values()) for cells in app.term.cells.values()] == [[5, 9, 8]]


def test_a_destination_is_typed_and_a_column_left_out_for_that_import_alone(app):
    dialog = app.drop(app.file("a.csv", "ID,Essay,Talk\n1,5,9\n2,6,3\n"))
    editor = dialog.places.editor
    app.click(dialog.places.buttons[1])
    for box, text in ((editor.term, "Spring"), (editor.subject, "Law"), (editor.part, "Essay"), (editor.maximum, "5")):
        type_into(app, box, text + "\n")
        app.preview()
    assert dialog.job.conflicts and not dialog.confirm.isEnabled()
    app.fill(editor.maximum, "20\t")
    app.click(app.preview().places.buttons[2])
    app.click("Leave this column out")
    assert shown_above(app.preview()) == [["Law", "Essay /20", "New subject"], ["Left out"]]
    app.click(dialog.confirm)
    assert (app.term.details.name, plan_of(app.term)) == ("Spring", {"Law": [("Essay", 20)]})
    assert len(app.window.session.document.gradebook.terms) == 1
    again = app.drop(app.file("b.csv", "ID,Essay,Talk\n1,1,8\n2,2,4\n"))
    assert [lines[0] for lines in shown_above(again)] == ["Essay", "Talk"]


def test_one_choice_moves_every_classs_file(app):
    dialog = app.drop(app.file("a.csv", "ID,Score\n1,5\n2,6\n"), app.file("b.csv", "ID,Score\n3,7\n4,8\n"))
    app.click(dialog.places.buttons[1])
    type_into(app, dialog.places.editor.subject, "Law\t")
    app.click(app.preview().confirm)
    assert [len(marks) for marks in marks_of(app.term).values()] == [4]
    assert list(plan_of(app.term)) == ["Law"]
