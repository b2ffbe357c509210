from decimal import Decimal

import pytest

from gradeapp.broadcast.feeds.feed import FeedUpdate
from gradeapp.broadcast.feeds.part_question import PART_QUESTION, understood
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_edits import follow_feed, sparing_the_feed
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.review import review_part
from tests.engine.contest.test_days import SECOND, add_second_day, change_rules, first_day, row, standings


def fed(name, score, figures=()):
    figures = tuple(Figure(column, Decimal(value)) for column, value in dict(figures).items())
    return Entrant(name, listed=Decimal(score), figures=figures)


def hear(contest, *rows, answer="unsaid"):
    contest.apply(ContestEdit(show={"feed": "judge.csv", "feed_on_air": True, "feed_answers": {PART_QUESTION: answer}}))
    update = understood(contest, FeedUpdate(entrants=list(rows)))
    if update.entrants:
        contest.apply(follow_feed(contest, update.entrants))
    return update


@pytest.fixture
def contest():
    contest = first_day()
    add_second_day(contest)
    return contest


@pytest.mark.parametrize(("figures", "answer"), [({}, "part:Day 2"), ({"Day 2": 60}, "unsaid")])
def test_a_days_penalty_is_added_to_the_other_days(contest, figures, answer):
    hear(contest, fed("Ann", 60, {"Penalty": 5, **figures}), answer=answer)
    assert standings(contest)[0] == ("Ann", 110, 55)


def test_tasks_that_each_day_has_do_not_say_which_day_it_is(contest):
    change_rules(contest, parts=("Tree", "Path"))
    question = hear(contest, row("Ann", 25, 30, 40)).question
    assert [answer.text for answer in question.answers] == ["Day 1", "Day 2", "The total"]
    hear(contest, row("Ann", 25, 30, 40), answer=question.answers[1].key)
    assert standings(contest)[0] == ("Ann", 105, 90)


@pytest.mark.parametrize(("figures", "answer"), [({"Day 1": 50}, "unsaid"), ({}, "part:Day 3")])
def test_a_score_that_neither_its_headings_nor_the_answer_explain_is_asked_about(contest, figures, answer):
    update = hear(contest, fed("Ann", 60, figures), answer=answer)
    assert (update.entrants, update.question.key) == (None, PART_QUESTION)


def test_only_a_part_that_nobody_gives_is_trouble(contest):
    change_rules(contest, parts=("Day 1", "Day 2", "Essay"))
    assert (
        hear(contest, fed("Ann", 60, {"Day 2": 60})).trouble == "The rules use “Essay”, which this list does not have."
    )


def load_day(contest, day):
    """Gives what takes it back."""
    edit = review_part(contest, SECOND, day, first_part="Day 1").edit
    undo = contest.compensation(edit, contest.inverse(edit))
    contest.apply(edit)
    return undo


def test_someone_whom_the_feed_brought_has_no_score_once_their_only_day_is_undone():
    contest = first_day()
    undo = load_day(contest, "Day 2")
    hear(contest, fed("Ann", 70), fed("Dee", 90), answer="part:Day 2")
    contest.apply(sparing_the_feed(contest, undo))
    assert [contest.score(key) for key in contest.entrants] == [50, 40, 60, None]


def test_undoing_one_day_keeps_what_the_feed_has_said_of_another(contest):
    undo = load_day(contest, "Day 3")
    hear(contest, fed("Ann", 70), answer="part:Day 2")
    contest.apply(sparing_the_feed(contest, undo))
    assert [contest.score(key) for key in contest.entrants] == [120, 100, 100]
