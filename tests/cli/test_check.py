import json

import pytest

HEADER = "Name,Score,Rank,Grade\n"
ONE_CLASS = HEADER + "A,95,3/200,1\nB,80,40/200,{grade}\nC,60,100(4)/200,5\nD,30,199/200,9\n"


def checked(run, content):
    ran = run("check", run.file(content), "--scale", "9", "--json")
    answer = json.loads(ran.out)
    assert ran.status == bool(answer["disagreements"])
    return answer


def disagreements(answer):
    return [(each["name"], each["figure"], each["stated"], each["computed"]) for each in answer["disagreements"]]


@pytest.mark.parametrize(("grade", "wrong"), [("3", []), ("3등급", []), ("2", [("B", "grade", "2", "3")])])
def test_one_class_of_a_larger_cohort_is_checked_by_its_stated_ranks(run, grade, wrong):
    answer = checked(run, ONE_CLASS.format(grade=grade))
    assert (answer["compared"], disagreements(answer)) == (4, wrong)
    assert answer["notes"] == ["Score: the sheet holds only part of the cohort, so its ranks cannot be recomputed."]


def test_an_impossible_rank_in_one_class_is_found(run):
    content = ONE_CLASS.format(grade=3).replace("199/200", "199(3)/200")
    assert disagreements(checked(run, content)) == [("D", "rank", "199(3)/200", "–")]
    assert "do not fit in a head-count of 200" in run("check", run.file(content)).out


def test_a_head_count_that_is_one_too_many_is_wrong_rather_than_a_larger_cohort(run):
    answer = checked(run, "Name,Score,Rank\nA,9,1/4\nB,8,2/4\nC,7,3/4\n")
    assert disagreements(answer)[0] == ("A", "rank", "1/4", "1/3")
    assert (len(answer["disagreements"]), answer["notes"]) == (3, [])


def test_a_rank_inside_a_tie_is_pointed_out_and_its_grade_follows_it(run):
    out = run("check", run.file(HEADER + "A,9,1(1),4\nB,9,2,6\nC,7,3,9\n"), "--scale", "9", "--rule", "percent").out
    assert "B, Score, Rank: the sheet says 2/3, but it should be 1(2)/3. Inside a tie" in out
    assert "Grade" not in out


def test_a_grade_for_an_absent_student_is_found(run):
    out = run("check", run.file(HEADER + "A,9,1,·\nB,8,2,·\nC,결시,,5\n")).out
    assert "C, Score, Grade: the sheet says 5, but it should be –. Left out: 결시" in out
