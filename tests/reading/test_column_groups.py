from pathlib import Path

import pytest

from gradeapp.reading.choices import Choices
from gradeapp.reading.roles import Role
from tests.support.books import read_data

YEAR = Path(__file__).parents[1] / "data" / "school-year"


def read(*lines):
    return read_data("marks.csv", "\n".join(lines).encode(), Choices())


def scores(reading):
    assert (reading.problems, reading.questions) == ([], [])
    subjects = [column for column in reading.columns if column.role is Role.SCORE]
    return {column.name: {place: int(cell) for place, cell in column.cells.items()} for column in subjects}


@pytest.mark.parametrize(
    "header",
    [
        ["이름,국어,,,,영어,", ",원점수,표준점수,백분위,등급,원점수,등급"],
        ["이름,국어,국어,국어,국어,영어,영어", "이름,원점수,표준점수,백분위,등급,원점수,등급"],
        ["이름,국어(원점수),국어(표준점수),국어(백분위),국어(등급),영어(원점수),영어(등급)"],
        ["이름,국어 원점수,국어 표점,국어 백분위,국어 등급,영어 원점수,영어 등급"],
        ["이름,국어,국어_표준점수,국어_백분위,국어_등급,영어,영어_등급"],
    ],
)
def test_the_raw_score_is_the_score_however_a_mock_exam_is_headed(header):
    reading = read("6월 모의평가", *header, "가,90,131,97,1,71,3", "나,70,110,64,4,95,1")
    assert scores(reading) == {"국어": {1: 90, 2: 70}, "영어": {1: 71, 2: 95}}
    assert reading.columns[0].reported == {
        Role.STANDARD_SCORE: {1: "131", 2: "110"},
        Role.PERCENTILE: {1: "97", 2: "64"},
        Role.GRADE: {1: "1", 2: "4"},
    }
    assert [column.index for column in reading.columns] == [1, 5]
    assert any("larger cohort" in note for note in reading.notes)


def test_the_year_groups_mock_exam():
    reading = read_data("mock.xlsx", (YEAR / "7-모의고사.xlsx").read_bytes(), Choices())
    assert [column.name for column in reading.columns] == ["국어", "수학", "영어", "한국사"]
    assert reading.tables[0].title == "2026년 9월 고2 전국연합학력평가"


SLOT_HEADERS = [
    ["이름,수학,,탐구1,,탐구2,", ",선택,원점수,과목명,원점수,과목명,원점수"],
    ["이름,수학,,탐구,,,", ",,,선택1,,선택2,", ",선택,원점수,과목,원점수,과목,원점수"],
    ["이름,수학 선택과목,수학 원점수,탐구1,탐구1 원점수,탐구2,탐구2 원점수"],
]


@pytest.mark.parametrize("header", SLOT_HEADERS)
def test_a_subject_is_one_cohort_across_the_slots(header):
    reading = read(*header, "가,미적분,80,물리학Ⅰ,41,경제,30", "나,기하,70,경제,22,,", "다,기하,60,미응시,0,물리학1,17")
    assert scores(reading) == {"수학": {1: 80, 2: 70, 3: 60}, "물리학Ⅰ": {1: 41, 3: 17}, "경제": {1: 30, 2: 22}}


@pytest.mark.parametrize(
    ("row", "cause"), [("나,기하,70,경제,22,,35", "no subject"), ("나,기하,70,경제,22,경제,35", "already")]
)
def test_a_score_in_a_slot_is_never_dropped_in_silence(row, cause):
    (problem,) = read(*SLOT_HEADERS[0], "가,미적분,80,화학,41,경제,30", row).problems
    assert (problem.row, problem.column) == (3, 6)
    assert cause in problem.cause


def test_three_header_rows_name_each_column():
    reading = read(
        "Name,Spring,,,,Autumn,,,", ",Art,,Music,,Art,,Music,", "," + "Oral,Written," * 4, "Ann,1,2,3,4,5,6,7,8"
    )
    assert list(scores(reading))[1:5] == [
        "Spring Art Written",
        "Spring Music Oral",
        "Spring Music Written",
        "Autumn Art Oral",
    ]


@pytest.mark.parametrize(
    "header",
    [
        ["姓名,总分,,语文,,,,化学,,,", ",分数,进退步,分数,班名,校名,县名,原始分,赋分,位次,进退步"],
        ["姓名,总分,进退步,语文,语文班排,语文年排,语文联考排名,化学原始,化学,化学名次,化学进退步"],
    ],
)
def test_an_exam_services_ranks_and_converted_scores_are_no_subjects(header):
    reading = read(*header, "甲,190,-4,120,1,9,31,70,88,40,3", "乙,185,12,105,2,77,402,80,93,11,-2")
    assert scores(reading) == {"语文": {1: 120, 2: 105}, "化学": {1: 70, 2: 80}}
    assert reading.columns[1].reported == {
        Role.CLASS_RANK: {1: "1", 2: "2"},
        Role.RANK: {1: "9", 2: "77"},
        Role.WIDER_RANK: {1: "31", 2: "402"},
    }
    assert reading.columns[2].reported[Role.STANDARD_SCORE] == {1: "88", 2: "93"}


def test_a_figure_that_is_named_can_still_be_graded(run):
    text = "이름,국어 원점수,국어 표준점수\n가,90,131\n나,70,110\n"
    assert list(run.scores(text, "--column", "국어 표준점수").values()) == [[("가", "131"), ("나", "110")]]


def test_a_maximum_in_brackets_is_no_part_of_the_name():
    (column,) = read("성명,논술(20점)", "가,18", "나,15").columns
    assert (column.name, column.maximum) == ("논술", 20)
