import json
import os
from contextlib import closing
from decimal import Decimal
from unittest.mock import Mock

import pytest

from gradeapp.broadcast.feeds import file_feed
from gradeapp.broadcast.feeds.cms_feed import CmsFeed
from gradeapp.broadcast.feeds.feed import FeedSource
from gradeapp.broadcast.feeds.file_feed import FileFeed
from gradeapp.engine.contest.awards import PRESETS
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.feed_edits import follow_feed
from gradeapp.errors import InputError
from tests.support.books import workbook
from tests.support.ranking_server import RankingServer, ScriptedServer, event
from tests.support.web import wait_for


def totals(report):
    return {entrant.id or entrant.name: entrant.listed for entrant in report.entrants or ()}


def follow(server, wanted):
    reports = []
    feed = CmsFeed(
        FeedSource(location=server.address + "Ranking.html", can_ask=False), reports.append, retry_seconds=0.02
    )
    feed.start()
    try:
        wait_for(lambda: reports and totals(reports[-1]) == wanted)
    finally:
        feed.stop()
    return reports


def test_ioi_2023_replayed_through_dropped_connections_and_reinit(real_data):
    users, tasks, history, scores = (
        json.loads((real_data / "cms-ioi2023" / f"{name}.json").read_text())
        for name in ("users", "tasks", "history", "scores")
    )
    replayed = {(user, task): score for user, task, _time, score in history}
    changes = [(user, task, score) for user, task, _time, score in history]
    changes += [
        (u, t, scores.get(u, {}).get(t, 0.0))
        for u in users
        for t in tasks
        if scores.get(u, {}).get(t, 0.0) != replayed.get((u, t), 0.0)
    ]
    wanted = {user: sum(Decimal(f"{score:.2f}") for score in scores.get(user, {}).values()) for user in users}
    with closing(RankingServer(users, tasks, changes)) as server:
        reports = follow(server, wanted)
    assert set(server.mishaps) == {"hang up", "cut a line", "reinit", "cut a chunk"}
    contest = Contest()
    contest.apply(ContestEdit(events=(PRESETS["ioi"],), show={"feed_on_air": True}))
    for report in reports:
        contest.apply(follow_feed(contest, report.entrants or ()) or ContestEdit())
    assert {contest.entrants[key].id: aired.score for key, aired in contest.aired.items()} == wanted
    assert contest.announced == 354


def test_scores_are_rounded_to_their_task_and_may_fall():
    users = {name: {"f_name": "First", "l_name": name} for name in "ab"}
    tasks = {"x": {"score_precision": 2}, "y": {"score_precision": 0}}
    changes = [("a", "x", 100.0), ("a", "y", 9.6), ("b", "x", 2**-46), ("a", "x", 69.71000000000001)]
    with closing(RankingServer(users, tasks, changes, burst=1)) as server:
        assert follow(server, {"a": Decimal("79.71"), "b": 0})[-1].entrants[0].name == "First a"


def test_a_wrong_answer_is_trouble_and_then_recovers():
    with closing(RankingServer({"a": "not a user"}, {}, [])) as server:
        reports = []
        feed = CmsFeed(FeedSource(location=server.address), reports.append, retry_seconds=0.02)
        feed.start()
        assert "not that of a CMS" in wait_for(lambda: reports)[0].trouble
        server.users = {"a": {"f_name": "A", "l_name": "B"}}
        wait_for(lambda: totals(reports[-1]) == {"a": 0} and not reports[-1].trouble)
        feed.stop()


@pytest.fixture
def live():
    """A server with an open stream, and in `reports` what a feed has made of it."""
    users = {name: {"f_name": "First", "l_name": name} for name in "ab"}
    with closing(ScriptedServer(users, {"x": {"score_precision": 0}})) as server:
        server.reports = []
        feed = CmsFeed(FeedSource(location=server.address), server.reports.append)
        feed.start()
        wait_for(lambda: "/events" in server.requests)
        yield server
        feed.stop()


def test_reinit_with_no_data_brings_new_snapshots_and_no_older_score(live):
    live.changes = [("a", "x", 5), ("a", "x", 6), ("a", "x", 7)]
    live.now = 3
    live.script.put(b"event:reinit\n\n")
    wait_for(lambda: totals(live.reports[-1]) == {"a": 7, "b": 0})
    live.script.put(event(1, "score", "a x 5") + event(4, "score", "b x 9"))
    wait_for(lambda: totals(live.reports[-1])["b"] == 9)
    assert totals(live.reports[-1])["a"] == 7
    assert live.requests.count("/events") == 1


def test_a_burst_of_scores_shares_its_reports(live):
    for score in range(1, 2001):
        live.script.put(event(score, "score", f"a x {score}"))
    wait_for(lambda: totals(live.reports[-1])["a"] == 2000)
    assert len(live.reports) < 200


def test_a_burst_of_changed_users_shares_one_snapshot(live):
    live.users = {f"u{number}": {"f_name": "New", "l_name": "User"} for number in range(50)}
    live.now = 100
    for number in range(50):
        live.script.put(event(number + 1, "user", f"create u{number}"))
    live.script.put(event(101, "score", "u7 x 3"))
    wait_for(lambda: totals(live.reports[-1]).get("u7") == 3)
    assert live.requests.count("/users/") == 2
    assert live.reports[-1].gone == {"a", "b"}


@pytest.fixture
def judge(tmp_path):
    """Writes the file, and gives the feed's last report after some polls."""
    path = tmp_path / "scores.csv"
    feed, writes = FileFeed(FeedSource(location=str(path)), print), iter(range(1, 100))

    def write(content, polls=2):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (moment := 10**9 + next(writes) * 10, moment))
        assert feed.poll() is None, "a file that has just changed may be half written"
        return [report for report in (feed.poll() for _poll in range(polls)) if report][-1]

    write.feed, write.path = feed, path
    return write


def test_an_appended_line_is_held_until_it_ends(judge):
    assert totals(judge("ID,Total\na,100\n")) == {"a": 100}
    report = judge("ID,Total\na,100\nb,4", polls=20)
    assert (totals(report), "last line" in report.trouble) == ({"a": 100}, True)
    report = judge("ID,Total\na,100\nb,415\na,120\n")
    assert (totals(report), report.trouble) == ({"a": 120, "b": 415}, "")


def test_a_writer_that_never_ends_its_last_line_is_trusted_after_a_while(judge):
    assert totals(judge("Name,Total\na,1\nb,2", polls=8)) == {"a": 1, "b": 2}


def reports_in(feed, polls):
    return list(filter(None, [feed.poll() for _poll in range(polls)]))


def watching(monkeypatch, name):
    watched = Mock(wraps=getattr(file_feed, name))
    monkeypatch.setattr(file_feed, name, watched)
    return watched


LARGE_LIST = "ID,Name,Total\n" + "".join(f"c{at},{'김민지' * 20},{at % 600}\n" for at in range(1500))


def test_a_large_file_that_does_not_change_is_not_read_again(judge, monkeypatch):
    loads = watching(monkeypatch, "load_file")
    assert len(judge(LARGE_LIST, polls=6).entrants) == 1500
    reads = watching(monkeypatch, "read_bytes")
    assert reports_in(judge.feed, 100) == []
    assert (loads.call_count, reads.call_count) == (1, 0)
    assert totals(judge(LARGE_LIST + "late,Ann,7\n"))["late"] == 7


@pytest.mark.parametrize(("text", "most_loads"), [("ID,Total\na,1\nb,2\n", 1), ("ID,Total\na,1\nb,2", 2)])
def test_a_file_written_again_with_the_same_bytes_is_no_news(judge, monkeypatch, text, most_loads):
    loads = watching(monkeypatch, "load_file")
    assert totals(judge(text, polls=30)) == {"a": 1, "b": 2}
    judge.path.write_bytes(text.encode())
    assert (reports_in(judge.feed, 30), loads.call_count) == ([], most_loads)


@pytest.mark.parametrize(("text", "polls"), [(LARGE_LIST, 2), ("ID,Total\nc0,5\nc1,1\n", 40)], ids=["large", "small"])
def test_a_change_that_the_time_stamp_misses_is_found(judge, monkeypatch, text, polls):
    judge(text, polls)
    stamp = file_feed._stamp_of(judge.path)
    monkeypatch.setattr(file_feed, "_stamp_of", lambda _path: stamp)
    judge.path.write_bytes(text.replace(",1\n", ",9\n").encode())
    (report,) = reports_in(judge.feed, 6)
    assert totals(report)["c1"] == 9


def test_a_file_that_another_program_held_is_read_once_it_lets_go(judge, monkeypatch):
    judge(LARGE_LIST)
    with monkeypatch.context() as held:
        held.setattr(file_feed, "read_bytes", Mock(side_effect=InputError("held")))
        assert judge(LARGE_LIST, polls=20).trouble == "held"
    (report,) = reports_in(judge.feed, 20)
    assert (len(report.entrants), report.trouble) == (1500, "")


def test_a_growing_list_of_bare_scores_has_no_count(judge):
    assert [entrant.listed for entrant in judge("2\n90\n80\n").entrants] == [2, 90, 80]


def test_trouble_with_the_file_passes(judge):
    whole = workbook([["Name", "T1", "T2", "Total"], ["a", 1, 2, 3], ["b", 1, 1, "#N/A"], ["c", 2, 2, 4]])
    assert "cut short" in judge(whole[:900]).trouble
    assert judge("").entrants is None
    report = judge(whole)
    assert (totals(report), "#N/A" in report.trouble) == ({"a": 3, "b": None, "c": 4}, True)
    judge.path.unlink()
    assert "cannot be opened" in [judge.feed.poll(), judge.feed.poll()][1].trouble


def test_a_correction_may_write_the_id_another_way(judge):
    report = judge("ID,Total\n0007,100\nab,50\n7,120\nAB,60\n007,\n")
    assert (totals(report), report.trouble) == ({"0007": 120, "ab": 60}, "")


def test_namesakes_without_ids_are_two_and_are_pointed_out(judge):
    report = judge("Name,Total\nAnn,100\nAnn,120\n")
    assert [entrant.listed for entrant in report.entrants] == [100, 120]
    assert "Ann is listed twice" in report.trouble


def test_a_row_with_too_many_cells_is_held_back(judge):
    report = judge("ID,Total\na,100\nb,4,15\nc,300\n")
    assert totals(report) == {"a": 100, "c": 300}
    assert "row 3" in report.trouble
