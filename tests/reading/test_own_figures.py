import json

import pytest

from gradeapp.reading.choices import Choices
from tests.support.books import read_data

SCORES = [91, 55, 78, 78, 62, 97, 40, 83, 78, 69, 55, 88]


def text_of(header, rows):
    return (
        "\n".join([header, *(",".join(map(str, [f"Pupil {chr(65 + at)}", *row])) for at, row in enumerate(rows))])
        + "\n"
    )


def read(header, rows, **choices):
    return read_data("marks.csv", text_of(header, rows).encode(), Choices(**choices))


def rank_among(score, scores):
    return 1 + sum(other > score for other in scores)


@pytest.mark.parametrize(
    "rank",
    [
        lambda at: rank_among(SCORES[at], SCORES),
        lambda at: rank_among(SCORES[at], set(SCORES)),
        lambda at: rank_among(SCORES[at], SCORES) + SCORES[:at].count(SCORES[at]),
        lambda at: rank_among(SCORES[at], SCORES) + SCORES.count(SCORES[at]) - 1,
    ],
)
def test_any_way_of_numbering_ties_agrees(rank):
    reading = read("Name,Score,Rank", [[score, rank(at)] for at, score in enumerate(SCORES)])
    assert (reading.agreements, reading.questions, reading.notes) == (["12 of 12 ranks agree."], [], [])


def test_a_rank_that_contradicts_its_score_is_a_question(run):
    rows = [[score, rank_among(score, SCORES)] for score in SCORES]
    rows[5][0] = 9.7
    reading = read("Name,Score,Rank", rows)
    (question,) = reading.questions
    assert question.address[1:] == (6, 1)
    assert not read("Name,Score,Rank", rows, settled=frozenset({question.key})).questions
    assert not read("Name,Score,Rank", rows, for_contest=True).questions
    path = run.file(text_of("Name,Score,Rank", rows))
    assert "--ignore-ranks" in run.refusal("grade", path)
    assert run("grade", path, "--ignore-ranks").status == 0
    assert run("check", path).status == 1


def test_totals_allow_for_rounding_and_absence():
    rows = [[score, 50, 61, score + 111, round((score + 111) / 3, 1)] for score in SCORES]
    rows[0][1] = "absent"
    for at, row in enumerate(rows[1:]):
        row[1:3] = [50 + at * 7 % 11, 61 - at * 7 % 11]
    reading = read("Name,Math,English,Science,Total,Average", rows)
    assert (reading.agreements, reading.questions) == (["22 of 22 totals agree."], [])


def test_a_total_that_its_marks_do_not_give_is_a_question():
    rows = [[score, other, score + other] for score, other in zip(SCORES, reversed(SCORES), strict=True)]
    rows[2][0] = 87
    (question,) = read("Name,Math,English,Total", rows).questions
    assert "1 of 12 students (row 4)" in question.text


def test_ranks_beyond_the_rows_contradict_nothing():
    reading = read("Name,Score,Rank", [[score, 3 * (100 - score)] for score in SCORES])
    assert not reading.questions
    assert not reading.columns[0].given
    assert "among its rows" in reading.notes[0]


def test_results_with_a_larger_head_count_are_kept_as_given(run):
    text = "성명,원점수,석차등급,석차,수강자수\n가,95,1,4(2),200\n나,71,3,88,200\n"
    (subject,) = run.json("grade", run.file(text))["subjects"]
    assert subject["count"] == 200
    assert [(student["name"], student["grade"]) for student in subject["students"]] == [("가", "1"), ("나", "3")]


def class_rows():
    return [
        [at % 2 + 1, score, rank_among(score, SCORES[at % 2 :: 2]), rank_among(score, SCORES)]
        for at, score in enumerate(SCORES)
    ]


@pytest.mark.parametrize("ranks", ["반석차,전교석차", "Class rank,School rank", "석차,순위", "석차"])
def test_class_ranks_are_checked_within_each_class(run, ranks):
    header = f"이름,반,점수,{ranks}"
    rows = [row[: header.count(",")] for row in class_rows()]
    assert run.json("check", run.file(text_of(header, rows)))["compared"] == 12 * len(ranks.split(","))
    rows[0][2] = 2
    ran = run("check", run.file(text_of(header, rows)), "--json")
    (wrong,) = json.loads(ran.out)["disagreements"]
    assert (wrong["name"], wrong["figure"], wrong["computed"]) == ("Pupil A", "class-rank", "1")


def test_only_the_lowest_level_can_be_below_the_minimum(run):
    text = "일람표\n성명,1차(50%),2차(50%),합계,성취도\n가,90,92,91,미도달\n나,30,60,45,미도달\n"
    ran = run("check", run.file(text), "--json")
    assert [wrong["name"] for wrong in json.loads(ran.out)["disagreements"]] == ["가"]


ONE_CLASS = """과목 : 대수
성명,1차(50%),2차(50%),합계,석차등급,석차,수강자수
가,90,92,91,2,14,200
나,50,60,55,4,150(2),200
"""


@pytest.mark.parametrize(
    ("flags", "count"), [([], 200), (["--weighted"], 2), (["--part", "1차=50/100", "--part", "2차=50/100"], 2)]
)
def test_totals_are_worked_out_only_when_asked_for(run, flags, count):
    (subject,) = run.json("grade", run.file(ONE_CLASS), *flags)["subjects"]
    assert (subject["name"], subject["count"]) == ("대수", count)
    assert [student["score"] for student in subject["students"]] == ["91", "55"]


def test_those_who_take_an_elective_may_be_ranked_apart(run):
    rows = []
    for at, score in enumerate(SCORES):
        elective = [50 + at * 7 % 11, ""] if at % 2 else ["", 50 + at * 5 % 13]
        rows.append([score, rank_among(score, SCORES[at % 2 :: 2]), *elective])
    header = "姓名,语文,语文排名,物理,历史"
    assert read(header, rows).agreements == ["12 of 12 ranks agree."]
    assert run.json("check", run.file(text_of(header, rows)))["compared"] == 12
