"""Terms and mock exams in the window: the dialog, and files that bring new ones."""

from decimal import Decimal
from pathlib import Path

import pytest
from openpyxl import load_workbook

from gradeapp.document.document import Document
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.scales import ENGLISH, KOREAN_HISTORY
from gradeapp.engine.grades.stages import Stage
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermDetails, TermEdit
from gradeapp.engine.grades.unfinished import is_unfinished
from gradeapp.views.subject.terms_dialog import BringInDialog, TermsDialog
from gradeapp.wording.entries import entry
from tests.support.user import rows_of

YEAR = Path(__file__).parents[1] / "data" / "school-year"
MOCK_EXAM = "2026년 9월 고2 전국연합학력평가"


def terms_of(app):
    return list(app.window.session.document.gradebook.terms.values())


def names_of(app):
    return [term.details.name for term in terms_of(app)]


def bring(app, *paths):
    app.click(app.drop(*paths).confirm)


def one_subject(students, details):
    return TermEdit(
        "Fill",
        students=dict(enumerate(students, 1)),
        subjects={1: Subject("Maths", source=Source.SCORES, parts=(Part(1),))},
        cells={1: {key: Decimal(60 + key) for key in range(1, len(students) + 1)}},
        details=details,
    )


@pytest.fixture
def dialog(app):
    students = [
        Student(id="21", name="Ann"),
        Student(id="22", name="Bo", left=True),
        Student(id="23", name="Cy"),
        Student(id="24", name="Cy"),
    ]
    app.window.session.edit(one_subject(students, TermDetails(name="2026 term 1", year="2026")))
    app.choose("Terms and mock exams…")
    return app.dialog(TermsDialog)


def test_a_term_is_added_named_moved_removed_and_all_undone(app, dialog):
    assert not dialog.remove.isEnabled()
    app.choose_from("Add", "A term with the plan of 2026 term 1")
    assert (list(app.term.students), list(app.term.subjects), app.term.cells) == ([1, 3, 4], [1], {})
    app.fill(dialog.name, "2026 term 1\t")
    assert "already" in dialog.banner.text()
    app.fill(dialog.name, "Autumn\t")
    app.click("Move up")
    assert names_of(app) == ["Autumn", "2026 term 1"]
    dialog.listing.setCurrentRow(1)
    app.click("Remove…")
    assert "Students: 4 · Subjects: 1 · Marks and results: 4" in app.questions[-1]
    assert names_of(app) == ["Autumn"]
    app.click("Close")
    for _step in range(4):
        app.choose("Undo")
    assert names_of(app) == ["2026 term 1"]
    assert len(app.term.cells[1]) == 4


def test_a_closed_term_is_not_removed(app, dialog):
    app.window.session.set_stage(app.term.key, Stage.CLOSED)
    app.choose_from("Add", "A mock exam")
    assert app.term.details.is_mock_exam
    dialog.listing.setCurrentRow(0)
    app.click("Remove…")
    assert "closed" in dialog.banner.text()
    assert len(terms_of(app)) == 2


def test_a_term_from_another_document_joins_only_those_who_are_sure(app, dialog):
    students = [Student(id="23", name="Di"), Student(id="21", name="Ann"), Student(name="Cy")]
    path = app.folder / "last year.gradeapp"
    other = Document.create(path)
    other.edit_gradebook(GradebookEdit.of_term(1, one_subject(students, TermDetails(name="2025 term 2"))))
    other.close()
    app.picked = [path]
    app.choose_from("Add", "From another document…")
    assert "document: 1. Added as new people: 2." in app.dialog(BringInDialog).summary.text()
    app.click("Bring in")
    assert names_of(app) == ["2025 term 2", "2026 term 1"]
    marks = {student.name: (key, app.term.cell(1, key)) for key, student in app.term.students.items()}
    assert marks == {"Ann": (1, 62), "Di": (5, 61), "Cy": (6, 63)}


def test_a_year_groups_files_each_find_their_term(app):
    for number in "157":
        bring(app, *YEAR.glob(f"{number}-*"))
    mock_exam = app.term
    assert "76" in rows_of(app.view.page.table)[0]
    assert entry(mock_exam, 1, 1).standard_score == 76
    assert [subject.cuts for subject in mock_exam.subjects.values()] == [None, None, ENGLISH, KOREAN_HISTORY]
    assert [mock_exam.outcome(key, 1).label for key in list(mock_exam.subjects)[2:]] == ["5", "4"]
    second = terms_of(app)[-1]
    assert all(is_unfinished(second, key) for key in second.subjects)
    for number in "68":
        bring(app, *YEAR.glob(f"{number}-*"))
    assert names_of(app) == ["2025학년도 2학기", "2026학년도 1학기", MOCK_EXAM, "2026학년도 2학기"]
    assert [term.details.year for term in terms_of(app)] == ["1학년", "2학년", "2학년", "2학년"]
    assert [term for term in terms_of(app) if term.details.is_mock_exam] == [mock_exam]
    assert all(is_unfinished(second, key) for key in second.subjects)
    assert not any(is_unfinished(app.term, key) for key in app.term.subjects)


def test_the_examiners_grades_stay_as_given(app):
    lines = [MOCK_EXAM, "학번,성명,국어 원점수,국어 표준점수,국어 백분위,국어 등급"]
    lines += ["20101,가온,90,131,96,1", "20102,나래,88,129,94,2", "20103,다솜,70,112,70,4", "20104,라온,50,95,38,6"]
    bring(app, app.file("mock.csv", "\n".join(lines)))
    found = [entry(app.term, 1, student) for student in app.term.students]
    assert [(own.standard_score, own.percentile, own.grade) for own in found] == [
        (131, 96, "1"),
        (129, 94, "2"),
        (112, 70, "4"),
        (95, 38, "6"),
    ]


def test_a_record_fills_earlier_terms_and_leaves_the_current_one_alone(app):
    bring(app, YEAR / "1-중간고사.xlsx")
    bring(app, YEAR / "교과학습발달상황.xlsx")
    assert names_of(app) == ["1-1", "1-2", "2026학년도 1학기"]
    assert not any(terms_of(app)[-1].notes.values())


def test_another_year_groups_summary_is_a_term_of_its_own(app):
    bring(app, YEAR / "1-중간고사.xlsx")
    bring(app, *sorted(YEAR.glob("종합일람표-*")))
    assert [(term.details.year, len(term.students)) for term in terms_of(app)] == [("1학년", 40), ("2학년", 200)]


def test_several_classes_records_fill_the_same_terms(app):
    first_class = YEAR / "교과학습발달상황.xlsx"
    second_class = app.folder / "2반.xlsx"
    workbook = load_workbook(first_class)
    workbook.active["A3"] = "2026학년도 2학년 2반"
    workbook.save(second_class)
    bring(app, first_class, second_class)
    assert [(term.details.name, len(term.students)) for term in terms_of(app)] == [
        ("1-1", 24),
        ("1-2", 24),
        ("2-1", 24),
    ]
    assert len(app.window.session.document.gradebook.people()) == 24
