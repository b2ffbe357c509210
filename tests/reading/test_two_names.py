"""A heading that names a subject and a part of it."""

from decimal import Decimal

import pytest

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from tests.reading.test_destinations import bring, held, sheet

PLAN = {
    "공통국어1": ["중간고사", "수행평가"],
    "수학": ["1차", "11차", "수행(논술)"],
    "수학1": ["1차", "탐구"],
    "World History": ["Essay", "Final"],
    "语文": ["期中考试", "作文"],
    "영어": ["회화", "듣기"],
    "영어 회화": ["발표", "영어 듣기 평가"],
}


def planned():
    book = Gradebook()
    subjects = {}
    for number, (name, parts) in enumerate(PLAN.items(), 1):
        made = [Part(number * 10 + at, part, weight=Decimal(40), maximum=Decimal(40)) for at, part in enumerate(parts)]
        subjects[number] = Subject(name=name, source=Source.SCORES, parts=tuple(made))
    book.apply(GradebookEdit(terms={book.latest.key: TermEdit(subjects=subjects)}))
    return book


def filled(book):
    return {place: marks for place, marks in held(book.latest).items() if marks}


@pytest.mark.parametrize("name", ["a.csv", "수행평가.csv", "영어 기말고사.csv"])
@pytest.mark.parametrize(
    ("heading", "place"),
    [
        ("공통국어1 수행평가", "공통국어1/수행평가"),
        ("공통국어1 수행평가(40점)", "공통국어1/수행평가"),
        ("공통국어1 수행평가(40%)", "공통국어1/수행평가"),
        ("공통국어1수행평가", "공통국어1/수행평가"),
        ("공통국어1_수행 평가", "공통국어1/수행평가"),
        ("공통국어1(수행평가)", "공통국어1/수행평가"),
        ("공통국어1 수행", "공통국어1/수행평가"),
        ("[수행평가] 공통국어1", "공통국어1/수행평가"),
        ("수행평가/공통국어1", "공통국어1/수행평가"),
        ("공통국어1-중간", "공통국어1/중간고사"),
        ("중간고사(공통국어1)", "공통국어1/중간고사"),
        ("공통국어1 기말고사", "공통국어1/기말고사"),
        ("수학 11차", "수학/11차"),
        ("수학1 1차", "수학1/1차"),
        ("수학 1차", "수학/1차"),
        ("수학 수행(논술)", "수학/수행(논술)"),
        ("essay: world history", "World History/Essay"),
        ("World History - Final", "World History/Final"),
        ("语文（作文）", "语文/作文"),
        ("영어 회화 발표", "영어 회화/발표"),
    ],
)
def test_it_goes_to_that_part(name, heading, place):
    book = planned()
    bring(book, {name: sheet(heading, 7, 9)})
    assert filled(book) == {place: [7, 9]}
    assert len(book.latest.subjects) == len(PLAN)


@pytest.mark.parametrize(
    ("heading", "subject"),
    [
        ("영어 회화", "영어 회화"),
        ("영어 듣기 평가", "영어 회화"),
        ("공통국어2 수행평가", "공통국어2 수행평가"),
        ("수학 탐구", "수학 탐구"),
    ],
)
def test_other_headings_are_not_taken_apart(heading, subject):
    book = planned()
    bring(book, {"a.csv": sheet(heading, 7, 9)})
    assert [place.split("/")[0] for place in filled(book)] == [subject]
