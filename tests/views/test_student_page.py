import sqlite3
from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from gradeapp.document import gradebook_tables
from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.stages import Stage
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermDetails, TermEdit
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.models.session import Session
from gradeapp.reading.usual_subjects import group_of
from gradeapp.views.students.page import StudentPage
from gradeapp.views.students.page_averages import Across

GAON = 1
NARAE = 2
PEOPLE = {
    GAON: Student(name="가온", class_name="1", number="1"),
    NARAE: Student(name="나래", class_name="1", number="2"),
}
# 가온's credits and rank of 178: grades 1, 2 and 3, then 1 and 2, on five; 1, 2 and 4, then 2 and 3, on nine.
FIRST = {"국어": (4, 7), "수학": (4, 19), "영어": (3, 62)}
SECOND = {"국어": (4, 8), "수학": (2, 21)}


def term_of(name, ranks):
    subjects = {}
    cells = {}
    for key, (subject, (credits, rank)) in enumerate(ranks.items(), 1):
        subjects[key] = Subject(
            subject,
            group=subject,
            source=Source.RANKS,
            parts=(Part(key),),
            rule=Rule.NEIS,
            scale=FIVE,
            credits=Decimal(credits),
        )
        cells[key] = {GAON: TypedRank(f"{rank}/178"), NARAE: TypedRank("100/178")}
    return TermEdit(students=PEOPLE, subjects=subjects, cells=cells, details=TermDetails(name=name))


@pytest.fixture
def session(application, document):
    document.edit_gradebook(GradebookEdit(terms={1: term_of("1-1", FIRST), 2: term_of("1-2", SECOND)}))
    return Session(document)


@pytest.fixture
def page(session, qtbot):
    made = StudentPage(session)
    qtbot.addWidget(made)
    made.resize(620, 640)
    made.show()
    show(made, session, GAON)
    return made


def show(page, session, person):
    year_group = YearGroup(session.document.gradebook, group_of)
    page.show_record(year_group, year_group.by_person.get(person))


def texts(view):
    model = view.table
    return [[model.look(row, at).text for at in range(model.columnCount())] for row in range(model.rowCount())]


def click_cell(view, row, title):
    index = view.table.index(row, view.table.titles.index(title))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())


def kept(session, person):
    return session.document.gradebook.counselling_of(person)


def test_the_heading_says_who_and_where_they_stand(page):
    assert "가온" in page.heading.who.text()
    assert page.heading.overall.value.text() == "1.71"
    assert page.heading.on_nine.value.text() == "2.24"
    assert page.heading.in_year.value.text() == "1/2"
    assert not [label for label in page.findChildren(QLabel) if "나래" in label.text()]


def test_an_average_in_the_table_opens_to_its_rows(page):
    click_cell(page.averages.table, 2, "Mathematics")
    assert page.working.title.text() == "All terms · Mathematics"
    assert texts(page.working.table) == [
        ["1-1", "수학", "19/178", "4", "2", "8"],
        ["1-2", "수학", "21/178", "2", "2", "4"],
    ]
    assert page.working.sum.text() == "12 (the sum of credits × grade) ÷ 6 (the sum of credits) = 2.00"


def test_an_average_opens_by_keyboard_and_closes_with_the_student(page, session):
    page.averages.table.go_to(0, 1)
    QTest.keyClick(page.averages.table, Qt.Key.Key_Return)
    assert page.working.isVisible()
    assert page.working.sum.text().endswith("= 1.91")
    show(page, session, NARAE)
    assert not page.working.isVisible()


def test_a_narrow_page_offers_the_groups_or_the_mixes(page, qtbot):
    averages = page.averages
    page.resize(1000, 640)
    qtbot.waitUntil(lambda: not averages.across.isVisible())
    assert {"Mathematics", "Core three"} <= set(averages.table.table.titles)
    page.resize(460, 640)
    qtbot.waitUntil(averages.across.isVisible)
    assert "Core three" not in averages.table.table.titles
    averages.across.choose(Across.MIXES)
    click_cell(averages.table, 0, "Core three")
    assert page.working.title.text() == "1-1 · Core three"


def test_on_nine_opens_to_the_grades_on_nine(page):
    page.heading.on_nine.value.click()
    assert [line[-2] for line in texts(page.working.table)] == ["1", "2", "4", "2", "3"]


def test_the_term_of_the_subjects_holds_from_student_to_student(page, session):
    assert [line[0] for line in texts(page.subjects.table)] == list(SECOND)
    page.subjects.terms.choose(1)
    show(page, session, NARAE)
    assert [line[0] for line in texts(page.subjects.table)] == list(FIRST)


@pytest.mark.parametrize(
    ("target", "credits", "said"),
    [
        ("1.5", "20", "average of 1.32 or better"),
        ("1.1", "4", "Out of reach"),
        ("5", "4", "Any grades"),
        ("6", "4", "from 1 to 5"),
        ("1.5", "0", "more than 0"),
        ("high", "4", "not a number"),
        ("1.5", "", "Type a target"),
    ],
)
def test_the_average_needed(page, target, credits, said):
    QTest.keyClicks(page.counselling.target, target)
    QTest.keyClicks(page.counselling.more_credits, credits)
    assert said in page.counselling.needed.text()


def test_notes_are_saved_after_a_pause_and_typing_goes_on(page, session, qtbot):
    QTest.keyClicks(page.counselling.notes, "wants ")
    qtbot.waitUntil(lambda: kept(session, GAON).notes == "wants ")
    show(page, session, GAON)
    QTest.keyClicks(page.counselling.notes, "nursing")
    assert page.counselling.notes.toPlainText() == "wants nursing"


@pytest.mark.parametrize("next_shown", [NARAE, None])
def test_what_was_typed_stays_with_its_student(page, session, next_shown):
    session.set_stage(session.term.key, Stage.CLOSED)
    QTest.keyClicks(page.counselling.notes, "nursing")
    QTest.keyClicks(page.counselling.target, "1.5")
    show(page, session, next_shown)
    assert session.document.gradebook.counselling == {GAON: Counselling(notes="nursing", target=Decimal("1.5"))}
    assert page.counselling.notes.toPlainText() == ""


def test_a_bad_number_costs_neither_the_notes_nor_the_other_number(page, session):
    QTest.keyClicks(page.counselling.target, "high")
    QTest.keyClicks(page.counselling.more_credits, "20")
    QTest.keyClicks(page.counselling.notes, "nursing")
    page.counselling.finish_editing()
    assert kept(session, GAON) == Counselling(notes="nursing", more_credits=Decimal(20))


def test_undo_shows_on_the_page(page, session):
    QTest.keyClicks(page.counselling.notes, "nursing")
    page.counselling.finish_editing()
    session.step_gradebook(back=True)
    assert page.counselling.notes.toPlainText() == ""
    session.step_gradebook(back=False)
    assert page.counselling.notes.toPlainText() == "nursing"


def test_notes_outlast_a_save_that_fails(page, session, monkeypatch):
    def fail(*_arguments):
        raise sqlite3.OperationalError("disk I/O error")

    QTest.keyClicks(page.counselling.notes, "nursing")
    with monkeypatch.context() as patch:
        patch.setattr(gradebook_tables, "write_edit", fail)
        show(page, session, NARAE)
    assert kept(session, GAON).is_blank
    show(page, session, GAON)
    assert page.counselling.notes.toPlainText() == "nursing"
    assert kept(session, GAON).notes == "nursing"


def test_an_onlooker_sees_the_notes_only_when_the_teacher_shows_them(page):
    page.set_private(True)
    assert not page.counselling.notes.isVisible()
    page.counselling.reveal.click()
    assert page.counselling.notes.isVisible()
