"""Kinds of sheet that schools, academies and contests really keep, with made-up people."""

import random

import pytest

from gradeapp.engine.identity import code_key
from tests.support.books import workbook
from tests.support.readings import names_in, reading_of

ART = [89, 77, 64, 47, 53, 30, 73, 62, 59, 87, 64, 35, 51, 65]
LAW = [40, 91, 50, 26, 74, 36, 84, 28, 69, 33, 57, 46, 48, 73]
NAMES = [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMN"]


def text_of(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def table(columns):
    return text_of([list(columns), *zip(*columns.values(), strict=True)])


def marks(**more):
    return table({"Name": NAMES, "Art": ART, "Law": LAW, **more})


def test_each_students_highest_and_lowest_are_no_subjects(run):
    assert list(run.scores(marks(Foo=list(map(max, ART, LAW)), Bar=list(map(min, ART, LAW))))) == ["Art", "Law"]


def test_the_better_of_two_marks_is_asked_about(run):
    text = marks(Kept=list(map(max, ART, LAW)))
    assert "“Kept” may not hold scores" in run.refusal("grade", run.file(text))
    assert list(run.scores(text, "--column", "Kept")) == ["Kept"]


@pytest.mark.parametrize("heading", ["Bonus points", "가산점", "扣分", "Điểm cộng"])
def test_bonus_points_are_asked_about_with_no_total_beside_them(run, heading):
    text = marks(**{heading: [2, 0, 1, 3, 0, 0, 1, 2, 2, 0, 3, 1, 0, 1]})
    assert f"“{heading}” may not hold scores" in run.refusal("grade", run.file(text))


@pytest.mark.parametrize("heading", ["Q{}", "{}번", "문항{}"])
def test_chosen_options_are_not_graded_unasked(run, heading):
    chance = random.Random(3)
    items = {heading.format(item): [chance.randint(1, 5) for _name in NAMES] for item in range(1, 21)}
    assert "options that the students chose" in run.refusal("grade", run.file(table({"Name": NAMES, **items})))


@pytest.mark.parametrize("heading", ["考试名称", "회차", "Exam name"])
def test_numbered_sittings_are_graded_apart(run, heading):
    scores = run.scores(f"{heading},Name,Art,Law\n1,Ann,70,60\n2,Ann,75,65\n1,Bo,80,50\n2,Bo,85,55\n")
    assert list(scores) == ["1 Art", "1 Law", "2 Art", "2 Law"]
    assert scores["2 Law"] == [("Ann", "65"), ("Bo", "55")]


def test_a_code_is_the_subject_where_students_come_again(run):
    scores = run.scores("학번,이름,과목코드,총점\n101,가,11,40\n101,가,19,45\n102,나,11,30\n102,나,22,35\n")
    assert scores == {"11": [("가", "40"), ("나", "30")], "19": [("가", "45")], "22": [("나", "35")]}


def test_a_code_is_an_option_where_each_student_comes_once(run):
    assert list(run.scores("학번,이름,과목코드,총점\n101,가,1,40\n102,나,2,45\n103,다,1,30\n")) == ["총점"]


def test_teams_alone_are_the_names():
    assert names_in(reading_of("Rank,Team,Score\n1,Owls,9\n2,Foxes,7\n3,Bees,5\n")) == ["Owls", "Foxes", "Bees"]


def test_a_team_that_students_share_is_not_their_name():
    assert names_in(reading_of("ID,Team,Score\n11,Owls,9\n12,Owls,7\n13,Bees,5\n")) == ["", "", ""]


@pytest.mark.parametrize("ids", [("0007", "7"), ("7", "7.0"), ("A7", "a7"), ("7", "７"), ("07", "70"), ("A7", "B7")])
def test_one_id_written_in_two_ways_is_one_student_twice(ids):
    first, second = ids
    reading = reading_of(f"ID,Name,Art\n{first},Ann,70\n{second},Bo,80\n")
    assert [problem.repeats for problem in reading.problems] == [True] * (code_key(first) == code_key(second))


def test_one_seat_written_in_two_ways_is_one_student_twice(run):
    path = run.file("반,번호,이름,국어\n1,7,가,70\n01,07,나,80\n")
    assert "both row 2 and row 3" in run.refusal("grade", path)


def test_names_that_all_come_again_are_no_namesakes(run):
    path = run.file(table({"Name": NAMES * 2, "Score": ART + LAW}))
    assert "Pupil A is in both row 2 and row 16" in run.refusal("awards", path, "--percent", 50)


def test_a_judges_user_names_count_as_written(run):
    assert run.json("awards", run.file("ID,Score\nann,9\nAnn,7\n"), "--percent", 50)["count"] == 2


def test_words_in_place_of_an_id_and_no_name_are_asked_about(run):
    text = table({"考号": range(2501, 2515), "姓名": NAMES, "语文": ART, "数学": LAW})
    text += "整体平均分,,58.25,51.75\n学校位次,,7,9\n"
    assert "Is row 17 " in run.refusal("grade", run.file(text))
    assert len(run.scores(text, "--skip-row", 17)["语文"]) == len(NAMES)


def test_numbers_jotted_beside_the_marks_are_no_subjects(run):
    rows = [["Name", "Art", "", ""], *([name, mark, "", ""] for name, mark in zip(NAMES, ART, strict=True))]
    rows[8][2:] = [12, 21]
    assert list(run.scores(text_of(rows))) == ["Art"]


def test_marks_with_a_bonus_added_in_the_cell_do_not_vanish(run):
    text = marks(Week=[f"{mark}+10" for mark in reversed(ART)]).replace("89+10", "89")
    assert "“65+10” is not a number" in run.refusal("grade", run.file(text))


@pytest.mark.parametrize("below", [",856,53.93\n", ",856,755\n,,,61.14\n"])
def test_sums_and_means_with_no_label_may_be_mixed_or_set_aside(run, below):
    scores = run.scores(marks().replace("\n", ",\n") + below)
    assert {name: len(own) for name, own in scores.items()} == {"Art": 14, "Law": 14}


def test_a_sheet_that_shows_anothers_blank_as_zero_is_not_chosen_unasked(run):
    rows = [["Name", "Art", "Law"], ["Ann", 70, 60], ["Bo", 80, 50]]
    book = workbook(Slips=[*rows, ["Cy", 90, 0]], Marks=[*rows, ["Cy", 90, None]])
    assert "Which should be read?" in run.refusal("grade", run.file(book, "book.xlsx"))


def by_groups(heading, groups):
    rows = [["Rank", "ID", heading, "Score"]]
    for at, group in enumerate(groups):
        rows += [[rank, f"{group}-00{rank}", group, 90 - 20 * rank + at] for rank in (1, 2, 3)]
    return text_of(rows)


@pytest.mark.parametrize(("heading", "groups"), [("Country", "AB"), ("Remark", "ABCDEFGH")])
def test_ranks_that_start_again_in_each_region_are_only_noted(run, heading, groups):
    answer = run.json("awards", run.file(by_groups(heading, groups)), "--percent", 50)
    assert any("start again for each region" in note for note in answer["notes"])


def test_one_region_of_many_may_have_slipped(run):
    text = by_groups("Country", "ABCDEFGHIJKL").replace("2,C-002", "1,C-002")
    assert run.json("awards", run.file(text), "--percent", 50)["count"] == 36


def test_ranks_that_start_again_in_each_division_are_asked_about(run):
    assert "2 first places" in run.refusal("awards", run.file(by_groups("Division", "JS")), "--percent", 50)


def ranked_among_others():
    """Every tenth is a visitor, who is given a rank and takes none up."""
    return [[f"Pupil {at}", 99 - at, at + 1 - (at + 9) // 10] for at in range(1, 60)]


def test_ranks_in_order_but_counted_among_others_are_one_note(run):
    rows = [["Pupil 0", 99, 1], *ranked_among_others()]
    answer = run.json("check", run.file(text_of([["Name", "Art", "Rank"], *rows])))
    assert (answer["compared"], answer["disagreements"]) == (60, [])
    assert sum("Only their order was checked" in note for note in answer["notes"]) == 1
