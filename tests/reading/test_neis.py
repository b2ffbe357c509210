from decimal import Decimal

import pytest

from gradeapp.engine.grades.scales import FIVE, NINE, THREE_LEVELS
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.subject import Grading
from gradeapp.reading.choices import Choices
from gradeapp.wording.entries import cautions, entry
from gradeapp.wording.explain import explain_in_full
from tests.support.books import imported, read_data, workbook

FOOTER = [None, 1, "/", 2, None, "가상고등학교"]
RECORD_HEADER = ["번 호", "성  명", "학년", "학기", "교과", "과목", "단위수"]
RECORD = [
    ["교과학습발달상황"],
    ["3학년 04반"],
    [*RECORD_HEADER, "원점수/과목평균\n(표준편차)", "성취도\n(수강자수)", "석차\n등급"],
    [1, "가온", 1, 2, "국어", "국어", 4, "91 / 70.2 (12.0)", "A(210)", 2],
    [None, None, 2, 1, "국어", "문학", 4, "80/61.5(18.4)", "B (198)", 3],
    FOOTER,
    ["교과학습발달상황"],
    [*RECORD_HEADER, "원점수/과목평균\n(표준편차)", "성취도\n(수강자수)", "석차\n등급"],
    [None, None, None, None, "수학", "수학Ⅰ", 2, "77/60.0(20.1)", "C(198)", 5],
    [None, None, None, None, "교양", "논술", 1, None, "P", "P"],
    [None, None, None, None, "이수단위 합계", None, 11],
    [2, "나래", 1, 2, "국어", "국어", 4, "55/70.2(12.0)", "E(210)", 7],
    [None, None, 2, 1, "국어", "문학", 4, "99/61.5(18.4)", "A(198)", 1],
    ["<진로 선택 과목>"],
    [*RECORD_HEADER, "원점수/과목평균", "성취도(수강자수)", "성취도별 분포비율"],
    [2, "나래", 2, 1, "수학", "기하", 3, "88/71.0", "A(45)", "A(40.0) B(35.6) C(24.4)"],
    ["<체육ㆍ예술>"],
    [*RECORD_HEADER, "성취도"],
    [1, "가온", 2, 1, "체육", "운동과 건강", 2, "B"],
]


def read(rows):
    return read_data("a.xlsx", workbook(rows), Choices())


def by_name(answer):
    return {subject["name"]: subject for subject in answer["subjects"]}


def test_a_student_record_keeps_every_term_and_section():
    reading = read(RECORD)
    assert not reading.problems and not reading.questions
    assert [(student.seat, student.name) for student in reading.tables[0].students] == [
        ("4-1", "가온"),
        ("4-2", "나래"),
    ]
    columns = {column.name: column for column in reading.columns}
    assert [(name, column.term, list(column.given)) for name, column in columns.items()] == [
        ("국어", "1-2", [1, 2]),
        ("문학", "2-1", [1, 2]),
        ("수학Ⅰ", "2-1", [1]),
        ("논술", "2-1", [1]),
        ("기하", "2-1", [2]),
        ("운동과 건강", "2-1", [1]),
    ]
    first = columns["국어"].given[1]
    assert (first.score, first.mean, first.deviation, first.cohort_size, first.grade) == (91, "70.2", "12.0", 210, "2")
    assert columns["수학Ⅰ"].settings == {"group": "수학", "credits": 2, "rule": "neis", "scale": NINE}
    assert columns["논술"].settings["grading"] is Grading.PASS_FAIL
    assert columns["기하"].settings["levels"] == columns["운동과 건강"].settings["levels"] == THREE_LEVELS
    assert columns["기하"].given[2].shares == "A(40.0) B(35.6) C(24.4)"


def test_grade_reports_the_latest_term_or_the_one_named(run):
    path = run.file(workbook(RECORD))
    assert list(by_name(run.json("grade", path))) == ["문학", "수학Ⅰ", "논술", "기하", "운동과 건강"]
    (korean,) = run.json("grade", path, "--term", "1-2", "--scale", "5")["subjects"]
    assert (korean["count"], korean["scale"]) == (210, "9")
    assert [(student["score"], student["grade"]) for student in korean["students"]] == [("91", "2"), ("55", "7")]
    assert "1-2, 2-1" in run.refusal("grade", path, "--term", "3-1")


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ([None, None, None, None, "영어", "영어", 4, "9l/70.2(12.0)", "A(210)", 2], "9l/70.2"),
        ([None, None, None, None, "영어", "영어", 4, "91/70.2(12.0)", "A(210)", 12], "“12”"),
        ([None, None, None, None, "국어", "국어", 4, "91/70.2(12.0)", "A(210)", 2], "row 4 and row 5"),
        ([7, None, None, None, "영어", "영어", 4, "91/70.2(12.0)", "A(210)", 2], "whose result"),
    ],
)
def test_a_faulty_row_of_a_student_record_stops_the_reading(run, row, complaint):
    assert complaint in run.refusal("grade", run.file(workbook([*RECORD[:4], row])))


def summary_head(subjects, class_name=3):
    return [
        [None, "학기말 성적  종합일람표"],
        [None, f"2026학년도 1학기 1학년 {class_name}반"],
        [None, "번호", "성 명", "교과목", *subjects],
    ]


def summary_lines(number, name, *results):
    labels = ["합계(원점수)", "성 취 도", "석차등급", "석차(동석차)", "수강자수"]
    lines = [[None, None, None, label, *(result[at] for result in results)] for at, label in enumerate(labels)]
    lines[0][1:3] = [number, name]
    return lines


def term_summary():
    second = summary_lines(2, "나래", ["60.20 (60)", "D", 3, 300, 532], ["전출", None, None, None, None])
    return [
        *summary_head(["국어:공통국어1(4)", "정보(2)"]),
        [None, None, None, "과목평균", 70.1, 66],
        *summary_lines(1, "가온", ["92.57(93)", "A", 1, "4(15)", 532], ["70(70)", "C", 4, 150, 200]),
        *second[:2],
        FOOTER,
        *summary_head(["국어:공통국어1(4)", "정보(2)"]),
        *second[2:],
        FOOTER,
        *summary_head(["체육1(2)"]),
        *summary_lines(1, "가온", [None, "B", None, None, None]),
    ]


def test_a_term_summary_is_kept_as_given():
    term = imported({"a.xlsx": workbook(term_summary())})
    korean, computing, sport = term.subjects
    assert term.subjects[korean].scale == FIVE
    first = entry(term, korean, 1)
    assert (first.score, first.raw_score_text, first.given.mean) == (Decimal("92.57"), "93", "70.1")
    assert (first.standing, first.grade, first.remarks) == (Standing(rank=4, size=532, tied=15), "1", "")
    assert entry(term, korean, 2).standing == Standing(rank=300, size=532)
    assert entry(term, computing, 2).left_out.reason == "전출"
    assert term.outcome(sport, 1).label == "B"
    assert term.average(1) == Decimal("2.00")
    assert not any(cautions(term, key) for key in term.subjects)
    assert "Rank 4(15)/532" in " ".join(explain_in_full(term, korean, 1))


def test_given_results_are_exported_with_all_their_figures(run, tmp_path):
    path = run.file(workbook(term_summary()))
    assert run("grade", path, "-o", tmp_path / "out.csv").status == 0
    assert "가온,92.57,93,A,4,15,532,1,4,neis,5" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    assert run.json("check", path)["compared"] == 3


def all_subjects_page(subject, parts, students):
    figures = ["합 계", "원점수", "성취도", "석차\n등급", "석차\n(동석차수)", "수강자수"]
    return [
        [None, None, "전과목 성적 일람표 (받은점수기준)"],
        ["2학년  07반"],
        ["평가방법(반영비율)", None, f"  {subject}"],
        [None, None, "정기시험(60.00%)", "수행평가(40.00%)"],
        ["번호,성명", None, *parts, *figures],
        *students,
        ["평 균", None, 70, 30],
        FOOTER,
    ]


ALL_SUBJECTS = [
    *all_subjects_page(
        "대수(4)",
        ["1차(60.00%)", "탐구(40.00%)"],
        [[1, "가온", 90, 40, 94, 94, "A", 1, "3(2)", 180], [2, "나래", 50, 30, 60, 60, "D", 4, 130, 180]],
    ),
    *all_subjects_page(
        "화학(3)", ["1차(60.00%)", "실험(40.00%)"], [[1, "가온"], [2, "나래", 80, 90, 84, 84, "B", 2, 9, 60]]
    ),
]


def test_all_subjects_over_pages(run):
    path = run.file(workbook(ALL_SUBJECTS))
    subjects = by_name(run.json("grade", path))
    seen = {name: [(s["name"], s["score"], s["rank"]) for s in found["students"]] for name, found in subjects.items()}
    assert seen == {"대수": [("가온", "94", 3), ("나래", "60", 130)], "화학": [("나래", "84", 9)]}
    assert not subjects["화학"]["left_out"]
    assert run.json("check", path)["disagreements"] == []
    assert run.scores(path, "--column", "탐구") == {"탐구": [("가온", "40"), ("나래", "30")]}
    assert not read(ALL_SUBJECTS).questions


def test_all_subjects_before_the_term_is_closed_holds_marks(run):
    rows = all_subjects_page("대수(4)", ["1차(60.00%)", "탐구(40.00%)"], [[1, "가온", 90, 80], [2, "나래", 50, 70]])
    assert run.scores(workbook(rows), "--weighted") == {"대수": [("가온", "86"), ("나래", "58")]}


def answer_page(students):
    return [
        ["지필평가 교과목별 학생답 정오표"],
        ["2026학년도 2학기 주간 2학년 5반 2차 지필평가 과학:물리학Ⅰ(3)"],
        [None, "반/번호", "성명", 1, 2, "선택형\n점수", "서답형\n점수", "기타점수", "과목 총점"],
        [None, None, "정답", 3, "A"],
        [None, None, "배점", 30, 30, 60, 20, 0, 80],
        *students,
        ["※ . : 정답, - : 무표기"],
        FOOTER,
    ]


def test_an_answer_sheet_over_pages():
    rows = answer_page([[20260501, "5/1", "가온", ".", "B", 30, 12.5, 0, 42.5]])
    rows += answer_page(
        [[20260502, "5/2", "나래", "인정결", None, 0, 0, 0, 0], [20260603, "6/3", "다솜", 1, "-", 0, 0, 0, 0]]
    )
    reading = read(rows)
    (column,) = reading.columns
    assert (column.name, column.exam, column.maximum) == ("물리학Ⅰ", "2차 지필평가", 80)
    assert (column.cells[1], column.cells[2].reason, column.cells[3]) == (Decimal("42.5"), "인정결", 0)
    assert [student.seat for student in reading.tables[0].students] == ["5-1", "5-2", "6-3"]
    assert not reading.problems and not reading.questions


def test_a_count_that_disagrees_is_settled_by_its_flag(run):
    path = run.file(workbook([["반\n번호", 1, 2], [1, 80, 70], [2, 50, 60], ["응시생수", 2, 3]]))
    assert "--ignore-counts" in run.refusal("grade", path)
    assert run.json("grade", path, "--ignore-counts")["subjects"][0]["count"] == 4
