import random
from decimal import Decimal

import pytest

from gradeapp.engine.grades.absences import Absence
from gradeapp.reading.choices import Choices
from tests.support.commands import ROOT
from tests.support.readings import csv_of, reading_of

SCHOOL_YEAR = ROOT / "tests" / "data" / "school-year"


def odd_mark_questions(reading):
    return [question for question in reading.questions if question.key.startswith("odd-mark")]


def table_of(marks):
    return csv_of([["Name", "Art"], *([f"P{place}", mark] for place, mark in enumerate(marks))])


@pytest.mark.parametrize("word", ["/", "Not Started", "Invalid", "不可用", "未扫，不计排名", "缺考，不计排名"])
def test_words_for_an_absence(run, word):
    (subject,) = run.json("grade", run.file(table_of([70, word, 60])))["subjects"]
    assert (subject["count"], len(subject["left_out"])) == (2, 1)


def test_an_odd_mark_may_be_changed_kept_or_left_out():
    data = (SCHOOL_YEAR / "typo-737.xlsx").read_bytes()
    (question,) = reading_of(data).questions
    after = [reading_of(data, question.answered(Choices(), answer)) for answer in question.answers]
    assert [reading.questions for reading in after] == [[], [], []]
    marks = [reading.columns[0].cells[1] for reading in after]
    assert marks == [Decimal("73.7"), 737, Absence("737", unreadable=True)]


def test_an_odd_mark_is_only_a_note_in_the_commands(run):
    answer = run.json("grade", SCHOOL_YEAR / "typo-737.xlsx")
    assert any("Is 737 meant, in row 4, column E (문학)?" in note for note in answer["notes"])
    assert "737" in [student["score"] for student in answer["subjects"][0]["students"]]


def test_two_slips_in_coursework():
    questions = odd_mark_questions(reading_of(table_of([*range(10, 21), 185, *range(12, 20), 165])))
    assert [question.answers[0].text for question in questions] == ["Change it to 18.5", "Change it to 16.5"]


@pytest.mark.parametrize("path", sorted(SCHOOL_YEAR.glob("[!t]*.xlsx")), ids=lambda path: path.stem)
def test_a_year_of_ordinary_files_has_no_odd_mark(path):
    assert odd_mark_questions(reading_of(path.read_bytes())) == []


def test_skewed_scores_have_no_odd_mark():
    for seed in range(100):
        chance = random.Random(seed)
        scores = [min(int(chance.paretovariate(1.1) * 10) - 10, 400) for _entrant in range(chance.randint(30, 90))]
        assert odd_mark_questions(reading_of(table_of(scores))) == [], seed


@pytest.mark.parametrize("heading", ["学号", "Kennung"])
def test_rounded_ids_are_named(run, heading):
    message = run.refusal("grade", run.file(f"{heading},Name,Art\n2.01333E+12,Ann,5\n2.01333E+12,Bo,6\n"))
    assert "“2.01333E+12” is a long id" in message and "as text" in message
    assert "--skip" not in message and "in both row" not in message


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("Name,Quiz (out of 20)\nA,21\nB,19\n", ["--above-maximum"]),
        ('Name,Art\nA,"1,234"\nB,7\n', ["--decimal-mark", ","]),
        ("Name,Art\nA,8O\nB,7\n", ["--skip-unreadable"]),
        ("ID,Art\nS1,5\nS1,7\n", ["--skip-row", "3"]),
    ],
)
def test_a_refusal_advises_only_the_flag_that_settles_it(run, text, remedy):
    message = run.refusal("grade", run.file(text))
    assert {word for word in message.replace(".", " ").split() if word.startswith("--")} == {remedy[0]}
    assert run.scores(text, *remedy)


def test_classes_and_numbers_are_whole_however_they_were_written(run):
    (subject,) = run.json("grade", run.file("반,번호,이름,국어\n1.0,2.0,가,80\n１,03,나,70\n"))["subjects"]
    assert [(student["class"], student["number"]) for student in subject["students"]] == [("1", "2"), ("1", "03")]
