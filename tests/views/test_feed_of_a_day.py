"""A feed for a contest whose score is the sum of two days."""

from contextlib import closing

import pytest

from gradeapp.broadcast.feeds.part_question import TOTAL
from gradeapp.engine.contest.figures import value_of
from gradeapp.reports.contest.outcome import outcome_of
from gradeapp.reports.contest.tables import remarks
from gradeapp.views.contest.review_dialog import ListReviewDialog
from gradeapp.views.importing.further_list_dialog import FurtherListDialog
from gradeapp.views.live.feed_dialog import FeedDialog
from tests.support.awards_dialog import load_as_proposed
from tests.support.ranking_server import ScriptedServer

HEADER = "ID,Name,Division,Score\n"
FIRST_DAY = HEADER + "a,Ada,Junior,200\nb,Ben,Senior,100\n"
SECOND_DAY = HEADER + "a,Ada,Junior,250\nb,Ben,Senior,50\n"
REJUDGED = SECOND_DAY.replace("250", "300")
ASKED = "What is the feed’s score?"


@pytest.fixture
def view(app):
    view = app.go("live")
    load_as_proposed(app, app.file("day1.csv", FIRST_DAY))
    preview = app.drop(app.file("day2.csv", SECOND_DAY))
    assert not preview.questions.asked  # the divisions are known
    app.click(preview.confirm)
    app.dialog(FurtherListDialog)
    app.click("Review…")
    app.dialog(ListReviewDialog)
    app.click("Accept")
    return view


def connect(app, source, *, on_air=False):
    app.click("Feed…")
    dialog = app.dialog(FeedDialog)
    dialog.source.setText(str(source))
    dialog.mode.choose(on_air)
    app.click("Connect")


def answer(app, view, text):
    app.until(lambda: ASKED in view.feed.question.text())
    assert scores(app) == {"a": (200, 250, 450), "b": (100, 50, 150)}
    app.click(text, view.feed.question)


def scores(app):
    found = {}
    for key, entrant in app.contest.entrants.items():
        days = [value_of(entrant.figures, day) for day in ("Day 1", "Day 2")]
        found[entrant.id] = (*days, app.contest.score(key))
    return found


def test_nothing_changes_until_the_day_is_named_and_the_answer_outlasts_a_restart(app, view):
    path = app.file("judge.csv", REJUDGED)
    connect(app, path)
    answer(app, view, "Day 2")
    app.until(lambda: scores(app)["a"] == (200, 300, 500))
    app.quit()
    path.write_text(REJUDGED.replace("Senior,50", "Senior,70"))
    app.start()
    app.until(lambda: scores(app) == {"a": (200, 300, 500), "b": (100, 70, 170)})


def test_a_total_that_is_not_the_sum_waits_and_is_marked_until_the_answer_is_changed(app, view):
    connect(app, app.file("judge.csv", HEADER + "a,Ada,Junior,250\nb,Ben,Senior,150\n"))
    answer(app, view, "The total")
    app.until(lambda: "Ada would have 250, but their parts add up to 450." in view.feed.waiting.text())
    assert scores(app)["a"] == (200, 250, 450)
    app.click("Review…", view.feed.waiting)
    app.click("Accept")
    assert scores(app)["a"] == (200, 250, 250)
    assert [remarks(placing) for placing in outcome_of(app.contest).placings] == [["The parts add up to 450."], []]

    app.click("Feed…")
    part = app.dialog(FeedDialog).part
    assert part.value() == TOTAL
    part.choose("part:Day 2")
    app.click("Connect")
    app.until(lambda: scores(app) == {"a": (200, 250, 450), "b": (100, 150, 250)})


@pytest.mark.parametrize("on_air", [False, True])
def test_undoing_the_day_takes_the_feeds_scores_for_it_back_too(app, view, on_air):
    connect(app, app.file("judge.csv", REJUDGED.replace("Score", "Day 2")), on_air=on_air)
    app.until(lambda: scores(app)["a"] == (200, 300, 500))
    assert (view.feed.question.text(), view.feed._control.trouble) == ("", "")
    document = view.feed._session.document
    document.step_contest(back=True, confirmed=True)
    app.until(lambda: "no longer a sum" in view.feed.question.text())
    assert scores(app) == {"a": (None, None, 200), "b": (None, None, 100)}
    document.step_contest(back=False, confirmed=True)
    app.until(lambda: view.feed.status.text() == "Feed: 2 listed")
    assert scores(app) == {"a": (200, 300, 500), "b": (100, 50, 150)}


def test_a_ranking_server_that_names_no_day_is_asked_about_too(app, view):
    users = {"a": {"f_name": "Ada", "l_name": ""}, "b": {"f_name": "Ben", "l_name": ""}}
    with closing(ScriptedServer(users, {"x": {"score_precision": 0, "contest": "final"}})) as server:
        server.changes = [("a", "x", 40), ("a", "x", 300)]
        server.history = [["a", "x", 1, 40], ["a", "x", 2, 300]]
        server.now = 2
        connect(app, server.address, on_air=True)
        answer(app, view, "Day 2")
        app.until(lambda: scores(app) == {"a": (200, 300, 500), "b": (100, 0, 100)})
    aired = [event.score for event in app.contest.events if getattr(event, "entrant", None) == 1]
    assert aired == [200, 240, 500]
