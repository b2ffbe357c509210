"""What a student's page says, and how it falls on one sheet."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import partial

import pytest

from gradeapp import i18n
from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.nearness import Nearness, nearness
from gradeapp.engine.grades.record import MIXES
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.subject import Grading, Part
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.grades.trend import PointKind
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.reading.usual_subjects import group_of
from gradeapp.reports.pages import student_page
from gradeapp.reports.pages.kind import Material, Records
from gradeapp.reports.record_files import export_records
from gradeapp.reports.student_tables import ALL_SUBJECTS, average_table, subject_table, trend_of
from gradeapp.views.printing.output import write_pdf
from gradeapp.wording.subject_groups import group_title
from tests.support.books import SUBJECT, term_with
from tests.support.pdf import needs_pdftotext, page_texts, squeezed
from tests.support.six_terms import SUBJECTS, gradebook_with


def record_of(gradebook, person=3):
    return YearGroup(gradebook, group_of).by_person[person]


def material_of(gradebook, **options):
    year_group = partial(YearGroup, gradebook, group_of)
    records = Records(gradebook, year_group=year_group, in_seat_order=lambda term: list(term.students), **options)
    return Material(term=gradebook.latest, students=[], records=records)


@pytest.fixture
def printed(qapp, tmp_path):
    def pages(gradebook, people, **options):
        material = replace(material_of(gradebook, **options), with_teachers_notes=True)
        write_pdf(tmp_path / "out.pdf", student_page.KIND.papers(material, people), "A4")
        return page_texts(tmp_path / "out.pdf")

    return pages


@pytest.fixture(params=["en_US", "ko_KR", "zh_CN"])
def language(request):
    before = i18n.language()
    i18n.set_language(request.param)
    yield
    i18n.set_language(before)


def test_nearness_is_in_ranks_and_in_marks_under_the_cutoff():
    term = term_with([[100 - 3 * at] for at in range(20)], [(100, 100)], rule=Rule.NEIS, scale=FIVE)
    assert nearness(term, SUBJECT, 2) is None
    assert nearness(term, SUBJECT, 3) == Nearness(grade="1", ranks=1, marks=Decimal(3))
    assert nearness(term, SUBJECT, 10) == Nearness(grade="2", ranks=3, marks=Decimal(9))


def test_a_grade_by_fixed_scores_is_near_in_marks_alone():
    term = term_with([[95], [87.5]], [(100, 100)], grading=Grading.FIXED)
    assert nearness(term, SUBJECT, 2) == Nearness(grade="1", marks=Decimal("2.5"))


def test_the_averages_are_those_of_the_record():
    gradebook = gradebook_with(terms=3, mock_exams=1)
    record = record_of(gradebook)
    table = average_table(gradebook, record)
    rows = {row.label: row for row in table.rows}
    keys = {column.title: column.key for column in table.columns}
    assert list(rows) == ["1학년 1학기", "1학년 2학기", "1학년", "2학년 1학기", "All terms"]
    assert rows["1학년"].pooled(ALL_SUBJECTS) == record.of_year("1학년")
    assert rows["1학년 2학기"].pooled(keys["Mathematics"]) == record.of_groups(["수학"], 2)
    for name, groups in MIXES.items():
        assert rows["All terms"].pooled(keys[group_title(name)]) == record.of_groups(groups)


def test_the_trend_tells_estimates_and_mock_exams_apart():
    gradebook = gradebook_with(terms=2, mock_exams=1)
    subject = gradebook.terms[2].subjects[1]
    parts = (Part(key=101, name="Midterm", weight=Decimal(50)), Part(key=200, name="Final", weight=Decimal(50)))
    gradebook.apply(GradebookEdit.of_term(2, TermEdit(subjects={1: replace(subject, parts=parts)})))
    trend = trend_of(gradebook, record_of(gradebook))
    assert [point.kind for point in trend.points] == [PointKind.TERM, PointKind.MOCK_EXAM, PointKind.ESTIMATE]
    assert [point.pooled.average.scale for point in trend.points] == [FIVE, NINE, FIVE]


@needs_pdftotext
@pytest.mark.parametrize("terms", [1, 6])
def test_each_student_has_one_sheet_that_names_nobody_else(printed, language, terms):
    gradebook = gradebook_with(terms=terms, mock_exams=terms - 1)
    gradebook.counselling[3] = Counselling(notes="Read <b>more</b>")
    third, fourth = printed(gradebook, [3, 4])
    assert set(re.findall(r"Pupil\d\d", third)) == {"Pupil03"}
    assert set(re.findall(r"Pupil\d\d", fourth)) == {"Pupil04"}
    assert "Read<b>more</b>" in third and "Read" not in fourth
    for name in SUBJECTS:
        assert third.count(squeezed(name)) >= terms


@needs_pdftotext
@pytest.mark.parametrize(("target", "needed"), [("2.8", "2.96"), ("1.1", "outofreach"), ("4.9", "alreadysafe")])
def test_the_sheet_has_the_unofficial_figures_and_the_average_needed(printed, target, needed):
    gradebook = gradebook_with(terms=1)
    gradebook.counselling[3] = Counselling(target=Decimal(target), more_credits=Decimal(30))
    (text,) = printed(gradebook, [3])
    assert "UnofficialfiguresAverage(5grades):2.63Gradedagainonnine:4.53" in text
    assert "Standingintheclass:3(2)/20Standingintheyear:9(2)/40" in text
    assert f"Neededover30morecredits:{needed}" in text
    assert "문학486/66.9B10/4026places·6.1pts" in text
    assert "Term" not in text


@needs_pdftotext
def test_the_notes_are_left_off_while_someone_looks_on(printed):
    gradebook = gradebook_with(terms=1)
    gradebook.counselling[3] = Counselling(notes="Secret")
    (text,) = printed(gradebook, [3], selected=3, is_private=True)
    assert "Secret" not in text


def test_someone_who_is_only_in_an_earlier_term_has_to_be_asked_for():
    gradebook = gradebook_with(terms=2)
    gradebook.apply(GradebookEdit.of_term(2, TermEdit(students={3: None})))
    scopes = {scope.label: scope.keys for scope in student_page.KIND.scopes(material_of(gradebook))}
    assert 3 not in scopes["Everyone"] and len(scopes["Class 1"]) == 19
    assert scopes["Those only in other terms"] == scopes["Pupil03 (1-3)"] == [3]


@needs_pdftotext
def test_a_mock_exam_ranked_in_the_school_says_so_and_has_no_achievement(printed):
    gradebook = gradebook_with(terms=1, mock_exams=1)
    table = subject_table(gradebook, record_of(gradebook))
    columns = {column.key: column for column in table.columns}
    for row in table.rows:
        assert columns["grade"].text(row).endswith("in school") == row.term.details.is_mock_exam
        assert bool(columns["achievement"].text(row)) != row.term.details.is_mock_exam
    (text,) = printed(gradebook, [3])
    assert re.search(r"\dinschool\(rawscore\d+\)", text) and "notnationally" in text


def test_the_export_of_one_term_never_has_the_word(tmp_path):
    gradebook = gradebook_with(terms=1)
    export_records(tmp_path / "out.csv", YearGroup(gradebook, group_of), gradebook)
    text = (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    assert ",Average," in text and "term" not in text.lower()
