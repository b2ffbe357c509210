"""A feed that is over a limit, or that fails, says so."""

import io
import sys
import threading
from contextlib import closing, contextmanager

import pytest

from gradeapp.broadcast.feeds import file_feed
from gradeapp.broadcast.feeds.cms_feed import CmsFeed
from gradeapp.broadcast.feeds.feed import FeedSource
from gradeapp.broadcast.feeds.file_feed import FileFeed
from gradeapp.cli.streams import input_lines
from gradeapp.reading import limits
from tests.support.ranking_server import ScriptedServer
from tests.support.web import wait_for

TASKS = {"a": {"score_precision": 0}}


@contextmanager
def running(kind, location, pause):
    updates = []
    feed = kind(FeedSource(location=str(location)), updates.append, pause)
    feed.start()
    try:
        yield updates
    finally:
        feed.stop()


def has_said(updates, words):
    return any(words in update.trouble for update in updates)


def users(name):
    return {"u": {"f_name": name, "l_name": "Lee"}}


@pytest.mark.parametrize("piece", [b"x" * 1024, b"data:" + b"x" * 1018 + b"\n"], ids=["one line", "one event"])
def test_a_line_without_end_is_refused(piece):
    with closing(ScriptedServer(users("Ann"), TASKS)) as server, running(CmsFeed, server.address, 0.05) as updates:
        server.script.put(piece * 1025)
        wait_for(lambda: has_said(updates, "limit of 1 MB"))


@pytest.mark.parametrize(("length", "words"), [(201, "200 characters"), (limits.MAX_ANSWER_BYTES, "limit of 20 MB")])
def test_a_list_over_a_limit_is_not_passed_on(length, words):
    with closing(ScriptedServer(users("x" * length), TASKS)) as server, running(CmsFeed, server.address, 1) as updates:
        wait_for(lambda: has_said(updates, words))
    assert not any(update.entrants for update in updates)


@pytest.mark.parametrize(("error", "words"), [(MemoryError, "free memory"), (KeyError, "The feed has stopped")])
def test_a_watched_file_that_fails_says_so(tmp_path, monkeypatch, error, words):
    def fail(*_arguments):
        raise error

    monkeypatch.setattr(file_feed, "load_file", fail)
    monkeypatch.setattr(threading, "excepthook", lambda _about: None)
    (path := tmp_path / "scores.csv").write_text("name,score\nAnn,5\n")
    with running(FileFeed, path, 0.01) as updates:
        wait_for(lambda: has_said(updates, words))


def test_the_line_after_one_that_is_too_long_is_read_whole(monkeypatch):
    longest = limits.MAX_LINE_BYTES
    sent = b"a" * longest + b"\n" + b"b" * 3 * longest + b"\n\n415"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(sent)))
    fits, too_long, *rest = input_lines()
    assert (len(fits), len(too_long), rest) == (longest, longest + 1, [b"\n", b"415"])
