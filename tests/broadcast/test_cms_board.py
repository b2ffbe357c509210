import math
import random
import time
from contextlib import closing
from decimal import Decimal

import pytest

from gradeapp.broadcast.feeds.cms_contests import LEAVE_OUT_ABSENT
from gradeapp.broadcast.feeds.cms_rounding import contest_score, task_score
from gradeapp.broadcast.running_show import RunningShow
from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant, Fed
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.set_up import set_rules
from tests.support.ranking_server import ScriptedServer, event
from tests.support.web import wait_for

LATER = int(time.time()) + 10**5


def as_the_page_rounds(value, digits):
    return math.floor(value * 10**digits + 0.5) / 10**digits


def test_halves_go_as_they_do_in_the_boards_doubles():
    assert (task_score("1.005", 2), task_score("1.125", 2)) == (1, Decimal("1.13"))
    chance = random.Random(3)
    for _ in range(1000):
        scores = [chance.randrange(20000) * 5 / 1000 for _ in range(3)]
        digits = chance.randrange(3)
        first, second, third = (as_the_page_rounds(score, 2) for score in scores)
        wanted = Decimal(repr(as_the_page_rounds(first + second + third, digits)))
        assert contest_score([task_score(repr(score), 2) for score in scores], digits) == wanted


@pytest.fixture
def server():
    users = {name: {"f_name": "First", "l_name": name} for name in "abc"}
    days = {"p": "practice", "x": "day", "y": "day"}
    tasks = {task: {"score_precision": 2, "contest": day} for task, day in days.items()}
    with closing(ScriptedServer(users, tasks)) as server:
        server.contests = {
            "practice": {"name": "Practice", "begin": 1, "end": 2, "score_precision": 0},
            "day": {"name": "Day", "begin": 3, "end": LATER, "score_precision": 0},
        }
        server.changes = [("a", "p", 100), ("a", "x", 10.3), ("a", "y", 10.3), ("b", "x", 21.4)]
        server.now = 4
        yield server


class Console:
    def __init__(self, document, server, *, can_ask=True, parts=(), answers=None):
        self.document = document
        self.show = RunningShow(document, can_ask=can_ask)
        document.on_contest_change.append(self.show.follow_switches)
        fields = {"feed": server.address, "feed_on_air": True, "feed_answers": answers or {}}
        self.commit(ContestEdit(events=(Awards((Tier("cup", places=1),), parts=parts),), show=fields))

    def commit(self, edit):
        self.document.edit_contest(edit, undoable=False, confirmed=True)
        return True

    def totals(self):
        self.show.hear_feed()
        self.show.apply_feed(self.commit)
        contest = self.document.contest
        return {contest.entrants[key].id: aired.score for key, aired in contest.aired.items()}

    def close(self):
        self.show.close()


def test_several_contests_are_asked_about_and_the_choice_gives_the_clock(document, server):
    with closing(Console(document, server)) as console:
        question = wait_for(lambda: console.totals() or console.show.feed_question)
        assert [answer.text for answer in question.answers] == ["All of them", "Only Practice", "Only Day"]
        console.commit(console.show.answering(question, question.answers[2]))
        wait_for(lambda: console.totals() == {"a": 21, "b": 21, "c": 0})
        assert document.contest.show.clock_end == LATER
        console.commit(console.show.answering(question, question.answers[1]))
        wait_for(lambda: console.totals() == {"a": 100, "b": 0, "c": 0})
        assert document.contest.show.clock_end == 2


@pytest.mark.parametrize("parts", [("Day",), ("x", "y")])
def test_parts_say_what_counts_and_are_rounded_as_the_board(document, server, parts):
    with closing(Console(document, server, parts=parts)) as console:
        assert wait_for(console.totals) == {"a": 21, "b": 21, "c": 0}


def test_the_rounding_outlasts_a_change_of_parts(document, server):
    with closing(Console(document, server, parts=("x", "y"))) as console:
        wait_for(console.totals)
        console.commit(set_rules(document.contest, Awards((Tier("cup", places=1),), parts=("y", "x"))))
        assert console.totals() == {"a": 21, "b": 21, "c": 0}
        console.commit(set_rules(document.contest, Awards((Tier("cup", places=1),), parts=("x",))))
        wait_for(lambda: console.totals() == {"a": 10, "b": 21, "c": 0})


def test_a_day_from_a_list_is_added_to_the_servers_rounded_one():
    parts = ("first", "x")
    listed = Entrant().told(Fed(figures=(Figure("first", Decimal(50)),)), parts)
    row = Fed(listed=Decimal(10), figures=(Figure("x", Decimal("10.3")),), feed="http://board/")
    fed = listed.told(row, parts)
    assert fed.listed == 60
    assert listed.told(fed.fed, parts).listed == 60, "as an undo tells it again"


def test_unasked_all_count_and_the_history_leads_to_the_scores(document, server):
    server.history = [["b", "x", 1, 5], ["a", "p", 2, 100], ["b", "x", 3, 30], ["nobody", "x", 4, 1]]
    with closing(Console(document, server, can_ask=False)) as console:
        assert wait_for(console.totals) == {"a": 121, "b": 21, "c": 0}
        assert "added up: Practice, Day" in console.show.feed_trouble
    scores = [each.score for each in document.contest.events if isinstance(each, Aired)]
    assert scores == [0, 0, 0, 5, 100, 30, 121, 21]


def test_accounts_join_when_they_take_part(document, server):
    server.changes = [("a", "p", 100)]
    server.submissions = {"a": [{"task": "p"}], "b": [{"task": "x"}]}
    with closing(Console(document, server, parts=("Day",), answers={LEAVE_OUT_ABSENT: "yes"})) as console:
        wait_for(lambda: console.totals() == {"b": 0} and "/sublist/c" in server.requests)
        server.script.put(event(9, "score", "c x 7"))
        wait_for(lambda: console.totals() == {"b": 0, "c": 7})
