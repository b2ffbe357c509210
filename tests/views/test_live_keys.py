"""The console's input, by real keys: nothing doubtful airs by a repeated key, and the clicker works everywhere."""

from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from gradeapp.engine.contest import edits
from gradeapp.engine.contest.ceremony import given_cues
from gradeapp.engine.contest.show import Scene
from tests.support.user import rows_of

LIST = "ID,Name,School,Total\n101,Kim Minji,North,30\n102,Lee Jun,North,10\n103,Lee Jun,South,40\n104,Team 7,East,20\n"


@pytest.fixture
def view(app):
    return app.go("live")


@pytest.fixture
def listed(app, view):
    app.import_files(app.file("a.csv", LIST))
    view.take_focus()
    return view


def load_scores(app, scores):
    rows = "".join(f"P{chr(97 + at)},{score}\n" for at, score in enumerate(scores))
    app.import_files(app.file("a.csv", f"Name,Total\n{rows}"))
    app.view.take_focus()


def on_air(app):
    return [app.contest.aired[key].score for key in app.contest.order]


def offered(view):
    completions = view.announcer.box.completions
    return [completions.item(row).text() for row in range(completions.count())]


def test_a_ceremony_steps_both_ways_and_waits_behind_the_holding_screen(app, listed):
    app.window.session.set_show(scene=Scene.CEREMONY)
    app.press("PgDown", "PgDown", "PgDown", "PgUp")
    assert (len(given_cues(app.contest)), on_air(app)) == (2, [])
    app.press("Ctrl+B", "PgDown", "PgDown")
    assert (len(given_cues(app.contest)), "holding screen is up" in listed.announcer.banner.text()) == (2, True)
    app.press("Ctrl+B")
    listed.announcer.timer.setInterval(0)
    listed.announcer.play(True)
    app.until(lambda: not listed.announcer.timer.isActive())
    assert (given_cues(app.contest)[-1].kind, listed.announcer.banner.text()) == ("standings", "")


def test_doing_it_again_does_not_confirm(app, view):
    app.window.session.set_show(highest="600")
    app.type("5850\n\n\n")
    app.press("Space", "Return", "PgDown")
    assert (on_air(app), "5850 is above" in view.announcer.banner.text()) == ([], True)
    app.press("Ctrl+Shift+Return")
    assert (on_air(app), view.announcer.box.text()) == ([5850], "")


def test_a_confirmation_is_for_the_edit_that_was_doubted(app, listed):
    session = app.window.session
    session.set_show(highest="25")
    app.press("Space", "Space", "PgDown")
    assert on_air(app) == []
    session.edit_contest(edits.correct(app.contest, 1, Decimal(3000)), confirmed=True)
    app.click("Announce anyway")
    assert (on_air(app), "has changed since" in listed.announcer.banner.text()) == ([], True)


def test_a_misspelled_name_offers_the_nearest(app, listed):
    app.type("Kim Minjo 30\n\n")
    assert "not among the 4 contestants" in listed.announcer.banner.text()
    app.click("Kim Minji · North · 101: to come, 30")
    assert (list(app.contest.aired), len(app.contest.entrants)) == ([1], 4)


@pytest.mark.parametrize("panel", ["announced", "queue"])
@pytest.mark.parametrize("setting", [{"highest": "600"}, {"final": True}])
def test_corrections_and_pastes_in_the_lists_wait(app, listed, panel, setting):
    app.press("Space")
    app.window.session.set_show(**setting)
    app.agrees = False
    shown = getattr(listed, panel)
    before = rows_of(shown.table)
    app.click_cell(shown.table_view, 0, 1)
    app.press("F2")
    app.type("5850\n")
    QGuiApplication.clipboard().setText("5850")
    app.press("Ctrl+V")
    assert (len(app.questions), rows_of(shown.table)) == (2, before)


def test_the_clicker_works_wherever_the_focus_is(app, listed):
    app.press("Space")
    controls = (listed.announced.table_view, listed.queue.table_view, listed.queue.order, listed.final)
    for control in controls:
        control.setFocus()
        app.press("PgDown", "Space", "Right", "Left", "PgUp", "B")
        assert (on_air(app), app.contest.show.holding) == ([30, 10], True)
        app.press(".", "PgUp")
    assert (app.contest.show.final, app.contest.show.queue_seed) == (False, None)
    for box in (listed.announced.search, listed.rate):
        app.fill(box, "1 .b")
        app.press("Left", "PgDown")
        assert (box.text(), on_air(app), app.contest.show.holding) == ("1 .b", [30, 10], False)
        app.press("PgUp")


def test_the_clicker_rests_in_a_cell_a_dialog_and_another_view(app, listed):
    app.press("Space")
    app.click_cell(listed.announced.table_view, 0, 0)
    app.press("F2", "Space", "PgDown", "Esc")
    app.click("Awards…")
    app.press("PgDown")
    QTest.keyClick(listed.audience, Qt.Key.Key_PageDown)
    app.click("Cancel")
    app.go("table")
    app.press("PgDown")
    assert on_air(app) == [30]


def test_going_back_after_a_correction_and_a_restart(app, listed):
    app.press("Space", "Space")
    app.window.session.edit_contest(edits.correct(app.contest, 1, Decimal(31)))
    app.press("PgUp")
    assert (on_air(app), app.contest.waiting[-1]) == ([31], 2)
    app.type("Slip 5\n")
    app.click("Announce anyway")
    app.quit()
    app.start()
    app.view.take_focus()
    app.press("PgUp")
    assert (on_air(app), app.contest.officials.total, app.contest.count_to_come) == ([31], 4, 3)
    app.press("Ctrl+Z")
    assert on_air(app) == [31, 5]
    app.press("PgUp", "PgUp", "PgUp", "Space")
    assert on_air(app) == [31]


def test_going_back_says_why_not_under_a_feed(app, view):
    path = app.file("judge.csv", "ID,Total\na,100\nb,200\n")
    app.window.session.set_show(feed=str(path), feed_on_air=True)
    app.until(lambda: app.contest.announced == 2)
    app.press("PgUp")
    assert (app.contest.announced, "straight on air" in view.announcer.banner.text()) == (2, True)


def test_someone_returned_to_the_queue_is_next_and_then_the_last(app, listed):
    app.press("Space", "Space")
    app.click_cell(listed.announced.table_view, 1, 0)
    app.act(listed.announced.table_view, "Return to the queue")
    assert on_air(app) == [10]
    app.press("PgDown", "PgUp")
    assert on_air(app) == [10]


def test_names_are_completed_and_nothing_airs_by_that(app, listed):
    app.type("jun")
    assert offered(listed) == ["Lee Jun · North · 102", "Lee Jun · South · 103"]
    app.press("Down", "Down", "Return", "Return")
    assert (on_air(app), listed.announcer.banner.text()) == ([], "Type the score after the name.")
    app.type("40\nki\t30\nteam 7\n")
    assert (app.contest.order, listed.announcer.box.text()) == ([3, 1], "team 7")


def test_an_id_of_digits_and_a_score(app, listed):
    app.type("103 40\n")
    assert app.contest.order == [3]


@pytest.mark.parametrize("between", [" ", ", ", "\n"])
@pytest.mark.parametrize(
    ("rate", "scores", "cutoffs"),
    [
        ("60", "200 300 400 500 600 600 0 300 200 100", "200 300 400 400 400 500 400 400 300 300"),
        ("30", "100 100 600 100 100 100 100 100 100 100", "100 100 600 600 600 600 100 100 100 100"),
    ],
)
def test_ten_scores_are_ten_scores(app, view, between, rate, scores, cutoffs):
    app.fill(view.rate, f"{rate}\n")
    app.type(scores.replace(" ", between) + "\n")
    assert [str(step.lines[0].cutoff) for step in app.contest.steps[-10:]] == cutoffs.split()
    app.press("Ctrl+Z")
    assert app.contest.announced == (9 if between == "\n" else 0)


def test_a_line_that_could_be_either_asks(app, view):
    app.type("200 300\n\n")
    assert on_air(app) == []
    app.click("Two scores: 200 and 300")
    app.type("100 4o0 500\n\n")
    assert (on_air(app), "one contestant’s name" in view.announcer.banner.text()) == ([200, 300], True)


def test_the_order_is_in_sight_and_the_rest_is_asked_about(app, listed):
    listed.queue.order.choose(True)
    assert (listed.queue.order.currentText(), app.contest.show.queue_seed is None) == ("Shuffled", False)
    app.agrees = False
    app.click("Announce all the rest…")
    assert (app.questions, on_air(app)) == (["Put all 4 scores in the queue on air at once?"], [])


def test_a_rising_list_points_to_the_ceremony(app, view):
    load_scores(app, range(10, 100, 10))
    assert "Ceremony" in view.queue.rising.text()
    view.queue.order.choose(True)
    assert view.queue.rising.text() == ""


@pytest.mark.parametrize(("key", "score"), [(3, 15), (9, 85)])
def test_someone_rejudged_does_not_air_out_of_turn(app, view, key, score):
    load_scores(app, range(100, 0, -10))
    app.press("Space", "Space")
    app.window.session.edit_contest(edits.correct(app.contest, key, Decimal(score)))
    app.press("Space", "Space")
    assert (on_air(app), "out of turn" in view.announcer.banner.text()) == ([100, 90], True)
    app.click("Put the queue in order of score")
    app.press(*["Space"] * 8)
    assert (len(on_air(app)), on_air(app)) == (10, sorted(on_air(app), reverse=True))
