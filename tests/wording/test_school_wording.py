import pytest

from gradeapp import i18n
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.wording.people import student_label


@pytest.mark.parametrize(
    ("language", "student", "label"),
    [
        ("ko_KR", Student(name="가람", class_name="1", number="2"), "1반 2번 가람"),
        ("ko_KR", Student(name="가람", class_name="3반", number="2"), "3반 2번 가람"),
        ("ko_KR", Student(name="가람", number="2"), "2번 가람"),
        ("ko_KR", Student(name="가람", id="10102"), "가람 (10102)"),
        ("zh_CN", Student(name="小林", class_name="1班", number="2"), "1班2号 小林"),
        ("en", Student(name="Ann", class_name="1", number="2"), "Ann (1-2)"),
        ("en", Student(name="Ann", class_name="1"), "Ann (class 1)"),
    ],
)
def test_a_student_is_named_as_a_school_would(language, student, label):
    i18n.set_language(language)
    term = Term()
    term.apply(TermEdit(students={1: student}))
    assert student_label(term, 1) == label


@pytest.mark.parametrize(
    ("size", "rank", "working"),
    [
        (200, 150, "200 × 90% = 180; grade 4 covers ranks 133 to 180."),
        (10, 1, "10 × 10% = 1; grade 1 covers only rank 1."),
        (12, 1, "12 × 10% = 1.2, rounded to 1; grade 1 covers only rank 1."),
        (25, 1, "25 × 10% = 2.5, rounded to 3; grade 1 covers ranks 1 to 3."),
    ],
)
def test_rounding_and_a_range_are_named_only_where_there_is_one(size, rank, working):
    assert ladder(Rule.NEIS, FIVE, size).working(rank, 1) == [working]
