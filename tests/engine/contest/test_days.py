from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.edits import enqueue
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure, value_of
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.contest.results import final_results
from gradeapp.engine.contest.review import review_part
from gradeapp.engine.contest.set_up import set_rules

BY_PENALTY = (TieBreak("Penalty", lower_wins=True),)


def row(name, tree, path, penalty):
    figures = tuple(
        Figure(*pair) for pair in zip(("Tree", "Path", "Penalty"), map(Decimal, (tree, path, penalty)), strict=True)
    )
    return Entrant(name, listed=Decimal(tree + path), figures=figures)


# Ann has the lowest penalty in all, Bob on the first day, and Cy on the second.
FIRST = [row("Ann", 30, 20, 50), row("Bob", 10, 30, 10), row("Cy", 40, 20, 200)]
SECOND = [row("Ann", 20, 30, 50), row("Bob", 30, 30, 200), row("Cy", 10, 30, 15)]


def change_rules(contest, **rules):
    contest.apply(set_rules(contest, replace(contest.common_awards, **rules)))


def first_day(**rules):
    contest = Contest()
    contest.apply(set_rules(contest, Awards((Tier("gold", places=1),), **rules)))
    contest.apply(enqueue(contest, FIRST))
    return contest


def add_second_day(contest, rows=SECOND):
    review = review_part(contest, rows, "Day 2", first_part="Day 1")
    contest.apply(review.edit)
    return review


def standings(contest):
    (group,) = final_results(contest)
    return [(each.entrant.name, each.score, value_of(each.entrant.figures, "Penalty")) for each in group.placings]


@pytest.mark.parametrize("before", [{}, {"tie_breaks": BY_PENALTY}, {"parts": ("Tree", "Path")}])
def test_penalties_add_up_whenever_the_rule_is_set_and_a_repeat_changes_nothing(before):
    contest = first_day(**before)
    add_second_day(contest)
    change_rules(contest, tie_breaks=BY_PENALTY)
    assert standings(contest) == [("Ann", 100, 100), ("Bob", 100, 210), ("Cy", 100, 215)]
    assert not add_second_day(contest).edit.entrants


def test_one_days_penalty_can_break_ties():
    contest = first_day()
    add_second_day(contest)
    change_rules(contest, tie_breaks=(TieBreak("Day 2 · Penalty", lower_wins=True),))
    assert [name for name, _score, _penalty in standings(contest)] == ["Cy", "Ann", "Bob"]


@pytest.mark.parametrize("parts", [("Tree", "Path"), ("Day 1 · Tree", "Day 1 · Path", "Day 2 · Tree", "Day 2 · Path")])
def test_a_rejudged_day_counts_once_where_its_tasks_are_the_parts(parts):
    contest = first_day()
    add_second_day(contest)
    change_rules(contest, parts=parts)
    add_second_day(contest, [row("Ann", 25, 30, 40), *SECOND[1:]])
    assert standings(contest)[0] == ("Ann", 105, 90)
    assert contest.common_awards.parts == parts
