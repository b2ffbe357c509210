from contextlib import closing

from gradeapp.broadcast.feeds.cms_feed import CmsFeed
from gradeapp.broadcast.feeds.feed import FeedSource
from gradeapp.broadcast.feeds.file_feed import FileFeed
from gradeapp.broadcast.running_show import RunningShow
from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.contest.set_up import set_rules
from tests.support.ranking_server import ScriptedServer, event
from tests.support.web import wait_for

BY_PENALTY = Awards((Tier("cup", places=1),), tie_breaks=(TieBreak("Penalty", lower_wins=True),))
HEADER = "ID,School,Division,Total,Penalty,Time\n"


def report_on(path, answers=None):
    feed = FileFeed(FeedSource(location=str(path), rules=BY_PENALTY, answers=answers or {}), print)
    feed.poll()
    return feed.poll()


def test_a_file_is_asked_about_groups_and_then_carries_what_the_rules_name(tmp_path):
    path = tmp_path / "board.csv"
    path.write_text(HEADER + "1,North,Junior,5,30,9\n")
    question = report_on(path).question
    rows = "1,North,Junior,5,30,9\n1,South,Senior,4,20,9\n1,North,Junior,6,70,9\n2,West,,9,1,9\n3,West,Junior,9,x,9\n"
    path.write_text(HEADER + rows)
    report = report_on(path, {question.key: question.answers[0].key})
    assert [(one.school, one.listed_group, one.listed, dict(one.figures)) for one in report.entrants] == [
        ("North", "Junior", 6, {"Penalty": 70}),
        ("South", "Senior", 4, {"Penalty": 20}),
    ]
    assert "row 5, column C (Division): the group is blank" in report.trouble


def test_a_figure_that_the_file_lacks_is_trouble(tmp_path):
    path = tmp_path / "board.csv"
    path.write_text("ID,Total\na,5\n")
    assert "The rules use “Penalty”" in report_on(path).trouble


def test_a_running_feed_follows_a_change_of_rules(document, tmp_path):
    path = tmp_path / "board.csv"
    path.write_text("ID,Total,Penalty\na,5,30\nb,5,20\n")

    def commit(edit):
        document.edit_contest(edit, undoable=False)
        return True

    def awards():
        show.hear_feed()
        show.apply_feed(commit)
        return [document.contest.award(key) for key in document.contest.entrants]

    with closing(RunningShow(document)) as show:
        document.on_contest_change.append(show.follow_switches)
        commit(ContestEdit(show={"feed": str(path), "feed_on_air": True}))
        assert wait_for(awards) == ["award", "award"]
        commit(set_rules(document.contest, BY_PENALTY))
        wait_for(lambda: awards() == [None, "cup"])


def test_cms_gives_teams_as_schools_and_days_and_tasks_as_figures():
    users = {"a": {"f_name": "A", "l_name": "B", "team": "N"}, "b": {"f_name": "C", "l_name": "D", "team": None}}
    days = {"x": "day1", "y": "day1", "z": "day2"}
    tasks = {task: {"score_precision": 0, "contest": day, "name": f"Task {task}"} for task, day in days.items()}
    reports = []
    with closing(ScriptedServer(users, tasks)) as server:
        server.teams = {"N": {"name": "North"}}
        server.contests = {"day1": {"name": "First day"}, "day2": {"name": "Second day"}}
        rules = Awards((), parts=("Day 1", "Second day"), tie_breaks=(TieBreak("Task y"), TieBreak("Penalty")))
        feed = CmsFeed.for_source(FeedSource(location=server.address, rules=rules), reports.append)
        feed.start()
        try:
            server.script.put(event(1, "score", "a x 10") + event(2, "score", "a y 5"))
            wait_for(lambda: reports and reports[-1].entrants[0].listed == 15)
        finally:
            feed.stop()
    first, second = reports[-1].entrants
    assert (first.school, dict(first.figures)) == ("North", {"Day 1": 15, "Second day": 0, "Task y": 5})
    assert second.school == ""
    assert reports[-1].trouble == "The rules use “Penalty”, which this list does not have."
