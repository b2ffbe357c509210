import pytest

from gradeapp.engine.contest.rehearsal import start_rehearsal
from gradeapp.engine.contest.show import Scene
from gradeapp.views.live.feed_review import FeedReviewDialog
from tests.views.test_feed_questions import connect, on_air


@pytest.fixture
def view(app):
    return app.go("live")


@pytest.fixture
def judge(app, view):
    view.session.set_show(lowest="0", highest="600")
    path = connect(app, "Name,Total\nAda,90\nBen,80\nCy,70\n")
    app.until(lambda: len(on_air(app)) == 3)
    return path


def review(app, view, words):
    app.until(lambda: words in view.feed.waiting.text())
    app.settle()
    app.click("Review…", view.feed.waiting)
    return app.dialog(FeedReviewDialog)


def test_a_5000_is_dismissed_and_a_deleted_winner_removed_with_no_question(app, view, judge):
    judge.write_text("Name,Total\nBen,85\nCy,5000\n")
    dialog = review(app, view, "2 changes from the feed wait. Cy: 5000 is outside")
    assert on_air(app) == {"Ada": 90, "Ben": 85, "Cy": 70}
    app.click("Dismiss these changes", dialog)
    dialog = review(app, view, "1 change from the feed waits. Ada is no longer in the feed")
    assert dialog.headline.text() == "2 contestants’ awards change"
    app.click("Accept", dialog)
    app.until(lambda: not view.feed.waiting.text())
    assert (on_air(app), app.questions) == ({"Ben": 85, "Cy": 70}, [])


def test_someone_missing_may_be_kept(app, view, judge):
    judge.write_text("Name,Total\nBen,80\nCy,70\n")
    dialog = review(app, view, "Ada")
    dialog.removes_missing.choose(False)
    app.click("Accept", dialog)
    app.until(lambda: not view.feed.waiting.text())
    assert "Ada" in on_air(app)


def test_an_open_review_follows_the_feed_and_closes_for_a_rehearsal(app, view, judge):
    view.session.set_show(final=True)
    judge.write_text("Name,Total\nAda,90\nBen,81\nCy,70\n")
    dialog = review(app, view, "from 80 to 81")
    judge.write_text("Name,Total\nAda,90\nBen,95\nCy,70\n")
    app.until(lambda: "from 80 to 95" in dialog.remark.text())
    view.session.switch_rehearsal(start_rehearsal(app.contest))
    assert not dialog.isVisible()


def test_the_ceremony_does_not_call_someone_whose_change_waits_without_a_word(app, view, judge):
    view.session.set_show(scene=Scene.CEREMONY)
    judge.write_text("Name,Total\nAda,95\nBen,80\nCy,70\n")
    app.until(view.feed.waiting.text)
    while view.announcer.step():
        pass
    assert "A change from the feed waits for Ada" in view.announcer.banner.text()
    assert not any(cue["keys"] for cue in app.contest.show.ceremony)
    app.settle()
    app.click("Go ahead anyway")
    assert app.contest.show.ceremony[-1]["keys"] == [1]
    view.session.set_show(scene=Scene.CUTOFF)
    assert view.announcer.isAncestorOf(view.announcer.banner)
