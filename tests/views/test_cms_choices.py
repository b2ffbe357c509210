from contextlib import closing

from gradeapp.views.live.feed_dialog import FeedDialog
from tests.support.ranking_server import ScriptedServer


def test_the_console_asks_which_contests_count_and_the_dialog_changes_it(app):
    view = app.go("live")
    users = {name: {"f_name": "First", "l_name": name} for name in "ab"}
    tasks = {task: {"score_precision": 0, "contest": task} for task in "pxy"}

    def scores():
        return sorted(aired.score for aired in app.contest.aired.values())

    with closing(ScriptedServer(users, tasks)) as server:
        names = {"p": "Practice", "x": "Day 1", "y": "Day 2"}
        server.contests = {key: {"name": name, "begin": ord(key)} for key, name in names.items()}
        server.changes = [("a", "p", 100), ("a", "x", 20), ("a", "y", 3)]
        server.now = 3
        app.click("Feed…")
        dialog = app.dialog(FeedDialog)
        dialog.source.setText(server.address)
        dialog.mode.choose(True)
        app.click("Connect")
        app.until(lambda: "Which count?" in view.feed.question.text())
        assert scores() == []
        app.click("All but Practice")
        app.until(lambda: scores() == [0, 23])
        app.click("Feed…")
        dialog = app.dialog(FeedDialog)
        assert [box.isChecked() for box in dialog.contests.values()] == [False, True, True]
        dialog.contests["y"].setChecked(False)
        dialog.leave_out.setChecked(True)
        app.click("Connect")
        app.until(lambda: scores() == [20])
        app.click("Feed…")
        app.dialog(FeedDialog).leave_out.setChecked(False)
        app.click("Connect")
        app.until(lambda: scores() == [0, 20])
