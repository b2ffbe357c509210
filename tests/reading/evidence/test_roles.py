import random

import pytest

from gradeapp.paths import resource
from gradeapp.reading.choices import Choices
from gradeapp.reading.roles import Role
from tests.support.books import read_data

ART = [89, 77, 64, 47, 53, 30, 73, 62, 59, 87, 64, 35, 51, 65]
LAW = [40, 91, 50, 26, 74, 36, 84, 28, 69, 33, 57, 46, 48, 73]


def table(**columns):
    rows = [["Name", *columns]]
    rows += [[f"Pupil {at}", *row] for at, row in enumerate(zip(*columns.values(), strict=True))]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def read(text, **choices):
    return read_data("marks.csv", text.encode(), Choices(**choices))


def roles(reading):
    return {column.name: column.role for column in reading.columns}


def sample_of_ranks(language="en"):
    return resource("samples", language, "ranks.csv").read_text(encoding="utf-8-sig")


def without_head_counts():
    return "".join(line for line in sample_of_ranks().splitlines(keepends=True) if "Head-count" not in line)


@pytest.mark.parametrize("language", ["en", "ko_KR", "zh_CN"])
def test_the_sample_of_ranks_is_graded_as_ranks(run, language):
    answer = run.json("grade", run.file(sample_of_ranks(language)))
    last = answer["subjects"][0]["students"][-1]
    assert (answer["rule"], last["rank"], last["grade"]) == ("percent", 244, "8")
    assert "score" not in last


def test_naming_a_column_of_ranks_keeps_it_ranks(run):
    (subject,) = run.json("grade", run.file(sample_of_ranks()), "--column", "Science")["subjects"]
    assert subject["students"][-1]["grade"] == "8"


def test_ranks_without_a_head_count_are_asked_about(run):
    path = run.file(without_head_counts())
    assert "--numbers ranks" in run.refusal("grade", path)
    assert "need a head-count" in run.refusal("grade", path, "--numbers", "ranks")
    assert set(roles(read(without_head_counts())).values()) == {Role.RANK}


def test_numbers_that_span_a_cohort_are_asked_about(run):
    text = table(Art=[30, 244, 12], Law=[128, 3, 64])
    assert "ranks or scores" in run.refusal("grade", run.file(text))
    assert run.scores(text, "--numbers", "scores")["Art"][1] == ("Pupil 1", "244")


def test_a_whole_class_of_ranks_is_its_own_head_count(run):
    path = run.file(table(Art=[3, 1, 5, 2, 6, 4, 10, 7, 7, 9]))
    assert "ranks or scores" in run.refusal("grade", path)
    assert run.json("grade", path, "--numbers", "ranks")["subjects"][0]["count"] == 10


def test_the_rank_table_in_front_does_not_turn_scores_into_ranks():
    reading = read(table(Art=ART, Law=LAW), expects_ranks=True)
    assert (roles(reading), reading.questions) == ({"Art": Role.SCORE, "Law": Role.SCORE}, [])
    (question,) = read(table(Art=[3, 40, 17]), expects_ranks=True).questions
    assert [answer.choices.as_ranks for answer in question.answers] == [False, True]


def test_scores_may_state_their_head_count():
    reading = read(table(Art=ART) + "Head-count,14\n")
    assert (roles(reading), reading.questions) == ({"Art": Role.SCORE}, [])


def test_a_constant_beside_a_score_is_its_maximum():
    reading = read(table(Art=ART, Enimm=[90] * 14, Law=LAW, Vuosi=[2026] * 14))
    assert [(column.name, column.maximum) for column in reading.columns] == [("Art", 90), ("Law", None)]


def test_the_sum_of_items_is_the_score():
    items = {"Q1": [1, 2, 3], "Q2": [4, 0, 5], "Q3": [2, 2, 1]}
    assert roles(read(table(**items, Total=[7, 4, 9]))) == {"Total": Role.SCORE}


def test_a_weighted_total_is_no_subject():
    weighted = [f"{0.3 * art + 0.7 * law:.1f}" for art, law in zip(ART, LAW, strict=True)]
    assert roles(read(table(Art=ART, Law=LAW, Tulos=weighted)))["Tulos"] is Role.TOTAL


def test_a_column_that_is_nearly_the_total_is_asked_about(run):
    sums = [art + law for art, law in zip(ART, LAW, strict=True)]
    sums[8] += 10
    text = table(Art=ART, Law=LAW, Summa=sums)
    question = read(text).questions[0]
    for answer, role in zip(question.answers, (Role.TOTAL, Role.SCORE), strict=True):
        reading = read_data("marks.csv", text.encode(), question.answered(Choices(), answer))
        assert roles(reading)["Summa"] is role
        assert question not in reading.questions
    assert list(run.scores(text, "--column", "Art", "--ignore-ranks")) == ["Art"]


def test_which_of_two_totals(run):
    text = table(Total=ART, Overall=LAW)
    assert "Which column is the total" in run.refusal("grade", run.file(text))
    assert list(run.scores(text, "--column", "Overall")) == ["Overall"]


def test_ranks_before_the_scores_in_a_long_table():
    dice = random.Random(1)
    scores = [dice.randint(0, 600) for _row in range(1500)]
    best_first = sorted(scores, reverse=True)
    reading = read(table(Platz=[best_first.index(score) + 1 for score in scores], Punkte=scores))
    assert (roles(reading), reading.questions) == ({"Punkte": Role.SCORE}, [])


@pytest.mark.parametrize(
    ("score", "figure"), [("국어", "국어(등급)"), ("Math", "Math (rank)"), ("语文", "语文（名次）")]
)
def test_a_figure_named_in_brackets_is_no_subject(score, figure):
    assert roles(read(table(**{score: [92, 70, 81], figure: [1, 3, 2]}))) == {score: Role.SCORE}


def test_a_bare_number_in_a_heading_is_the_maximum_only_if_the_marks_fill_it():
    text = "이름,발표(20),논술(30),퀴즈(2),실험(500)\n가,18,85,2,40\n나,12,70,1,35\n다,20,64,2,31\n"
    columns = read_data("a.csv", text.encode(), Choices()).columns
    assert [(column.name, column.maximum) for column in columns] == [
        ("발표", 20),
        ("논술(30)", None),
        ("퀴즈(2)", None),
        ("실험(500)", None),
    ]
