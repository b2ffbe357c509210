"""The preview asks who a row is where its name does not tell, and no student is doubled unasked."""

import pytest

from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.spelt_ids import spelling_of
from tests.support.user import rows_of
from tests.views.test_pasting import paste

BY_SEAT = "반,번호,성명,국어\n1,1,김가람,71\n1,2,이나래,72\n2,1,박다온,73\n1,4,이하윤,74\n2,5,이하윤,75\n"
BY_ID = "학번,이름,수학\n10101,김가람,81\n10102,이나래,82\n10201,박다온,83\n10205,이하윤,85\n10104,이하윤,84\n"
BY_NAME = "이름,수학\n김가람,81\n이나래,82\n박다온,83\n이하윤,85\n이하윤,84\n"
JOINED = [[71, 81], [72, 82], [73, 83], [74, 84], [75, 85]]


def marks(app):
    parts = [part for subject in app.term.subjects.values() for part in subject.parts]
    found = [[app.term.cells[part.key].get(key) for part in parts] for key in app.term.students]
    return sorted(sorted(filter(None, own)) for own in found)


def answers(app):
    return [each.text() for each in app.preview().decision.buttons]


def answer(app, *texts):
    for text in texts:
        app.preview()
        app.click(text)


def second_file(app, first, second):
    app.import_files(app.file("a.csv", first))
    return app.drop(app.file("b.csv", second))


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("files", [(BY_SEAT, BY_ID), (BY_ID, BY_SEAT)])
def test_an_id_that_spells_the_seat_proposes_but_does_not_decide(app, files, together):
    if together:
        app.drop(app.file("a.csv", files[0]), app.file("b.csv", files[1]))
    else:
        second_file(app, *files)
    for row in (5, 6):
        dialog = app.preview()
        assert not dialog.confirm.isEnabled()
        assert f"(b.csv, row {row})" in dialog.decision.text.text()
        assert dialog.table_view.currentIndex().row() == row - 1
        app.press("Return")
    assert rows_of(app.preview().report.unmatched) == []
    app.click(dialog.confirm)
    assert marks(app) == JOINED
    assert Student("10205", "이하윤", "2", "5") in app.term.students.values()


def test_without_proof_enter_gives_no_answer(app):
    second_file(app, BY_SEAT, BY_ID.replace("10102", "10177"))
    app.press("Return")
    assert answers(app) == ["이하윤 (1-4)", "이하윤 (2-5)", "A new student"]
    app.press("Tab", "Tab", "Return")
    assert answers(app) == ["이하윤 (1-4)", "A new student"]
    answer(app, "A new student")
    assert rows_of(app.preview().report.unmatched) == [["10104 이하윤 is new to this document."]]
    app.click(app.preview().confirm)
    assert marks(app) == [*JOINED[:3], [74], [75, 85], [84]]


def test_an_answer_can_be_taken_back(app):
    second_file(app, BY_SEAT, BY_NAME)
    answer(app, "이하윤 (1-4)", "Take back the answer", "이하윤 (2-5)", "이하윤 (1-4)")
    app.click(app.preview().confirm)
    assert marks(app) == JOINED


def test_an_answer_stays_with_its_row_when_another_is_skipped(app):
    dialog = second_file(app, BY_SEAT, BY_NAME)
    answer(app, "이하윤 (2-5)")
    app.click_cell(app.preview().table_view, 4, 0)
    app.act(dialog.table_view, "Skip these rows")
    assert answers(app) == ["이하윤 (1-4)", "이하윤 (2-5)", "A new student"]


def test_students_with_only_a_name_are_told_apart_by_a_mark(app):
    second_file(app, BY_NAME, BY_SEAT)
    answer(app, "이하윤 · 수학 84", "이하윤 · 수학 85")
    app.click(app.preview().confirm)
    assert marks(app) == JOINED


def test_of_two_rows_for_one_student_the_other_is_new(app):
    second_file(app, BY_SEAT.replace("2,5,이하윤,75\n", ""), BY_ID)
    assert "10104" in app.preview().decision.text.text()
    answer(app, "이하윤 (1-4)")
    app.click(app.preview().confirm)
    assert marks(app) == [*JOINED[:4], [85]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Match all 3 rows by their IDs", [*JOINED, [76, 86]]),
        ("All 3 rows are new students", [*JOINED[:3], [74], [75], [76], [84], [85], [86]]),
    ],
)
def test_many_rows_take_one_answer(app, text, expected):
    second_file(app, BY_SEAT + "11,6,이하윤,76\n", BY_ID + "11106,이하윤,86\n")
    answer(app, text)
    app.click(app.preview().confirm)
    assert marks(app) == expected


@pytest.mark.parametrize(
    ("form", "other"),
    [("1{:02}{:02}", "20205"), ("3{}{:02}", "3206"), ("2026{:02}{:03}", "202612005"), ("1-{:02}-{:02}", "1-05-02")],
)
def test_the_usual_ways_to_spell_a_seat(form, other):
    students = [Student(form.format(1, number), "", "1반", str(number)) for number in (1, 2, 13)]
    assert spelling_of(students[:2]) is None
    assert spelling_of(students).fits(Student(form.format(2, 5), "", "2", "5"))
    assert not spelling_of(students).fits(Student(other, "", "2", "5"))


def test_a_paste_is_asked_about_too(app):
    app.import_files(app.file("중간고사.csv", BY_SEAT))
    paste(app, app.view.page.table_view, BY_ID.replace("수학", "국어 수행평가").replace(",", "\t"), column=3)
    answer(app, "이하윤 (2-5)", "이하윤 (1-4)")
    app.click(app.preview().confirm)
    assert marks(app) == JOINED
    (subject,) = app.term.subjects.values()
    assert [part.name for part in subject.parts] == ["중간고사", "수행평가"]
