from datetime import timedelta
from decimal import Decimal
from fractions import Fraction

import pytest

from gradeapp.engine.contest.awards import Awards, Rounding, Tier
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.errors import InputError
from gradeapp.reading.choices import ALL_SHEETS, Choices
from gradeapp.reading.contest import details
from gradeapp.reading.contest.group_tiers import read_group_tiers
from gradeapp.reading.contest.known_rules import KnownRules
from gradeapp.reading.entrants import entrants_of, read_field
from gradeapp.reading.formats.loading import load_file
from gradeapp.reading.joining import join
from tests.support.books import workbook

BY_PENALTY = KnownRules(awards=Awards((), tie_breaks=(TieBreak("penalty", lower_wins=True),)))
DIVISIONS = "Name,Division,Total\nAnn,Junior,5\nBo,Senior,7\nCy,junior ,3\n"


def loaded(content):
    return load_file("list", content.encode() if isinstance(content, str) else content)


def read(content, rules=None, **choices):
    return read_field(loaded(content), Choices(**choices), rules=rules or KnownRules())


def entrants(field):
    assert not field.reading.problems
    return entrants_of(join([field.reading]).table)


def figures(field):
    return [dict(entrant.figures) for entrant in entrants(field)]


@pytest.mark.parametrize(
    "header",
    [
        "School,Name,Total",
        "Country,Contestant,Score",
        "Team,Name,Total",
        "University,Team,Solved",
        "University Name,Team Name,Solved",
        "소속,이름,총점",
        "학교명,팀명,점수",
        "学校名称,姓名,总分",
        "学校,队名,解题数",
    ],
)
def test_the_school_is_told_from_the_contestant(header):
    listed = entrants(read(f"{header}\nNorth,Ann,5\nSouth,Bo,4\nNorth,Cy,3\n"))
    assert [(one.name, one.school) for one in listed] == [("Ann", "North"), ("Bo", "South"), ("Cy", "North")]


def test_neither_a_coach_nor_a_motto_names_a_team():
    listed = entrants(read("Coach name,Team,Motto,Solved\nDi,Owls,Hoot,5\nEd,Cats,Purr,4\n"))
    assert [one.name for one in listed] == ["Owls", "Cats"]


def test_the_school_can_be_chosen_or_left_out():
    content = "Name,School,Town,Total\nAnn,North,Ayr,5\nBo,South,Rye,4\n"
    assert read(content).details.word_options == ("School", "Town")
    assert entrants(read(content, school_column="Town"))[0].school == "Ayr"
    assert entrants(read(content, school_column=""))[0].school == ""


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [("Province", "A", "B"), ("Div", "1", "2"), ("부문", "가", "나"), ("省份", "甲", "乙"), ("X", "초등부", "중등부")],
)
def test_a_column_that_looks_like_groups_is_asked_about(heading, first, second):
    content = f"Name,{heading},Total\nAnn,{first},50\nBo,{second},70\nCy,{first},30\n"
    field = read(content, score_column="Total")
    (question,) = field.reading.questions
    assert [one.listed_group for one in entrants(field)] == ["", "", ""]
    answered = [question.answered(Choices(score_column="Total"), answer) for answer in question.answers]
    alone, together = (read_field(loaded(content), choices) for choices in answered)
    assert not alone.reading.questions + together.reading.questions
    assert [one.listed_group for one in entrants(alone)] == [first, second, first]
    assert [one.listed_group for one in entrants(together)] == ["", "", ""]


def test_guests_are_no_group_and_one_division_is_one_only_beside_other_lists():
    assert not read("Name,Category,Total\nAnn,Official,5\nBo,Guest,7\n").reading.questions
    content = "Name,Division,Total\nAnn,Junior,5\nBo,Junior,7\n"
    assert not read(content).reading.questions
    assert read(content, KnownRules(has_other_lists=True)).reading.questions


def test_a_group_is_one_however_it_is_written_and_a_blank_is_a_fault():
    listed = entrants(read(DIVISIONS, group_column="division"))
    assert [one.listed_group for one in listed] == ["Junior", "Senior", "Junior"]
    (problem,) = read(DIVISIONS + "Di,,9\nEd,,\n", group_column="Division").reading.problems
    assert problem.describe() == "row 5, column B (Division): the group is blank"


def test_each_group_may_be_numbered_from_one():
    content = "ID,Group,Total\n1,A,5\n2,A,6\n1,B,7\n"
    assert len(entrants(read(content, group_column="Group"))) == 3
    (problem,) = read(content + "1,B,8\n", group_column="Group").reading.problems
    assert "both row 4 and row 5" in problem.cause


def test_each_sheet_may_be_a_group():
    sheets = {name: [["ID", "Total"], [1, len(name)], [2, 1]] for name in ("Junior", "Open", "Top")}
    (question,) = read(workbook(**sheets), sheet=ALL_SHEETS).reading.questions
    field = read_field(loaded(workbook(**sheets)), question.answered(Choices(sheet=ALL_SHEETS), question.answers[0]))
    firsts = [(one.listed_group, one.listed) for one in entrants(field) if one.id == "1"]
    assert firsts == [("Junior", 6), ("Open", 4), ("Top", 3)]


def test_merged_groups_and_a_workbooks_durations():
    rows = [
        ["부문", "팀명", "해결", "페널티"],
        ["초등부", "가", 5, timedelta(minutes=50)],
        [None, "나", 5, timedelta(hours=27, seconds=4)],
        ["중등부", "다", 4, timedelta(0)],
    ]
    listed = entrants(read(workbook(rows, change=lambda sheet: sheet.merge_cells("A2:A3")), group_column="부문"))
    assert [(one.name, one.listed_group, dict(one.figures)) for one in listed] == [
        ("가", "초등부", {"페널티": 3000}),
        ("나", "초등부", {"페널티": 97204}),
        ("다", "중등부", {"페널티": 0}),
    ]


def test_other_numbers_are_kept_but_not_private_ones():
    field = read("Name,Phone,Year,T1,T2,Total,Penalty\nAnn,5550101,2009,1,2,3,0:20:00\nBo,5550102,2010,4,,4,59:30\n")
    assert figures(field) == [{"T1": 1, "T2": 2, "Penalty": 1200}, {"T1": 4, "Penalty": 3570}]


def test_a_long_list_keeps_only_what_the_rules_name(monkeypatch):
    monkeypatch.setattr(details, "_MOST_ROWS_WITH_ALL_FIGURES", 1)
    field = read("Name,T1,T2,Total,Penalty\nAnn,1,2,3,20\nBo,4,0,4,30\n", BY_PENALTY)
    assert figures(field) == [{"penalty": 20}, {"penalty": 30}]


def test_an_unreadable_figure_is_a_fault_only_if_the_rules_use_it():
    content = "Name,Total,Penalty\nAnn,3,1:00:00\nBo,4,75\nCy,4,2:00:00\n"
    field = read(content)
    assert figures(field) == [{}, {}, {}]
    assert any("“Penalty” is not kept" in note for note in field.reading.notes)
    (problem,) = read(content, BY_PENALTY).reading.problems
    assert problem.describe().startswith("row 3, column C (Penalty): “75” is not a time")


def test_parts_are_summed_and_compared_with_the_lists_total():
    content = "Name,Day 1,Day 2,Total\nAnn,0.1,0.2,0.3\nBo,4,,5\nCy,,absent,\n"
    field = read(content, part_columns=("Day 1", "Day 2"))
    assert [one.listed for one in entrants(field)] == [Decimal("0.3"), 4, None]
    assert "is not “Total” in row 3. Rows that differ: 1" in field.reading.mismatches[-1]


def test_a_judges_disqualification_outlasts_the_sum():
    field = read("User,A,B,Score\nann,1,2,3\nbo,50,50,-9999\n", part_columns=("A", "B"))
    assert [(one.listed, one.withdrawn) for one in entrants(field)] == [(3, False), (None, True)]


def test_a_table_of_limits_may_be_numbered_and_have_remarks():
    tiers = read_group_tiers(loaded("序号,省份,1,2,备注\n1,甲,230,,已核对\n"))
    assert tiers == {"甲": (Tier("1", line=Decimal(230)),)}


def test_the_rules_parts_settle_the_score():
    field = read("Name,Day 1,Day 2\nAnn,1,2\nBo,4,5\n", KnownRules(awards=Awards((), parts=("day1", "day2"))))
    assert not field.reading.questions
    assert figures(field) == [{"day1": 1, "day2": 2}, {"day1": 4, "day2": 5}]


def test_a_table_of_limits():
    tiers = read_group_tiers(loaded("Lines\ngroup,first,second\nA,230,65\nB,,top:3\nC,10%,-\nD,,\n"), Rounding.AT_LEAST)
    assert tiers == {
        "A": (Tier("first", line=Decimal(230)), Tier("second", line=Decimal(65))),
        "B": (Tier("second", places=3, rounding=Rounding.AT_LEAST),),
        "C": (Tier("first", share=Fraction(1, 10), rounding=Rounding.AT_LEAST),),
        "D": (),
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("group,first\n", "needs a header"),
        ("A,230\nB,180\n", "needs a header"),
        ("group,first\nA,lots\n", r"row 2, column B \(first\): “lots” is not a limit"),
        ("group,first,second\nA,30,65\n", "row 2: Limits are cumulative"),
        ("group,first\nA,30\na,40\n", "both row 2 and row 3"),
        ("group,first\nA,30\n,40\n", "row 3, column A: the group is blank"),
        ("group,first,first\nA,30,20\n", "row 1: Give each award a name"),
    ],
)
def test_a_faulty_table_of_limits_names_the_place(content, message):
    with pytest.raises(InputError, match=message):
        read_group_tiers(loaded(content))
