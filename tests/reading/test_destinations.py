import unicodedata
from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermDetails, TermEdit
from gradeapp.progress import unwatched
from gradeapp.reading.gradebook_plan import plan_gradebook
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.job import ImportFile, ImportJob, Purpose
from gradeapp.reading.joining import join_tables
from gradeapp.reading.placing import Chosen, place_columns
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Reading, SheetReading, Table


def sheet(heading, *marks, title="", first=1):
    rows = [f"{number},학생{number},{mark}" for number, mark in enumerate(marks, first)]
    return "\n".join([title, f"학번,성명,{heading}", *rows, ""]).lstrip()


def bring(book, files):
    items = tuple(ImportFile(name, content=text.encode) for name, text in files.items())
    job = ImportJob(Purpose.GRADEBOOK, items, term=book.latest, terms=list(book.terms.values())).worked_out(unwatched)
    assert job.ready, job.conflicts
    book.apply(job.plan.edit)
    return job.plan


def held(term):
    found = {}
    for subject in term.subjects.values():
        for part in subject.parts:
            found[f"{subject.name}/{part.name}"] = list(term.cells.get(part.key, {}).values())
    return found


def names(book):
    return [term.details.name for term in book.terms.values()]


@pytest.mark.parametrize(
    ("name", "title", "heading", "place"),
    [
        ("a.csv", "2025학년도 2학기 한빛고등학교 1학년 생활과 윤리 수행평가 결과", "토론(15점)", "생활과 윤리/토론"),
        (unicodedata.normalize("NFD", "기하_수행평가_3반.csv"), "", "탐구", "기하/탐구"),
        ("a.csv", "1학기 수행평가", "국어", "국어/수행평가"),
        ("a.csv", "자연계열 수행평가", "수학", "수학/수행평가"),
        ("a.csv", "2차 지필평가", "문학", "문학/2차 지필평가"),
        ("a.csv", "화학 기말고사", "점수", "화학/기말고사"),
        ("a.csv", "학기말 성적", "문학", "문학/"),
        ("a.csv", "高一期中考试", "语文", "语文/期中考试"),
        ("Physics coursework.csv", "", "Lab", "Physics/Lab"),
        ("finalists.csv", "", "Art", "Art/"),
    ],
)
def test_what_is_proposed(name, title, heading, place):
    book = Gradebook()
    bring(book, {name: sheet(heading, 7, 9, title=title)})
    assert held(book.latest) == {place: [7, 9]}


@pytest.mark.parametrize(
    ("first", "again", "expected"),
    [
        ("중간고사.csv", "기말고사.csv", {"Art/중간고사": [1, 2, 3], "Art/기말고사": [1, 2, 4]}),
        ("중간고사.csv", "중간 수정.csv", {"Art/중간고사": [1, 2, 4]}),
        ("1회.csv", "11회.csv", {"Art/1회": [1, 2, 3], "Art/11회": [1, 2, 4]}),
        ("a.csv", "a.csv", {"Art/Exam 1": [1, 2, 3], "Art/a": [1, 2, 4]}),
    ],
)
def test_names_alone_say_whether_marks_are_replaced(first, again, expected):
    book = Gradebook()
    bring(book, {first: sheet("Art", 1, 2, 3)})
    bring(book, {again: sheet("Art", 1, 2, 4)})
    assert held(book.latest) == expected


@pytest.mark.parametrize("together", [True, False])
def test_classes_join_and_subjects_stay_apart(together):
    files = {
        "a.csv": sheet("논술(20점)", 1, 2, title="영어Ⅰ 수행평가"),
        "b.csv": sheet("논술(20점)", 3, 4, title="영어Ⅱ 수행평가", first=3),
        "c.csv": sheet("논술(20점)", 5, 6, title="영어Ⅰ 수행평가", first=3),
        "d.csv": sheet("논술(20점)", 7, 8, title="영어Ⅰ 회화 수행평가"),
    }
    book = Gradebook()
    for batch in [files] if together else [{name: text} for name, text in files.items()]:
        bring(book, batch)
    assert held(book.latest) == {"영어Ⅰ/논술": [1, 2, 5, 6], "영어Ⅱ/논술": [3, 4], "영어Ⅰ 회화/논술": [7, 8]}


def test_a_file_that_names_no_subject_replaces_nothing():
    book = Gradebook()
    bring(book, {"대수 수행.csv": "학번,논술,발표\n1,5,9\n2,6,3\n"})
    assert bring(book, {"b.csv": "학번,논술,발표\n1,7,8\n2,8,1\n"}).changes == []


def test_the_empty_parts_of_a_plan_are_filled():
    parts = (
        Part(key=2, name="1차 지필", weight=Decimal(70), maximum=Decimal(100)),
        Part(key=3, name="논술", weight=Decimal(30), maximum=Decimal(20)),
    )
    subject = Subject("사회와 문화", source=Source.SCORES, parts=parts)
    book = Gradebook()
    book.latest.apply(TermEdit(subjects={1: subject}))
    bring(book, {"중간고사.csv": sheet("사회와문화", 70, 80), "사회와문화.csv": sheet("논술(20점)", 15, 16)})
    assert book.latest.subjects == {1: subject}
    assert list(held(book.latest).values()) == [[70, 80], [15, 16]]


def test_a_correction_that_comes_with_its_exam_is_applied_after_it():
    book = Gradebook()
    files = {
        "a.csv": sheet("수정 전,수정 후", "60,65", title="기하 기말고사 정정"),
        "기말고사.csv": sheet("기하", 60, 70),
    }
    assert len(bring(book, files).changes) == 1
    assert held(book.latest) == {"기하/기말고사": [65, 70]}


def test_a_corrected_file_shows_what_will_change_and_keeps_what_was_settled():
    book = Gradebook()
    bring(book, {"final.csv": "ID,Art\n1,1\n2,2\n3,결시\n4,4\n"})
    (part,) = book.latest.cells
    book.latest.apply(TermEdit(cells={part: {3: CreditedMark(Policy.TYPED, value=Decimal(2))}}))
    plan = bring(book, {"final.csv": "ID,Art\n1,1\n2,7\n3,결시\n5,5\n"})
    assert plan.changes == [("2", "Art final", 2, 7)]
    assert (plan.absent, [student.id for student in plan.new_students]) == (["4"], ["5"])


def test_titles_name_terms_which_stay_in_order():
    book = Gradebook()
    for title in ("2026학년도 1학기", "2026학년도 2학기", "2025학년도 1학년 2학기", "2026학년도 1학기 기말고사"):
        bring(book, {"a.csv": sheet("Art", 1, 2, title=title)})
    assert names(book) == ["2025학년도 2학기", "2026학년도 1학기", "2026학년도 2학기"]
    assert len(book.people()) == 2


def test_an_id_that_was_given_out_again_is_another_person():
    book = Gradebook()
    bring(book, {"a.csv": "2025학년도 1학기\n학번,성명,Art\n1,가,5\n2,나,6\n3,다,7\n"})
    bring(book, {"a.csv": "2026학년도 1학기\n학번,성명,Art\n1,가,5\n2,나,6\n3,라,7\n"})
    assert [person.name for person in book.people().values()] == ["가", "나", "다", "라"]


def bring_table(book, table):
    reading = Reading(LoadedFile("a", sheets=[]), sheets=[SheetReading(sheet=None, tables=[table])], notes=[])
    terms = list(book.terms.values())
    placed = place_columns([reading], book.latest, terms, Chosen())
    book.apply(plan_gradebook(terms, join_tables(placed.tables).table, {}, placed.roster_term).edit)


def test_a_record_of_past_terms_fills_each_with_the_same_people():
    book = Gradebook()
    bring(book, {"a.csv": "2026학년도 1학기\n반,번호,성명,Art\n1,2,나,6\n"})
    students = [Student(name="가", class_name="1", number="1"), Student(name="나", class_name="1", number="2")]
    art = MarkColumn("Art", role=Role.SCORE, term="1-1", cells={2: Decimal(1)})
    later = replace(art, term="1-2", cells={1: Decimal(2), 2: Decimal(3)})
    for _again in range(2):
        bring_table(book, Table("", students=students, columns=[art, later]))
        assert names(book) == ["1-1", "1-2", "2026학년도 1학기"]
        assert [sorted(term.students) for term in book.terms.values()] == [[1], [1, 2], [1]]
        assert [held(term) for term in book.terms.values()] == [{"Art/": [1]}, {"Art/": [2, 3]}, {"Art/": [6]}]


def test_students_without_columns_are_a_roster():
    book = Gradebook()
    book.apply(GradebookEdit.of_term(1, TermEdit(details=TermDetails(name="Spring"))))
    bring_table(book, Table("", students=[Student(name="A"), Student(name="B")]))
    assert (names(book), len(book.latest.students), book.latest.subjects) == (["Spring"], 2, {})
