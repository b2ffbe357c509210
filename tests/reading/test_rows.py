"""A row is a student unless it is shown not to be."""

import random

import pytest

from gradeapp.reading.choices import Choices
from gradeapp.reading.summaries import is_summary
from tests.support.readings import csv_of, marks_in, names_in, reading_of

CLASS = "Ann,71,60\nBo,80,55\nCy,66,91\nDi,58,47\nEd,93,74\nFay,62,88\n"
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay"]
LIKE_SUMMARIES = [
    "최고",
    "평균",
    "정평균",
    "Max",
    "Min",
    "Mean",
    "Total",
    "平均风速队",
    "最高峰",
    "SD-00584",
    "합계",
    "Sum",
]


def settled(text):
    reading = reading_of(text)
    assert (reading.problems, reading.questions) == ([], [])
    return reading


@pytest.mark.parametrize(
    "label",
    [
        "평 균",
        "2학년 3반 평균",
        "응시생수",
        "표준편차",
        "年级平均分",
        "高一(3)班平均",
        "最高分",
        "Std. Dev.",
        "Grand Total:",
    ],
)
def test_labels(label):
    assert is_summary(label)


@pytest.mark.parametrize(
    "name", ["SD-00584", "SD-001", "최고의팀", "最小瓶颈路", "Top Total", "max99", "Max Low", "김총점"]
)
def test_a_label_is_the_whole_cell(name):
    assert not is_summary(name)


@pytest.mark.parametrize("header", ["No", "ID", "Rank"])
def test_a_row_with_its_own_number_is_a_person(header):
    rows = [[number, name, 100 - number * number // 2] for number, name in enumerate(LIKE_SUMMARIES, 1)]
    assert names_in(settled(csv_of([[header, "Name", "Art"], *rows]))) == LIKE_SUMMARIES


def test_a_country_called_like_a_summary():
    assert names_in(settled("Country,Name,Art\nSD,Ann,5\nSE,Bo,7\nSD,Cy,6\n")) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("last", ["Moyenne,71.67,69.17", "Somme,430,415", "Somme,430,415\nMoyenne,71.7,69.2"])
def test_an_unknown_label_is_known_by_its_values(last):
    assert names_in(settled(f"Name,Art,Law\n{CLASS}{last}\n")) == NAMES


@pytest.mark.parametrize("last", ["Schnitt,72,69", "Average,50,50"])
def test_doubt_is_a_question_that_either_answer_settles(run, last):
    text = f"Name,Art,Law\n{CLASS}{last}\n"
    (question,) = reading_of(text).questions
    after = [reading_of(text, question.answered(Choices(), answer)) for answer in question.answers]
    assert [(len(names_in(reading)), reading.questions) for reading in after] == [(6, []), (7, [])]
    assert "--skip-row 8 or --keep-row 8" in run.refusal("grade", run.file(text))
    assert len(run.scores(text, "--skip-row", "8")["Art"]) == 6
    assert len(run.scores(text, "--keep-row", "8")["Art"]) == 7


def test_numbering_dragged_over_the_mean_is_a_question():
    assert reading_of("No,Name,Art\n1,Ann,71\n2,Bo,80\n3,Cy,66\n4,Average,72.3\n").questions


def test_each_class_has_its_mean():
    text = "이름,국어\n가,70\n나,80\n평균,75\n\n다,50\n라,60\n평균,55\n"
    assert names_in(settled(text)) == ["가", "나", "다", "라"]


@pytest.mark.parametrize("label", ["석차", "赋分", "Umgerechnet"])
def test_a_label_under_each_student(label):
    rows = [["Name", "Art"]]
    for number, name in enumerate(NAMES):
        rows += [[name, 90 - 7 * number], [label, number + 1]]
    assert names_in(settled(csv_of(rows))) == NAMES


def test_second_rows_labelled_in_a_column_of_their_own():
    text = "번호,이름,구분,국어\n1,가,점수,90\n,,석차,1\n2,나,점수,70\n,,석차,3\n3,다,점수,80\n,,석차,2\n"
    assert marks_in(settled(text).columns[0]) == [90, 70, 80]


def test_spare_lines_are_nobody_but_a_named_zero_is_somebody():
    assert names_in(settled("No,Name,Art\n1,Ann,5\n2,,0\n3,Bo,0\n4,,0\n5,,\n")) == ["Ann", "Bo"]
    assert names_in(settled("ID,Name,Art\nS01,Ann,5\nS02,,0\nS03,Bo,0\n")) == ["Ann", "", "Bo"]


@pytest.mark.parametrize("units", [",(points),(points)", "-,-,-", ",-,-", ",점,점", ",/100,/100", ",%,%"])
def test_units_or_dashes_under_the_header(units):
    assert names_in(settled(f"Name,Art,Law\n{units}\n{CLASS}")) == NAMES


def test_nameless_numbers_under_the_header_are_a_question():
    assert reading_of(f"Name,Art,Law\n,100,100\n{CLASS}").questions


def made_up_table(chance, names):
    """The rows, and the marks in each subject."""
    subjects = ["Art", "Law", "Latin"][: chance.randint(1, 3)]
    marks = [[chance.randint(20, 100) for _name in names] for _subject in subjects]
    rows = [[name, *own] for name, *own in zip(names, *marks, strict=True)]
    summaries = {
        chance.choice(["평균", "Average", "平均分", "반 평균", "Moyenne"]): lambda own: f"{sum(own) / len(own):.2f}",
        chance.choice(["합계", "Total", "总分", "Summe"]): sum,
        chance.choice(["최고점", "Highest", "最高分"]): max,
    }
    labels = chance.sample(list(summaries), chance.randint(0, 3))
    below = [[label, *map(summaries[label], marks)] for label in labels]
    if chance.random() < 0.5:
        return [["Name", *subjects], *rows, *below], marks
    numbered = [[number, *row] for number, row in enumerate(rows, 1)]
    return [["No", "Name", *subjects], *numbered, *(["", *row] for row in below)], marks


def plain_names(chance):
    return [f"{first}{second}" for first in "가나다라마바" for second in "민서준호윤아"][: chance.randint(8, 36)]


def test_names_like_summaries_give_the_true_marks_or_a_question():
    for seed in range(250):
        chance = random.Random(seed)
        names = plain_names(chance) + chance.sample(LIKE_SUMMARIES, 3)
        chance.shuffle(names)
        rows, marks = made_up_table(chance, names)
        reading = reading_of(csv_of(rows))
        assert reading.questions or list(map(marks_in, reading.columns)) == marks, seed


def test_ordinary_tables_raise_no_question():
    for seed in range(150):
        chance = random.Random(seed)
        rows, marks = made_up_table(chance, plain_names(chance))
        reading = reading_of(csv_of(rows))
        assert list(map(marks_in, reading.columns)) == marks or reading.questions, seed
        has_unknown_label = any("Moyenne" in row or "Summe" in row for row in rows)
        assert has_unknown_label or not reading.questions, seed
